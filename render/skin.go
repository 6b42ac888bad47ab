package render

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

// A skin is a textured mesh: a surface or a model. Its faces are drawn from far to near, with no depth buffer,
// so that it may be translucent. They meet exactly, and a fringe of one pixel antialiases their outline.
type skin struct {
	points    [][3]float32
	vertices  []skinVertex
	faces     []skinFace
	low, high [3]float32
}

type skinVertex struct {
	point         int32
	normal, color [3]float32
	u, v          float32
}

// A skinFace has its vertices counter-clockwise from outside, and the face beyond the edge after each, or -1.
type skinFace struct{ vertices, points, neighbors [3]int32 }

// addFace leaves out a face that has no area.
func (k *skin) addFace(a, b, c int32) {
	p := [3]int32{k.vertices[a].point, k.vertices[b].point, k.vertices[c].point}
	if p[0] != p[1] && p[1] != p[2] && p[2] != p[0] {
		k.faces = append(k.faces, skinFace{vertices: [3]int32{a, b, c}, points: p})
	}
}

// finished finds the bounds and the neighbours.
func (k *skin) finished() *skin {
	for i, p := range k.points {
		if i == 0 {
			k.low, k.high = p, p
		}
		for n := range p {
			k.low[n], k.high[n] = min(k.low[n], p[n]), max(k.high[n], p[n])
		}
	}
	owners := make(map[[2]int32]int32, 3*len(k.faces)) // counted from 1
	for i, f := range k.faces {
		for n := range 3 {
			owners[[2]int32{f.points[n], f.points[(n+1)%3]}] = int32(i) + 1
		}
	}
	for i, f := range k.faces {
		for n := range 3 {
			k.faces[i].neighbors[n] = owners[[2]int32{f.points[(n+1)%3], f.points[n]}] - 1
		}
	}
	return k
}

// A pose is a skin's place and shading for one particle.
type pose struct {
	center  spot
	axes    [3]spot
	tint    raster.RGBA
	light   spot // points at it
	ambient float32
	rim     *[rimSteps + 2]float32
}

func (p *pose) place(point [3]float32) spot {
	return p.center.plus(p.axes[0], point[0]).plus(p.axes[1], point[1]).plus(p.axes[2], point[2])
}

// inset takes half a pixel off every side of a skin, which its fringe gives back. A speck is dimmed instead.
func (p *pose) inset(k *skin, l *lens) {
	zoom, longest := l.zoom(max(p.center.depth, l.near)), float32(0)
	for n, axis := range p.axes {
		pixels := float32(l.inSpace(axis).length() * zoom * (k.high[n] - k.low[n]))
		lost := 1 / max(pixels, 2)
		p.center = p.center.plus(axis, (k.low[n]+k.high[n])*lost/2)
		p.axes[n], longest = spot{}.plus(axis, 1-lost), max(longest, pixels)
	}
	if longest < 2 {
		share := longest / fmath.MulAdd(longest, 0.5, 1)
		p.tint = p.tint.Times(share * share)
	}
}
