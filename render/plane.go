package render

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/particles"
)

// planeAxes returns the directions of a texture's right and up in a plane, with right as near to +x as it can be.
func planeAxes(normal particles.Vec3) (right, up particles.Vec3) {
	normal, right = normal.Unit(), particles.Vec3{X: 1}
	if math.Abs(normal.X) > 0.999 {
		right = particles.Vec3{Z: -normal.X}
	}
	right = right.Sub(normal.Scale(normal.Dot(right))).Unit()
	return right, normal.Cross(right)
}

// A corner is a point of a textured polygon, before perspective.
type corner struct {
	spot
	u, v float32
}

// step returns how a spot changes along a vector of the scene.
func (l *lens) step(v particles.Vec3) spot {
	x, y, z := float32(v.X), float32(v.Y), float32(v.Z)
	return spot{l.right.along(x, y, z), l.down.along(x, y, z), l.depth.along(x, y, z)}
}

// planes adds quads that lie in a plane of the scene. In perspective they become triangles.
func (br *brush) planes(to sink, from, end int) {
	b, m, l := br.batch, br.material, br.lens
	var right, up spot
	if !br.oriented() {
		planeRight, planeUp := planeAxes(*m.Normal)
		right, up = br.step(planeRight), br.step(planeUp)
	}
	for i := from; i < end; i++ {
		var tint raster.RGBA
		center := br.spot(i)
		if !br.tint(&tint, i, center.depth) || b.Width[i] == 0 || b.Height[i] == 0 {
			continue
		}
		if br.oriented() {
			axes := br.axes(i)
			right, up = l.step(axes[0]), l.step(axes[1])
		}
		sin, cos := fmath.QuickSinCos(optional(b.Rotation, i, 0))
		width, height := br.flip(i, b.Width[i], b.Height[i])
		across := spot{}.plus(right, cos*width).plus(up, sin*width)
		down := spot{}.plus(right, sin*height).plus(up, -cos*height)
		center = center.plus(across, -float32(m.Anchor[0])).plus(down, float32(m.Anchor[1]))
		if br.cull().hides(l.showsFront(center, across, down)) {
			continue
		}
		at := func(u, v float32) corner { return corner{center.plus(across, u).plus(down, v), u + 0.5, v + 0.5} }
		wide, high := l.length(center, across), l.length(center, down)
		if br.oriented() { // it may pass through edge-on, where it must thin out and not flicker
			thinWide, thinHigh := l.thicknesses(center, across, down)
			wide, high = min(wide, thinWide*fmath.Clamp(thinWide/3, 1, 2)), min(high, thinHigh*fmath.Clamp(thinHigh/3, 1, 2))
		}
		surface := br.surface(i, wide, high)
		if to.gauge != nil {
			l.measurePlane(to.gauge, at, m.outline(surface.Frame), &surface, tint)
			continue
		}
		if to.posed != nil {
			*to.posed = pose{center: center, axes: [3]spot{across, down}}
			continue
		}
		if m.dye != nil && m.dye.varies(br, i) && min(surface.Width, surface.Height) > 1 {
			br.addDyedFlat(to.chunk, i, &pose{center: center, axes: [3]spot{across, down}, tint: tint}, &surface, true)
			continue
		}
		if l.clips() && l.cutsPlane(center, across, down) {
			l.matchSlanted(&surface, across, down)
		} else if l.distance == 0 && to.chunk.AddSlanted(&raster.Slanted{
			X: center.x + l.originX, Y: center.y + l.originY, AcrossX: across.x, AcrossY: across.y, DownX: down.x, DownY: down.y,
			Frame: surface.Frame, Tint: tint, Heat: surface.Heat, Erode: surface.Erode,
		}) {
			continue
		}
		// A margin of a pixel holds the antialiased edge.
		u, v := 0.5+min(1.5/surface.Width, 4), 0.5+min(1.5/surface.Height, 4)
		l.addPolygon(to.chunk, [4]corner{at(-u, -v), at(u, -v), at(u, v), at(-u, v)}, tint, &surface)
	}
}

// addPolygon adds what is in sight of a flat quadrilateral.
func (l *lens) addPolygon(chunk *raster.Chunk, corners [4]corner, tint raster.RGBA, surface *raster.Surface) {
	var vertices [4]raster.Vertex
	whole := true
	for n, c := range corners {
		vertices[n] = l.vertex(c, tint)
		whole = whole && l.side(c.spot) >= 0 && l.zoom(c.depth) > 0 && fmath.Abs(vertices[n].X)+fmath.Abs(vertices[n].Y) < raster.GuardBand/4
	}
	if whole {
		chunk.AddQuadrilateral(&vertices[0], &vertices[1], &vertices[2], &vertices[3], surface)
		return
	}
	var room [2][10]corner
	polygon := l.clip(append(room[0][:0], corners[:]...), room[1][:0])
	for n := 2; n < len(polygon); n++ {
		first, second, third := l.vertex(polygon[0], tint), l.vertex(polygon[n-1], tint), l.vertex(polygon[n], tint)
		chunk.AddTriangle(&first, &second, &third, surface)
	}
}

func (l *lens) vertex(c corner, tint raster.RGBA) raster.Vertex {
	zoom := l.zoom(max(c.depth, l.near))
	return raster.Vertex{X: fmath.MulAdd(c.x, zoom, l.originX), Y: fmath.MulAdd(c.y, zoom, l.originY), Nearness: zoom, U: c.u, V: c.v, Tint: tint}
}

// clip cuts a convex polygon at the near plane, at the plane of a Clip, and at the edges of the area that the rasterizer can address.
func (l *lens) clip(polygon, spare []corner) []corner {
	const guard = raster.GuardBand / 2
	for side := range 6 {
		inside := func(c corner) float32 {
			room := float32(guard)
			if l.distance > 0 {
				room = float32(guard * c.depth / l.distance)
			} else if side == 0 {
				return 1
			}
			return [6]float32{c.depth - l.near, room - c.x, room + c.x, room - c.y, room + c.y, l.side(c.spot)}[side]
		}
		spare = spare[:0]
		for i, c := range polygon {
			next := polygon[(i+1)%len(polygon)]
			here, there := inside(c), inside(next)
			if here >= 0 {
				spare = append(spare, c)
			}
			if (here >= 0) != (there >= 0) {
				t := here / (here - there)
				spare = append(spare, corner{spot{}.plus(c.spot, 1-t).plus(next.spot, t), fmath.Lerp(c.u, next.u, t), fmath.Lerp(c.v, next.v, t)})
			}
		}
		polygon, spare = spare, polygon
	}
	return polygon
}

// measurePlane measures a polygon round what is visible of a plane's texture.
func (l *lens) measurePlane(g *gauge, at func(u, v float32) corner, o *raster.Outline, s *raster.Surface, tint raster.RGBA) {
	const corners, circumscribed = 16, 1.02
	if o.Radius == 0 || s.Erode >= 1 {
		return
	}
	e := emptyExtent
	for i := range corners {
		sin, cos := fmath.QuickSinCos(float32(float32(i) * (360.0 / corners)))
		c := at(fmath.Clamp(cos*o.Radius*circumscribed, o.Left, o.Right), fmath.Clamp(sin*o.Radius*circumscribed, o.Top, o.Bottom))
		if l.zoom(c.depth) > 0 {
			v := l.vertex(c, tint)
			e = e.with(v.X, v.Y)
		}
	}
	if e != emptyExtent {
		g.add(e, tint, s.Width*s.Height*o.Light)
	}
}
