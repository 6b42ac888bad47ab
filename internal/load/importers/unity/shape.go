package unity

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// The types of shape, by Unity's numbers. Each shell is an old form of the type before it.
const (
	sphere = iota
	sphereShell
	hemisphere
	hemisphereShell
	cone
	box
	meshShape
	coneShell
	coneVolume
	coneVolumeShell
	circle
	circleEdge
	edge
	_ // a mesh renderer
	_ // a skinned one
	boxShell
	boxEdge
	torus
	rectangle
	point = -1
)

var shellOf = map[int]int{sphereShell: sphere, hemisphereShell: hemisphere, coneShell: cone, coneVolumeShell: coneVolume, circleEdge: circle}

type shape struct {
	kind                             int
	radius, angle, length, tube, arc float64
	hollow                           float64 // the share of the radius that is empty
	boxThickness                     vec
	order                            order
	mesh                             meshSurface
	place                            transform

	randomDirection, sphericalDirection, jitter float64
	aligns                                      bool
}

// An order says how births are spread round an arc or along an edge.
type order struct {
	mode   int
	spread float64
	speed  number
}

func (c *config) readShape(m module) shape {
	radius, arc := m.Get("radius"), m.Get("arc")
	s := shape{
		kind: m.Get("type").Int(point), radius: radius.Get("value").Number(radius.Number(1)), arc: arc.Get("value").Number(arc.Number(360)),
		angle: fmath.Clamp(m.Get("angle").Number(25), 0, 90), length: m.Get("length").Number(5), tube: m.Get("donutRadius").Number(0.2),
		hollow: 1 - fmath.Clamp(m.Get("radiusThickness").Number(1), 0, 1), boxThickness: vector(m.Get("boxThickness"), vec{}),
		randomDirection: m.Get("randomDirectionAmount", "randomDirection").Number(0), aligns: m.Get("alignToDirection").Flag(false),
		sphericalDirection: m.Get("sphericalDirectionAmount").Number(0), jitter: m.Get("randomPositionAmount").Number(0),
	}
	if whole, isShell := shellOf[s.kind]; isShell {
		s.kind, s.hollow = whole, 1
	}
	ordered, scale := module{arc, m.salt}, ones
	switch s.kind {
	case edge:
		ordered.Node = radius
	case box, boxShell, boxEdge:
		scale = vec{m.Get("boxX").Number(1), m.Get("boxY").Number(1), m.Get("boxZ").Number(1)}
	case meshShape:
		s.mesh = newMeshSurface(c.mesh(m.Get("m_Mesh").Ref(), "particles start at a point"), m)
	case point, sphere, hemisphere, cone, coneVolume, circle, torus, rectangle:
	default:
		c.unsupported("a shape that is a renderer or a sprite; particles start at a point")
	}
	s.order = order{ordered.Get("mode").Int(0), ordered.Get("spread").Number(0), ordered.number(1, "speed")}
	s.place = transform{
		Basis:  space.Euler(vector(m.Get("m_Rotation"), vec{})).Scaled(vector(m.Get("m_Scale"), scale)),
		Origin: vector(m.Get("m_Position"), vec{}),
	}
	c.unsupportedIf(m.Get("m_Texture").Ref().ID != 0, "the shape's texture")
	return s
}

// share returns a birth's place from 0 to 1. The speed's unit goes some times into the whole, whose ends may meet.
func (o *order) share(b *birth, phase, whole float64, closed bool, dice *stepped.Dice) float64 {
	const loop, pingPong, throughBurst = 1, 2, 3
	share, travelled := dice.Unit(), float64(b.time*o.speed.at(phase, 0))/max(whole, 1e-9)
	switch {
	case o.mode == loop:
		share = fraction(travelled + tie)
	case o.mode == pingPong:
		share = 1 - math.Abs(fmath.MulAdd(fraction(travelled/2), 2, -1))
	case o.mode == throughBurst && b.count > 0 && closed:
		share = float64(b.index) / float64(b.count)
	case o.mode == throughBurst && b.count > 0:
		share = float64(b.index) / float64(max(b.count-1, 1))
	}
	if o.spread > 0 {
		share = float64(math.Floor(share/o.spread+tie) * o.spread)
	}
	return share
}

func anyDirection(dice *stepped.Dice) vec {
	sin, cos := fmath.SinCos(dice.Between(0, 360))
	return withHeight(vec{cos, sin}, dice.Between(-1, 1))
}

// withHeight tilts a direction in the xy plane until it has some z.
func withHeight(level vec, z float64) vec {
	return level.Scaled(fmath.Sqrt(fmath.MulAdd(-z, z, 1))).Plus(forward, z)
}

// sample returns a place of birth and a direction, in the emitter's space.
func (s *shape) sample(b *birth, phase float64, dice *stepped.Dice) (at, direction vec) {
	at, direction = s.plain(b, phase, dice)
	if s.randomDirection > 0 {
		random := anyDirection(dice)
		if s.kind == cone { // it stays within the cone
			random = s.coneDirection(vec{random[0], random[1]}.Unit(), fmath.Sqrt(dice.Unit()))
		}
		direction = direction.Mix(random, s.randomDirection)
	}
	direction = direction.Mix(at.Unit(), s.sphericalDirection)
	if s.jitter > 0 {
		at = at.Plus(anyDirection(dice), s.jitter)
	}
	stretched := s.place.Turn(direction).Unit()
	if stretched == (vec{}) { // the scale is flat in that direction
		axes, _ := s.place.Basis.Split()
		stretched = axes.Turn(direction).Unit()
	}
	return s.place.Apply(at), stretched
}

func (s *shape) coneDirection(outward vec, reach float64) vec {
	sin, cos := fmath.SinCos(s.angle)
	return outward.Scaled(float64(reach*sin)).Plus(forward, cos).Unit()
}

// plain is sample before the shape is moved or its directions are blended.
func (s *shape) plain(b *birth, phase float64, dice *stepped.Dice) (at, direction vec) {
	switch s.kind {
	case box, boxShell, boxEdge:
		return s.inBox(dice), forward
	case rectangle:
		return vec{dice.Around(0, 0.5), dice.Around(0, 0.5)}, forward
	case edge:
		return vec{fmath.Lerp(-s.radius, s.radius, s.order.share(b, phase, float64(2*s.radius), false, dice))}, vec{0, 1, 0}
	case meshShape:
		return s.mesh.sample(dice)
	}
	sin, cos := fmath.SinCos(float64(s.arc * s.order.share(b, phase, s.arc/360, s.arc >= 360, dice)))
	outward, emptyArea := vec{cos, sin}, float64(s.hollow*s.hollow)
	reach := fmath.Sqrt(dice.Between(emptyArea, 1))
	switch s.kind {
	case sphere, hemisphere:
		direction = withHeight(outward, dice.Between(-1, 1))
		if s.kind == hemisphere {
			direction[2] = math.Abs(direction[2])
		}
		return direction.Scaled(float64(s.radius * fmath.Cbrt(dice.Between(float64(emptyArea*s.hollow), 1)))), direction
	case cone:
		return outward.Scaled(float64(s.radius * reach)), s.coneDirection(outward, reach)
	case coneVolume:
		direction = s.coneDirection(outward, reach)
		return outward.Scaled(float64(s.radius*reach)).Plus(direction, dice.Between(0, s.length)), direction
	case circle:
		return outward.Scaled(float64(s.radius * reach)), outward
	case torus:
		sin, cos = fmath.SinCos(dice.Between(0, 360))
		direction = outward.Scaled(cos).Plus(forward, sin)
		return outward.Scaled(s.radius).Plus(direction, float64(s.tube*reach)), direction
	}
	return vec{}, forward
}

func (s *shape) inBox(dice *stepped.Dice) vec {
	at, chosen := vec{dice.Around(0, 0.5), dice.Around(0, 0.5), dice.Around(0, 0.5)}, dice.Index(3)
	for axis := range at {
		if (s.kind == boxShell && axis == chosen) || (s.kind == boxEdge && axis != chosen) {
			at[axis] = math.Copysign(dice.Between(0.5, fmath.MulAdd(s.boxThickness[axis], -0.5, 0.5)), at[axis])
		}
	}
	return at
}
