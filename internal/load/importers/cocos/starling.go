package cocos

import "github.com/fxbake/fxbake/internal/load/importers/stepped"

const starlingCapacity = 16383

// starlingEmitter follows Starling's particle extension.
type starlingEmitter struct {
	*config
	nursery         stepped.Nursery
	live            []particle
	timer, timeLeft float64
}

func (c *config) startStarling(run *stepped.Run) stepped.Simulation {
	return &starlingEmitter{config: c, nursery: run.Nursery(emitterName), timeLeft: c.duration}
}

func (e *starlingEmitter) Emitting() bool { return e.timeLeft != 0 }

func (e *starlingEmitter) Step() {
	for i := 0; i < len(e.live); {
		if p, last := &e.live[i], len(e.live)-1; p.age < p.life {
			e.move(p, stepped.Dt)
			i++
		} else {
			*p, e.live = e.live[last], e.live[:last]
		}
	}
	if e.Emitting() {
		e.emit()
	}
	if e.timeLeft != endless {
		e.timeLeft = max(e.timeLeft-stepped.Dt, 0)
	}
}

func (e *starlingEmitter) emit() {
	interval := 1 / (float64(e.capacity-1) / max(e.life.middle, 0.01))
	e.timer += stepped.Dt
	if free := float64(e.capacity - len(e.live)); free > 0 && e.timer/interval > free {
		interval = e.timer / free
	}
	for ; e.timer > 0; e.timer -= interval {
		if len(e.live) == e.capacity {
			continue
		}
		birth, dice, ok := e.nursery.Bear(len(e.live))
		if !ok {
			return
		}
		if p := e.newParticle(birth, &dice); p.life > 0 {
			p.size = ramp{max(p.size[0], 0.1), max(p.size[1], 0.1)}
			e.move(&p, e.timer)
			e.live = append(e.live, p)
		}
	}
}

// move shortens the last step, so that the end state is drawn once.
func (e *starlingEmitter) move(p *particle, dt float64) {
	dt = min(dt, p.life-p.age)
	p.age += dt
	if !e.radiusMode {
		e.fall(p, dt, 0.01)
	}
}

func (e *starlingEmitter) Show(add func(stepped.Particle)) {
	for i := range e.live {
		s := e.shown(&e.live[i])
		s.Y, s.VY, s.Height = -s.Y, -s.VY, s.Width*e.aspects[s.Frame]
		add(s)
	}
}
