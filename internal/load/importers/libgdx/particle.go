package libgdx

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

type particle struct {
	stepped.Birth
	active       bool
	age, life    float64 // milliseconds
	x, y, vx, vy float64
	heading      float64 // the direction of travel, in degrees
	sin, cos     float64 // of the heading
	image        int

	width, height, velocity, angle, rotation, wind, gravity, opacity drawn
}

func (p *particle) head(degrees float64) {
	p.heading = degrees
	p.sin, p.cos = fmath.SinCos(degrees)
}

func (e *emitter) newParticle(birth stepped.Birth, d *stepped.Dice) particle {
	p := particle{
		Birth: birth, active: true, x: e.xOffset.draw(d), y: e.yOffset.draw(d), image: d.Index(len(e.sizes)),
		width: e.width.draw(d), height: e.height.draw(d), velocity: e.velocity.draw(d), angle: e.angle.draw(d),
		rotation: e.rotation.draw(d), wind: e.wind.draw(d), gravity: e.gravity.draw(d), opacity: e.opacity.draw(d),
	}
	life, offset := e.life.drawWhole(d), e.lifeOffset.drawWhole(d)
	if !e.life.independent {
		life = e.cycle.life
	}
	if !e.lifeOffset.independent {
		offset = e.cycle.lifeOffset
	}
	position := e.cycle.position()
	p.life = min(life.low+math.Trunc(life.rise*e.life.curve(position)), e.longestLife)
	p.head(e.angle.at(p.angle, 0))
	e.place(&p, d, e.spawnWidth.at(e.cycle.spawnWidth, position), e.spawnHeight.at(e.cycle.spawnHeight, position))
	if ahead := min(math.Trunc(e.lifeOffset.at(offset, position)), p.life-1); ahead > 0 {
		e.move(&p, ahead/1000, ahead)
	}
	return p
}

func (c *config) place(p *particle, d *stepped.Dice, width, height float64) {
	var across, up float64 // in fractions of the width and the height
	switch {
	case c.shape == line:
		across = d.Unit()
		up = across
	case c.shape == square:
		across, up = d.Around(0, 0.5), d.Around(0, 0.5)
	case c.shape == ellipse && width != 0 && height != 0:
		radius, angle := 0.5, 0.0
		if c.edges {
			angle = [...]span{both: {0, 360}, top: {0, -179}, bottom: {0, 179}}[c.side].draw(d)
			p.head(angle)
		} else {
			radius, angle = math.Sqrt(d.Unit())/2, d.Between(0, 360)
		}
		sin, cos := fmath.SinCos(angle)
		across, up = cos*radius, sin*radius
	}
	p.x, p.y = fmath.MulAdd(across, width, p.x), fmath.MulAdd(up, height, p.y)
}

// move ages a particle by whole milliseconds, moves it by exact seconds, and reports whether it lives.
func (c *config) move(p *particle, seconds, millis float64) bool {
	p.age += millis
	if p.age >= p.life {
		return false
	}
	if !c.velocity.active { // wind and gravity then do nothing either
		return true
	}
	share := p.age / p.life
	if c.angle.varies() {
		p.head(c.angle.at(p.angle, share))
	}
	speed := c.velocity.at(p.velocity, share)
	p.vx, p.vy = fmath.MulAdd(speed, p.cos, c.wind.at(p.wind, share)), fmath.MulAdd(speed, p.sin, c.gravity.at(p.gravity, share))
	p.x, p.y = fmath.MulAdd(p.vx, seconds, p.x), fmath.MulAdd(p.vy, seconds, p.y)
	return true
}

func (c *config) shown(p *particle) stepped.Particle {
	share := p.age / p.life
	from, to, between := c.tintTimeline.locate(share)
	s := stepped.Particle{
		Birth: p.Birth, X: p.x, Y: p.y, VX: p.vx, VY: p.vy, Age: p.age / 1000, Life: p.life / 1000,
		Rotation: c.rotation.at(p.rotation, share) + c.alignment(p), Color: c.tints[from].Mix(c.tints[to], between), Frame: p.image,
	}
	s.Color[3] = c.opacity.at(p.opacity, share)
	s.Color = s.Color.Clamped()

	// The scale comes from the image at birth, so later frames of other sizes change the quad.
	first := c.sizes[p.image]
	if c.spriteMode == animated {
		first, s.Frame = c.sizes[0], min(int(share*float64(len(c.sizes))), len(c.sizes)-1)
	}
	scaleX := c.width.at(p.width, share) / first.Width
	scaleY := scaleX
	if c.height.active {
		scaleY = c.height.at(p.height, share) / first.Height
	}
	s.Width, s.Height = scaleX*c.sizes[s.Frame].Width, scaleY*c.sizes[s.Frame].Height
	return s
}

// alignment returns what `aligned` adds to the rotation. The runtime leaves it out in several cases.
func (c *config) alignment(p *particle) float64 {
	switch {
	case !c.aligned:
	case c.velocity.active && (!c.angle.varies() || c.rotation.varies()):
		return p.heading
	case !c.velocity.active && c.rotation.active && !c.rotation.varies() && !c.angle.varies():
		return c.angle.at(p.angle, 0)
	}
	return 0
}
