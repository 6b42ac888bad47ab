package godot

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// A node has its own copy of its section, with what an instancing scene changes laid over it.
type node struct {
	section
	name, path string
	parent     *node
	children   []*node
	depth      int

	// These include what the ancestors give.
	placement         transform
	modulate          stepped.Color
	z                 float64
	hidden, inherited bool
}

func (n *node) version() int { return n.file.version }

func (n *node) isParticles() bool { return n.is("CPUParticles2D", "Particles2D", "GPUParticles2D") }

func (n *node) unsupported(feature string) { n.file.unsupported(n.name, feature) }

// A tree is a scene's nodes by path. The root's is ".".
type tree map[string]*node

const (
	mostNodes = 100_000
	mostDepth = 256
)

// add puts a file's nodes into the tree, with its root as a node that is already there.
func (t tree) add(f *file, root *node, nesting int) {
	for _, s := range f.sections {
		if f.count(s.offset); s.tag != "node" || f.Err != nil {
			continue
		}
		n := root
		if parent := s.attributes["parent"]; parent != nil {
			n = t.child(t[path.Join(root.path, parent.word())], s)
		}
		if n == nil {
			continue // it changes a node of a scene that is missing
		}
		if len(t) > mostNodes || n.depth > mostDepth || nesting > limit.Depth {
			f.Failf(f.text, s.offset, "the scene instances itself, or is past the limit of %d nodes, %d levels or %d nested scenes", mostNodes, mostDepth, limit.Depth)
			return
		}
		if n.name = cmp.Or(n.name, s.attributes["name"].word()); s.class != "" || n.file == nil {
			n.file, n.class, n.offset = f, s.class, s.offset
		}
		if instance := s.attributes["instance"].target(); instance != nil {
			if inner := f.open(instance); inner != nil {
				t.add(inner, n, nesting+1)
			} else {
				n.unsupported("the instanced scene " + instance.describe())
			}
		}
		f.values += len(s.properties)
		maps.Copy(n.properties, s.properties)
	}
}

func (t tree) child(parent *node, s *section) *node {
	if parent == nil {
		return nil
	}
	at := path.Join(parent.path, s.attributes["name"].word())
	if t[at] == nil {
		t[at] = newNode(at, parent)
		t[at].depth, parent.children = parent.depth+1, append(parent.children, t[at])
	}
	return t[at]
}

func newNode(at string, parent *node) *node {
	return &node{section: section{properties: map[string]*value{}}, path: at, parent: parent}
}

// walk appends a node and all under it, in the order in which they are drawn.
func (n *node) walk(nodes []*node) []*node {
	under := func(behind bool) {
		for _, child := range n.children {
			if (child.get("show_behind_parent").word() == "true") == behind {
				nodes = child.walk(nodes)
			}
		}
	}
	under(true)
	nodes = append(nodes, n)
	under(false)
	return nodes
}

// canvasParent returns the node that this one inherits its place and its look from, or nil.
func (n *node) canvasParent() *node {
	if n.parent == nil || n.parent.is("Node", "CanvasLayer") || n.get("top_level").flag(false) {
		return nil
	}
	return n.parent
}

// inherit works out the node's place and look from its ancestors.
func (n *node) inherit() {
	if n.inherited {
		return
	}
	n.inherited = true
	n.placement, n.modulate = identity, white
	n.z, n.hidden = n.get("z_index").number(0), !n.get("visible").flag(true)
	relative := n.get("z_as_relative").flag(true)
	if parent := n.canvasParent(); parent != nil {
		parent.inherit()
		n.placement, n.modulate, n.hidden = parent.placement, parent.modulate, n.hidden || parent.hidden
		if relative {
			n.z += parent.z
		}
	}
	n.placement, n.modulate = n.placement.times(n.ownTransform()), n.modulate.Times(n.get("modulate").color())
}

func (n *node) ownTransform() transform {
	const degrees = 180 / math.Pi
	if strings.HasPrefix(n.get("transform").word(), "Transform3D") || strings.HasPrefix(n.get("scale").word(), "Vector3") {
		return identity
	}
	angle := n.get("rotation_degrees").number(float64(n.get("rotation").number(0) * degrees))
	scale, skew := n.get("scale").vector(2, vec{1, 1}), float64(n.get("skew").number(0)*degrees)
	corner := vec{cmp.Or(n.get("offset_left"), n.get("margin_left")).number(0), cmp.Or(n.get("offset_top"), n.get("margin_top")).number(0)} // of a Control
	t := transform{heading(angle).scaled(scale[0]), heading(angle + skew).clockwise().scaled(scale[1]), n.get("position").vector(2, corner)}
	if n.parent == nil {
		t.origin = vec{} // where the scene stands is the game's business
	}
	return t
}

// shows reports whether the node is visible as the scene was saved.
func (n *node) shows() bool { return !n.hidden && n.modulate[3]*n.get("self_modulate").color()[3] > 0 }

// material returns the one that the node is drawn with.
func (n *node) material() *section {
	own := n.get("material")
	if n.get("use_parent_material").flag(false) && n.canvasParent() != nil {
		return n.parent.material()
	}
	return own.resource()
}

var trackPath = lazyregexp.New(`^tracks/\d+/path$`)

// warnOfControl names the scripts and the animations that can change a particle node.
func (t tree) warnOfControl(nodes, emitters []*node) {
	animated := map[*node][]string{}
	for _, player := range nodes {
		if !player.is("AnimationPlayer") {
			continue
		}
		root := path.Join(player.path, cmp.Or(player.get("root_node").word(), ".."))
		for _, track := range player.tracks() {
			at, property, _ := strings.Cut(track, ":")
			if n := t[path.Join(root, at)]; n != nil && property != "" && len(animated[n]) < mostDepth {
				animated[n] = append(animated[n], property)
			}
		}
	}
	inherited := []string{"position", "rotation", "rotation_degrees", "scale", "modulate", "visible", "progress", "progress_ratio", "unit_offset"}
	for _, emitter := range emitters {
		for n := emitter; n != nil; n = n.parent {
			if script := n.get("script").target(); script != nil {
				emitter.unsupported("the script " + cmp.Or(script.attributes["path"].word(), "inside "+n.name))
			}
			for _, property := range animated[n] {
				// Emission starts at time 0 here, whatever would start it.
				if (n == emitter && property != "emitting") || slices.Contains(inherited, property) {
					emitter.unsupported("the animation of " + n.name + ":" + property)
				}
			}
		}
	}
}

var anyReference = lazyregexp.New(`(Sub|Ext)Resource\([^)]*\)`)

// tracks returns what a player's animations change, each as "path:property".
func (n *node) tracks() (tracks []string) {
	var follow func(s *section, libraries bool)
	follow = func(s *section, libraries bool) {
		for _, key := range slices.Sorted(maps.Keys(s.properties)) {
			v := s.properties[key]
			if !n.file.spend(v, len(key)+64) {
				return
			}
			if trackPath().MatchString(key) {
				tracks = append(tracks, v.word())
			}
			if s.is("Animation") || key == "script" || !n.file.spend(v, len(v.text)) {
				continue
			}
			for _, text := range anyReference().FindAllString(v.text, -1) {
				inner := (&value{file: v.file, key: key, text: text, offset: v.offset}).resource()
				if inner.is("Animation") || (libraries && inner.is("AnimationLibrary")) {
					follow(inner, false)
				}
			}
		}
	}
	follow(&n.section, true)
	return tracks
}
