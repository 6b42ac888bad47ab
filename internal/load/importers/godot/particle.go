package godot

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

type particle struct {
	stepped.Birth
	active       bool
	age, life    float64
	at, velocity vec
	motion       vec // the velocity, with what orbits and the like add to it
	up           vec // the sprite's y axis, where its angle does not set that
	tint         stepped.Color
	inTrail      float64 // from 0 at the head to 1
	picture      int
	draws        [parameterCount]float32 // uniform in [0, 1]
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
	*p = particle{Birth: birth, active: ok && d.Unit() < e.amountRatio, tint: e.initialRamp.at(d.Unit()), picture: d.Index(len(e.pictures))}
	if e.trailLength > 1 {
		p.inTrail = float64(birth.ID%e.trailLength) / float64(e.trailLength-1)
	}
	p.tint = p.tint.Times(e.trailColor.at(p.inTrail))
	for i := range p.draws {
		p.draws[i] = float32(d.Unit())
	}
	p.life = e.rounded(e.lifetime * fmath.MulAdd(-e.lifeRandomness, d.Unit(), 1))
	p.velocity = e.launch(e.spread, &d).scaled(e.value(p, initialVelocity))
	e.place(p, &d)
	p.at, p.velocity, p.up = e.birthPlacement.apply(p.at), e.birthPlacement.turn(p.velocity), e.birthPlacement.y
	if from != nil {
		if p.at, p.Born = from.at, from.born; e.feeder.subEmitter.keepsVelocity {
			p.velocity = from.velocity
		}
	}
	if e.flat {
		p.at[2], p.velocity[2] = 0, 0
	}
	switch p.motion = p.velocity; {
	case e.isModernGPU():
		e.update(p, since)
	default: // no force acts yet
		e.travel(p, since)
	}
}

func (e *emitter) update(p *particle, dt float64) {
	// A CPU node notices a death one step late.
	late := p.age > p.life
	if p.age = e.rounded(p.age + dt); late || (e.gpu && p.age > p.life) {
		if p.active = false; late {
			p.age -= dt
		}
		return
	}
	if e.unseen {
		return
	}
	out := p.at.plus(e.birthPlacement.origin, -1)
	e.accelerate(p, out, dt)
	var swing vec
	if turns := e.value(p, orbitVelocity); turns != 0 && e.flat {
		swing = rotation(-360*turns*dt).turn(out).plus(out, -1)
	}
	if p.motion = p.velocity; e.isModernGPU() && dt > 0 {
		e.steer(p, swing, dt)
	} else {
		p.at = p.at.plus(swing, 1)
	}
	e.travel(p, dt)
	if e.feeds && e.subEmitter.sparks(p, dt) && e.run.Room(len(e.sparks)) {
		e.sparks = append(e.sparks, spark{p.at, p.velocity, p.Born})
	}
}

func (c *config) travel(p *particle, dt float64) {
	if p.at = p.at.plus(p.motion, dt); c.alignY && p.motion != (vec{}) {
		p.up = p.motion
	}
}

func (c *config) accelerate(p *particle, out vec, dt float64) {
	out = out.unit()
	across := out.clockwise()
	if !c.flat {
		across = out.cross(c.gravity).unit()
	}
	force := c.gravity.plus(p.velocity.unit(), c.value(p, linearAccel)).plus(out, c.value(p, radialAccel)).plus(across, c.value(p, tangentialAccel))
	if c.flat {
		force[2] = 0
	}
	p.velocity = p.velocity.plus(force, dt)
	// Only a Godot 4 CPU node lets negative damping speed a particle up.
	if brake := c.value(p, damping); brake > 0 || (brake < 0 && c.version == 4 && !c.gpu) {
		speed := p.velocity.length()
		if c.friction {
			const mass = 0.05
			brake *= speed * speed * mass
		}
		p.velocity = p.velocity.unit().scaled(max(fmath.MulAdd(-brake, dt, speed), 0))
	}
}

// steer adds the velocities of a Godot 4 material that do not build up, and applies its speed limit.
func (c *config) steer(p *particle, swing vec, dt float64) {
	share := c.share(p)
	p.motion = p.motion.plus(c.birthPlacement.turn(swing), 1/dt)
	if speed := c.value(p, radialVelocity); speed != 0 {
		out := p.at.plus(c.birthPlacement.apply(c.pivot), -1)
		distance := out.length()
		if distance <= 0.01 {
			out = heading(float64(360 * float64(p.draws[directionalVelocity])))
		}
		p.motion = p.motion.plus(out.unit(), max(speed, -distance/dt))
	}
	along := vec{c.directionCurves[0].at(share, 0), c.directionCurves[1].at(share, 0), c.directionCurves[2].at(share, 0)}
	if p.motion = p.motion.plus(along, c.value(p, directionalVelocity)); c.speedLimit != nil {
		p.motion = p.motion.unit().scaled(min(p.motion.length(), math.Abs(c.speedLimit.at(share, 0))))
	}
	if c.flat {
		p.motion[2] = 0
	}
}

// shown returns a particle in our axes, some seconds after the node's last fixed step.
func (c *config) shown(p *particle, remainder float64) stepped.Particle {
	at, velocity := p.at, c.drawPlacement.turn(p.motion).scaled(c.speed)
	if c.interpolates {
		at = at.plus(p.motion, remainder*c.speed)
	} else if c.fixedStep > stepped.Dt {
		velocity = vec{} // it moves in jumps
	}
	at = c.drawPlacement.apply(at)

	across := heading(-fmath.MulAdd(p.age, c.value(p, angularVelocity), c.value(p, angle)))
	if c.alignY || !c.flat {
		across = heading(p.up.angle() - 90)
	}
	x, y := c.drawPlacement.turn(across), c.drawPlacement.turn(across.clockwise())
	frame := c.frame(p)
	size, factor := c.pictures[frame].Size(), c.scaleOf(p)
	return stepped.Particle{
		Birth: p.Birth, X: at[0], Y: -at[1], VX: velocity[0], VY: -velocity[1], Rotation: -x.angle(),
		Width: size.Width * factor[0] * x.length(), Height: size.Height * factor[1] * x.unit().clockwise().dot(y),
		Color: c.colorOf(p), Age: p.age / c.speed, Life: p.life / c.speed, Frame: frame,
	}
}

func (c *config) scaleOf(p *particle) (factor [2]float64) {
	pace := fmath.Clamp(p.motion.length()/c.scaleBySpeedRange, 0, 1)
	for i := range factor {
		factor[i] = c.value(p, scale) * c.scaleCurves[i].at(c.share(p), 1) * c.scaleBySpeed[i].at(pace, 1) * c.trailSize.at(p.inTrail, 1)
		if !c.isModernGPU() { // only there does a negative scale mirror
			factor[i] = max(factor[i], 0)
		}
	}
	return factor
}

func (c *config) frame(p *particle) int {
	if !c.animated {
		return p.picture
	}
	count := len(c.pictures)
	frame := stepped.Whole(math.Floor(fmath.MulAdd(c.share(p), c.value(p, animSpeed), c.value(p, animOffset)) * float64(count)))
	if c.loopsFrames {
		return (frame%count + count) % count
	}
	return min(max(frame, 0), count-1)
}

func (c *config) colorOf(p *particle) stepped.Color {
	share := c.share(p)
	color := c.color.Times(c.ramp.at(share))
	if turns := c.value(p, hueVariation); turns != 0 {
		color = turnHue(color, turns)
	}
	glow := 1 + c.glowCurve.at(share, 0)
	if color = color.Times(p.tint).Times(stepped.Color{glow, glow, glow, c.alphaCurve.at(share, 1)}); !c.gpu && c.version == 3 {
		color = color.Clamped() // it is stored in 8 bits
	}
	color = color.Times(c.modulate)
	clamped := color.Clamped()
	for i := 0; i < 3 && c.highRange; i++ {
		clamped[i] = max(color[i], 0)
	}
	return clamped
}

// turnHue is the engine's formula, which is not a true rotation: even white changes.
func turnHue(c stepped.Color, turns float64) stepped.Color {
	rgb, turned := vec(c[:3]), heading(float64(360*turns))
	grey := vec{0.299, 0.587, 0.114}.scaled(rgb.dot(vec{1, 1, 1}))
	aside := vec{rgb.dot(vec{0.168, -0.328, 1.25}), rgb.dot(vec{0.33, 0.035, -1.05}), rgb.dot(vec{-0.497, 0.292, -0.203})}
	rgb = grey.plus(rgb.plus(grey, -1), turned[0]).plus(aside, turned[1])
	return stepped.Color{rgb[0], rgb[1], rgb[2], c[3]}
}
