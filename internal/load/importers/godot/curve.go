package godot

import (
	"math"
	"slices"
	"sort"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// A curve that is nil is absent, and one with no points gives 0.
type curve []curvePoint

type curvePoint struct{ x, y, left, right float64 }

// unwrap returns the resource that a value refers to, from inside the texture that a material needs it in.
// It returns nil, with a warning, for anything that is not of the class.
func (n *node) unwrap(v *value, class, inside string) *section {
	s := v.resource()
	if s.is(class+"Texture", class+"Texture1D", class+"Texture2D") && !s.isExternal() {
		s = s.get(inside).resource()
	}
	if s != nil && (s.class != class || s.isExternal()) {
		n.unsupported(v.key + " from " + s.describe())
		return nil
	}
	return s
}

func (n *node) curve(v *value) curve {
	s := n.unwrap(v, "Curve", "curve")
	if s == nil {
		return nil
	}
	const numbersInPoint = 6 // the last two are for the editor
	c := curve{}
	for p := range slices.Chunk(s.get("_data").numbers(numbersInPoint), numbersInPoint) {
		c = append(c, curvePoint{p[0], p[1], p[2], p[3]})
	}
	if texture := v.resource(); n.file.solid && texture != s {
		const pointBytes = 32
		texels := texture.get("width").within(256, 1, 4096)
		if n.file.reserve(n.offset, pointBytes*int64(texels)); n.file.Err != nil {
			return nil
		}
		return c.baked(texels, s.get("bake_resolution").within(100, 1, 1000))
	}
	return c
}

// baked returns the curve as a shader reads it: from a texture, which is filled from a table. That rounds off a sharp step.
func (c curve) baked(texels, entries float64) curve {
	gaps, points := max(entries-1, 1), make(curve, int(texels))
	for i := range points {
		at := float64(float64(i) / texels * gaps)
		entry := math.Floor(at)
		points[i] = curvePoint{x: (float64(i) + 0.5) / texels, y: fmath.Lerp(c.at(entry/gaps, 0), c.at((entry+1)/gaps, 0), at-entry)}
		if i > 0 {
			slope := float64((points[i].y - points[i-1].y) * texels)
			points[i-1].right, points[i].left = slope, slope
		}
	}
	return points
}

// curves returns one for each axis: the same, unless the value is a CurveXYZTexture.
func (n *node) curves(v *value) [3]curve {
	if s := v.resource(); s.is("CurveXYZTexture") {
		return [3]curve{n.curve(s.get("curve_x")), n.curve(s.get("curve_y")), n.curve(s.get("curve_z"))}
	}
	c := n.curve(v)
	return [3]curve{c, c, c}
}

func (c curve) at(x, absent float64) float64 {
	if c == nil {
		return absent
	}
	if len(c) == 0 {
		return 0
	}
	next := sort.Search(len(c), func(i int) bool { return c[i].x > x })
	if next == 0 || next == len(c) {
		return c[max(next-1, 0)].y
	}
	a, b := c[next-1], c[next]
	third, t := (b.x-a.x)/3, (x-a.x)/(b.x-a.x)
	out, in := fmath.MulAdd(a.right, third, a.y), fmath.MulAdd(-b.left, third, b.y)
	return stepped.Bezier{a.y, out, in, b.y}.At(t)
}
