package unity

import (
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
	"github.com/fxbake/fxbake/particles"
)

// The events that start a sub-emitter.
const (
	onBirth = iota
	onCollision
	onDeath
)

// What a sub-emitter's particles inherit.
const (
	inheritColor = 1 << iota
	inheritSize
	inheritRotation
	inheritLife
	inheritDuration
)

// A link is a sub-emitter of a system.
type link struct {
	child           *config
	event, inherits int
	probability     float64
}

// link reads a system's sub-emitters.
func (c *config) link(system *asset.Node, configs map[*asset.Entity]*config) {
	m := moduleOf(system, "SubModule")
	add := func(reference *asset.Node, l link) {
		l.child = configs[c.prefab.Owners[reference.Ref().ID]]
		switch {
		case reference.Ref().ID == 0:
			return
		case l.child == nil || reference.Ref().GUID != "":
			c.unsupported("a sub-emitter that is not in the prefab")
			return
		case slices.Contains(c.ancestry(), l.child):
			reference.Failf("sub-emitters form a cycle: %s starts %s, which starts it", c.name, l.child.name)
			return
		case len(c.links) == limit.Depth || len(l.child.feeders) == limit.Depth:
			reference.Failf("the sub-emitters of %s are past the limit of %d", c.name, limit.Depth)
			return
		}
		l.child.isChild = true
		c.unsupportedIf(l.event > onDeath, "a sub-emitter that a trigger or a script starts")
		c.unsupportedIf(l.inherits&inheritDuration != 0, "a sub-emitter's inherited duration")
		if !c.inactive {
			c.links, l.child.feeders = append(c.links, l), append(l.child.feeders, c)
		}
	}
	for _, item := range m.Get("subEmitters").Items() {
		add(item.Get("emitter"), link{
			event: item.Get("type").Int(onBirth), inherits: item.Get("properties").Int(0), probability: item.Get("emitProbability").Number(1),
		})
	}
	for event, key := range []string{onBirth: "subEmitterBirth", onCollision: "subEmitterCollision", onDeath: "subEmitterDeath"} {
		add(m.Get(key), link{event: event, probability: 1})
		add(m.Get(key+"1"), link{event: event, probability: 1})
	}
}

// ancestry returns a system last, after all that feed it, each after its own feeders.
func (c *config) ancestry() (all []*config) {
	seen := map[*config]bool{}
	var visit func(*config)
	visit = func(s *config) {
		if !seen[s] {
			seen[s] = true
			for _, feeder := range s.feeders {
				visit(feeder)
			}
			all = append(all, s)
		}
	}
	visit(c)
	return all
}

// A parent is what a sub-emitter is told of the particle that starts it, in the world's space.
type parent struct {
	born               particles.Time
	position, velocity vec
	inherits           int
	color              color
	size, rotation     vec
	life               float64 // that it has left
}

// feed runs the sub-emitters of a particle that has just taken a step.
func (s *system) feed(p *particle, dt float64, struck bool) {
	for i, l := range s.links {
		child, key := s.running[l.child], p.key.With(uint64(i))
		happens := l.event == onBirth || (l.event == onCollision && struck) || (l.event == onDeath && p.dead)
		if child == nil || !happens || key.Unit() >= l.probability {
			continue
		}
		from := &parent{
			born: p.Born, position: s.toWorld.Apply(p.position), velocity: s.toWorld.Turn(p.total()), inherits: l.inherits,
			color: s.colorOf(p), size: s.sizeOf(p), rotation: p.rotation, life: p.life - p.age,
		}
		if l.event != onBirth {
			for n := range child.emission.bursts {
				child.fire(&child.emission.bursts[n], key.With(uint64(n)).With(math.Float64bits(p.age)), birth{parent: from})
			}
			continue
		}
		if p.clocks == nil {
			for n, other := range s.links {
				p.clocks = append(p.clocks, other.child.newClock(p.key.With(uint64(n))))
			}
		}
		child.emit(&p.clocks[i], float64(dt*child.pace)/s.pace, from)
	}
}

// inherit gives a new particle what it takes from its parent, and returns the place that it is emitted from.
// That points along the parent's motion.
func (s *system) inherit(p *particle, b *birth) transform {
	from := b.parent
	p.Born, p.carried = from.born, s.fromWorld.Turn(from.velocity)
	if from.inherits&inheritColor != 0 {
		p.color = p.color.Times(from.color)
	}
	if from.inherits&inheritSize != 0 {
		p.size = p.size.Times(from.size)
	}
	if from.inherits&inheritRotation != 0 {
		p.rotation = p.rotation.Add(from.rotation)
	}
	if from.inherits&inheritLife != 0 && from.life > 0 {
		p.life = float64(p.life * from.life)
	}
	emitter := transform{Basis: s.emitter.Basis, Origin: s.fromWorld.Apply(from.position.Plus(from.velocity, -b.age))}
	if from.velocity.Length() > tie {
		emitter.Basis = s.worldAxes.Times(lookAlong(from.velocity, vec{0, 1, 0})).Times(s.ownTurn)
		_, scale := s.emitter.Basis.Split()
		emitter.Basis = emitter.Basis.Scaled(scale)
	}
	return emitter
}
