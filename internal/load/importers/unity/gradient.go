package unity

import (
	"slices"
	"strconv"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/color/oklab"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
)

// The modes of a MinMaxGradient.
const (
	oneColor = iota
	oneGradient
	twoColors
	twoGradients
	randomColor
)

// A tint is a MinMaxGradient.
type tint struct {
	mode         int
	low, high    color
	lower, upper gradient
	salt         uint64
}

func (m module) tint(key string) tint {
	n := m.Get(key)
	return tint{
		n.Get("minMaxState").Int(oneColor), n.Get("minColor").Color(white), n.Get("maxColor").Color(white),
		readGradient(n.Get("minGradient")), readGradient(n.Get("maxGradient")), uint64(m.salt.WithText(key)),
	}
}

func (v *tint) at(t float64, key fmath.Key) color {
	switch v.mode {
	case oneGradient:
		return v.upper.at(t)
	case twoColors:
		return v.low.Mix(v.high, key.With(v.salt).Unit())
	case twoGradients:
		return v.lower.at(t).Mix(v.upper.at(t), key.With(v.salt).Unit())
	case randomColor:
		return v.upper.at(key.With(v.salt).Unit())
	}
	return v.high
}

// The ways of blending a gradient, after the plain one.
const (
	fixedBlend = iota + 1
	perceptualBlend
)

// A gradient has separate stops for colour and alpha. With none it is white.
type gradient struct {
	colors, alphas []stop
	blend          int
}

type stop struct {
	time  float64
	color color
}

func readGradient(n *asset.Node) gradient {
	const mostKeys, lastTime = 8, 65535
	stops := func(count, time string) (list []stop) {
		for i := range min(n.Get(count).Int(0), mostKeys) {
			suffix := strconv.Itoa(i)
			list = append(list, stop{n.Get(time+suffix).Number(0) / lastTime, n.Get("key" + suffix).Color(white)})
		}
		return list
	}
	return gradient{stops("m_NumColorKeys", "ctime"), stops("m_NumAlphaKeys", "atime"), n.Get("m_Mode").Int(0)}
}

func (g *gradient) at(t float64) color {
	from, to, share := g.between(g.colors, t)
	c := from.Mix(to, share)
	if g.blend == perceptualBlend {
		a, b := oklab.FromSRGB(from[0], from[1], from[2]), oklab.FromSRGB(to[0], to[1], to[2])
		c[0], c[1], c[2] = oklab.Color{L: fmath.Lerp(a.L, b.L, share), A: fmath.Lerp(a.A, b.A, share), B: fmath.Lerp(a.B, b.B, share)}.SRGB()
	}
	from, to, share = g.between(g.alphas, t)
	c[3] = fmath.Lerp(from[3], to[3], share)
	return c
}

// between returns the stops on either side of a time, and its share of the way.
func (g *gradient) between(stops []stop, t float64) (from, to color, share float64) {
	next := slices.IndexFunc(stops, func(s stop) bool { return s.time >= t })
	switch {
	case len(stops) == 0:
		return white, white, 0
	case next < 0:
		next = len(stops) - 1
	case next > 0 && g.blend != fixedBlend:
		before, after := stops[next-1], stops[next]
		return before.color, after.color, (t - before.time) / (after.time - before.time)
	}
	return stops[next].color, stops[next].color, 0
}
