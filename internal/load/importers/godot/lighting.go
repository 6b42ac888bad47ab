package godot

import (
	"image"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/color/srgb"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// A lighting is what a 3D material shows under white ambient light.
//
// The renderer can only multiply a texture by a colour. The engine also adds emission, and in sRGB clamps each pixel
// before it blends. So the texture is painted as a white particle shows it, and any other particle gets the colour that
// gives the right total of light. That is exact for a white particle, for a plain texture, and where nothing is added or clamped.
type lighting struct {
	linear     bool    // the working numbers are linear light, as in Forward+, and not sRGB values
	reflects   float64 // the share of the albedo that shows
	glow       stepped.Color
	energy     float64
	multiplies bool // the emission's texture by its colour, where they are usually added

	// tints gives the colour for each channel's albedo, from 0 to brightest.
	tints     [3][tintSteps + 1]float64
	brightest float64
}

const tintSteps = 64

// working returns the numbers that the renderer multiplies for an sRGB colour.
func (l *lighting) working(c stepped.Color) stepped.Color {
	if l.linear {
		return c.Decoded()
	}
	return c
}

// emitted returns the linear light that is added, given the emission texture's colour.
func (l *lighting) emitted(texel stepped.Color) stepped.Color {
	glow, texel := l.working(l.glow), l.working(texel)
	for i := range glow {
		if l.multiplies {
			glow[i] = float64(glow[i] * texel[i] * l.energy)
		} else {
			glow[i] = float64((glow[i] + texel[i]) * l.energy)
		}
	}
	for i := 0; i < 3 && !l.linear; i++ {
		glow[i] = quickDecode(glow[i])
	}
	return glow
}

// shown returns one channel of a pixel, in working numbers.
func (l *lighting) shown(albedo, emitted float64) float64 {
	if l.linear {
		return fmath.MulAdd(albedo, l.reflects, emitted)
	}
	return quickEncode(fmath.MulAdd(quickDecode(albedo), l.reflects, emitted))
}

// The Compatibility renderer goes to linear light and back by approximations, which do not cancel: dark colours get darker.

func quickDecode(x float64) float64 {
	return float64(x * fmath.MulAdd(x, fmath.MulAdd(x, 0.305306011, 0.682171111), 0.012522878))
}

func quickEncode(light float64) float64 {
	const toe = 0.0031308 // below which true sRGB is a straight line
	if light > toe {
		return float64(srgb.Encoder().At(float32(light)))
	}
	return max(fmath.MulAdd(1.055, fmath.Pow(light, 1/2.4), -0.055), 0)
}

// albedoAt returns that of a step of the tints. They are closer together in the dark.
func (l *lighting) albedoAt(step int) float64 {
	return float64(l.brightest * float64(step*step) / (tintSteps * tintSteps))
}

// light returns the pictures to draw with, and works out the colours that go with them.
func (n *node) light(l *lighting, pictures []picture, glow image.Image, albedo stepped.Color) []picture {
	lit, most := pictures, max(albedo[0], albedo[1], albedo[2])
	if (pictures[0].Image != artwork.White || glow != nil) && (l.energy != 0 || (most > 1 && !l.linear)) {
		lit = n.repaint(pictures, func(source image.Image) artwork.Painting { return l.painted(source, glow, albedo) })
	}
	l.brightest = 4 * max(most, 1)
	samples := 24 // on a side
	if pictures[0].Image == artwork.White && glow == nil {
		samples = 1
	}
	var drawn [3]float64
	for i := range samples * samples {
		u, v := (float64(i%samples)+0.5)/float64(samples), (float64(i/samples)+0.5)/float64(samples)
		own, emitted := l.working(artwork.Sample(pictures[0].Image, u, v)), l.emitted(black)
		if glow != nil {
			emitted = l.emitted(artwork.Sample(glow, u, v))
		}
		painted, weight := l.working(artwork.Sample(lit[0].Image, u, v)), max(own[3], 1e-6)
		for channel := range drawn {
			drawn[channel] = fmath.MulAdd(painted[channel], weight, drawn[channel])
			for step := range l.tints[channel] {
				light := l.shown(float64(own[channel]*l.albedoAt(step)), emitted[channel])
				l.tints[channel][step] = fmath.MulAdd(light, weight, l.tints[channel][step])
			}
		}
	}
	for channel := range drawn {
		for step := range l.tints[channel] {
			if drawn[channel] > 0 {
				l.tints[channel][step] /= drawn[channel]
			} else { // the samples met nothing of this channel
				l.tints[channel][step] = l.shown(l.albedoAt(step), 0)
			}
		}
	}
	return lit
}

// painted gives a texture as a white particle shows it, dimmed to fit in bytes.
func (l *lighting) painted(source, glow image.Image, albedo stepped.Color) artwork.Painting {
	peak := l.emitted(black)
	if glow != nil {
		peak = l.emitted(white)
	}
	return artwork.ByShares(artwork.CommonSize(source, glow), func(u, v float64) stepped.Color {
		c, emitted := l.working(artwork.Sample(source, u, v)), peak
		if glow != nil {
			emitted = l.emitted(artwork.Sample(glow, u, v))
		}
		for i := range 3 {
			c[i] = l.shown(float64(c[i]*albedo[i]), emitted[i]) / max(l.shown(albedo[i], peak[i]), 1e-9)
		}
		if l.linear {
			return c.Encoded()
		}
		return c
	})
}

// tint returns the colour for an albedo in working numbers.
func (l *lighting) tint(albedo stepped.Color) stepped.Color {
	for channel := range l.tints {
		tints := &l.tints[channel]
		own := fmath.Clamp(albedo[channel], 0, 1e9)
		step := int(fmath.Clamp(math.Sqrt(own/l.brightest)*tintSteps, 0, tintSteps-1))
		albedo[channel] = fmath.Lerp(tints[step], tints[step+1], (own-l.albedoAt(step))/(l.albedoAt(step+1)-l.albedoAt(step)))
	}
	return albedo
}
