package pixi

import (
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// An emitter follows @pixi/particle-emitter 5.
type emitter struct {
	*config
	run             *stepped.Run
	nursery         stepped.Nursery
	dice            stepped.Dice // the newborn's, kept here so that a birth allocates nothing
	nextTexture     int
	live            []particle // oldest first
	timer, timeLeft float64
	stopped         bool
}

type particle struct {
	stepped.Birth
	age, life          float64
	at, velocity       point
	angle, spin        float64
	scale, speedFactor float64
	texture            int // or the animation

	heading   point   // a unit vector, or zero once the speed has been
	start     point   // of a path
	travelled float64 // along a path's x
}

func (c *config) start(run *stepped.Run) stepped.Simulation {
	return &emitter{config: c, run: run, nursery: run.Nursery(emitterName), timeLeft: c.emitsFor}
}

func (e *emitter) Emitting() bool { return !e.stopped }

func (e *emitter) Step() {
	kept := 0
	for i := range e.live {
		p := &e.live[i]
		p.age += stepped.Dt
		if p.age <= p.life {
			e.update(p, stepped.Dt)
			e.live[kept] = *p
			kept++
		}
	}
	e.live = e.live[:kept]
	for e.timer -= stepped.Dt; e.timer <= 0 && !e.stopped && e.run.Attempt(); {
		passed := e.interval
		// With a tiny interval, the waves that find no room are passed over at once.
		if waves := math.Floor(-e.timer / e.interval); len(e.live) >= e.capacity && waves > 1000 {
			passed = max(float64(waves*e.interval), -e.timer+e.interval)
		}
		if e.emitsFor >= 0 {
			e.timeLeft -= passed
			e.stopped = e.timeLeft <= 0
		}
		if !e.stopped {
			e.wave(-e.timer)
		}
		e.timer += passed
	}
}

// wave makes particles that were due some seconds ago.
func (e *emitter) wave(ago float64) {
	first := len(e.live)
	count := min(e.perWave, e.capacity-first)
	allLive := e.chance >= 1 && ago < min(e.life[0], e.life[1])
	if !e.run.MayAttempt(count) || (allLive && !e.run.Room(first+count)) {
		return
	}
	for range count {
		birth, dice, ok := e.nursery.Bear(len(e.live))
		if !ok {
			return
		}
		e.dice = dice
		if life := e.life.draw(&e.dice); e.dice.Unit() < e.chance && ago < life {
			e.live = append(e.live, particle{Birth: birth, age: ago, life: life})
			p := &e.live[len(e.live)-1]
			e.initialize(p, len(e.live)-1-first, &e.dice)
			e.update(p, ago)
		}
	}
}

func (e *emitter) initialize(p *particle, nth int, d *stepped.Dice) {
	p.scale, p.speedFactor, p.spin = e.scaleFactor.draw(d), e.motion.factor.draw(d), e.spin.draw(d)
	choices := len(e.sizes)
	if len(e.animations) > 0 {
		choices = len(e.animations)
	}
	p.texture = d.Index(choices)
	if e.ordered {
		p.texture = e.nextTexture
		e.nextTexture = (e.nextTexture + 1) % choices
	}
	for _, place := range e.spawns {
		place(p, nth, d)
	}
	for _, angle := range e.startAngles {
		p.angle += angle.draw(d)
	}
	p.at = p.at.plus(e.origin, 1)
	p.start, p.heading = p.at, point{1, 0}.turned(p.angle)
	if e.motion.kind != still {
		p.setSpeed(e.motion.speed.values[0][0]*p.speedFactor, e.motion.kind == bySpeed)
	}
	if e.resetsAngle {
		p.angle = e.resetAngle
	}
}

// setSpeed sets the velocity. Where the runtime takes the next heading from it,
// a negative speed turns the particle round, and a speed of 0 stops it for good.
func (p *particle) setSpeed(speed float64, steers bool) {
	p.velocity = point{}.plus(p.heading, speed)
	if steers && speed < 0 {
		p.heading = point{-p.heading.x, -p.heading.y}
	} else if steers && speed == 0 {
		p.heading = point{}
	}
}

func (c *config) update(p *particle, dt float64) {
	spin := fmath.MulAdd(c.spinAcceleration, dt, p.spin)
	p.angle, p.spin = fmath.MulAdd((p.spin+spin)/2, dt, p.angle), spin
	switch m := &c.motion; m.kind {
	case still:
	case steady:
		p.at = p.at.plus(p.velocity, dt)
	case bySpeed:
		p.setSpeed(m.speed.number(c.share(p))*p.speedFactor, true)
		p.at = p.at.plus(p.velocity, dt)
	case accelerating:
		v := p.velocity.plus(m.acceleration, dt)
		if speed := fmath.Hypot(v.x, v.y); m.maxSpeed != 0 && speed > max(m.maxSpeed, 0) {
			v = point{}.plus(v, m.maxSpeed/speed)
		}
		p.at, p.velocity = p.at.plus(p.velocity.plus(v, 1), dt/2), v
		if m.steers {
			p.angle = fmath.Atan2(v.y, v.x)
		}
	case alongPath:
		p.travelled = fmath.MulAdd(m.speed.number(c.share(p))*p.speedFactor, dt, p.travelled)
		at := p.start.plus(p.heading, p.travelled).plus(point{-p.heading.y, p.heading.x}, m.path(p.travelled))
		if p.age > dt { // a path need not start at the particle's birthplace
			p.velocity = point{}.plus(at.plus(p.at, -1), 1/dt)
		}
		p.at = at
	}
}

// share is the eased part of a particle's life that has passed.
func (c *config) share(p *particle) float64 { return c.ease.at(p.age / p.life) }

func (c *config) frame(p *particle) int {
	if len(c.animations) == 0 {
		return p.texture
	}
	a := c.animations[p.texture]
	if a.rate < 0 {
		a.rate, a.loop = float64(a.frames)/p.life, false
	}
	played := stepped.Whole(fmath.MulAdd(p.age, a.rate, 1e-7))
	if a.loop {
		played %= a.frames
	}
	return a.first + min(played, a.frames-1)
}

func (e *emitter) Show(add func(stepped.Particle)) {
	order := slices.All[[]particle]
	if e.atBack {
		order = slices.Backward
	}
	for i := range order(e.live) {
		p := &e.live[i]
		share, frame := e.share(p), e.frame(p)
		scale, color := e.scale.number(share)*p.scale, e.color.color(share)
		color[3] = e.alpha.number(share)
		if fmath.Finite(p.at.x + p.at.y) { // a path may have no value here
			add(stepped.Particle{
				Birth: p.Birth, X: p.at.x, Y: -p.at.y, VX: p.velocity.x, VY: -p.velocity.y, Rotation: -p.angle,
				Width: scale * e.sizes[frame].Width, Height: scale * e.sizes[frame].Height,
				Color: color.Clamped(), Age: p.age, Life: p.life, Frame: frame,
			})
		}
	}
}
