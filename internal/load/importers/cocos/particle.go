package cocos

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// A ramp runs from its first value to its second over a particle's life.
type ramp [2]float64

func (r ramp) at(share float64) float64 { return fmath.Lerp(r[0], r[1], share) }

// A particle is what the two engines have in common, in the file's axes.
type particle struct {
	stepped.Birth
	age, life            float64
	left                 float32 // Cocos's countdown to death
	x, y, vx, vy         float64
	radial, tangential   float64
	angle, orbit         float64 // degrees, and degrees a second
	radius, size, turn   ramp
	startColor, endColor stepped.Color
	frame                int
}

func (c *config) newParticle(birth stepped.Birth, d *stepped.Dice) particle {
	p := particle{
		Birth: birth, life: c.life.draw(d), x: c.x.draw(d), y: c.y.draw(d), angle: c.angle.draw(d),
		radial: c.radial.draw(d), tangential: c.tangential.draw(d), orbit: c.orbit.draw(d),
		radius: ramp{c.startRadius.draw(d), c.endRadius.draw(d)},
		size:   ramp{c.startSize.draw(d), c.endSize.draw(d)},
		turn:   ramp{c.startTurn.draw(d), c.endTurn.draw(d)},
		frame:  d.Index(len(c.aspects)),
	}
	for i := range p.startColor {
		p.startColor[i], p.endColor[i] = c.startColor[i].draw(d), c.endColor[i].draw(d)
	}
	sin, cos := fmath.SinCos(p.angle)
	speed := c.speed.draw(d)
	p.vx, p.vy = float64(cos*speed), float64(sin*speed)
	return p
}

// fall moves a particle in gravity mode. Nearer to the emitter than soft, the radial direction fades out.
func (c *config) fall(p *particle, dt, soft float64) {
	distance := max(fmath.Hypot(p.x, p.y), soft)
	outX, outY := p.x/distance, p.y/distance
	p.vx = fmath.MulAdd(c.gravityX+fmath.Dot2(outX, p.radial, -outY, p.tangential), dt, p.vx)
	p.vy = fmath.MulAdd(c.gravityY+fmath.Dot2(outY, p.radial, outX, p.tangential), dt, p.vy)
	p.x, p.y = fmath.MulAdd(p.vx*c.flip, dt, p.x), fmath.MulAdd(p.vy*c.flip, dt, p.y)
}

// shown returns a square particle, still in the file's axes.
func (c *config) shown(p *particle) stepped.Particle {
	share := p.age / p.life
	size := max(p.size.at(share), 0)
	s := stepped.Particle{
		Birth: p.Birth, X: p.x, Y: p.y, VX: p.vx * c.flip, VY: p.vy * c.flip, Width: size, Height: size, Rotation: -p.turn.at(share),
		Color: p.startColor.Mix(p.endColor, share).Clamped(), Age: p.age, Life: p.life, Frame: p.frame,
	}
	if c.radiusMode {
		s.X, s.Y = c.circle(p, p.age)
		nextX, nextY := c.circle(p, p.age+stepped.Dt)
		s.VX, s.VY = (nextX-s.X)/stepped.Dt, (nextY-s.Y)/stepped.Dt
	}
	return s
}

// circle returns where a particle is in radius mode.
func (c *config) circle(p *particle, age float64) (x, y float64) {
	sin, cos := fmath.SinCos(fmath.MulAdd(p.orbit, age, p.angle))
	radius := p.radius.at(min(age/p.life, 1))
	return float64(-radius * cos), float64(-radius * sin * c.flip)
}
