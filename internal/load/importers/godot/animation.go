package godot

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
)

// startAnew is the cue to restart an emitter. The others are the values of its emitting property: 0 and 1.
const startAnew = 2

// A change is a track of the animation that is played, on a property of a node or of one of its resources.
type change struct {
	*track           // nil if its values are not numbers
	node      *node  // where its path starts
	path      string // from there, for messages
	owner     *section
	property  string
	component int
	unit      float64 // multiplies its values
	claimed   bool
}

// A fields function returns the numbers that a property stands for, or nil for one that cannot be animated.
type fields func(property string) []*float64

func each(numbers []float64) (pointers []*float64) {
	for i := range numbers {
		pointers = append(pointers, &numbers[i])
	}
	return pointers
}

// claim returns the changes to a node or a resource that fit some fields. The rest will be warned of.
func (l *loader) claim(owner *section, of fields) (claimed []*change) {
	for _, c := range l.changes[owner] {
		if c.track != nil && c.component+len(c.keys[0].value) <= len(of(c.property)) {
			c.claimed, claimed = true, append(claimed, c)
		}
	}
	return claimed
}

func applyChanges(changes []*change, to fields, seconds float64) {
	for _, c := range changes {
		numbers := to(c.property)[c.component:]
		for i, x := range c.at(seconds) {
			*numbers[i] = float64(x * c.unit)
		}
	}
}

// An animation is what one of a player's does to the nodes that matter.
type animation struct {
	clip
	changes []*change
}

func (c *change) isCue() bool {
	return c.property == "emitting" && c.track != nil && c.owner == &c.node.section && c.node.isParticles()
}

// startsEmitter reports whether the change ever switches one on.
func (c *change) startsEmitter() bool {
	if !c.isCue() {
		return false
	}
	_, high := c.span()
	return high >= 0.5
}

// play chooses an animation for each player, and files its changes. matters has the nodes that can affect the picture.
func (l *loader) play(t tree, nodes []*node, matters map[*node]bool) {
	for _, player := range nodes {
		if !player.is("AnimationPlayer") {
			continue
		}
		all := player.animations()
		names := slices.Sorted(maps.Keys(all))
		l.animations = append(l.animations, names...)
		read := func(name string) animation { return t.readAnimation(player, all[name], matters) }
		chosen := l.Animation
		if all[chosen] == nil {
			chosen = player.get("autoplay").word()
			for _, name := range append([]string{chosen}, names...) {
				if name != "RESET" && slices.ContainsFunc(read(name).changes, (*change).startsEmitter) {
					chosen = name
					break
				}
			}
		}
		played := read(chosen)
		for _, c := range played.changes {
			l.changes[c.owner], c.node.changes = append(l.changes[c.owner], c), append(c.node.changes, c)
			l.animatedFor = max(l.animatedFor, played.seconds())
		}
	}
}

// animations returns a player's, by the names that the engine gives them.
func (n *node) animations() map[string]*section {
	all, libraries := map[string]*section{}, n.get("libraries").entries()
	for _, key := range slices.Sorted(maps.Keys(n.properties)) {
		if name, ok := strings.CutPrefix(key, "libraries/"); ok {
			libraries[name] = n.get(key)
		} else if name, ok := strings.CutPrefix(key, "anims/"); ok { // Godot 3
			all[name] = n.get(key).resource()
		}
	}
	for _, prefix := range slices.Sorted(maps.Keys(libraries)) {
		library := libraries[prefix].resource()
		if library.isExternal() {
			n.unsupported("the animations in " + library.describe())
		}
		entries := library.get("_data").entries()
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			all[strings.TrimPrefix(prefix+"/"+name, "/")] = entries[name].resource()
		}
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if all[name].isExternal() {
			n.unsupported("the animation " + all[name].describe())
		}
	}
	return all
}

func (t tree) readAnimation(player *node, s *section, matters map[*node]bool) (a animation) {
	a.clip = clip{
		length: max(s.get("length").number(1), 0.001), speed: cmp.Or(player.get("speed_scale"), player.get("playback_speed")).number(1),
		loop: int(s.get("loop_mode").within(playsOnce, playsOnce, bounces)),
	}
	if s.get("loop").flag(false) {
		a.loop = repeats
	}
	if a.speed <= 0 {
		a.speed = 1
		player.unsupported("a speed_scale that is not positive; it plays at 1")
	}
	root := t.find(player, cmp.Or(player.get("root_node").word(), ".."))
	for i := 0; ; i++ {
		get := func(field string) *value { return s.get("tracks/" + strconv.Itoa(i) + "/" + field) }
		if get("type") == nil || !player.file.spend(get("type"), 256) {
			return a
		}
		at, property, _ := strings.Cut(get("path").word(), ":")
		if n := t.find(root, at); matters[n] && get("enabled").flag(true) {
			a.changes = append(a.changes, n.readChanges(get, a.clip, property)...)
		}
	}
}

// find follows a path from a node, or returns nil.
func (t tree) find(from *node, at string) *node {
	if from == nil {
		return nil
	}
	if unique, ok := strings.CutPrefix(at, "%"); ok {
		name, rest, _ := strings.Cut(unique, "/")
		for above := from; above != nil; above = above.parent {
			if n := above.uniques[name]; n != nil {
				return t[path.Join(n.path, rest)]
			}
		}
	}
	return t[path.Join(from.path, at)]
}

var transformTracks = map[string]string{"position_3d": "position", "scale_3d": "scale", "rotation_3d": "quaternion"}

// readChanges reads a track whose path leads to the node.
func (n *node) readChanges(get func(field string) *value, clock clip, property string) []*change {
	t := &track{clip: clock, blend: int(get("interp").within(straight, holds, cubicAngle)), wraps: clock.loop == repeats && get("loop_wrap").flag(true)}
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
	if last := steps[len(steps)-1]; len(steps) > 1 && len(last) == 1 && strings.Contains("xyzwrgba", last) {
		c.component, steps = strings.Index("xyzwrgba", last)%4, steps[:len(steps)-1]
	}
	for _, step := range steps[:len(steps)-1] {
		if v := c.owner.peek(step); v != nil && reference().MatchString(v.text) {
			c.owner = v.resource()
		} else {
			c.owner = nil
		}
	}
	switch c.property = steps[len(steps)-1]; c.property {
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
