package godot

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/particles"
)

// When a particle makes others.
const (
	emitsNever = iota
	emitsConstantly
	emitsAtEnd
	emitsAtCollision
	emitsAtStart
)

// A subEmitter says how a node's particles start those of another.
type subEmitter struct {
	path          string // of the other node, from this one
	mode, amount  int
	frequency     float64
	keepsVelocity bool
}

// A spark asks a sub-emitter for particles.
type spark struct {
	at, velocity vec
	axes         space.Basis
	born         particles.Time // of the first particle in the line
}

func (n *node) readSubEmitter(s *section) subEmitter {
	e := subEmitter{
		path: n.get("sub_emitter").word(), mode: s.get("sub_emitter_mode").whole(emitsNever, emitsNever, emitsAtStart), amount: 1,
		frequency: s.get("sub_emitter_frequency").number(4), keepsVelocity: s.get("sub_emitter_keep_velocity").flag(false),
	}
	if when := map[int]string{emitsAtEnd: "end", emitsAtCollision: "collision", emitsAtStart: "start"}[e.mode]; when != "" {
		e.amount = stepped.Whole(s.get("sub_emitter_amount_at_" + when).number(1))
	}
	return e
}

// feed makes another node this one's sub-emitter. That node then emits nothing by itself.
func (c *config) feed(other *config, n *node) {
	depth := 0
	for above := c; above != nil && depth <= limit.Depth; above = above.feeder {
		depth++
		if above == other {
			other = nil
		}
	}
	switch {
	case other == nil || !other.gpu || depth > limit.Depth:
		n.unsupported("a sub_emitter that is missing, or leads back to its node")
	case other.feeder != nil:
		n.unsupported("a sub_emitter that another node uses too")
	default:
		other.feeder = c
	}
}

// sparks reports whether a particle asks for others in the step that has just aged it by dt.
func (s *subEmitter) sparks(p *particle, dt float64, collided bool) bool {
	switch s.mode {
	case emitsAtCollision:
		return collided
	case emitsConstantly:
		return math.Floor(p.age*s.frequency) > math.Floor((p.age-dt)*s.frequency)
	case emitsAtEnd:
		return p.age <= p.life*(1-1e-5) && p.age+dt > p.life*(1-1e-5)
	case emitsAtStart:
		return p.age == dt
	}
	return false
}
