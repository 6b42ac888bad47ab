package godot

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/space"
)

// A volume is an attractor or a collider: a sphere or a box.
type volume struct {
	limb             *limb
	changes          []*change
	attracts, isBall bool
	radius           float64
	size             vec

	strength, attenuation, directionality float64

	// These are for one step, in the particles' space.
	center, half vec
	axes         space.Basis
	hidden       bool
}

// The collision modes.
const (
	passesThrough = iota
	rebounds
	vanishes
)

// A collision is how a material's particles meet colliders.
type collision struct {
	mode                     int
	radius, friction, bounce float64
	scaled                   bool
}

func (n *node) isVolume() bool {
	return n.is("GPUParticlesAttractorSphere3D", "GPUParticlesAttractorBox3D", "GPUParticlesCollisionSphere3D", "GPUParticlesCollisionBox3D")
}

func (v *volume) fields(property string) []*float64 {
	switch property {
	case "size":
		return each(v.size[:])
	case "radius":
		return []*float64{&v.radius}
	case "strength":
		return []*float64{&v.strength}
	case "attenuation":
		return []*float64{&v.attenuation}
	case "directionality":
		return []*float64{&v.directionality}
	}
	return nil
}

func (n *node) readVolume() volume {
	v := volume{
		limb: n.limb(), attracts: n.is("GPUParticlesAttractorSphere3D", "GPUParticlesAttractorBox3D"),
		isBall: n.is("GPUParticlesAttractorSphere3D", "GPUParticlesCollisionSphere3D"), radius: n.get("radius").number(1),
		size:     n.get("size").vector(3, n.get("extents").vector(3, vec{1, 1, 1}).Scaled(2)),
		strength: n.get("strength").number(1), attenuation: n.get("attenuation").number(1), directionality: n.get("directionality").number(0),
	}
	v.changes = n.file.claim(&n.section, v.fields)
	return v
}

// readVolumes finds those of the scene's that act on a GPU node.
func (c *config) readVolumes(n *node, s *section) {
	c.collision = collision{
		mode: s.get("collision_mode").whole(passesThrough, passesThrough, vanishes), radius: n.get("collision_base_size").number(0.01),
		friction: fmath.Clamp(s.get("collision_friction").number(0), 0, 1), bounce: s.get("collision_bounce").number(0),
		scaled: s.get("collision_use_scale").flag(false),
	}
	if !c.solid {
		if c.collision.mode != passesThrough {
			n.unsupported("collision in 2D")
		}
		return
	}
	const mostVolumes = 64 // the engine takes 32 of each kind
	attracted, layers := s.get("attractor_interaction_enabled").flag(true), n.get("layers").bits(1)
	for _, other := range n.file.volumes {
		v := other.readVolume()
		acts := (v.attracts && attracted) || (!v.attracts && c.collision.mode != passesThrough)
		if acts && other.get("cull_mask").bits(math.MaxUint32)&layers != 0 && len(c.volumes) < mostVolumes {
			c.volumes = append(c.volumes, v)
		}
	}
}

// place moves the volume to where it is at some time.
func (v *volume) place(seconds float64, toParticles transform) {
	applyChanges(v.changes, v.fields, seconds)
	stance := v.limb.at(seconds)
	placement := toParticles.Times(stance.placement)
	axes, scale := placement.Basis.Split()
	v.center, v.axes, v.hidden, v.half = placement.Origin, axes, stance.hidden, v.size.Times(scale).Scaled(0.5)
	if v.isBall {
		v.half = vec{float64(v.radius * scale.Dot(vec{1, 1, 1}) / 3)}
	}
}

func (v *volume) within(offset vec) vec {
	return vec{offset.Dot(v.axes[0]), offset.Dot(v.axes[1]), offset.Dot(v.axes[2])}
}

// attraction returns the acceleration at a point.
func (c *config) attraction(at vec) (sum vec) {
	for i := range c.volumes {
		v := &c.volumes[i]
		if !v.attracts || v.hidden {
			continue
		}
		offset := at.Sub(v.center)
		distance := offset.Length() / v.half[0]
		if own := v.within(offset); !v.isBall {
			distance = max(math.Abs(own[0]/v.half[0]), math.Abs(own[1]/v.half[1]), math.Abs(own[2]/v.half[2]))
		}
		if distance <= 1 {
			sum = sum.Plus(offset.Unit().Mix(v.axes[2], v.directionality).Unit(), -v.strength*fmath.Pow(1-distance, v.attenuation))
		}
	}
	return sum
}

// overlap returns the way out of a collider for a ball, and how far that is. It is not positive if they are apart.
func (v *volume) overlap(at vec, radius float64) (normal vec, depth float64) {
	offset := at.Sub(v.center)
	if v.isBall {
		return offset.Unit(), radius + v.half[0] - offset.Length()
	}
	own, nearest := v.within(offset), 0
	var outside, inside vec
	for i, x := range own {
		inside[i] = v.half[i] - math.Abs(x)
		outside[i] = math.Copysign(max(-inside[i], 0), x)
		if inside[i] < inside[nearest] {
			nearest = i
		}
	}
	if outside != (vec{}) {
		return v.axes.Turn(outside.Unit()), radius - outside.Length()
	}
	return v.axes[nearest].Scaled(math.Copysign(1, own[nearest])), radius + inside[nearest]
}

// collide reports whether a particle touches a collider, and makes it answer.
func (c *config) collide(p *particle) bool {
	if c.collision.mode == passesThrough {
		return false
	}
	radius := c.collision.radius
	if c.collision.scaled {
		radius = float64(radius * math.Abs(c.scaleOf(p).Dot(vec{1, 1, 1})) / 3)
	}
	var push vec
	for i := range c.volumes {
		if v := &c.volumes[i]; !v.attracts && !v.hidden {
			if normal, depth := v.overlap(p.at, radius); depth > 0 {
				push = push.Plus(normal, max(depth-normal.Dot(push), 0))
			}
		}
	}
	if push == (vec{}) {
		return false
	}
	if c.collision.mode == vanishes {
		p.active = false
		return true
	}
	normal, bounce := push.Unit(), c.collision.bounce
	speed := normal.Dot(p.velocity)
	p.at, p.velocity = p.at.Add(push), p.velocity.Plus(normal, -speed).Scaled(1-c.collision.friction)
	if math.Abs(speed) >= 2/fmath.Clamp(bounce+1, 1, 2) {
		p.velocity = p.velocity.Plus(normal, -speed*bounce)
	}
	return true
}
