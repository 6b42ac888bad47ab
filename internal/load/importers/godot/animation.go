package godot

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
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
	players := slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return !n.is("AnimationPlayer") })
	for _, player := range players {
		matters[player] = true // one may start another
	}
	var drivers []*node
	for _, player := range players {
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
		}
		if slices.ContainsFunc(played.changes, func(c *change) bool { return c.track != nil }) {
			l.animatedFor, drivers = max(l.animatedFor, played.seconds()), append(drivers, player)
		}
	}
	for _, player := range drivers {
		player.warnOfChanges(player)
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
		loop: s.get("loop_mode").whole(playsOnce, playsOnce, bounces),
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
