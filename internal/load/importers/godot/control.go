package godot

import (
	"math"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// A control is how animations drive an emitter.
type control struct {
	limb     *limb
	revealed bool // it is shown, though it was saved hidden
	local    bool // its particles move with it
	changes  []*change
	cues     []*track
	startsOn bool
	// lastCue is when the last is given, in seconds, and endsOn what that leaves.
	lastCue          float64
	endsOn           bool
	slowest, longest float64 // the least speed and the most lifetime that it ever has
}

func (c *config) fields(property string) []*float64 {
	h := &c.shape
	switch property {
	case "color":
		return each(c.color[:])
	case "gravity":
		return each(c.gravity[:])
	case "direction":
		return each(c.direction[:])
	case "velocity_pivot":
		return each(c.pivot[:])
	case "emission_rect_extents", "emission_box_extents":
		return each(h.extents[:])
	case "emission_shape_offset":
		return each(h.offset[:])
	case "emission_shape_scale":
		return each(h.scale[:])
	}
	number := map[string]*float64{
		"speed_scale": &c.speed, "lifetime": &c.lifetime, "amount_ratio": &c.amountRatio, "interp_to_end": &c.toEnd,
		"explosiveness": &c.explosiveness, "randomness": &c.randomness, "transparency": &c.transparency,
		"spread": &c.spread, "flatness": &c.flatness, "emission_sphere_radius": &h.radius,
		"emission_ring_radius": &h.outer, "emission_ring_inner_radius": &h.inner, "emission_ring_height": &h.height,
	}[property]
	if number != nil {
		return []*float64{number}
	}
	return c.parameterField(property)
}

func (c *config) parameterField(property string) []*float64 {
	for i, key := range parameterKeys {
		p := &c.parameters[i]
		switch end, _ := strings.CutPrefix(property, key); {
		case !strings.HasPrefix(property, key) || (i == scale && !c.gpu) != strings.HasPrefix(end, "_amount"):
		case strings.HasSuffix(end, "_random") && c.version == 3:
			return []*float64{&p.random}
		case end == "_max" || end == "_amount_max":
			return []*float64{&p.high}
		case end == "_min" || end == "_amount_min", c.version == 3 && (end == "" || end == "_amount"):
			return []*float64{&p.low}
		}
	}
	return nil
}

func (c *config) readControl(n *node, process *section) {
	c.limb, c.revealed, c.local = n.limb(), !n.limb().shows(), n.get("local_coords").flag(c.version == 3)
	c.slowest, c.longest = c.speed, c.lifetime
	changes := n.file.claim(&n.section, c.fields)
	if c.gpu {
		changes = append(changes, n.file.claim(process, c.fields)...)
	}
	for _, change := range changes {
		low, high := change.span()
		switch {
		case slices.Contains(c.limb.changes, change): // a node's scale is not its particles'
			continue
		case change.property == "speed_scale" && low <= 0: // nothing would bound the effect's length
			change.claimed = false
			continue
		case change.property == "speed_scale":
			c.slowest = min(c.slowest, low)
		case change.property == "lifetime":
			c.longest = max(c.longest, high)
		}
		c.changes = append(c.changes, change)
	}
	c.startsOn = !slices.ContainsFunc(n.changes, (*change).startsEmitter) || n.get("emitting").flag(true)
	c.endsOn = c.startsOn
	for _, change := range n.changes {
		if change.isCue() {
			c.addCue(change)
		}
	}
}

func (c *config) addCue(cue *change) {
	cue.claimed, c.cues = true, append(c.cues, cue.track)
	last := cue.keys[len(cue.keys)-1]
	at, on := min(last.time/cue.speed, cue.seconds()), last.value[0] >= 0.5
	switch {
	case cue.loop != playsOnce && cue.startsEmitter():
		at, on = math.Inf(1), true
	case cue.blend != discrete:
		at = cue.seconds()
	case last.time > cue.length+1e-6 || last.time/cue.speed > cue.seconds(): // it is not reached
		return
	}
	switch {
	case len(c.cues) > 1 && math.Abs(at-c.lastCue) <= stepped.Dt: // either may come last in the step
		c.lastCue, c.endsOn = max(c.lastCue, at), c.endsOn || on
	case at >= c.lastCue:
		c.lastCue, c.endsOn = at, on
	}
}

// moves reports whether animate has anything to do after time 0.
func (c *config) moves() bool {
	return c.limb.moves || len(c.changes) > 0 || len(c.volumes) > 0 ||
		slices.ContainsFunc(c.passes, func(p pass) bool { return p.surface != nil && len(p.surface.changes) > 0 })
}

// animate gives the emitter's own copy of its config the values of some time.
func (e *emitter) animate(seconds float64) {
	applyChanges(e.changes, e.fields, seconds)
	for i := range e.parameters {
		e.parameters[i].keepOrder(e.changes, parameterKeys[i])
	}
	if len(e.changes) > 0 { // a curve may overshoot its keys
		e.speed, e.lifetime = max(e.speed, e.slowest), min(max(e.lifetime, 1e-6), e.longest)
		e.explosiveness, e.toEnd = min(max(e.explosiveness, 0), 1), min(max(e.toEnd, 0), 1)
	}
	for i := range e.passes {
		if p := &e.passes[i]; p.surface != nil {
			applyChanges(p.surface.changes, p.fields, seconds)
		}
	}
	stance := e.limb.at(seconds)
	e.modulate, e.hidden = stance.color, stance.hidden && !e.revealed
	if e.revealed && e.modulate[3] <= 0 {
		e.modulate[3] = 1
	}
	toOwn := space.Unmoved
	if e.local {
		e.drawPlacement, toOwn = stance.placement, stance.placement.Inverse()
	} else {
		e.ownVelocity = vec{}
		if seconds > 0 {
			e.ownVelocity = stance.placement.Origin.Sub(e.birthPlacement.Origin).Scaled(1 / stepped.Dt)
		}
		e.birthPlacement = stance.placement
	}
	for i := range e.volumes {
		e.volumes[i].place(seconds, toOwn)
	}
}

// keepOrder lets an animated end of a Godot 4 range push the other out of its way.
func (p *parameter) keepOrder(changes []*change, key string) {
	for _, c := range changes {
		switch {
		case !strings.HasPrefix(c.property, key):
		case strings.HasSuffix(c.property, "_min"):
			p.high = max(p.low, p.high)
		case strings.HasSuffix(c.property, "_max"):
			p.low = min(p.low, p.high)
		}
	}
}

// obey acts on the cues of one step.
func (e *emitter) obey(seconds float64) {
	for _, cues := range e.cues {
		for _, cue := range cues.passed(seconds-stepped.Dt, seconds) {
			e.stopped = cue.value[0] < 0.5
			e.dormant = e.dormant || cue.value[0] == startAnew
		}
	}
}

// runs reports whether the engine processes the node in this step, and begins a new cycle if one is due.
func (e *emitter) runs(seconds float64) bool {
	const patience = 1.2 // lifetimes for which a GPU node that is switched off keeps its cycle going
	switch {
	case e.source != nil:
	case e.stopped:
		e.idle += e.scaled(stepped.Dt)
		e.dormant = e.dormant || ((!e.gpu || e.idle > patience*e.lifetime) && !e.hasLive())
		return !e.dormant || e.hasLive()
	case e.dormant && e.hidden && seconds < e.limb.revealedBy:
		return false
	case e.dormant:
		e.begin()
	}
	e.idle = 0
	return true
}
