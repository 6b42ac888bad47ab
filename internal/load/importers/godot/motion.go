package godot

import (
	"cmp"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/space"
)

func (c *config) travel(p *particle, dt float64) {
	p.at = p.at.Plus(p.motion, dt)
	if !c.alignY || p.motion == (vec{}) {
		return
	}
	y, z := p.motion.Unit(), vec{2: 1}
	if !c.flat {
		z = cmp.Or(p.axes[0].Cross(y).Unit(), p.axes[2])
	}
	p.axes = space.Basis{y.Cross(z).Unit(), y, z}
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
	force := gravity.Plus(p.velocity.Unit(), c.value(p, linearAccel))
	force = force.Plus(out, c.value(p, radialAccel)).Plus(across, c.value(p, tangentialAccel))
	if len(c.volumes) > 0 {
		force = force.Add(c.attraction(p.at))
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
		swing = space.About(2, -360*turns*dt).Turn(out).Sub(out)
	case !c.flat && c.isModernGPU():
		out = c.birthPlacement.Inverse().Apply(p.at).Sub(c.pivot)
		for axis, curve := range c.orbitCurves {
			swing = swing.Add(space.About(axis, 360*drawn*curve.at(c.share(p), 0)*dt).Turn(out)).Sub(out)
		}
	}
	return swing
}

// addedVelocity returns the sum of those of a Godot 4 material that do not build up.
func (c *config) addedVelocity(p *particle, swing vec, dt float64) vec {
	share, added := c.share(p), c.birthPlacement.Turn(swing).Scaled(1/dt)
	if speed := c.value(p, radialVelocity); speed != 0 {
		out := p.at.Sub(c.birthPlacement.Apply(c.pivot))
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
