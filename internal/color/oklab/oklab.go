// Package oklab converts to and from Björn Ottosson's OKLab, alike on every CPU.
// go-colorful serves for gradients; this is for results that are used unrounded.
package oklab

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/color/srgb"
)

// A Color has lightness from 0 to 1, and two axes of hue within about ±0.4.
type Color struct{ L, A, B float64 }

func mix(x, a, y, b, z, c float64) float64 { return float64(x*a) + float64(y*b) + float64(z*c) }

// FromLinear converts linear light.
func FromLinear(r, g, b float64) Color {
	l := fmath.Cbrt(mix(r, 0.4122214708, g, 0.5363325363, b, 0.0514459929))
	m := fmath.Cbrt(mix(r, 0.2119034982, g, 0.6806995451, b, 0.1073969566))
	s := fmath.Cbrt(mix(r, 0.0883024619, g, 0.2817188376, b, 0.6299787005))
	return Color{
		mix(l, 0.2104542553, m, 0.7936177850, s, -0.0040720468),
		mix(l, 1.9779984951, m, -2.4285922050, s, 0.4505937099),
		mix(l, 0.0259040371, m, 0.7827717662, s, -0.8086757660),
	}
}

// FromSRGB converts sRGB values from 0 to 1.
func FromSRGB(r, g, b float64) Color {
	return FromLinear(srgb.ToLinear(r), srgb.ToLinear(g), srgb.ToLinear(b))
}

// FromPolar returns the colour with a lightness, a chroma, and a hue in degrees.
func FromPolar(lightness, chroma, hue float64) Color {
	sin, cos := fmath.SinCos(hue)
	return Color{lightness, float64(chroma * cos), float64(chroma * sin)}
}

// Chroma returns the distance from grey.
func (c Color) Chroma() float64 { return fmath.Hypot(c.A, c.B) }

// Hue returns the angle round grey, in degrees.
func (c Color) Hue() float64 { return fmath.Atan2(c.B, c.A) }

// Linear returns the colour as linear light, which may lie outside 0..1.
func (c Color) Linear() (r, g, b float64) {
	cube := func(x float64) float64 { return float64(x * x * x) }
	l := cube(mix(c.L, 1, c.A, 0.3963377774, c.B, 0.2158037573))
	m := cube(mix(c.L, 1, c.A, -0.1055613458, c.B, -0.0638541728))
	s := cube(mix(c.L, 1, c.A, -0.0894841775, c.B, -1.2914855480))
	return mix(l, 4.0767416621, m, -3.3077115913, s, 0.2309699292),
		mix(l, -1.2684380046, m, 2.6097574011, s, -0.3413193965),
		mix(l, -0.0041960863, m, -0.7034186147, s, 1.7076147010)
}

// SRGB returns sRGB values from 0 to 1. A colour that sRGB cannot show loses chroma until it can.
func (c Color) SRGB() (r, g, b float64) {
	c.L = fmath.Clamp(c.L, 0, 1)
	fits := func(share float64) bool {
		const slack = 1e-3
		r, g, b = Color{c.L, float64(c.A * share), float64(c.B * share)}.Linear()
		return min(r, g, b) >= -slack && max(r, g, b) <= 1+slack
	}
	if !fits(1) {
		share := 0.0
		for step := 0.5; step > 1e-4; step = float64(step / 2) {
			if fits(share + step) {
				share += step
			}
		}
		fits(share)
	}
	encode := func(light float64) float64 { return min(srgb.FromLinear(fmath.Clamp(light, 0, 1)), 1) }
	return encode(r), encode(g), encode(b)
}
