package unity

import (
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// A family runs one system and those that feed it. It is a [stepped.Simulation].
type family struct {
	systems []*system // each after its feeders; the last is the one that is shown
	fastest float64
}

func newFamily(shown *config, run *stepped.Run) *family {
	f, running, warming := new(family), map[*config]*system{}, 0.0
	for _, c := range shown.ancestry() {
		s := &system{config: c, run: run, nursery: run.Nursery(c.name), key: run.Key.WithText(c.name), running: running}
		s.clock, s.shown = c.newClock(s.key), c == shown
		f.systems, f.fastest, running[c] = append(f.systems, s), max(f.fastest, c.pace), s
		if c.prewarm && !c.isChild {
			warming = max(warming, c.cycle/c.pace)
		}
	}
	// Only the end of a long cycle can leave a trace.
	const longestWarming = 120
	_, lingers := shown.timing()
	warming = min(warming, max(lingers+1, 10), longestWarming/f.fastest)
	for _, s := range f.systems {
		if s.prewarm {
			s.clock.time = s.cycle
		}
		s.clock.time = fmath.MulAdd(-warming, s.pace, s.clock.time)
	}
	f.advance(warming)
	return f
}

// advance splits a time evenly into steps no longer than Unity's longest.
func (f *family) advance(seconds float64) {
	const longestStep = 0.03
	steps := math.Ceil(float64(seconds*f.fastest)/longestStep - tie)
	for range stepped.Whole(steps) {
		// Sub-emitters go first, so that what their feeders give them is not moved twice.
		for _, s := range slices.Backward(f.systems) {
			s.step(float64(seconds*s.pace) / steps)
		}
	}
}

func (f *family) Step() { f.advance(stepped.Dt) }

func (f *family) Emitting() bool {
	return slices.ContainsFunc(f.systems, func(s *system) bool {
		return len(s.particles) > 0 || (!s.isChild && s.clock.time < s.lastBirth())
	})
}

func (f *family) Show(add func(stepped.Particle)) { f.systems[len(f.systems)-1].show(add) }

// lastBirth is on the system's clock.
func (c *config) lastBirth() float64 { return fmath.MulAdd(c.emitsFor(), c.pace, tie) }

// A system is a running config.
type system struct {
	*config
	run     *stepped.Run
	nursery stepped.Nursery
	key     fmath.Key
	running map[*config]*system // the family
	shown   bool

	clock    clock
	elapsed  float64 // seconds
	scrolled float64 // how far the noise has moved

	particles   []particle // oldest first, with those that are dead but for their trails
	alive       int
	trailPoints int
}

// A particle is in the simulation's space.
type particle struct {
	stepped.Birth
	key       fmath.Key
	age, life float64
	dead      bool

	// It moves by the sum of its velocity, which lasts, and the animated one, which is worked out in each step.
	position, velocity, animated vec
	home, carried                vec // where its emitter was, and how fast that moved

	size, rotation vec
	turning, swell float64 // multiply its spin and its size
	color          color

	clocks []clock // of the sub-emitters that follow it, by link
	wake   *wake
}

func (p *particle) progress() float64 { return fmath.Clamp(p.age/p.life, 0, 1) }
func (p *particle) total() vec        { return p.velocity.Add(p.animated) }

func (s *system) hasRoom() bool { return s.alive < s.capacity && s.run.MayAttempt(1) }

func (s *system) step(dt float64) {
	if !s.run.Goes() {
		return
	}
	before := s.clock.time
	s.clock.time, s.elapsed = before+dt, s.elapsed+dt
	if noise := s.motion.noise; noise != nil {
		s.scrolled = fmath.MulAdd(noise.scroll.at(s.phase(before), s.key), dt, s.scrolled)
	}
	kept := 0
	for i := range s.particles {
		if s.live(&s.particles[i], dt) {
			if kept != i {
				s.particles[kept] = s.particles[i]
			}
			kept++
		}
	}
	clear(s.particles[kept:])
	s.particles = s.particles[:kept]
	if !s.isChild {
		s.clock.time = before
		s.emit(&s.clock, dt, nil)
	}
}

// live takes a particle through a step, and reports whether anything is left of it.
func (s *system) live(p *particle, dt float64) bool {
	if !p.dead {
		struck := s.move(p, dt)
		p.age += dt
		p.dead = !(p.age < p.life-tie)
		s.feed(p, dt, struck)
		if p.dead {
			s.alive--
		}
	}
	return (p.wake != nil && s.follow(p)) || !p.dead
}

func (s *system) bear(b birth) {
	const pointsPerParticle = 8 // in memory
	id, dice, ok := s.nursery.Bear(len(s.particles) + s.trailPoints/pointsPerParticle)
	if !ok {
		return
	}
	key, phase, from := fmath.Key(dice.Unit()*(1<<53)), s.phase(b.time), &s.start
	p := particle{
		Birth: id, key: key, life: from.life.at(phase, key), turning: 1, swell: 1,
		size: from.size.at(phase, key), rotation: from.rotation.at(phase, key), color: from.color.at(phase, key).Clamped(),
	}
	if dice.Unit() < from.reversed {
		p.rotation, p.turning = p.rotation.Scaled(-1), -1
	}
	emitter := s.emitter
	if b.parent != nil {
		emitter = s.inherit(&p, &b)
	}
	at, direction := s.shape.sample(&b, phase, &dice)
	p.home, p.position = emitter.Origin, emitter.Apply(at.Times(s.shapeScale))
	p.velocity = emitter.Turn(direction).Scaled(from.speed.at(phase, key))
	if !from.inheritsAlways {
		p.velocity = p.velocity.Plus(p.carried, from.inherited.at(phase, key))
	}
	if s.shape.aligns {
		p.rotation = p.rotation.Add(s.renderer.anglesAlong(direction))
	}
	if !(p.life > 0) {
		return
	}
	if s.shown && s.trail != nil && dice.Unit() < s.trail.ratio {
		p.wake = s.newWake(&p, b.age)
	}
	s.alive++
	if s.live(&p, b.age) {
		s.particles = append(s.particles, p)
	}
}

// sizeOf returns a particle's size now, before the scale of its object.
func (s *system) sizeOf(p *particle) vec {
	a := &s.aging
	bySpeed := a.sizeBySpeed.at(a.sizeRange.share(p.total().Length()), p.key)
	return p.size.Times(a.size.at(p.progress(), p.key)).Times(bySpeed).Scaled(p.swell)
}

// colorOf returns a particle's colour now, as sRGB values.
func (s *system) colorOf(p *particle) color {
	a := &s.aging
	bySpeed := a.colorBySpeed.at(a.colorRange.share(p.total().Length()), p.key)
	return p.color.Times(a.color.at(p.progress(), p.key)).Times(bySpeed).Clamped()
}
