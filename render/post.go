package render

import (
	"cmp"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/particles"
)

// Post holds the effects that are applied to a frame after its particles are
// drawn, in the order of the fields. They act on the effect alone, not on its background.
type Post struct {
	MotionBlur *MotionBlur
	// Exposure brightens the light, in stops: 1 doubles it and -1 halves it.
	Exposure float64
	Bloom    *Bloom
	Tonemap  Tonemap
	PixelArt *PixelArt
}

// MotionBlur averages several instants into each frame, from the frame's time on.
type MotionBlur struct {
	// Shutter is how much of the time between frames is averaged, in degrees: 360 is all of it.
	Shutter float64
	// Samples is the number of instants. 0 means 8.
	Samples int
}

// A Tonemap brings light above 1 into range smoothly, where clamping would leave flat patches.
type Tonemap uint8

// The tone maps.
const (
	TonemapNone     Tonemap = iota
	TonemapSoft             // leaves values under 0.6 alone, and rolls off above
	TonemapReinhard         // x / (1 + x), which dims everything
	TonemapACES             // Narkowicz's fit of the ACES curve, with more contrast
)

const defaultInterval = particles.Second / 30

// instants returns the times that make up a frame.
func (p *Post) instants(into []particles.Time, t, interval particles.Time) []particles.Time {
	blur := p.MotionBlur
	if blur == nil || blur.Shutter <= 0 {
		return append(into, t)
	}
	samples := max(cmp.Or(blur.Samples, 8), 1)
	open := cmp.Or(interval, defaultInterval).Seconds() * min(blur.Shutter, 360) / 360
	for i := range samples {
		into = append(into, t+particles.Seconds(open*float64(i)/float64(samples)))
	}
	return into
}

func (p *Post) expose(canvas *raster.Canvas, linear bool) {
	if p.Exposure == 0 {
		return
	}
	stops := p.Exposure
	if !linear {
		stops /= 2.2 // sRGB values go as about this root of the light
	}
	gain := float32(fmath.Exp(float64(stops * math.Ln2)))
	canvas.UpdateLight(func(v float32) float32 { return v * gain })
}

func (t Tonemap) apply(canvas *raster.Canvas, linear bool) {
	var curve func(float32) float32
	switch t {
	case TonemapSoft:
		canvas.UpdateLight(softShoulder)
		return
	case TonemapReinhard:
		curve = func(x float32) float32 { return x / (1 + x) }
	case TonemapACES:
		curve = func(x float32) float32 {
			x = float32(x * 0.8)
			return x * fmath.MulAdd(x, 2.51, 0.03) / fmath.MulAdd(x, fmath.MulAdd(x, 2.43, 0.59), 0.14)
		}
	default:
		return
	}
	if linear {
		canvas.UpdateLight(curve)
		return
	}
	// These curves are made for linear light, and a gamma of 2 is near enough to it.
	canvas.UpdateLight(func(v float32) float32 { return fmath.Sqrt(curve(float32(v * v))) })
}

func softShoulder(v float32) float32 {
	const knee = 0.6
	if v <= knee {
		return v
	}
	over := (v - knee) / (1 - knee)
	return fmath.MulAdd(over/fmath.Hypot(over, 1), 1-knee, knee)
}
