package unity

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
)

// motion holds the modules that move and turn a particle.
type motion struct {
	gravity number

	force        numbers
	forceAxes    basis
	forceChanges bool // it is drawn anew in each step

	drift, orbit, orbitCenter numbers
	driftAxes                 basis
	radial, modifier          number

	spin, spinBySpeed numbers
	spinRange         span

	limit     *speedLimit
	noise     *turbulence
	collision *collision
}

func (c *config) readMotion(system *asset.Node, main module) motion {
	force, velocity, bySpeed := moduleOf(system, "ForceModule"), moduleOf(system, "VelocityModule"), moduleOf(system, "RotationBySpeedModule")
	return motion{
		gravity: main.number(0, "gravityModifier"),
		force:   force.numbers(0, "x", "y", "z"), forceAxes: c.axesOf(force), forceChanges: force.Get("randomizePerFrame").Flag(false),
		drift: velocity.numbers(0, "x", "y", "z"), driftAxes: c.axesOf(velocity),
		orbit:       velocity.numbers(0, "orbitalX", "orbitalY", "orbitalZ"),
		orbitCenter: velocity.numbers(0, "orbitalOffsetX", "orbitalOffsetY", "orbitalOffsetZ"),
		radial:      velocity.number(0, "radial"), modifier: velocity.number(1, "speedModifier"),
		spin:        moduleOf(system, "RotationModule").angles("separateAxes", "x", "y", "curve"),
		spinBySpeed: bySpeed.angles("separateAxes", "x", "y", "curve"), spinRange: readSpan(bySpeed.Get("range")),
		limit:     c.readSpeedLimit(moduleOf(system, "ClampVelocityModule")),
		noise:     readTurbulence(moduleOf(system, "NoiseModule")),
		collision: c.readCollision(moduleOf(system, "CollisionModule")),
	}
}

// move changes a particle's velocity, and then its place. It reports whether the particle struck a plane.
func (s *system) move(p *particle, dt float64) bool {
	m, t := &s.motion, p.progress()
	p.velocity = p.velocity.Plus(s.worldAxes.Turn(s.gravity), float64(m.gravity.at(s.phase(s.clock.time), p.key)*dt))
	if key := p.key; !m.force.isZero() {
		if m.forceChanges {
			key = key.With(math.Float64bits(p.age))
		}
		p.velocity = p.velocity.Plus(m.forceAxes.Turn(m.force.at(t, key)), dt)
	}
	p.animated = m.driftAxes.Turn(m.drift.at(t, p.key))
	if s.start.inheritsAlways {
		p.animated = p.animated.Plus(p.carried, s.start.inherited.at(t, p.key))
	}
	modifier := m.modifier.at(t, p.key)
	if !m.orbit.isZero() || !m.radial.isZero() {
		p.animated = p.animated.Add(s.orbiting(p, t, float64(dt*modifier)))
	}
	if m.noise != nil {
		m.noise.stir(s, p, dt)
	}
	if m.limit != nil {
		m.limit.slow(s, p, dt)
	}
	spin := m.spin.at(t, p.key)
	if !m.spinBySpeed.isZero() {
		spin = spin.Add(m.spinBySpeed.at(m.spinRange.share(p.total().Length()), p.key))
	}
	p.rotation = p.rotation.Plus(spin, float64(dt*p.turning))
	p.position = p.position.Plus(p.total(), float64(dt*modifier))
	return m.collision != nil && m.collision.strike(s, p, float64(dt*modifier))
}

// orbiting returns the velocity that takes a particle round the emitter, and away from it, along the chord of one step.
func (s *system) orbiting(p *particle, t, dt float64) vec {
	m := &s.motion
	center := p.home.Add(s.emitter.Turn(m.orbitCenter.at(t, p.key)))
	from := p.position.Sub(center)
	axes, _ := s.emitter.Basis.Split()
	own := vec{from.Dot(axes[0]), from.Dot(axes[1]), from.Dot(axes[2])}
	to := axes.Turn(space.Euler(m.orbit.at(t, p.key).Scaled(float64(dt * degreesPerRadian))).Turn(own))
	velocity := to.Unit().Scaled(m.radial.at(t, p.key))
	if math.Abs(dt) > tie && !m.orbit.isZero() {
		velocity = velocity.Plus(to.Sub(from), 1/dt)
	}
	return velocity
}

// A speedLimit is the Limit Velocity module.
type speedLimit struct {
	most, drag         number
	mostByAxis         *numbers
	axes, fromAxes     basis
	dampen             float64
	bySize, byVelocity bool
}

func (c *config) readSpeedLimit(m module) *speedLimit {
	if !m.on() {
		return nil
	}
	l := &speedLimit{
		most: m.number(1, "magnitude"), drag: m.number(0, "drag"), dampen: fmath.Clamp(m.Get("dampen").Number(0), 0, 1),
		bySize: m.Get("multiplyDragByParticleSize").Flag(true), byVelocity: m.Get("multiplyDragByParticleVelocity").Flag(true),
		axes: c.axesOf(m), fromAxes: transform{Basis: c.axesOf(m)}.Inverse().Basis,
	}
	if m.Get("separateAxis").Flag(false) {
		l.mostByAxis = new(m.numbers(1, "x", "y", "z"))
	}
	return l
}

func (l *speedLimit) slow(s *system, p *particle, dt float64) {
	const dampingsPerSecond = 30
	t, total, kept := p.progress(), p.total(), fmath.Pow(1-l.dampen, float64(dampingsPerSecond*dt))
	limited := func(speed, most float64) float64 {
		return math.Copysign(min(math.Abs(speed), fmath.Lerp(most, math.Abs(speed), kept)), speed)
	}
	if l.mostByAxis != nil {
		own, most := l.fromAxes.Turn(total), l.mostByAxis.at(t, p.key)
		total = l.axes.Turn(vec{limited(own[0], most[0]), limited(own[1], most[1]), limited(own[2], most[2])})
	}
	speed, drag := total.Length(), l.drag.at(t, p.key)
	if l.mostByAxis == nil {
		speed = limited(speed, l.most.at(t, p.key))
	}
	if l.bySize && drag != 0 {
		size := s.sizeOf(p)
		width := max(size[0], size[1], size[2])
		drag = float64(drag * width * width * (math.Pi / 4))
	}
	if l.byVelocity {
		drag = float64(drag * speed * speed)
	}
	p.velocity = total.Unit().Scaled(max(fmath.MulAdd(-drag, dt, speed), 0)).Sub(p.animated)
}
