package godot

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/space"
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
	motion       vec         // the velocity, with what orbits and the like add to it
	axes         space.Basis // where its angle does not set them. In 2D only y counts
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
	out := p.at.Sub(e.birthPlacement.Origin)
	e.accelerate(p, out, dt)
	swing, collided := e.swing(p, out, dt), false
	if e.isModernGPU() && dt > 0 {
		added := e.addedVelocity(p, swing, dt)
		collided = e.collide(p)
		if t := e.turbulence; t != nil && !collided {
			drawn := fmath.Lerp(t.influence.low, t.influence.high, float64(p.influence))
			share, direction := fmath.Clamp(drawn*t.influence.curve.at(e.share(p), 1), 0, 1), e.wind(p.at)
			p.velocity, added = steered(p.velocity, direction, share), steered(added, direction, share)
		}
		p.motion = e.limited(p, p.velocity.Add(added))
	} else {
		p.at, p.motion = p.at.Add(swing), p.velocity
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
