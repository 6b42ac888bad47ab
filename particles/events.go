package particles

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
)

// A link is an Event, with the pool that receives its births.
type link struct {
	Event
	child *pool
}

// keyFor returns the key of the instance that the particle with these random bits sets off.
func (l *link) keyFor(random uint64) fmath.Key {
	return drawEvent.of(fmath.Key(random)).With(uint64(l.On)).With(uint64(l.child.key))
}

// baseFor returns the instance of a link's emitter that particle i of p sets off at a time.
func (e *Emitter) baseFor(p *pool, l *link, i int, at Time, m motion) base {
	if world := e.toWorld(p, at); world != nil {
		m = world(p.random[i], m)
	}
	key := l.keyFor(p.random[i])
	if l.On == OnHit {
		key = key.With(uint64(at - p.birth[i]))
	}
	b := base{
		key: key, zero: at, start: at + l.Emitter.delay(key), rootBirth: p.root(i),
		position: m.position, velocity: m.velocity.Scale(l.InheritVelocity),
		tint: white.lerp(Color{p.r[i], p.g[i], p.b[i], 1}, float32(l.InheritColor)),
	}
	if p.death[i] >= Forever {
		b.rootBirth = Forever
	}
	return b
}

// setOff starts an instance of a sub-emitter.
func (p *pool) setOff(b base) (err error) {
	p.bases, err = limit.Grow("its running instances", p.bases, 1)
	if err == nil {
		p.bases = append(p.bases, b)
	}
	return p.named(err)
}

// raiseEvents starts the sub-emitters that p's particles set off in [from, to).
// The rows from newborn on were born in that window.
func (e *Emitter) raiseEvents(p *pool, newborn int, from, to Time) error {
	for n := range p.links {
		l := &p.links[n]
		if len(l.child.bases) > e.maxParticles {
			return errNoRoom
		}
		switch l.On {
		case OnBirth:
			for i := newborn; i < p.len(); i++ {
				if err := l.child.setOff(e.baseFor(p, l, i, p.birth[i], p.apparentMotion(i, p.birth[i]))); err != nil {
					return err
				}
			}
		case OnDeath:
			for i := 0; i < p.len() && p.nextDeath < to; i++ {
				if death := p.death[i]; death >= from && death < to {
					if err := l.child.setOff(e.baseFor(p, l, i, death, p.apparentMotion(i, death))); err != nil {
						return err
					}
				}
			}
		case OnUpdate:
			if err := e.follow(p, l, from, to); err != nil {
				return err
			}
		}
	}
	return nil
}

// follow queues the births in [from, to) of the sub-emitters that ride on p's particles.
func (e *Emitter) follow(p *pool, l *link, from, to Time) error {
	child := l.child
	for i := range p.len() {
		first, end := len(child.pending), min(to, p.death[i])
		if end <= from {
			continue
		}
		rider := base{start: p.birth[i] + l.Emitter.Delay}
		if l.Emitter.ExtraDelay > 0 {
			rider.start = p.birth[i] + l.Emitter.delay(l.keyFor(p.random[i]))
		}
		if err := child.queueTimed(&rider, from, end); err != nil {
			return err
		}
		if l.Emitter.RateOverDistance > 0 {
			if err := child.queueByDistance(&rider, p.leg(i), from, end); err != nil {
				return err
			}
		}
		for n := first; n < len(child.pending); n++ {
			due := &child.pending[n]
			due.base = e.baseFor(p, l, i, due.at, p.apparentMotion(i, due.at))
			due.base.zero, due.base.start = p.birth[i], rider.start
		}
	}
	return nil
}

// raiseHits starts the sub-emitters of particles that struck the floor in the step just taken.
func (e *Emitter) raiseHits(p *pool, contacts []contact) error {
	for n := range p.links {
		l := &p.links[n]
		for _, c := range contacts {
			if l.On == OnHit && c.struck {
				if err := l.child.setOff(e.baseFor(p, l, c.row, p.grid, c.motion)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
