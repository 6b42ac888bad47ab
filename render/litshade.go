package render

import (
	"sync/atomic"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/base/volume"
	"github.com/fxbake/fxbake/particles"
)

// This file gives each lit particle its colour, from the light in its cloud.

// A radiance is light, as the squares of red, green and blue, with an opacity.
type radiance [4]float32

func squared(c particles.Color) radiance {
	r, g, b := float32(c.R*c.A), float32(c.G*c.A), float32(c.B*c.A)
	return radiance{r * r, g * g, b * b, c.A}
}

// An emission is a ramp as the light that it gives.
type emission [1024]radiance

func newEmission(ramp *particles.Gradient) *emission {
	e := new(emission)
	for i := range e {
		e[i] = squared(ramp.At(float64(i) / float64(len(e)-1)))
	}
	return e
}

func (e *emission) at(heat float32) *radiance {
	return &e[int(fmath.MulAdd(fmath.Clamp(heat, 0, 1), float32(len(e)-1), 0.5))]
}

// shade lights some rows.
func (l *lighting) shade(b *litBrush, from, to int) {
	var near, far [4]volume.Row
	for ; from < to; from += volume.BlockLength {
		n := min(volume.BlockLength, to-from)
		l.cloud.sample(&near, &far, b, from, n)
		l.shadeBlock(b, from, n, &near, &far)
		if b.material.Lit.Soften {
			l.soften(b, from, n, &near[nearMatter])
		}
	}
}

func (l *lighting) shadeBlock(b *litBrush, from, n int, near, far *[4]volume.Row) {
	in, out, emission := b.unlit, &b.shaded, b.material.emission
	sun, sky, glow := squared(l.Color), squared(l.Ambient), float32(l.Glow)
	crust, clarity := float32(b.material.Lit.Crust), float32(b.material.Lit.Clear)
	copy(out.Width[from:][:n], in.Width[from:])
	copy(out.Height[from:][:n], in.Height[from:])
	for j := range n {
		i := from + j
		exposed := exposure(near[nearCover][j])
		sunlit, skylit := near[nearSun][j], float32(fmath.MulAdd(exposed, 0.85, 0.15)*(1-float32(0.8*far[farCover][j])))
		power, alpha := optional(in.Intensity, i, 1), in.A[i]
		power *= power
		emitted, reflected := &radiance{}, power
		if emission != nil {
			b.heat[i] = fmath.MulAdd(exposed, -crust, optional(in.Heat, i, 1))
			emitted, reflected = emission.at(b.heat[i]), 1
			if clarity > 0 {
				shown, lift := emitted.clarified(clarity)
				alpha, power, reflected = alpha*shown, power*lift, (1-clarity)*(1-clarity)*lift
			}
		}
		channel := func(c int, albedo float32) float32 {
			light := fmath.Dot2(sun[c], sunlit, sky[c], skylit) + float32(far[c][j]*glow)
			return fmath.Sqrt(fmath.Dot2(albedo*albedo*reflected, light, emitted[c], power))
		}
		red, green, blue := channel(0, in.R[i]), channel(1, in.G[i]), channel(2, in.B[i])
		most := intensityOf(red, green, blue)
		out.R[i], out.G[i], out.B[i], out.A[i], out.Intensity[i] = red/most, green/most, blue/most, alpha, most
	}
}

// clarified returns the share of a particle's opacity that its ramp leaves, and what makes up for that in its light:
// what is drawn is multiplied by its opacity, which the ramp's light has been already.
func (r *radiance) clarified(clarity float32) (shown, lift float32) {
	shown = fmath.Lerp(1, r[3], clarity)
	return shown, 1 / fmath.MulAdd(shown, shown, 1e-9)
}

// intensityOf returns what to divide a colour by. A batch's colours stop at 1, and any length that is no less than they are will do.
func intensityOf(red, green, blue float32) float32 {
	return fmath.Sqrt(fmath.Dot2(red, red, green, green)+float32(blue*blue)) + 1e-3
}

// darken leaves some rows, which have been shaded, only the light that they emit. It reports whether that is any to speak of.
func (b *litBrush) darken(rows []int32, threads int) bool {
	const faintest = 1.0 / 512
	out, emission, clarity := &b.shaded, b.material.emission, float32(b.material.Lit.Clear)
	if emission == nil {
		clear(out.Intensity)
		return false
	}
	var emits atomic.Bool
	parallel.Spans(threads, len(rows), litSpan, func(from, to int) {
		for _, i := range rows[from:to] {
			emitted := emission.at(b.heat[i])
			_, lift := emitted.clarified(clarity)
			power := optional(b.unlit.Intensity, int(i), 1)
			power *= power * lift
			red, green, blue := fmath.Sqrt(emitted[0]*power), fmath.Sqrt(emitted[1]*power), fmath.Sqrt(emitted[2]*power)
			most := intensityOf(red, green, blue)
			out.R[i], out.G[i], out.B[i], out.Intensity[i] = red/most, green/most, blue/most, most
			if most > faintest && !emits.Load() {
				emits.Store(true)
			}
		}
	})
	return emits.Load()
}

// exposure is 1 on a bulge and 0 deep in a hollow. A level surface has half of its surroundings covered.
func exposure(cover float32) float32 {
	const bulge, hollow = 0.15, 0.8
	return fmath.Clamp((hollow-cover)*(1/(hollow-bulge)), 0, 1)
}

// soften spreads each particle over enough room to overlap its neighbours, and fades out one that has none.
func (l *lighting) soften(b *litBrush, from, n int, matter *volume.Row) {
	// Neighbours are counted in a cube as wide as the particle would be if it were solid.
	const enough, mostGrowth, alone, few = 1.4, 2.3, 0.06, 0.3
	out, perCell, solid := &b.shaded, 1/l.cloud.cell, fmath.Sqrt(b.coverage())
	for j := range n {
		i := from + j
		across := float32(out.Width[i] * solid * perCell)
		neighbours := fmath.Abs(matter[j]*across*across*across) / fmath.MulAdd(b.area[i], perCell*perCell, 1e-9)
		if !(neighbours < enough) {
			continue
		}
		growth := fmath.Lerp(mostGrowth, 1, fmath.Sqrt(neighbours*(1.0/enough)))
		out.Width[i], out.Height[i] = out.Width[i]*growth, out.Height[i]*growth
		out.A[i] *= fmath.Smoothstep(alone, few, neighbours) / (growth * growth)
	}
}
