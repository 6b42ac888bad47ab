package unity

import (
	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
)

// A pose is where an object is in the prefab.
type pose struct {
	whole transform // with the scales of the whole hierarchy
	turn  basis     // with none
	// ownTurn and ownScale are relative to its parent.
	ownTurn  basis
	ownScale vec
}

// poseOf puts the root at the origin, as its position is only where it last stood in a scene.
func poseOf(e *asset.Entity) pose {
	above, t := pose{whole: space.Unmoved, turn: space.Unturned}, e.Transform
	if e.Parent != nil {
		above = poseOf(e.Parent)
	}
	rotation := vector(t.Get("m_LocalRotation"), vec{})
	p := pose{
		ownTurn:  space.Quaternion([4]float64{rotation[0], rotation[1], rotation[2], t.Get("m_LocalRotation").Get("w").Number(1)}),
		ownScale: vector(t.Get("m_LocalScale"), ones),
	}
	own := transform{Basis: p.ownTurn.Scaled(p.ownScale)}
	if t.Get("m_Father").Ref().ID != 0 {
		own.Origin = vector(t.Get("m_LocalPosition"), vec{})
	}
	p.whole, p.turn = above.whole.Times(own), above.turn.Times(p.ownTurn)
	return p
}

// spaces relate the one that a system is simulated in to the others. No emitter moves, so they differ only in what scales.
type spaces struct {
	pose
	toWorld, fromWorld transform
	emitter            transform // the emitter's own space, in the simulation's
	worldAxes          basis     // the world's directions, in the simulation's space
	sizeScale          vec       // of particles
	shapeScale         vec       // of the places of birth alone
}

func readSpaces(e *asset.Entity, system *asset.Node) spaces {
	const byHierarchy, byOwn, shapeOnly = 0, 1, 2
	s := spaces{pose: poseOf(e), sizeScale: ones, shapeScale: ones}
	_, wholeScale := s.whole.Basis.Split()
	placed := transform{Basis: s.turn, Origin: s.whole.Origin}
	switch system.Get("scalingMode").Int(shapeOnly) {
	case byHierarchy:
		placed, s.sizeScale = s.whole, wholeScale
	case byOwn:
		placed.Basis = s.turn.Scaled(s.ownScale)
		_, s.sizeScale = placed.Basis.Split()
	default:
		s.shapeScale = wholeScale
	}
	// The key was a switch before it became a choice of spaces.
	isLocal := system.Get("moveWithTransform").Flag(false) == (system.Get("speed") != nil && system.Get("simulationSpeed") == nil)
	s.toWorld, s.emitter, s.worldAxes = space.Unmoved, placed, space.Unturned
	if isLocal {
		s.toWorld, s.emitter, s.worldAxes = placed, space.Unmoved, transform{Basis: s.turn}.Inverse().Basis
	}
	s.fromWorld = s.toWorld.Inverse()
	return s
}

// axesOf returns the directions that a module's x, y and z stand for.
func (s *spaces) axesOf(m module) basis {
	if m.Get("inWorldSpace").Flag(false) {
		return s.worldAxes
	}
	return s.emitter.Basis
}

// lookAlong returns axes whose z is a direction, and whose y is as near to up as it can be.
func lookAlong(direction, up vec) basis {
	z := direction.Unit()
	x := up.Cross(z).Unit()
	switch {
	case z == vec{}:
		return space.Unturned
	case x == vec{}:
		x = vec{1, 0, 0}
	}
	return basis{x, z.Cross(x), z}
}
