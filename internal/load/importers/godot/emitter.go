package godot

import (
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// An emitter has a fixed number of slots, each of which restarts at its own point of every cycle.
type emitter struct {
	*config // its own copy, which animations change
	run     *stepped.Run
	nursery stepped.Nursery
	slots   []particle
	order   []int

	clock, remainder float64
	cycle            uint32
	stopped          bool
	dormant          bool    // its cycle is over, so that switching it on begins a new one
	idle             float64 // seconds since it stopped
	steps            int
	seconds          float64 // on the animations' clock
	hidden           bool
	ownVelocity      vec
	unseen           bool // what is alive now dies within the preprocessing, so it need only age

	// source is a private copy of the feeder's emitter, which gives the same particles as the one that is drawn.
	source *emitter
	feeds  bool
	sparks []spark
}

func (c *config) start(run *stepped.Run) stepped.Simulation {
	e := c.newEmitter(run, 0)
	root := e.root()
	root.obey(0)
	if !root.stopped && !root.hidden {
		root.dormant = false
		e.warmUp()
		if c.solid && !c.gpu { // it does not wait for the first frame
			e.frameStep()
		}
	}
	return e
}

func (e *emitter) root() *emitter {
	for e.source != nil {
		e = e.source
	}
	return e
}

// begin clears the particles, and starts the first cycle.
func (e *emitter) begin() {
	for i := range e.slots {
		e.slots[i] = particle{past: e.slots[i].past}
	}
	e.clock, e.remainder, e.cycle, e.dormant = 0, 0, 0, false
	e.warmUp()
}

// warmUp runs the node's preprocessing.
func (e *emitter) warmUp() {
	root := e.root()
	// Godot 3 runs one step more, and applies speed_scale.
	step := root.preprocessStep()
	for left := root.preprocess; left > 0 || (e.version == 3 && left == 0 && root.preprocess > 0); left = e.rounded(left - e.rounded(step)) {
		e.unseen = e.source == nil && e.diesWithin(left-float64(4*step))
		e.preprocessBy(step)
	}
	e.unseen = false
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
	own := *c
	own.passes, own.volumes = slices.Clone(c.passes), slices.Clone(c.volumes)
	e := &emitter{config: &own, run: run, nursery: run.Nursery(c.name), stopped: !c.startsOn, dormant: true}
	e.animate(0)
	held = stepped.Whole(float64(held) + c.capacity())
	if run.Room(held) {
		e.slots = make([]particle, c.amount)
	}
	for i := 0; i < len(e.slots) && c.history > 0; i++ {
		e.slots[i].past = make([]moment, c.history+1)
	}
	if c.feeder != nil {
		e.source, e.stopped = c.feeder.newEmitter(run, held), true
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
		return s.Emitting() || len(s.sparks) > 0 || s.hasLive()
	}
	return !e.stopped || e.seconds < max(e.lastCue, e.limb.revealedBy)
}

func (e *emitter) hasLive() bool {
	for i := range e.slots {
		if e.slots[i].active {
			return true
		}
	}
	return false
}

func (e *emitter) Step() {
	if e.source != nil {
		e.source.Step()
	}
	e.steps++
	e.seconds = float64(float64(e.steps) * stepped.Dt)
	if e.source == nil {
		e.obey(e.seconds)
	}
	if e.moves() {
		e.animate(e.seconds)
	}
	if e.runs(e.seconds) {
		e.frameStep()
	}
}

// frameStep does the node's work for one frame.
func (e *emitter) frameStep() {
	if e.fixedStep == 0 {
		e.process(e.scaled(stepped.Dt))
		return
	}
	step := e.rounded(e.fixedStep)
	gained, dt := e.rounded(stepped.Dt), e.scaled(step)
	if e.banksSpeed() {
		gained, dt = e.scaled(stepped.Dt), step
	}
	for e.remainder = e.rounded(e.remainder + gained); e.remainder >= step; e.remainder = e.rounded(e.remainder - step) {
		e.process(dt)
	}
}

// banksSpeed reports that speed_scale changes the number of fixed steps, and not their length.
func (c *config) banksSpeed() bool {
	const fastest = 100 // beyond which that would only take long
	return c.isModernGPU() && c.speed <= fastest
}

func (e *emitter) process(dt float64) {
	if !e.run.Goes() {
		return
	}
	before, lifetime := e.clock, e.rounded(e.lifetime)
	e.clock = e.rounded(e.clock + dt)
	if e.clock > lifetime {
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
			p.active = false
			if !e.stopped {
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
