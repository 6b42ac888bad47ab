package native

import (
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/problem"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
)

// warnOfIdleKeys names the keys of an emitter that do nothing. Unlike checkEmitter's, they do not stop a file from loading.
func (l *loader) warnOfIdleKeys(e *emitter) {
	n, f := e.node, e.Forces
	immortal := isForever(e.Life)
	floorKills := f.Floor != nil && f.Floor.Kill
	killed := floorKills || (f.Attract != nil && f.Attract.Kill > 0)
	book := e.look.texture
	hasFrames := len(book.images) > 1 || (book.grid != nil && book.grid[0]*book.grid[1] > 1)
	tooLate := func(b particles.Burst) bool { return e.EmitFor > 0 && b.At >= e.EmitFor }
	listens := slices.ContainsFunc(e.events, func(event eventSpec) bool { return event.On == particles.OnDeath })
	for _, rule := range []struct {
		within  *kf.Node
		key     string
		idle    bool
		because string
	}{
		{n, "over_life", immortal && e.overLife.changes(),
			"stays at its start, as life is forever: use over_time, which follows the effect's duration"},
		{n, "texture", immortal && hasFrames && book.play == playByAge, "plays by age, and so stands still, as life is forever: give it fps"},
		{n, "on_death", immortal && listens && !killed, "never starts, as life is forever"},
		{n, "direction", n.Get("speed") == nil, "has no effect without speed"},
		{n, "spread", n.Get("speed") == nil, "has no effect without speed"},
		{n, "burst", slices.ContainsFunc(e.Bursts, tooLate), "never fires at a time that is not before the end of emit_for"},
		{n.Get("texture"), "cycles", book.play != playByAge, "has no effect but with play: age"},
		{n.Get("shape"), "edge", e.shape.edge && n.Get("shape").Get("line") != nil, "has no effect on a line"},
		{n.Get("shape"), "order", e.shape.order == particles.OrderSweep && e.Rate == 0 && e.RateOverDistance > 0,
			"cannot sweep births by distance, which are spread as by even"},
		{n.Get("forces").Get("floor"), "bounce", floorKills, "has no effect on a floor that kills"},
		{n.Get("forces").Get("floor"), "friction", floorKills, "has no effect on a floor that kills"},
	} {
		if rule.idle {
			l.warnOfIdle(rule.within, rule.key, rule.because)
		}
	}
}

// warnOfIdle warns of a key, if a map has it.
func (l *loader) warnOfIdle(within *kf.Node, key, because string) {
	if i := slices.Index(within.Names(), key); i >= 0 {
		l.files.Warn(problem.NoEffect, within.Keys[i].Place().String(), "%s %s", key, because)
	}
}

func isForever(life particles.Value) bool {
	if len(life.Pick) > 0 {
		return !slices.ContainsFunc(life.Pick, func(v particles.Value) bool { return !isForever(v) })
	}
	return math.IsInf(life.Min, 1)
}
