package particles

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// A pose is an emitter's place and rotation, apart from its drawn Position.
type pose struct {
	offset Vec3
	turn   rotation
	local  bool // particles are kept in the emitter's frame, and posed when shown
}

// pose returns the place and rotation of p's emitter at a time on its own clock.
func (e *Emitter) pose(p *pool, t Time) pose {
	c := p.config
	if p != e.pools[0] {
		return pose{offset: c.Path.At(t), turn: c.Turn.at(t)}
	}
	onPath := t
	if e.period > 0 {
		onPath = t.modulo(e.period)
	}
	return pose{e.path.At(onPath), c.Turn.at(t), c.Local}
}

// toWorld maps the motion of the particle with these random bits out of its emitter's frame.
type toWorld func(random uint64, m motion) motion

// toWorld returns nil unless p's particles are kept in the emitter's frame.
func (e *Emitter) toWorld(p *pool, t Time) toWorld {
	c := p.config
	if !c.Local || p != e.pools[0] {
		return nil
	}
	const instant = Second / 1000
	now := e.pose(p, t)
	drift := e.pose(p, t+instant).offset.Sub(now.offset).Scale(1 / instant.Seconds())
	spin := c.Turn.axis().Scale(c.Turn.Speed * (math.Pi / 180))
	return func(random uint64, m motion) motion {
		offset := now.turn.apply(m.position)
		return motion{
			c.Position.draw(fmath.Key(random), drawPosition).Add(now.offset).Add(offset),
			now.turn.apply(m.velocity).Add(spin.Cross(offset)).Add(drift),
		}
	}
}
