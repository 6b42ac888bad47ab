package render

import (
	"image"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/color/srgb"
	"github.com/fxbake/fxbake/internal/raster"
)

// inForm is what raster.Canvas.Resolve does to a clamped pixel, without its rounding to bytes and its tables.
func inForm(c raster.RGBA, o *raster.Output) raster.RGBA {
	if o.Form == raster.Straight {
		c.A = max(c.R, c.G, c.B, c.A)
	}
	for _, v := range []*float32{&c.R, &c.G, &c.B} {
		switch {
		case o.Form == raster.SplitLight:
			*v = max(*v-c.A, 0)
		case o.Form != raster.Premultiplied:
			*v = fmath.Clamp(*v/c.A, 0, 1)
		}
		if o.Linear {
			*v = float32(srgb.FromLinear(float64(*v)))
		}
	}
	if o.Form == raster.SplitLight {
		c.A = 1
	}
	return c
}

// linearLight returns a premultiplied pixel as linear light. Of one that was blended on sRGB values, the part
// that its coverage can carry is decoded as a straight colour, and the rest as the light that it adds over black.
func linearLight(c raster.RGBA, isLinear bool) raster.RGBA {
	c.A = fmath.Clamp(c.A, 0, 1)
	decode := func(v float32) float32 { return float32(srgb.ToLinear(float64(v))) }
	for _, v := range []*float32{&c.R, &c.G, &c.B} {
		switch {
		case !(*v > leastLight):
			*v = 0
		case isLinear:
		case *v <= c.A:
			*v = decode(*v/c.A) * c.A
		default:
			*v = c.A + (decode(*v) - decode(c.A))
		}
	}
	return c
}

// leastLight is above what the rasterizer adds to every tint.
const leastLight = 1e-9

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

// passesOfArt returns the finishes of the passes that pixel art needs drawn, and an image for each of the take's finishes that is one.
func (t Take) passesOfArt() (passes []Finish, floats []*FloatImage, err error) {
	floats = make([]*FloatImage, len(t.Options.Finishes))
	for i, f := range t.Options.Finishes {
		if f.Pass == PassColor {
			continue
		}
		if err := limit.Reserve("the passes of pixel art", plateBytes*t.Options.pixels()); err != nil {
			return nil, nil, err
		}
		f.Depth = max(f.Depth, Depth16)
		passes, floats[i] = append(passes, f), NewFloatImage(image.Rect(0, 0, t.Options.Width, t.Options.Height))
	}
	return passes, floats, nil
}

// enlarge fills an image with a pass that was drawn for pixel art. Where it has coverage, that becomes the art's.
func (f *FloatImage) enlarge(small *FloatImage, art *image.NRGBA, scale int, pass Pass) {
	for y := range f.Rect.Dy() {
		from, to := small.Row(y/scale), f.Row(y)
		for x := range f.Rect.Dx() {
			out, solid := to[4*x:][:4], float32(art.NRGBAAt(x/scale, y/scale).A)/255
			copy(out, from[4*(x/scale):])
			switch {
			case pass.hasCoverage():
				out[3] = solid
			case pass == PassSixWayB:
				out[3] *= solid
			case pass == PassEmissive && solid == 0:
				clear(out[:3])
			}
		}
	}
}
