package godot

import (
	"cmp"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

type particle struct {
	stepped.Birth
	moment
	active    bool
	life      float64
	spent     float32 // the share of the node's lifetime, as a Godot 4 material sums it
	tint      stepped.Color
	inTrail   float64 // in Godot 3's kind: from 0 at the head to 1
	picture   int
	draws     [parameterCount]float32 // uniform in [0, 1]
	influence float32                 // another, for turbulence
	// past is a ring of its last steps, if it has a trail. The first is its birthplace.
	past  []moment
	steps int
}

// A moment is what changes in a particle.
type moment struct {
	age          float64
	at, velocity vec
	motion       vec           // the velocity, with what orbits and the like add to it
	axes         stepped.Basis // where its angle does not set them. In 2D only y counts
}

// share is a particle's position on its curves.
func (c *config) share(p *particle) float64 {
	if c.version == 3 {
		return p.age / c.lifetime
	}
	return p.age / p.life
}

// value returns a property of a particle, by the formula of its version.
func (c *config) value(p *particle, which int) float64 {
	q, u := &c.parameters[which], float64(p.draws[which])
	switch {
	case c.version == 4 && c.gpu && which == animOffset:
		return fmath.Lerp(q.low, q.high, u) + q.curve.at(c.share(p), 0)
	case c.version == 4 && !c.gpu && which == hueVariation && q.curve == nil:
		return 0
	case c.version == 4:
		return float64(fmath.Lerp(q.low, q.high, u) * q.curve.at(c.share(p), 1))
	case which == scale:
		return fmath.Lerp(q.low, 1, u*q.random)
	case which == angularVelocity || which == hueVariation:
		u = u + u - 1
	}
	return float64((q.low + q.curve.at(c.share(p), 0)) * fmath.Lerp(1, u, q.random))
}

// restart puts a newborn in a slot, some seconds after it was due. A sub-emitter's starts from a spark.
func (e *emitter) restart(p *particle, since float64, from *spark) {
	birth, d, ok := e.nursery.Bear(0)
	if e.trailLength > 1 {
		d = e.nursery.Shared(birth.ID / e.trailLength)
	}
	*p = particle{Birth: birth, past: p.past, active: ok && d.Unit() < e.amountRatio}
	p.tint, p.picture = e.initialRamp.at(d.Unit()), d.Index(len(e.passes[0].pictures))
	if e.trailLength > 1 {
		p.inTrail = float64(birth.ID%e.trailLength) / float64(e.trailLength-1)
	}
	p.tint = p.tint.Times(e.trailColor.at(p.inTrail))
	for i := range p.draws {
		p.draws[i] = float32(d.Unit())
	}
	p.life = e.rounded(e.lifetime * fmath.MulAdd(-e.lifeRandomness, d.Unit(), 1))
	p.velocity = e.launch(e.spread, &d).Scaled(e.value(p, initialVelocity))
	e.place(p, &d)
	if t := e.turbulence; t != nil {
		p.influence = float32(d.Unit())
		if shift := d.Between(t.displacement.low, t.displacement.high) * t.strength / 10; shift != 0 {
			p.at = p.at.Plus(e.wind(p.at), shift)
		}
	}
	p.at, p.velocity = e.birthPlacement.Apply(p.at), e.birthPlacement.Turn(p.velocity).Plus(e.ownVelocity, e.inheritance)
	p.axes, _ = e.birthPlacement.Basis.Split()
	if from != nil {
		p.at, p.axes, p.Born = from.at, from.axes, from.born
		if e.feeder.subEmitter.keepsVelocity {
			p.velocity = from.velocity
		}
	}
	if e.flat {
		p.at[2], p.velocity[2] = 0, 0
	}
	birthplace := p.at
	p.motion, p.steps = p.velocity, 1
	if e.isModernGPU() {
		e.update(p, since)
	} else { // no force acts yet
		e.travel(p, since)
	}
	if p.past != nil {
		p.past[0] = moment{at: birthplace, velocity: p.velocity, axes: p.axes}
	}
}

func (e *emitter) wind(at vec) vec {
	return e.turbulence.direction(e.run.Key.WithText("turbulence"), at, e.seconds)
}

func (e *emitter) update(p *particle, dt float64) {
	// A CPU node notices a death one step late.
	late := !e.isModernGPU() && p.age > p.life
	p.age = e.rounded(p.age + dt)
	if e.toEnd > 0 {
		p.age = max(p.age, fmath.Lerp(p.age, e.lifetime, e.toEnd))
	}
	if e.expires(p, dt) || late {
		p.active = false
		if late {
			p.age -= dt
		}
		return
	}
	if e.unseen {
		return
	}
	out := p.at.Plus(e.birthPlacement.Origin, -1)
	e.accelerate(p, out, dt)
	swing, collided := e.swing(p, out, dt), false
	if e.isModernGPU() && dt > 0 {
		added := e.addedVelocity(p, swing, dt)
		collided = e.collide(p)
		if t := e.turbulence; t != nil && !collided {
			share := fmath.Clamp(fmath.Lerp(t.influence.low, t.influence.high, float64(p.influence))*t.influence.curve.at(e.share(p), 1), 0, 1)
			direction := e.wind(p.at)
			p.velocity, added = steered(p.velocity, direction, share), steered(added, direction, share)
		}
		p.motion = e.limited(p, p.velocity.Plus(added, 1))
	} else {
		p.at, p.motion = p.at.Plus(swing, 1), p.velocity
	}
	e.travel(p, dt)
	p.remember()
	if e.feeds && e.subEmitter.sparks(p, dt, collided) && e.run.Room(len(e.sparks)) {
		e.sparks = append(e.sparks, spark{p.at, p.velocity, p.axes, p.Born})
	}
}

// expires reports whether a GPU node's particle has just outlived its life. Many do so exactly on a step, where rounding decides.
func (c *config) expires(p *particle, dt float64) bool {
	if !c.isModernGPU() {
		return c.gpu && p.age > p.life
	}
	p.spent += float32(dt) / float32(c.lifetime)
	return p.age > p.life*(1+1e-5) || (p.age > p.life*(1-1e-5) && p.spent > float32(p.life/c.lifetime))
}

func (c *config) travel(p *particle, dt float64) {
	p.at = p.at.Plus(p.motion, dt)
	if !c.alignY || p.motion == (vec{}) {
		return
	}
	y, z := p.motion.Unit(), vec{2: 1}
	if !c.flat {
		z = cmp.Or(p.axes[0].Cross(y).Unit(), p.axes[2])
	}
	p.axes = stepped.Basis{y.Cross(z).Unit(), y, z}
}

func (c *config) accelerate(p *particle, out vec, dt float64) {
	out, gravity := out.Unit(), c.gravity
	if gravity == (vec{}) && c.isModernGPU() {
		gravity[1] = -1e-6 // as the material stores it, which gives resting particles a direction
	}
	across := clockwise(out)
	if !c.flat {
		across = out.Cross(gravity).Unit()
	}
	force := gravity.Plus(p.velocity.Unit(), c.value(p, linearAccel)).Plus(out, c.value(p, radialAccel)).Plus(across, c.value(p, tangentialAccel))
	if len(c.volumes) > 0 {
		force = force.Plus(c.attraction(p.at), 1)
	}
	if c.flat {
		force[2] = 0
	}
	p.velocity = p.velocity.Plus(force, dt)
	// Only a Godot 4 CPU node lets negative damping speed a particle up.
	if brake := c.value(p, damping); brake > 0 || (brake < 0 && c.version == 4 && !c.gpu) {
		speed := p.velocity.Length()
		if c.friction {
			const mass = 0.05
			brake *= speed * speed * mass
		}
		p.velocity = p.velocity.Unit().Scaled(max(fmath.MulAdd(-brake, dt, speed), 0))
	}
}

// swing returns how far its orbit takes a particle in one step.
func (c *config) swing(p *particle, out vec, dt float64) (swing vec) {
	const slowest = 0.01 // turns a second, in a Godot 4 material
	orbit := &c.parameters[orbitVelocity]
	drawn := fmath.Lerp(orbit.low, orbit.high, float64(p.draws[orbitVelocity]))
	switch turns := c.value(p, orbitVelocity); {
	case c.isModernGPU() && math.Abs(drawn) < slowest:
	case c.flat && turns != 0:
		swing = stepped.About(2, -360*turns*dt).Turn(out).Plus(out, -1)
	case !c.flat && c.isModernGPU():
		out = c.birthPlacement.Inverse().Apply(p.at).Plus(c.pivot, -1)
		for axis, curve := range c.orbitCurves {
			swing = swing.Plus(stepped.About(axis, 360*drawn*curve.at(c.share(p), 0)*dt).Turn(out), 1).Plus(out, -1)
		}
	}
	return swing
}

// addedVelocity returns the sum of those of a Godot 4 material that do not build up.
func (c *config) addedVelocity(p *particle, swing vec, dt float64) vec {
	share, added := c.share(p), c.birthPlacement.Turn(swing).Scaled(1/dt)
	if speed := c.value(p, radialVelocity); speed != 0 {
		out := p.at.Plus(c.birthPlacement.Apply(c.pivot), -1)
		distance := out.Length()
		if distance <= 0.01 {
			out = c.anyDirection(p)
		}
		added = added.Plus(out.Unit(), max(speed, -distance/dt))
	}
	along := vec{c.directionCurves[0].at(share, 0), c.directionCurves[1].at(share, 0), c.directionCurves[2].at(share, 0)}
	return added.Plus(along, c.value(p, directionalVelocity))
}

// anyDirection returns a random one that is the particle's own.
func (c *config) anyDirection(p *particle) vec {
	around := heading(float64(360 * float64(p.draws[directionalVelocity])))
	if c.flat {
		return around
	}
	z := fmath.Key(math.Float32bits(p.draws[directionalVelocity])).With(0).Signed()
	return vec{2: z}.Plus(around, math.Sqrt(fmath.MulAdd(-z, z, 1)))
}

// limited applies the speed limit, and keeps a flat node's particles in their plane.
func (c *config) limited(p *particle, motion vec) vec {
	if c.speedLimit != nil {
		motion = motion.Unit().Scaled(min(motion.Length(), math.Abs(c.speedLimit.at(c.share(p), 0))))
	}
	if c.flat {
		motion[2] = 0
	}
	return motion
}
