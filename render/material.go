package render

import (
	"cmp"
	"sync"

	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/color/srgb"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/particles"
)

// A Material says how particles are drawn. The zero value is an alpha-blended glow that faces the camera.
type Material struct {
	Texture  *Texture
	Flipbook Flipbook
	Blend    Blend
	// Equation, if set, replaces Blend.
	Equation *Equation
	// Clamp limits the picture to 0..1 after each particle, as an 8-bit target does.
	Clamp bool

	// AlongVelocity turns the texture's +x towards the motion, before the particle's own rotation.
	AlongVelocity bool
	// Stretch is the seconds of travel added to the width. It implies AlongVelocity.
	Stretch float64
	// Normal, if set, lays particles in the plane at right angles to it, instead
	// of facing the camera. AlongVelocity and Stretch then have no effect.
	Normal *particles.Vec3
	// Model, if set, is drawn in place of the texture.
	Model *Model
	// Anchor is the point of the texture that sits on the particle, in
	// fractions of its size from its centre, with y up.
	Anchor [2]float64
	// FlipX and FlipY mirror half of the particles, chosen at random.
	FlipX, FlipY bool

	// Ramp replaces the texture's colours: a texel's brightness times the particle's heat is its place on it.
	Ramp *particles.Gradient
	// Softness is the width of an eroding edge, as a share of the whole erosion. 0 means 0.15.
	Softness float64

	// DepthSort puts the particles in one back-to-front list with those of all other such materials.
	// Ribbons go into it segment by segment.
	DepthSort bool
	DepthFade *DepthFade

	// Facing says how particles are turned for the camera. With any but the first, or where a batch
	// has Axes, Normal, AlongVelocity and Stretch have no effect.
	Facing Facing
	// Cull acts on meshes, and on particles that do not simply face the camera.
	Cull Cull
	// Ribbon, if set, joins the particles with a strip instead.
	Ribbon *Ribbon

	// Sampling lays the texture on the particle.
	Sampling Sampling
	// Mask multiplies the texture by its brightness. Erosion takes first what it dims.
	Mask *Map
	Warp *Warp
	// Solidity, if over 1, multiplies the opacity of the texture and its mask until it is solid. Ramp still reads their brightness.
	Solidity  float64
	ErodeMap  *ErodeMap
	ErodeEdge *ErodeEdge
	// Surface, if set, is the shape of each particle.
	Surface *Surface

	// Lit, if set, puts the particles in the scene's light.
	Lit *Lit
	// Group, if set, shades the particles together with those of its other materials.
	Group *Group
	// Distort, if not 0, makes the particles displace what is behind the effect instead of showing: away from
	// their middles, by up to this length where they are opaque. A negative one pulls it in. They cannot be in a Group.
	Distort float64
}

// A Flipbook chooses among a texture's frames. The zero value gives each particle one at random.
type Flipbook struct {
	// Cycles is how often the frames play through in a life.
	Cycles float64
	// FPS plays the frames at a rate instead, over and over.
	FPS float64
	// RandomStart begins each particle at a frame of its own.
	RandomStart bool
}

// DepthFade dims particles with their distance along the camera's view. An
// orthographic camera is level with its target, so nearer distances are negative.
type DepthFade struct {
	Near, Far float64
	Opacity   float64 // multiplies the opacity at Far and beyond
}

func (m *Material) texture() *Texture {
	if m.Texture == nil && m.skinned() {
		return WhiteTexture()
	}
	if m.Texture == nil {
		return BuiltinTexture("glow")
	}
	return m.Texture
}

func (m *Material) equation() Equation {
	if m.Equation != nil {
		return *m.Equation
	}
	return blendEquations[min(int(m.Blend), len(blendEquations)-1)]
}

// A preparedMaterial is a Material with what drawing needs worked out once.
type preparedMaterial struct {
	Material
	texture *raster.Texture
	style   raster.Style
	// paints are by whether the batch erodes, and whether it sets its own share of additive.
	paints        [2][2]*raster.Paint
	straightColor bool
	emission      *emission    // the ramp of a lit material
	decode        *srgb.Table  // nil unless blending is linear
	lathe         *lathe       // of a Surface
	skin          func() *skin // of a textured Model

	// For the passes. A copy that is dyed has reliefs, by frame, and a dye while it is drawn.
	dyed    [len(passNames)]*preparedMaterial
	reliefs []func() *relief
	dye     *dye
}

func (s *Scene) prepareMaterials(threads int, budget *raster.Budget) [][]preparedMaterial {
	prepared := make([][]preparedMaterial, len(s.Layers))
	parallel.For(threads, len(s.Layers), func(i int) {
		for _, m := range s.Layers[i].Materials {
			prepared[i] = append(prepared[i], s.prepare(m, budget))
		}
	})
	sharePaints(prepared)
	return prepared
}

func (s *Scene) prepare(m Material, budget *raster.Budget) preparedMaterial {
	m.Texture = m.texture()
	m = inGroup(m)
	p := preparedMaterial{Material: m, texture: m.Texture.raster(), style: m.equation().style(), straightColor: m.equation().StraightColor}
	p.AlongVelocity = m.AlongVelocity || m.Stretch != 0
	p.style.Texture, p.style.Clamp, p.style.Linear = p.texture, m.Clamp, s.LinearBlend
	p.style.Budget = budget
	if s.LinearBlend {
		p.decode = srgb.Decoder()
	}
	p.style.Mapping, p.style.Erase = p.mapping(), m.erases()
	if m.Surface != nil {
		p.lathe = newLathe(m.Surface)
	} else if m.skinned() {
		p.skin = sync.OnceValue(m.Model.Mesh.skin)
	}
	if m.Ramp != nil && m.Lit != nil {
		p.emission = newEmission(m.Ramp)
	} else if m.Ramp != nil {
		p.style.Ramp = new(raster.Ramp)
		for i := range p.style.Ramp {
			c := p.inBlendSpace(m.Ramp.At(float64(i) / (raster.RampSize - 1)))
			p.style.Ramp[i] = raster.RGBA{R: c.R * c.A, G: c.G * c.A, B: c.B * c.A, A: c.A}
		}
	}
	for erodes, softness := range [2]float32{0, float32(cmp.Or(m.Softness, 0.15))} {
		for slides, light := range [2]bool{p.style.Light, false} {
			style := p.style
			style.Softness, style.Light = softness, light
			p.paints[erodes][slides] = raster.NewPaint(style)
		}
	}
	return p
}

func (p *preparedMaterial) inBlendSpace(c particles.Color) particles.Color {
	if p.decode == nil {
		return c
	}
	return particles.Color{R: p.decode.At(c.R), G: p.decode.At(c.G), B: p.decode.At(c.B), A: c.A}
}

func (p *preparedMaterial) paintFor(b *particles.Batch) *raster.Paint {
	return p.paints[min(len(b.Erode), 1)][min(len(b.Additive), 1)]
}

// erases reports that the material takes away what is behind it.
func (m *Material) erases() bool { return m.Equation == nil && m.Blend == BlendErase }
