package lint

import (
	"cmp"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// checkScroll warns, and reports true, if a batch's textures jump as the period starts again.
// Particles that die take their scrolling with them. Ribbons, and particles that never die, do not.
func checkScroll(e *bake.Effect, layer *render.Layer, b *particles.Batch) bool {
	m, seconds := &layer.Materials[b.Material], e.Scene.Duration.Seconds()
	if !b.Strips && m.Ribbon == nil {
		if !slices.Contains(b.Life, float32(math.Inf(1))) {
			return false
		}
		seconds *= pace(layer.Source)
	}
	scrolls := m.Sampling.Scroll[:]
	if m.Mask != nil {
		scrolls = append(scrolls, m.Mask.Scroll[:]...)
	}
	if m.Warp != nil {
		scrolls = append(scrolls, m.Warp.Scroll[:]...)
	}
	if m.ErodeMap != nil {
		scrolls = append(scrolls, m.ErodeMap.Scroll[:]...)
	}
	for _, scroll := range scrolls {
		if tiles := float64(scroll * seconds); math.Abs(math.Remainder(tiles, 1)) > 2e-3 {
			fitting := math.Copysign(max(math.Round(math.Abs(tiles)), 1), tiles) / seconds
			warn(e, problem.LoopSeam, "a scroll of %g moves a texture of %s by %.3g tiles in the period, so it jumps; %.4g would fit",
				scroll, problem.Quote(b.Emitter), tiles, fitting)
			return true
		}
	}
	return false
}

// pace returns how many seconds a source's particles age in one of the scene's.
func pace(source particles.Source) float64 {
	switch s := source.(type) {
	case particles.Placement:
		return cmp.Or(s.Pace, 1) * pace(s.Source)
	case interface{ Unwrap() particles.Source }:
		return pace(s.Unwrap())
	}
	return 1
}
