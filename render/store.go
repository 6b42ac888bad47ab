package render

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/color/srgb"
	"github.com/fxbake/fxbake/internal/raster"
)

// settle turns a plate that has been drawn into what each pixel holds: for motion and distortion, x and y in fractions of the frame.
func (l *lab) settle(p *plate, pass Pass) {
	switch pass {
	case PassNormal:
		p.spread(1.0/256, raster.RGBA{R: 0.5, G: 0.5, B: 1})
	case PassSixWayA, PassSixWayB:
		p.spread(1.0/256, raster.RGBA{})
	case PassMotion:
		// What is faint follows its surroundings, since it is they that will be moved into its place.
		p.spread(1.0/8, raster.RGBA{R: 0.5, G: 0.5})
		for i, c := range p.pix {
			p.pix[i].R, p.pix[i].G = displacement(c.R+c.R-1), displacement(c.G+c.G-1)
		}
	case PassDistort:
		for i, c := range p.pix {
			p.pix[i].R, p.pix[i].G = displacement(c.R+c.R-c.B), displacement(c.G+c.G-c.B)
		}
	case PassColor, PassEmissive:
	}
}

// displacement takes what is only rounding for 0, so that what stands still has one value.
func displacement(d float32) float32 {
	if !(fmath.Abs(d) > 2e-5) {
		return 0
	}
	return fmath.Clamp(d, -1, 1)
}

// encode fills an image with a pass of data, from plates that have settled.
func (l *lab) encode(into *FloatImage, m *labMemory, f Finish) {
	up, decode := float32(0.5), func(v float32) float32 { return fmath.Clamp(v, 0, 1) }
	if f.FlipY {
		up = -0.5
	}
	if !l.linear {
		decode = srgb.Decoder().At
	}
	for i, c := range m.plates[f.Pass].pix {
		out := (*[4]float32)(into.Pix[4*i:])
		switch f.Pass {
		case PassNormal:
			n := direction{c.R - 0.5, c.G - 0.5, max(c.B-0.5, 0)}.unit()
			shown := m.shown.pix[i].Clamped()
			coverage := max(shown.R, shown.G, shown.B, shown.A)
			*out = [4]float32{fmath.MulAdd(n[0], 0.5, 0.5), fmath.MulAdd(n[1], up, 0.5), fmath.MulAdd(n[2], 0.5, 0.5), coverage}
		case PassSixWayA:
			*out = [4]float32{decode(c.R), decode(c.G), decode(c.B), fmath.Clamp(m.shown.pix[i].A, 0, 1)}
		case PassSixWayB:
			emitted := m.plates[PassEmissive].pix[i]
			*out = [4]float32{decode(c.R), decode(c.G), decode(c.B), decode(max(emitted.R, emitted.G, emitted.B))}
		default:
			*out = [4]float32{fmath.MulAdd(c.R, 0.5, 0.5), fmath.MulAdd(c.G, up, 0.5), 0, 1}
		}
	}
	if f.Pass.HasScale() && f.Scale != 0 {
		into.Rescale(f.Scale)
	}
}
