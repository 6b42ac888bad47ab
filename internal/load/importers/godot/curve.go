package godot

import (
	"cmp"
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
	return cubicBezier(a.y, out, in, b.y, t)
}

// A gradient that is nil is white.
type gradient struct {
	stops  []gradientStop
	mode   int
	clamps bool // it is stored in a texture of 8 bits
}

type gradientStop struct {
	offset float64
	color  stepped.Color
}

// The modes of a gradient.
const (
	linearGradient = iota
	constantGradient
	cubicGradient
)

var black = stepped.Color{0, 0, 0, 1}

func (n *node) gradient(v *value) *gradient {
	s := n.unwrap(v, "Gradient", "gradient")
	if s == nil {
		return nil
	}
	g := &gradient{stops: []gradientStop{{0, black}, {1, white}}, mode: int(s.get("interpolation_mode").within(linearGradient, 0, cubicGradient))}
	if texture := v.resource(); texture != s && n.version() == 4 {
		g.clamps = !texture.get("use_hdr").flag(false)
	}
	if s.get("interpolation_color_space").number(0) != 0 {
		n.unsupported("a gradient's interpolation_color_space; it is blended in sRGB")
	}
	resize := func(count int) {
		for g.stops = g.stops[:min(count, len(g.stops))]; len(g.stops) < count; {
			g.stops = append(g.stops, gradientStop{color: black})
		}
	}
	if written := s.get("offsets"); written != nil {
		offsets := written.numbers(1)
		resize(len(offsets))
		for i, offset := range offsets {
			g.stops[i].offset = offset
		}
	}
	if written := s.get("colors"); written != nil {
		colors := colorsOf(written)
		resize(len(colors))
		for i, color := range colors {
			g.stops[i].color = color
		}
	}
	slices.SortStableFunc(g.stops, func(a, b gradientStop) int { return cmp.Compare(a.offset, b.offset) })
	return g
}

func colorsOf(v *value) (colors []stepped.Color) {
	for channels := range slices.Chunk(v.numbers(4), 4) {
		colors = append(colors, stepped.Color(channels))
	}
	return colors
}

func (g *gradient) at(offset float64) stepped.Color {
	if g == nil {
		return white
	}
	if g.clamps {
		return g.exactlyAt(offset).Clamped()
	}
	return g.exactlyAt(offset)
}

func (g *gradient) exactlyAt(offset float64) stepped.Color {
	if len(g.stops) == 0 {
		return black
	}
	next := sort.Search(len(g.stops), func(i int) bool { return g.stops[i].offset > offset })
	stop := func(i int) gradientStop { return g.stops[min(max(next+i, 0), len(g.stops)-1)] }
	from, to := stop(-1), stop(0)
	if next == 0 || next == len(g.stops) || g.mode == constantGradient {
		return from.color
	}
	t := (offset - from.offset) / (to.offset - from.offset)
	if g.mode == linearGradient {
		return from.color.Mix(to.color, t)
	}
	// Catmull and Rom's spline, as blends of blends.
	before, between, after := stop(-2).color.Mix(from.color, t+1), from.color.Mix(to.color, t), to.color.Mix(stop(1).color, t-1)
	return before.Mix(between, (t+1)/2).Mix(between.Mix(after, t/2), t)
}

// A parameter is a property that each particle draws for itself, and that a curve changes over its life.
type parameter struct {
	// Godot 4 draws from low to high. Godot 3 has low, and takes a share of it away at random.
	low, high, random float64
	curve             curve
}

func (n *node) parameter(s *section, key string, otherwise float64) parameter {
	p := parameter{low: otherwise, high: otherwise}
	if n.version() == 3 {
		p.low, p.random = s.get(key).number(otherwise), s.get(key+"_random").number(0)
		return p
	}
	// Setting either end pushes the other out of its way, so the order in the file matters.
	low, high := s.get(key+"_min"), s.get(key+"_max")
	p.low, p.high = low.number(otherwise), high.number(otherwise)
	if high != nil && (low == nil || low.offset < high.offset) {
		p.low = math.Min(p.low, p.high)
	} else {
		p.high = math.Max(p.low, p.high)
	}
	return p
}
