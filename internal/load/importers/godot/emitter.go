package godot

import (
	"cmp"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// An emitter has a fixed number of slots, each of which restarts at its own point of every cycle.
type emitter struct {
	*config
	run     *stepped.Run
	nursery stepped.Nursery
	slots   []particle
	order   []int

	clock, remainder float64
	cycle            uint32
	stopped          bool
	unseen           bool // what is alive now dies within the preprocessing, so it need only age

	// source is a private copy of the feeder's emitter, which gives the same particles as the one that is drawn.
	source *emitter
	feeds  bool
	sparks []spark
}

func (c *config) start(run *stepped.Run) stepped.Simulation {
	e := c.newEmitter(run, 0)
	root := e
	for root.source != nil {
		root = root.source
	}
	// Godot 3 runs one step more, and applies speed_scale.
	step := root.preprocessStep()
	for left := root.preprocess; left > 0 || (c.version == 3 && left == 0 && root.preprocess > 0); left = e.rounded(left - e.rounded(step)) {
		e.unseen = e.source == nil && e.diesWithin(left-4*step)
		e.preprocessBy(step)
	}
	e.unseen = false
	return e
}

// diesWithin reports that no particle outlives some seconds of preprocessing, with room to spare for rounding.
func (c *config) diesWithin(seconds float64) bool {
	if c.version == 3 {
		seconds = c.scaled(seconds)
	}
	return c.lifeRandomness >= 0 && seconds > 2*c.lifetime
}

// newEmitter makes one beside some slots that the run holds already.
func (c *config) newEmitter(run *stepped.Run, held int) *emitter {
	e := &emitter{config: c, run: run, nursery: run.Nursery(c.name)}
	if run.Room(held + c.amount) {
		e.slots = make([]particle, c.amount)
	}
	if c.feeder != nil {
		e.source, e.stopped = c.feeder.newEmitter(run, held+c.amount), true
		e.source.feeds = true
	}
	return e
}

func (e *emitter) preprocessBy(step float64) {
	if e.source != nil {
		e.source.preprocessBy(step)
	}
	if e.version == 3 {
		step = e.scaled(step)
	}
	e.process(step)
}

// rounded gives a time the precision of the version's clock, which decides what is due exactly on a step.
func (c *config) rounded(seconds float64) float64 {
	if c.version == 3 {
		return float64(float32(seconds))
	}
	return float64(seconds)
}

func (c *config) scaled(dt float64) float64 { return c.rounded(c.rounded(dt) * c.rounded(c.speed)) }

func (e *emitter) Emitting() bool {
	if s := e.source; s != nil {
		return s.Emitting() || len(s.sparks) > 0 || slices.ContainsFunc(s.slots, func(p particle) bool { return p.active })
	}
	return !e.stopped
}

func (e *emitter) Step() {
	if e.source != nil {
		e.source.Step()
	}
	if e.fixedStep == 0 {
		e.process(e.scaled(stepped.Dt))
		return
	}
	step := e.rounded(e.fixedStep)
	for e.remainder = e.rounded(e.remainder + e.rounded(stepped.Dt)); e.remainder >= step; e.remainder = e.rounded(e.remainder - step) {
		e.process(e.scaled(step))
	}
}

func (e *emitter) process(dt float64) {
	before, lifetime := e.clock, e.rounded(e.lifetime)
	if e.clock = e.rounded(e.clock + dt); e.clock > lifetime {
		e.clock, e.stopped = math.Mod(e.clock, lifetime), e.stopped || e.oneShot
		e.cycle++
	}
	for i := range e.slots {
		p := &e.slots[i]
		if e.stopped && !p.active {
			continue
		}
		since, due := e.due(i, before)
		if !due || !e.fractionalStep {
			since = dt
		}
		switch overdue := !e.gpu && p.age*(1-e.explosiveness) > p.life; {
		case e.source == nil && (due || overdue):
			if p.active = false; !e.stopped {
				e.restart(p, since, nil)
			}
		case p.active:
			e.update(p, dt)
		}
	}
	if e.source != nil {
		e.catchSparks(dt)
	}
}

// due reports whether a slot's turn came since the clock's last value, and how long ago.
func (e *emitter) due(slot int, before float64) (since float64, due bool) {
	count, lifetime := float64(e.amount), e.rounded(e.lifetime)
	phase := e.rounded(float64(slot) / count)
	if e.randomness > 0 {
		cycle := e.cycle
		if phase >= e.rounded(e.clock/lifetime) {
			cycle--
		}
		phase = e.rounded(phase + e.randomness*jitter(cycle*uint32(e.amount)+uint32(slot))/count)
	}
	at := e.rounded(e.rounded(phase*(1-float64(float32(e.explosiveness)))) * lifetime)
	if wrapped := e.clock <= before; wrapped && at >= before {
		return lifetime - at + e.clock, true
	} else if wrapped || at >= before {
		return e.clock - at, at < e.clock
	}
	return 0, false
}

// jitter is in [0, 1). As in the engine it depends on no seed, so a node has the same rhythm in every run.
func jitter(n uint32) float64 {
	for range 2 {
		n = (n ^ n>>16) * 0x45d9f3b
	}
	return fmath.MulAdd(float64(uint16(n^n>>16)), 1.0/65536, 0)
}

// catchSparks gives free slots to what the source has asked for. The rest is lost.
func (e *emitter) catchSparks(dt float64) {
	slot := 0
	for i := range e.source.sparks {
		for wanted := e.source.subEmitter.amount; wanted > 0 && slot < len(e.slots); slot++ {
			if p := &e.slots[slot]; !p.active {
				e.restart(p, dt, &e.source.sparks[i])
				wanted--
			}
		}
	}
	e.source.sparks = e.source.sparks[:0]
}

func (e *emitter) Show(add func(stepped.Particle)) {
	e.order = e.order[:0]
	for i := range e.slots {
		if e.slots[i].active {
			e.order = append(e.order, i)
		}
	}
	if e.drawOrder != bySlot { // the oldest is at the back, unless reversed
		slices.SortFunc(e.order, func(a, b int) int { return cmp.Compare(e.slots[a].ID, e.slots[b].ID) })
	}
	if e.drawOrder == byAgeReversed {
		slices.Reverse(e.order)
	}
	for _, i := range e.order {
		add(e.shown(&e.slots[i], e.remainder))
	}
}
