package godot

import (
	"cmp"
	"slices"
	"sort"

	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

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

var black, white = stepped.Color{0, 0, 0, 1}, stepped.Color{1, 1, 1, 1}

func (n *node) gradient(v *value) *gradient {
	s := n.unwrap(v, "Gradient", "gradient")
	if s == nil {
		return nil
	}
	mode := s.get("interpolation_mode").whole(linearGradient, 0, cubicGradient)
	g := &gradient{stops: []gradientStop{{0, black}, {1, white}}, mode: mode}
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
