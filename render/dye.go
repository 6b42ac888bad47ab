package render

import (
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/particles"
)

// A dye replaces the colours of one brush's particles with the values of a pass. Tints cannot be negative,
// so signed values are drawn as 0.5 + 0.5·v.
type dye struct {
	pass     Pass
	perPixel [2]float32 // fractions of the frame
	track    *track     // for motion
	matter   *litMatter // of lit particles, for the passes that come of their shape
}

// A point is what the passes need to know of a place on a particle.
type point struct {
	normal direction
	// moved is the way to the next frame, in pixels, and outward that from the particle's middle, of length 1 or less. y is down.
	moved, outward [2]float32
}

// dyedFor returns the material with paints that shape a particle as its own do, but leave the colour to the tint.
func (m *preparedMaterial) dyedFor(pass Pass, s *Scene) *preparedMaterial {
	if m.dyed[pass] != nil {
		return m.dyed[pass]
	}
	dyed := new(*m)
	if m.Model != nil && !m.Model.Textured && pass != PassEmissive { // a solid has no tint for each vertex, and a skin has
		skinned := m.Material
		skinned.Model, skinned.Texture = new(*m.Model), WhiteTexture()
		skinned.Model.Textured = true
		if m.Model.Mesh.Closed() {
			skinned.Cull = CullBack
		}
		*dyed = s.prepare(skinned, m.style.Budget)
	}
	for erodes := range dyed.paints {
		style := dyed.paints[erodes][1].Style
		if pass == PassEmissive {
			style = dyed.emitting(style)
		} else {
			style = dyed.whitened(style, pass)
		}
		if style != dyed.paints[erodes][1].Style { // or else lit particles can go on sharing it
			dyed.paints[erodes][1] = raster.NewPaint(style)
		}
		dyed.paints[erodes][0] = dyed.paints[erodes][1]
	}
	for frame := range dyed.Texture.Frames() {
		dyed.reliefs = append(dyed.reliefs, sync.OnceValue(func() *relief { return dyed.Texture.relief(frame) }))
	}
	m.dyed[pass] = dyed
	return dyed
}

// whitened returns a style that lays the tint over the target, by the texel's alpha or, for light, by its brightness.
func (m *preparedMaterial) whitened(style raster.Style, pass Pass) raster.Style {
	if style.Ramp != nil || !m.texture.White() {
		ramp, byBrightness := new(raster.Ramp), m.adds() || pass == PassDistort
		for i := range ramp {
			c := raster.RGBA{R: float32(i) / (raster.RampSize - 1), A: 1}
			if style.Ramp != nil {
				c = style.Ramp[i]
			}
			if byBrightness {
				c.A = min(max(c.R, c.G, c.B), 1)
			}
			ramp[i] = raster.RGBA{R: c.A, G: c.A, B: c.A, A: c.A}
		}
		style.Ramp = ramp
	}
	if style.Mapping != nil && style.Mapping.GlowWidth > 0 {
		style.Mapping = new(*style.Mapping)
		style.Mapping.Glow = raster.RGBA{R: 1, G: 1, B: 1}
	}
	style.Src, style.Dst = raster.One, raster.OneMinusSrcAlpha
	style.Subtract, style.AlphaTwice, style.Clamp = false, false, false
	return style
}

// emitting returns a style in which an edge that glows is all that shows of a texture that emits nothing else.
func (m *preparedMaterial) emitting(style raster.Style) raster.Style {
	if m.glowsOnly() {
		style.Ramp = new(raster.Ramp)
		for i := range style.Ramp {
			style.Ramp[i].A = 1
		}
	}
	if m.darkens() {
		style.Src, style.Dst, style.Subtract = raster.One, raster.OneMinusSrcAlpha, false
	}
	return style
}

// adds reports that the blend adds light to what is behind, and hides little or none of it.
func (m *preparedMaterial) adds() bool {
	s := &m.style
	return s.Light || (!m.darkens() && (s.Dst == raster.One || s.Dst == raster.OneMinusSrcColor))
}

func (m *preparedMaterial) darkens() bool {
	return m.style.Subtract || m.style.Src == raster.DstColor || m.style.Src == raster.Zero
}

func (m *preparedMaterial) glowsOnly() bool {
	return m.ErodeEdge != nil && m.Ramp == nil && m.Lit == nil && !m.adds()
}

// emittedShare returns how much of a particle's light is its own: all that is added, from a ramp, or more than its opacity can carry.
func (br *brush) emittedShare(i int, tint *raster.RGBA) float32 {
	b, m := br.batch, br.material
	switch {
	case m.darkens():
		return 0
	case m.Lit != nil || m.Ramp != nil || m.glowsOnly() || (m.adds() && b.Additive == nil):
		return 1
	}
	excess := 1 - tint.A/max(tint.R, tint.G, tint.B, tint.A, leastLight)
	return max(fmath.Clamp(optional(b.Additive, i, 0), 0, 1), excess)
}

// apply turns a particle's tint into the value at its middle, and reports whether that counts for anything.
func (d *dye) apply(br *brush, tint *raster.RGBA, i int) bool {
	b, m, weight := br.batch, br.material, tint.A
	switch {
	case d.pass == PassEmissive:
		*tint = tint.Times(br.emittedShare(i, tint))
		tint.A = weight
		return true
	case d.pass == PassSixWayA || d.pass == PassSixWayB:
		if m.adds() && b.Additive == nil {
			weight = 0
		}
	case m.Lit != nil:
		weight = fmath.Clamp(b.A[i], 0, 1)
	case m.adds() || b.Additive != nil || m.straightColor:
		weight = min(max(tint.R, tint.G, tint.B, tint.A), 1)
	}
	middle := point{normal: atViewer}
	if d.track != nil {
		middle.moved = d.track.moved[i]
		if d.track.rows[i] < 0 {
			weight = 0 // it will be gone, so its neighbours know best
		}
	}
	*tint = d.stain(br, i, weight, &middle)
	return weight > 0
}

// weight returns that of a tint that has been dyed.
func (d *dye) weight(tint raster.RGBA) float32 {
	if d.pass == PassDistort {
		return tint.B
	}
	return tint.A
}

// stain returns the tint of a point of a particle.
func (d *dye) stain(br *brush, i int, weight float32, p *point) raster.RGBA {
	inFrame := func(pixels [2]float32, times float32) direction {
		return offset(direction{float32(pixels[0] * times * d.perPixel[0]), float32(-pixels[1] * times * d.perPixel[1])})
	}
	switch d.pass {
	case PassNormal:
		return weighted(offset(d.matter.normal(i, p.normal)), weight)
	case PassMotion: // blue says how much of a pixel a witness may correct
		v := inFrame(p.moved, d.track.gain)
		v[2] = 0
		if br.material.Lit != nil {
			v[2] = 1
		}
		return weighted(v, weight)
	case PassDistort: // these add up, and blue says how many halves they hold
		v := inFrame(p.outward, float32(br.material.Distort)*br.lens.scale)
		return raster.RGBA{R: v[0] * weight, G: v[1] * weight, B: weight}
	default:
		return weighted(d.reflected(br, i, p.normal), weight)
	}
}

// reflected returns the light that a particle sends on from three sides, as the sun would show in its colour.
func (d *dye) reflected(br *brush, i int, normal direction) direction {
	b, m := br.batch, br.material
	var light direction
	if d.matter != nil {
		b, light = d.matter.unlit, d.matter.light(d.pass, i)
	} else {
		light = sideLight(d.pass, normal)
	}
	albedo := fmath.Dot2(b.R[i], 0.2126, b.G[i], 0.7152) + float32(b.B[i]*0.0722)
	if m.Ramp == nil {
		albedo = min(albedo*optional(b.Intensity, i, 1), 1)
	}
	c := m.inBlendSpace(particles.Color{R: light[0] * albedo, G: light[1] * albedo, B: light[2] * albedo})
	return direction{c.R, c.G, c.B}
}

// sideLight returns the three lights of a six-way pass on a soft shape, as sRGB values. Light wraps round it, and some comes through.
func sideLight(pass Pass, normal direction) direction {
	wrapped := func(cos float32) float32 { return fmath.Sqrt(fmath.Clamp(fmath.MulAdd(cos, 0.6, 0.4), 0, 1)) }
	if pass == PassSixWayA {
		return direction{wrapped(normal[0]), wrapped(normal[1]), wrapped(fmath.MulAdd(normal[2], -1.4, 1))}
	}
	return direction{wrapped(-normal[0]), wrapped(-normal[1]), wrapped(normal[2])}
}

func offset(v direction) direction {
	for n := range v {
		v[n] = fmath.Clamp(fmath.MulAdd(v[n], 0.5, 0.5), 0, 1)
	}
	return v
}

func weighted(v direction, weight float32) raster.RGBA {
	return raster.RGBA{R: float32(v[0] * weight), G: float32(v[1] * weight), B: float32(v[2] * weight), A: weight}
}
