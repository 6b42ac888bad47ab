package godot

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
)

var transformTracks = map[string]string{"position_3d": "position", "scale_3d": "scale", "rotation_3d": "quaternion"}

// readChanges reads a track whose path leads to the node.
func (n *node) readChanges(get func(field string) *value, clock clip, property string) []*change {
	t := &track{clip: clock, blend: get("interp").whole(straight, holds, cubicAngle)}
	t.wraps = clock.loop == repeats && get("loop_wrap").flag(true)
	switch kind := get("type").word(); kind {
	case "method":
		return n.readCalls(t, get("keys").entries())
	case "value":
		t.readValues(get("keys").entries())
	case "bezier":
		t.readBezier(get("keys").entries())
	case "audio":
		return nil
	default:
		if property != "" { // a bone's, or a blend shape's
			return nil
		}
		property = cmp.Or(transformTracks[kind], kind)
		if property != kind {
			t.readFlat(get("keys"), property == "quaternion")
		}
	}
	if t.keys != nil && len(t.keys) == 0 {
		return nil
	}
	return []*change{n.newChange(t, property)}
}

// newChange follows a path such as process_material:color:a through the node's resources.
func (n *node) newChange(t *track, written string) *change {
	c := &change{node: n, path: written, owner: &n.section, unit: 1}
	if t.settle() {
		c.track = t
	}
	steps := strings.Split(written, ":")
	component := slices.Index([]string{"x", "y", "z", "w", "r", "g", "b", "a"}, steps[len(steps)-1])
	if len(steps) > 1 && component >= 0 {
		c.component, steps = component%4, steps[:len(steps)-1]
	}
	for _, step := range steps[:len(steps)-1] {
		if v := c.owner.peek(step); v != nil && reference().MatchString(v.text) {
			c.owner = v.resource()
		} else {
			c.owner = nil
		}
	}
	c.property = steps[len(steps)-1]
	switch c.property {
	case "rotation", "skew":
		c.unit = degreesInRadian
	case "quaternion":
		if t.blend != holds && t.blend != discrete {
			t.blend = spherical
		}
	}
	return c
}

// settle puts the keys in order and drops those past the end. It reports whether they can be played.
func (t *track) settle() bool {
	slices.SortStableFunc(t.keys, func(a, b key) int { return cmp.Compare(a.time, b.time) })
	for _, k := range t.keys {
		if len(k.value) == 0 || len(k.value) != len(t.keys[0].value) {
			return false
		}
	}
	if len(t.keys) > 0 && t.blend != bezier {
		t.keys = t.keys[:max(t.upTo(t.length+1e-6), 1)]
	}
	return len(t.keys) > 0
}

var numeric = lazyregexp.New(`^([-+.\d]|(Vector[234]|Color|Quaternion|Quat)\()`)

// animatable returns the numbers of a key's value, or none if it is something else.
func (v *value) animatable() []float64 {
	switch {
	case v.text == "false":
		return []float64{0}
	case v.text == "true":
		return []float64{1}
	case numeric().MatchString(v.text):
		return v.numbers(1)
	}
	return nil
}

func (t *track) readValues(keys map[string]*value) {
	times, transitions, values := keys["times"].numbers(1), keys["transitions"].numbers(1), keys["values"].items()
	if update := keys["update"].number(0); update == 1 || (update == 2 && keys["update"].file.version == 3) {
		t.blend = discrete
	}
	t.keys = []key{}
	for i := range min(len(times), len(values)) {
		t.keys = append(t.keys, key{time: times[i], transition: 1, value: values[i].animatable()})
		if i < len(transitions) {
			t.keys[i].transition = transitions[i]
		}
	}
}

func (t *track) readBezier(keys map[string]*value) {
	const numbersInPoint = 5
	times, points := keys["times"].numbers(1), keys["points"].numbers(numbersInPoint)
	t.keys, t.blend, t.wraps = []key{}, bezier, false
	for i := range min(len(times), len(points)/numbersInPoint) {
		p := points[numbersInPoint*i:]
		t.keys = append(t.keys, key{time: times[i], value: p[:1], in: [2]float64(p[1:]), out: [2]float64(p[3:])})
	}
}

func (t *track) readFlat(keys *value, quaternions bool) {
	numbersInKey := 2 + 3
	if quaternions {
		numbersInKey++
	}
	if keys == nil { // it was compressed
		return
	}
	t.keys = []key{}
	for k := range slices.Chunk(keys.numbers(numbersInKey), numbersInKey) {
		t.keys = append(t.keys, key{time: k[0], transition: k[1], value: k[2:]})
	}
}

// readCalls turns the calls that start and stop particles into cues. Any other becomes a change that nothing claims.
func (n *node) readCalls(t *track, keys map[string]*value) (changes []*change) {
	times, calls := keys["times"].numbers(1), keys["values"].items()
	t.blend = discrete
	for i := range min(len(times), len(calls)) {
		call := calls[i].entries()
		method, args := call["method"].word(), call["args"].items()
		switch {
		case method == "restart" && n.isParticles():
			t.keys = append(t.keys, key{time: times[i], value: []float64{startAnew}})
		case method == "set_emitting" && n.isParticles() && len(args) == 1:
			t.keys = append(t.keys, key{time: times[i], value: args[0].animatable()})
		default:
			changes = append(changes, &change{node: n, path: method + "()"})
		}
	}
	if len(t.keys) > 0 {
		changes = append(changes, n.newChange(t, "emitting"))
	}
	return changes
}
