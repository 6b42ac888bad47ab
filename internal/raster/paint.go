package raster

import (
	"sync"
	"sync/atomic"

	"github.com/fxbake/fxbake/internal/base/simd"
)

// A Factor is an OpenGL blend factor. The target counts as opaque.
type Factor uint8

// The blend factors.
const (
	One Factor = iota
	Zero
	SrcColor
	OneMinusSrcColor
	SrcAlpha
	OneMinusSrcAlpha
	DstColor
	OneMinusDstColor
)

// RampSize is the number of colours in a Ramp.
const RampSize = 512

// A Ramp replaces a texel's colour, by its brightness.
type Ramp [RampSize]RGBA

// A Style says how a texture is shaded and blended: dst = src·Src + dst·Dst.
type Style struct {
	Texture  *Texture
	Src, Dst Factor
	// Subtract takes the source's part from the target's, instead of adding it.
	Subtract bool
	// Light promises that every tint has A = 0, which allows a quicker kernel.
	Light bool
	Ramp  *Ramp
	// Softness is the width of the eroding edge, as a share of the field's range. 0 turns erosion off.
	Softness float32
	// AlphaTwice multiplies the colour by the texture's alpha once more.
	AlphaTwice bool
	// Clamp limits the target to 0..1 after each blend.
	Clamp bool
	// Linear decodes the texture's colours from sRGB.
	Linear bool
	// Erase takes away the target's light and coverage by the source's alpha, in place of the factors.
	Erase bool
	// Budget, if set, pays for the sizes of the texture that are drawn.
	Budget *Budget
	// Mapping, if set, samples the texture in its way, and may add others.
	Mapping *Mapping
}

// A Paint is a Style that is ready to draw with.
type Paint struct {
	Style
	layout   layout
	levels   []atomic.Pointer[level]
	staged   *Paint // the same with levels in words, which stages need
	features features
	widens   float32 // the most pixels that a small side is widened to
	programs [primitives]func() program
	samplers [layerCount]*sampler // of a Mapping
}

// features are what a paint needs beyond a white texture, laid over the target.
type features uint32

const (
	withColor features = 1 << iota // four channels are filtered, not one
	// No kernel for plain quads has the rest.
	withErosion
	withRamp
	withEdge
	withAlphaTwice
	withClamp
	withLinear
	withFactors
	withWholeQuad // clear texels change the target too
	withMapping
)

// NewPaint prepares a style.
func NewPaint(s Style) *Paint {
	p := &Paint{Style: s, widens: 3}
	if s.Softness > 0 {
		p.layout = inWordsWithField
	}
	p.levels, p.staged = s.Texture.table(p.layout), p
	if s.Texture.crisp {
		p.widens = 1 // its edge covers the right area from there up
	}
	set := func(f features, needed bool) {
		if needed {
			p.features |= f
		}
	}
	set(withColor, !s.Texture.mono)
	set(withErosion, s.Softness > 0)
	set(withRamp, s.Ramp != nil)
	set(withEdge, s.Texture.crisp)
	set(withAlphaTwice, s.AlphaTwice)
	set(withClamp, s.Clamp)
	set(withLinear, s.Linear && !s.Texture.mono && s.Ramp == nil)
	set(withFactors, s.Src != One || s.Dst != OneMinusSrcAlpha || s.Subtract || s.Erase)
	set(withWholeQuad|withEdge, s.Dst != One && s.Dst != OneMinusSrcAlpha && s.Dst != OneMinusSrcColor)
	set(withMapping|withEdge, s.Mapping != nil)
	if s.Mapping != nil {
		p.samplers = s.samplers()
	}
	for kind := range primitives {
		p.programs[kind] = sync.OnceValue(func() program { return p.recipe(kind).compile() })
	}
	if !simd.On || p.has(^withColor) || s.Texture.widest > widestStrips {
		return p
	}
	plain := *p
	plain.layout, plain.levels = inStrips, s.Texture.table(inStrips)
	return &plain
}

func (p *Paint) has(f features) bool { return p.features&f != 0 }

// level returns the level for drawing a frame at a size in pixels, and its slot.
func (p *Paint) level(frame int, width, height float32) (*level, int) {
	slot := p.Texture.slot(frame, width, height)
	if l := p.levels[slot].Load(); l != nil {
		return l, slot
	}
	return p.Texture.build(p.levels, slot, p.layout, p.Budget), slot
}

// threshold returns the filtered field value below which a share of erosion leaves nothing.
func (p *Paint) threshold(erode float32) float32 {
	reach := p.Softness
	if p.Mapping != nil {
		reach += p.Mapping.GlowWidth
	}
	return float32((float32(erode*(1+reach)) - reach) * fullSample)
}
