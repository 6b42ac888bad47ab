package cocos

import (
	"cmp"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// cocosEmitter follows cocos2d-x 3.17. Its timers are float32, as there: births
// often fall exactly on a step, and the rounding then sets the rhythm for good.
type cocosEmitter struct {
	*config
	run            *stepped.Run
	nursery        stepped.Nursery
	live           []particle
	timer, elapsed float32
	stopped        bool
}

func (c *config) startCocos(run *stepped.Run) stepped.Simulation {
	return &cocosEmitter{config: c, nursery: run.Nursery(emitterName), run: run}
}

func (e *cocosEmitter) Emitting() bool { return !e.stopped }

func (e *cocosEmitter) Step() {
	if !e.stopped {
		e.emit()
		e.elapsed += stepped.Dt
		e.stopped = e.duration != endless && float32(e.duration) < e.elapsed
	}
	for i := range e.live {
		e.live[i].left -= stepped.Dt
	}
	e.removeDead()
	for i := range e.live {
		p := &e.live[i]
		p.age = min(p.age+stepped.Dt, p.life)
		if !e.radiusMode {
			e.fall(p, stepped.Dt, 1e-30)
		}
	}
}

func (e *cocosEmitter) emit() {
	count := e.capacity - len(e.live)
	if count > 0 {
		e.timer += stepped.Dt
	}
	// With a lifespan of 0 the rate is infinite, and every free slot is filled.
	if interval := 1 / cmp.Or(float32(e.rate), float32(e.capacity)/float32(e.life.middle)); interval > 0 {
		count = max(min(count, stepped.Whole(float64(e.timer/interval))), 0)
		e.timer -= float32(interval * float32(count))
	}
	if !e.run.Room(len(e.live) + count) {
		return
	}
	for range count {
		birth, dice, ok := e.nursery.Bear(len(e.live))
		if !ok {
			return
		}
		e.live = append(e.live, e.adjusted(e.newParticle(birth, &dice)))
	}
}

// adjusted applies Cocos's own rules to a newborn.
func (e *cocosEmitter) adjusted(p particle) particle {
	p.life = max(p.life, 0)
	p.left = float32(p.life)
	p.startColor, p.endColor = p.startColor.Clamped(), p.endColor.Clamped()
	p.size = (ramp{max(p.size[0], 0), max(p.size[1], 0)})
	if e.endSize.middle == sameAsStart {
		p.size[1] = p.size[0]
	}
	if e.endRadius.middle == sameAsStart {
		p.radius[1] = p.radius[0]
	}
	if e.turnToDirection && !e.radiusMode {
		start := -fmath.Atan2(p.vy, p.vx)
		p.turn = ramp{start, start + (p.turn[1] - p.turn[0])}
	}
	return p
}

// removeDead has the engine's flaw: where the dead slot is itself among those
// dropped from the end, a live particle is lost. That visibly thins some effects.
func (e *cocosEmitter) removeDead() {
	count := len(e.live)
	for i := 0; i < count; i++ {
		if e.live[i].left > 0 {
			continue
		}
		for count > 1 && e.live[count-1].left <= 0 {
			count--
		}
		count--
		e.live[i] = e.live[count]
	}
	e.live = e.live[:count]
}

func (e *cocosEmitter) Show(add func(stepped.Particle)) {
	for i := range e.live {
		add(e.shown(&e.live[i]))
	}
}
