package unity

import (
	"strconv"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
)

// collision is the Collision module, with its planes in the world's space.
type collision struct {
	planes                   []plane
	bounce, dampen, lifeLoss number
	slowest, fastest, radius float64
}

type plane struct{ point, normal vec }

func (c *config) readCollision(m module) *collision {
	const oldPlanes, mostPlanes = 6, 64
	if !m.on() {
		return nil
	}
	if m.Get("type").Flag(false) {
		c.unsupported("collision with the scene")
		return nil
	}
	k := &collision{
		bounce: m.number(1, "m_Bounce", "bounce"), dampen: m.number(0, "m_Dampen", "dampen"),
		lifeLoss: m.number(0, "m_EnergyLossOnCollision", "energyLossOnCollision"), radius: m.Get("radiusScale").Number(1),
		slowest: m.Get("minKillSpeed").Number(0), fastest: m.Get("maxKillSpeed").Number(asset.Largest),
	}
	add := func(reference *asset.Node) {
		if e := c.prefab.Owners[reference.Ref().ID]; e != nil && reference.Ref().GUID == "" && len(k.planes) < mostPlanes {
			at := poseOf(e)
			k.planes = append(k.planes, plane{at.whole.Origin, at.turn[1]})
		}
	}
	for _, reference := range m.Get("m_Planes").Items() {
		add(reference)
	}
	for i := range oldPlanes {
		add(m.Get("plane" + strconv.Itoa(i)))
	}
	c.unsupportedIf(len(k.planes) == 0, "collision with planes that are not in the prefab")
	return k
}

// strike bounces a particle that has just moved into a plane, and lets it fly on for the rest of the step.
func (k *collision) strike(s *system, p *particle, dt float64) bool {
	size := s.sizeOf(p).Times(s.sizeScale)
	at, velocity, t := s.toWorld.Apply(p.position), s.toWorld.Turn(p.total()), p.progress()
	for _, wall := range k.planes {
		depth := float64(max(size[0], size[1])*k.radius/2) - at.Sub(wall.point).Dot(wall.normal)
		closing := -velocity.Dot(wall.normal)
		if depth <= 0 || closing <= 0 {
			continue
		}
		after := velocity.Plus(wall.normal, float64(closing*(1+k.bounce.at(t, p.key)))).Scaled(1 - k.dampen.at(t, p.key))
		late := min(depth/closing, dt)
		at = at.Plus(velocity, -late).Plus(wall.normal, fmath.MulAdd(-closing, late, depth)).Plus(after, late)
		p.position, p.velocity = s.fromWorld.Apply(at), s.fromWorld.Turn(after).Sub(p.animated)
		p.age = fmath.MulAdd(max(k.lifeLoss.at(t, p.key), 0), p.life, p.age)
		if speed := velocity.Length(); speed < k.slowest || speed > k.fastest {
			p.age = p.life
		}
		return true
	}
	return false
}
