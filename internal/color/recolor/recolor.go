// Package recolor moves a family of colours to another hue.
package recolor

import (
	"math"
	"sync/atomic"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/color/oklab"
)

// A Census finds the dominant hue of some colours.
type Census struct{ a, b, chroma, weight float64 }

// Add counts an sRGB colour with a weight.
func (c *Census) Add(r, g, b float32, weight float64) {
	color := oklab.FromSRGB(float64(fmath.Clamp(r, 0, 1)), float64(fmath.Clamp(g, 0, 1)), float64(fmath.Clamp(b, 0, 1)))
	// Vivid colours count for more, so that a lot of faintly tinted smoke does not outvote the fire.
	vivid := float64(weight * color.Chroma())
	if fmath.Finite(vivid) {
		c.a, c.b = fmath.MulAdd(color.A, vivid, c.a), fmath.MulAdd(color.B, vivid, c.b)
		c.chroma, c.weight = fmath.MulAdd(color.Chroma(), vivid, c.chroma), c.weight+weight
	}
}

// A Map is one recolouring. It is safe for many goroutines.
type Map struct {
	target             oklab.Color
	tint               [3]float64
	from               float64 // the dominant hue
	grey               bool    // there is none, so colours are tinted instead
	fromCusp, intoCusp float64
	shade              float32 // multiplies each particle's colour
	// The results on a grid of sRGB, worked out when first needed: 16 bits a channel, and a bit for "known".
	nodes [(steps + 1) * (steps + 1) * (steps + 1)]atomic.Uint64
}

const (
	steps = 32
	// hueSpread is the share of a colour's distance from the dominant hue that is
	// kept. With all of it, a fire turned blue would have a pink core.
	hueSpread  = 0.25
	greyChroma = 0.03
	// A target with less chroma than this makes the effect duller too.
	vividChroma = 0.1
	// darkestTarget is the lightness below which a target makes the effect no darker.
	darkestTarget = 0.4
	// darkestVivid is the lightness below which even a vivid target dims everything. Navy is just above it.
	darkestVivid = 0.25
	// blackShade is what a black target leaves of a colour: enough for shapes to keep their shading.
	blackShade = 0.2
)

// To returns the map that moves the census's dominant hue to that of an sRGB colour.
func (c *Census) To(r, g, b float32) *Map {
	m := &Map{tint: [3]float64{float64(r), float64(g), float64(b)}, from: fmath.Atan2(c.b, c.a)}
	m.target = oklab.FromSRGB(m.tint[0], m.tint[1], m.tint[2])
	m.grey = c.chroma <= c.weight*(greyChroma*greyChroma)
	// Purple and magenta have one hue, so a dark target must darken the vivid colours too.
	m.fromCusp, m.intoCusp = cusp(m.from), fmath.Clamp(m.target.L, darkestTarget, cusp(m.target.Hue()))
	m.shade = 1
	if !m.grey {
		m.shade = shadeOf(m.target)
	}
	return m
}

// shadeOf returns how far a target dims an effect. The less hue it has, the more it must say by
// its lightness: of the greys only white dims nothing, and black dims the most.
func shadeOf(target oklab.Color) float32 {
	const white = 0.999 // allows for rounding
	undimmed := fmath.Lerp(white, darkestVivid, min(target.Chroma()/vividChroma, 1))
	share := min(target.L/undimmed, 1)
	return float32(fmath.Lerp(1, blackShade, 1-float64(share*share)))
}

// Tints reports that the colours had no hue, so the map multiplies by the target. It must then be applied to only one factor of a product.
func (m *Map) Tints() bool { return m.grey }

// cusp returns the lightness at which sRGB has the most chroma for a hue.
func cusp(hue float64) float64 {
	best, most := 0.5, 0.0
	for step := 20; step < 50; step++ {
		lightness := float64(step) / 50
		if chroma := oklab.FromSRGB(oklab.FromPolar(lightness, 0.35, hue).SRGB()).Chroma(); chroma > most {
			best, most = lightness, chroma
		}
	}
	return best
}

func (m *Map) exact(r, g, b float64) (float64, float64, float64) {
	if m.grey {
		return r * m.tint[0], g * m.tint[1], b * m.tint[2]
	}
	c := oklab.FromSRGB(r, g, b)
	turn := c.Hue() - m.from
	turn -= float64(360 * math.Round(turn/360))
	// Opposite hues fold back towards the middle, so that the map has no jump there.
	if math.Abs(turn) > 120 {
		turn = float64(2 * (math.Copysign(180, turn) - turn))
	}
	// Each hue is vivid at its own lightness: red that kept its own as yellow would be olive.
	// Vivid colours follow that part of the way, and greys not at all.
	followed := c.L * m.intoCusp / m.fromCusp
	if c.L > m.fromCusp {
		followed = fmath.Lerp(m.intoCusp, 1, (c.L-m.fromCusp)/(1-m.fromCusp))
	}
	vividness := min(m.target.Chroma()/vividChroma, 1)
	lightness := fmath.Lerp(c.L, followed, 0.5*min(c.Chroma()/vividChroma, 1)*vividness)
	return oklab.FromPolar(lightness, c.Chroma()*vividness, fmath.MulAdd(turn, hueSpread, m.target.Hue())).SRGB()
}

func (m *Map) node(at [3]int) uint64 {
	node := &m.nodes[(at[0]*(steps+1)+at[1])*(steps+1)+at[2]]
	bits := node.Load()
	if bits == 0 {
		r, g, b := m.exact(float64(at[0])/steps, float64(at[1])/steps, float64(at[2])/steps)
		word := func(v float64) uint64 { return uint64(fmath.MulAdd(fmath.Clamp(v, 0, 1), 65535, 0.5)) }
		bits = word(r) | word(g)<<16 | word(b)<<32 | 1<<48
		node.Store(bits)
	}
	return bits
}

// ApplyToParticle is Apply, and also dims towards a dark target. A pixel is a product of
// colours, of which the particle's is the one that is always there.
func (m *Map) ApplyToParticle(r, g, b float32) (float32, float32, float32) {
	r, g, b = m.Apply(r, g, b)
	return r * m.shade, g * m.shade, b * m.shade
}

// Apply maps an sRGB colour. It interpolates within a tetrahedron of the grid, which keeps greys grey.
func (m *Map) Apply(r, g, b float32) (float32, float32, float32) {
	var (
		at        [3]int
		rest, out [3]float32
	)
	for i, v := range [3]float32{r, g, b} {
		v = float32(fmath.Clamp(v, 0, 1) * steps)
		at[i] = min(int(v), steps-1)
		rest[i] = v - float32(at[i])
	}
	for left := float32(1); left > 0; {
		axis := 0
		for i := range rest {
			if rest[i] > rest[axis] {
				axis = i
			}
		}
		bits, weight := m.node(at), (left-rest[axis])/65535
		for i := range out {
			out[i] = fmath.MulAdd(float32(uint16(bits>>(16*i))), weight, out[i])
		}
		left, rest[axis] = rest[axis], 0
		at[axis]++
	}
	return out[0], out[1], out[2]
}
