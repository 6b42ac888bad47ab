package godot

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// A pose is what a node hands down to those under it, by itself.
type pose struct {
	solid           bool
	position, scale vec
	angles          vec // degrees. A 2D node's is the first
	skew            float64
	// A 3D node is turned as it was saved, unless an animation sets its angles or its quaternion.
	turn                   space.Basis
	turnedByAngles         bool
	quaternion             [4]float64
	modulate, selfModulate stepped.Color
	visible                float64 // 0 or 1
}

func (p *pose) fields(property string) []*float64 {
	axes, angles := 2, 1
	if p.solid {
		axes, angles = 3, 3
	}
	switch {
	case property == "position":
		return each(p.position[:axes])
	case property == "scale":
		return each(p.scale[:axes])
	case property == "rotation" || property == "rotation_degrees":
		return each(p.angles[:angles])
	case property == "visible":
		return []*float64{&p.visible}
	case property == "quaternion" && p.solid:
		return each(p.quaternion[:])
	case p.solid:
	case property == "skew":
		return []*float64{&p.skew}
	case property == "modulate":
		return each(p.modulate[:])
	case property == "self_modulate":
		return each(p.selfModulate[:])
	}
	return nil
}

func (p *pose) transform() transform {
	turn := p.turn
	switch {
	case !p.solid:
		turn = space.Basis{heading(p.angles[0]), clockwise(heading(p.angles[0] + p.skew)), {2: 1}}
	case p.turnedByAngles:
		turn = space.Euler(p.angles)
	case p.quaternion != [4]float64{}:
		turn = space.Quaternion(p.quaternion)
	}
	return transform{Basis: turn.Scaled(p.scale), Origin: p.position}
}

func (n *node) readPose() pose {
	p := pose{solid: n.file.solid, scale: vec{1, 1, 1}, turn: space.Unturned, modulate: white, selfModulate: white}
	if n.get("visible").flag(true) {
		p.visible = 1
	}
	if p.solid {
		p.readSolid(n)
	} else {
		p.readFlat(n)
	}
	if n.parent == nil {
		p.position = vec{} // where the scene stands is the game's business
	}
	return p
}

func (p *pose) readFlat(n *node) {
	p.modulate, p.selfModulate = n.get("modulate").color(), n.get("self_modulate").color()
	if cmp.Or(n.get("transform").ofType("Transform3D"), n.get("scale").ofType("Vector3"), n.get("position").ofType("Vector3")) != nil {
		return
	}
	p.angles[0] = n.get("rotation_degrees").number(float64(n.get("rotation").number(0) * degreesInRadian))
	p.scale, p.skew = n.get("scale").vector(2, p.scale), float64(n.get("skew").number(0)*degreesInRadian)
	corner := vec{ // of a Control
		cmp.Or(n.get("offset_left"), n.get("margin_left")).number(0),
		cmp.Or(n.get("offset_top"), n.get("margin_top")).number(0),
	}
	p.position = n.get("position").vector(2, corner)
}

func (p *pose) readSolid(n *node) {
	m := [12]float64{0: 1, 4: 1, 8: 1} // rows, and then the origin
	n.get("transform").ofType("Transform3D").tuple(m[:])
	saved := space.Basis{{m[0], m[3], m[6]}, {m[1], m[4], m[7]}, {m[2], m[5], m[8]}}
	p.turn, p.scale = saved.Split()
	if saved.Volume() < 0 {
		p.turn, p.scale = p.turn.Scaled(vec{-1, -1, -1}), p.scale.Scaled(-1)
	}
	// The editor saves only the transform, but the engine also loads its parts.
	part := func(key string) *value { return n.get(key).ofType("Vector3") }
	p.position, p.scale = part("position").vector(3, vec(m[9:])), part("scale").vector(3, p.scale)
	p.angles = eulerOf(p.turn)
	if radians, degrees := part("rotation"), part("rotation_degrees"); radians != nil || degrees != nil {
		p.angles, p.turnedByAngles = degrees.vector(3, radians.vector(3, vec{}).Scaled(degreesInRadian)), true
	}
}

// A limb is a node's pose over time, and those of the nodes that it hangs from.
type limb struct {
	pose
	parent  *limb
	changes []*change
	// These count the ancestors too.
	moves, stretches bool
	revealedBy       float64 // seconds within which an animation shows or hides it
	resting          stance
}

// A stance is the sum of the poses down to a node.
type stance struct {
	placement       transform
	modulate, color stepped.Color // what it hands down, and what it has itself
	hidden          bool
}

// limb returns the node's, which it reads once.
func (n *node) limb() *limb {
	if n.ownLimb != nil {
		return n.ownLimb
	}
	l := &limb{pose: n.readPose()}
	l.changes, n.ownLimb = n.file.claim(&n.section, l.fields), l
	if parent := n.visualParent(); parent != nil {
		l.parent = parent.limb()
		l.moves, l.stretches, l.revealedBy = l.parent.moves, l.parent.stretches, l.parent.revealedBy
	}
	for _, c := range l.changes {
		l.moves, l.stretches = true, l.stretches || c.property == "scale" || c.property == "skew"
		l.turnedByAngles = l.turnedByAngles || strings.HasPrefix(c.property, "rotation")
		if c.property == "visible" {
			l.revealedBy = max(l.revealedBy, c.seconds())
		}
	}
	l.resting = l.stance(0)
	return l
}

func (l *limb) at(seconds float64) stance {
	switch {
	case l == nil:
		return stance{placement: space.Unmoved, modulate: white}
	case l.moves:
		return l.stance(seconds)
	}
	return l.resting
}

func (l *limb) stance(seconds float64) stance {
	own, above := l.pose, l.parent.at(seconds)
	applyChanges(l.changes, own.fields, seconds)
	modulate := above.modulate.Times(own.modulate)
	return stance{above.placement.Times(own.transform()), modulate, modulate.Times(own.selfModulate), above.hidden || own.visible < 0.5}
}

// shows reports whether the node is visible as it was saved, or may become so in its animation.
func (l *limb) shows() bool {
	shows := l.reaches("self_modulate", l.selfModulate[3])
	for ; l != nil; l = l.parent {
		shows = shows && l.reaches("visible", l.visible) && l.reaches("modulate", l.modulate[3])
	}
	return shows
}

// reaches reports whether the last number of a property is ever above 0.
func (l *limb) reaches(property string, saved float64) bool {
	return saved > 0 || slices.ContainsFunc(l.changes, func(c *change) bool {
		_, high := c.span()
		return c.property == property && high > 0
	})
}
