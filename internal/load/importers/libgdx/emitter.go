package libgdx

import (
	"math"

	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// An emitter follows libGDX 1.13. Its timers count whole milliseconds, in float32 where the runtime's do.
type emitter struct {
	*config
	run     *stepped.Run
	nursery stepped.Nursery
	dice    stepped.Dice

	slots     []particle // in drawing order
	alive     int
	firstFree int // no slot before it is free

	fraction      float32 // of a millisecond, carried to the next step
	emissionTimer float32 // always whole
	started, done bool
	cycle         cycle
}

// A cycle is what the emitter draws anew each time that it restarts.
type cycle struct {
	delay, delayTimer, duration, timer                  float32
	emission, life, lifeOffset, spawnWidth, spawnHeight drawn
}

func (c *config) start(run *stepped.Run) stepped.Simulation {
	e := &emitter{config: c, run: run, nursery: run.Nursery(c.name), cycle: cycle{duration: 1}}
	e.dice = e.nursery.Dice()
	e.restart()
	return e
}

func (e *emitter) restart() {
	d := &e.dice
	e.cycle = cycle{
		timer: e.cycle.timer - e.cycle.duration, delay: float32(e.delay.draw(d)), duration: float32(e.duration.draw(d)),
		emission: e.emission.drawWhole(d), life: e.life.drawWhole(d), lifeOffset: e.lifeOffset.drawWhole(d),
		spawnWidth: e.spawnWidth.draw(d), spawnHeight: e.spawnHeight.draw(d),
	}
}

// position is how far the cycle has run. It may lie outside 0..1.
func (c *cycle) position() float64 { return float64(c.timer / max(c.duration, 1)) }

func (e *emitter) Emitting() bool { return !e.done }

func (e *emitter) Step() {
	const stepMillis = float32(stepped.Dt) * 1000
	e.fraction += stepMillis
	millis := truncated(e.fraction)
	e.fraction -= millis
	if e.cycle.delayTimer < e.cycle.delay {
		e.cycle.delayTimer += millis
	} else if !e.done {
		e.emit(millis)
	}
	for i := range e.slots {
		if p := &e.slots[i]; p.active && !e.move(p, stepped.Dt, float64(millis)) {
			p.active = false
			e.alive, e.firstFree = e.alive-1, min(e.firstFree, i)
		}
	}
}

func truncated(x float32) float32 { return float32(math.Trunc(float64(x))) }

func (e *emitter) emit(millis float32) {
	if !e.started {
		e.started = true
		e.add(1)
	}
	switch {
	case e.cycle.timer < e.cycle.duration:
		e.cycle.timer += millis
	case e.continuous:
		e.restart()
	default:
		e.done = true
		return
	}
	e.emissionTimer += millis
	if rate := float32(e.emission.at(e.cycle.emission, e.cycle.position())); rate > 0 && e.emissionTimer >= 1000/rate {
		interval := max(1000/rate, 1e-9)
		count := min(stepped.Whole(float64(e.emissionTimer/interval)), e.capacity-e.alive)
		e.emissionTimer = truncated(e.emissionTimer - float32(float32(count)*interval))
		e.emissionTimer = truncated(float32(math.Mod(float64(e.emissionTimer), float64(interval))))
		e.add(count)
	}
	e.add(e.least - e.alive)
}

// add puts newborns in the lowest free slots.
func (e *emitter) add(count int) {
	count = min(count, e.capacity-e.alive)
	if !e.run.Room(e.alive + count) {
		return
	}
	for range count {
		birth, dice, ok := e.nursery.Bear(e.alive)
		if !ok {
			return
		}
		for e.firstFree < len(e.slots) && e.slots[e.firstFree].active {
			e.firstFree++
		}
		if e.firstFree == len(e.slots) {
			e.slots = append(e.slots, particle{})
		}
		e.slots[e.firstFree] = e.newParticle(birth, &dice)
		e.alive++
	}
}

func (e *emitter) Show(add func(stepped.Particle)) {
	for i := range e.slots {
		if p := &e.slots[i]; p.active {
			add(e.shown(p))
		}
	}
}
