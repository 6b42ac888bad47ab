package particles

import (
	"math"
	"sync"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// A Color is sRGB with straight alpha, each part from 0 to 1.
type Color struct{ R, G, B, A float32 }

var white = Color{1, 1, 1, 1}

func (c Color) times(d Color) Color { return Color{c.R * d.R, c.G * d.G, c.B * d.B, c.A * d.A} }

func (c Color) lerp(d Color, t float32) Color {
	return Color{fmath.Lerp(c.R, d.R, t), fmath.Lerp(c.G, d.G, t), fmath.Lerp(c.B, d.B, t), fmath.Lerp(c.A, d.A, t)}
}

// A ColorSpace is where colours are interpolated.
type ColorSpace uint8

// The colour spaces.
const (
	OKLab ColorSpace = iota
	OKLCh            // takes the shorter way round the hues
	LinearRGB
	SRGB
)

// A ColorStop is a point of a Gradient.
type ColorStop struct {
	At    float64
	Color Color
}

// A Gradient is a colour that changes along its stops. The end colours hold.
type Gradient struct {
	stops []ColorStop
	ease  Ease
	space ColorSpace

	bake   sync.Once
	blends []blend // from each stop to the next
}

// blendSteps keeps the straight lines between a table's entries within 1/255 of the true blend.
const blendSteps = 256

type blend [blendSteps + 1]Color

// NewGradient returns a gradient through stops that ascend. With no stops it is white.
func NewGradient(stops []ColorStop, ease Ease, space ColorSpace) *Gradient {
	if len(stops) == 0 {
		stops = []ColorStop{{Color: white}}
	}
	return &Gradient{stops: append([]ColorStop(nil), stops...), ease: ease, space: space}
}

// At returns the gradient's colour at t.
func (g *Gradient) At(t float64) Color {
	g.bake.Do(g.bakeBlends)
	if !(t > g.stops[0].At) {
		return g.stops[0].Color
	}
	for i := range g.blends {
		if from, to := g.stops[i].At, g.stops[i+1].At; t < to {
			x := float64(min(g.ease.apply((t-from)/(to-from)), 1) * blendSteps)
			step := min(int(x), blendSteps-1)
			return g.blends[i][step].lerp(g.blends[i][step+1], float32(x-float64(step)))
		}
	}
	return g.stops[len(g.stops)-1].Color
}

// Map returns a gradient like g, with the colour of each stop changed.
func (g *Gradient) Map(change func(Color) Color) *Gradient {
	changed := NewGradient(g.stops, g.ease, g.space)
	for i, stop := range changed.stops {
		changed.stops[i].Color = change(stop.Color)
	}
	return changed
}

func (g *Gradient) bakeBlends() {
	g.blends = make([]blend, len(g.stops)-1)
	for i := range g.blends {
		from, to := g.stops[i].Color, g.stops[i+1].Color
		// "transparent" is black only by convention: fading to it must not darken.
		if from == (Color{}) {
			from = Color{to.R, to.G, to.B, 0}
		} else if to == (Color{}) {
			to = Color{from.R, from.G, from.B, 0}
		}
		mix := g.space.mixer(from, to)
		for step := 1; step < blendSteps; step++ {
			g.blends[i][step] = mix(float64(float64(step) / blendSteps))
		}
		// go-colorful's way back from OKLab is not exact, so the ends keep their own colours.
		g.blends[i][0], g.blends[i][blendSteps] = from, to
	}
}

// mixer returns the blend between two colours.
func (s ColorSpace) mixer(from, to Color) func(t float64) Color {
	a := colorful.Color{R: float64(from.R), G: float64(from.G), B: float64(from.B)}
	b := colorful.Color{R: float64(to.R), G: float64(to.G), B: float64(to.B)}
	var mix func(t float64) colorful.Color
	switch {
	case s == SRGB || a == b:
		return func(t float64) Color { return from.lerp(to, float32(t)) }
	case s == OKLCh:
		mix = func(t float64) colorful.Color { return a.BlendOkLch(b, t) }
	case s == LinearRGB:
		mix = func(t float64) colorful.Color { return a.BlendLinearRgb(b, t) }
	default: // BlendOkLab, without converting the ends again at every step
		l0, a0, b0 := a.OkLab()
		l1, a1, b1 := b.OkLab()
		mix = func(t float64) colorful.Color {
			return colorful.OkLab(fmath.Lerp(l0, l1, t), fmath.Lerp(a0, a1, t), fmath.Lerp(b0, b1, t))
		}
	}
	return func(t float64) Color {
		c := mix(t).Clamped()
		return Color{round16(c.R), round16(c.G), round16(c.B), fmath.Lerp(from.A, to.A, float32(t))}
	}
}

// round16 drops the last bits of go-colorful's results, which differ between CPUs.
func round16(x float64) float32 { return float32(math.Floor(fmath.MulAdd(x, 65535, 0.5)) / 65535) }

// A ColorValue is a colour that is drawn for each particle: one of Pick if that
// is not empty, else a random point from 0 to 1 on Range if that is set, else Color.
type ColorValue struct {
	Color Color
	Range *Gradient
	Pick  []ColorValue
}

func (v *ColorValue) at(k fmath.Key) Color {
	switch {
	case len(v.Pick) > 0:
		return v.Pick[k.Index(len(v.Pick))].at(k.With(0))
	case v.Range != nil:
		return v.Range.At(k.Unit())
	}
	return v.Color
}
