package stepped

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/color/srgb"
)

// A Color is red, green, blue and straight alpha.
type Color [4]float64

// Mix returns c at t = 0 and other at t = 1.
func (c Color) Mix(other Color, t float64) Color {
	for i := range c {
		c[i] = fmath.Lerp(c[i], other[i], t)
	}
	return c
}

// Times multiplies channel by channel.
func (c Color) Times(other Color) Color {
	for i := range c {
		c[i] = float64(c[i] * other[i])
	}
	return c
}

// Clamped limits each channel to 0..1.
func (c Color) Clamped() Color {
	for i := range c {
		c[i] = fmath.Clamp(c[i], 0, 1)
	}
	return c
}

// Decoded takes sRGB values, which may exceed 1, to linear light.
func (c Color) Decoded() Color {
	for i := range 3 {
		if c[i] > 1 {
			c[i] = srgb.ToLinear(c[i])
		} else {
			c[i] = float64(srgb.Decoder().At(float32(c[i])))
		}
	}
	return c
}

// Encoded takes linear light, which is clamped to 0..1, to sRGB values.
func (c Color) Encoded() Color {
	for i := range 3 {
		c[i] = float64(srgb.Encoder().At(float32(c[i])))
	}
	return c
}

// split returns a colour as a batch holds it: sRGB values, and an intensity.
func (c Color) split(linear bool) (Color, float64) {
	over := func(light float64) Color { return Color{c[0] / light, c[1] / light, c[2] / light, c[3]} }
	if linear {
		light := max(c[0], c[1], c[2], 1)
		return over(light).Encoded(), light
	}
	// Only what all channels have above 1 is intensity, so that each still clamps to what the engine reports.
	light := max(min(c[0], c[1], c[2]), 1)
	return over(light), light
}
