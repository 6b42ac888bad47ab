package raster

import (
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/simd"
)

// A stage is one step of shading. stages.go lists them.
type stage uint8

// A kernel runs one or more stages on each of some fragments.
type kernel func(fragments []fragment, s *settings)

// A vectorKernel is the assembly for a run of stages.
type vectorKernel struct {
	stages []stage
	run    kernel
}

// settings are what a stage knows of a paint.
type settings struct {
	ramp                  *Ramp
	erodeGain, solidity   float32
	glow                  RGBA
	glowEnd, glowGain     float32
	src, dst              factorWeights
	passes, ceiling       float32
	warpU, warpV          float32
	endless               float32 // pushes the border of u away
	layer, source, result int32   // indices: of a shape's layers, and of a fragment's spaces and samples
	u, v                  axisSettings
	texelShift, texelBits int32 // round 16.16 coordinates for the filter
}

// axisSettings map a coordinate. wraps is 0 or 1, and detail is the square of repeat, or 0 to use one size only.
type axisSettings struct{ repeat, wraps, detail float32 }

// factorWeights give a blend factor as a sum.
type factorWeights struct{ constant, srcColor, srcAlpha, dstColor float32 }

func (f Factor) weights(sign float32) factorWeights {
	return [...]factorWeights{
		One: {constant: sign}, Zero: {},
		SrcColor: {srcColor: sign}, OneMinusSrcColor: {constant: sign, srcColor: -sign},
		SrcAlpha: {srcAlpha: sign}, OneMinusSrcAlpha: {constant: sign, srcAlpha: -sign},
		DstColor: {dstColor: sign}, OneMinusDstColor: {constant: sign, dstColor: -sign},
	}[f]
}

// A program is the kernels that shade a paint's fragments, in order.
type program []call

type call struct {
	run      kernel
	settings *settings
}

func (p program) run(fragments []fragment) {
	for _, c := range p {
		c.run(fragments, c.settings)
	}
}

// A recipe is a program while it is stages.
type recipe struct {
	stages   []stage
	settings []*settings
	common   *settings
}

func (r *recipe) add(stages ...stage) { r.addWith(r.common, stages...) }

func (r *recipe) addIf(needed bool, stages ...stage) {
	if needed {
		r.add(stages...)
	}
}

func (r *recipe) addWith(with *settings, stages ...stage) {
	for _, s := range stages {
		r.stages, r.settings = append(r.stages, s), append(r.settings, with)
	}
}

// recipe chooses the stages for a kind of primitive.
func (p *Paint) recipe(kind primitive) *recipe {
	r := &recipe{common: p.settings()}
	switch {
	case kind == aSolid:
		r.addIf(p.Linear, stageDecode)
	case p.has(withMapping):
		p.sampleMaps(r)
	default:
		p.sampleLevel(r, kind)
	}
	if kind != aSolid {
		r.addIf(p.has(withErosion), stageErode)
		r.addIf(p.has(withRamp) && p.has(withColor), stageLuma)
		r.addIf(p.has(withRamp), stageRamp)
		r.addIf(p.has(withLinear), stageDecode)
		r.addIf(p.has(withErosion) && r.common.glowGain > 0, stageGlow)
		r.addIf(p.has(withAlphaTwice), stageAlphaTwice)
	}
	r.addIf(kind != aShadedFacet, stageTint)
	r.addIf(kind == aShadedFacet, stageShade)
	r.add(p.blend())
	return r
}

func (p *Paint) settings() *settings {
	s := &settings{ramp: p.Ramp, src: p.Src.weights(1), dst: p.Dst.weights(1), ceiling: math.MaxFloat32}
	if p.Subtract {
		s.src = p.Src.weights(-1)
	}
	if p.Src == DstColor {
		s.passes = 1
	}
	if p.Clamp {
		s.ceiling = 1
	}
	if p.Softness > 0 {
		s.erodeGain = 1 / (p.Softness * fullSample)
	}
	if m := p.Mapping; m != nil {
		s.solidity, s.warpU, s.warpV = m.Solidity, m.WarpBy[0], m.WarpBy[1]
		s.endless = pick(m.Endless, 1, 0)
		if m.GlowWidth > 0 { // the colour is whole over the outer half of the width
			s.glow, s.glowEnd, s.glowGain = m.Glow, (p.Softness+m.GlowWidth)*fullSample, 2/(m.GlowWidth*fullSample)
		}
	}
	return s
}

// sampleLevel adds the stages that sample one size of the texture.
func (p *Paint) sampleLevel(r *recipe, kind primitive) {
	if kind == aQuad {
		r.add(stageStep)
		r.addIf(p.has(withEdge), stageEdge)
	} else {
		r.add(stageInterpolate)
		r.addIf(p.has(withEdge), stageSpread, stageBorder)
		r.add(stageTexels)
	}
	r.add(stageLocate)
	r.addIf(p.has(withWholeQuad), stageWhole)
	r.addIf(p.has(withErosion), stageField)
	r.addIf(!p.has(withColor), stageWhite)
	r.addIf(p.has(withColor), stageColor)
}

func (p *Paint) blend() stage {
	is := func(src, dst Factor) bool { return p.Src == src && p.Dst == dst && !p.Subtract }
	switch {
	case p.Erase:
		return stageErase
	case p.has(withWholeQuad):
		return stageWholeFactors
	case p.Clamp && is(One, OneMinusSrcAlpha):
		return stageOverClamped
	case p.Clamp:
		return stageFactors
	case is(One, OneMinusSrcAlpha) && p.Light:
		return stageAdd
	case is(One, OneMinusSrcAlpha):
		return stageOver
	case is(One, OneMinusSrcColor):
		return stageScreen
	case is(DstColor, OneMinusSrcAlpha):
		return stageMultiply
	}
	return stageFactors
}

// compile finds kernels for the stages: at each, the vector kernel that does the most.
func (r *recipe) compile() (p program) {
	for i := 0; i < len(r.stages); {
		best := vectorKernel{r.stages[i:][:1], goKernels[r.stages[i]]}
		for _, k := range vectorKernels {
			n := len(k.stages)
			if simd.On && n >= len(best.stages) && slices.Equal(k.stages, r.stages[i:min(i+n, len(r.stages))]) {
				best = k
			}
		}
		p, i = append(p, call{best.run, r.settings[i]}), i+len(best.stages)
	}
	return p
}
