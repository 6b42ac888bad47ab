package godot

import (
	"cmp"
	"maps"
	"path"

	"github.com/fxbake/fxbake/internal/base/limit"
)

// A node has its own copy of its section, with what an instancing scene changes laid over it.
type node struct {
	section
	name, path string
	parent     *node
	children   []*node
	depth      int

	uniques map[string]*node // the nodes of its own file that %Name stands for, if it is that file's root
	changes []*change        // the tracks that start at it
	ownLimb *limb
}

func (n *node) version() int { return n.file.version }

func (n *node) isParticles() bool {
	return n.isFlatParticles() || n.is("CPUParticles3D", "GPUParticles3D")
}

func (n *node) isFlatParticles() bool { return n.is("CPUParticles2D", "Particles2D", "GPUParticles2D") }

func (n *node) fail(err error) { n.file.Failf(n.file.text, n.offset, "%v", err) }

// A tree is a scene's nodes by path. The root's is ".".
type tree map[string]*node

const (
	mostNodes = 100_000
	mostDepth = 256
)

// add puts a file's nodes into the tree, with its root as a node that is already there.
func (t tree) add(f *file, root *node, nesting int) {
	for _, s := range f.sections {
		f.count(s.offset, 1)
		if s.tag != "node" || f.Err != nil {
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
			f.Failf(f.text, s.offset, "the scene instances itself, or is past the limit of %d nodes, %d levels or %d nested scenes",
				mostNodes, mostDepth, limit.Depth)
			return
		}
		n.name = cmp.Or(n.name, s.attributes["name"].word())
		if s.class != "" || n.file == nil {
			n.file, n.class, n.offset = f, s.class, s.offset
		}
		if instance := s.attributes["instance"].target(); instance != nil {
			if inner := f.open(instance); inner != nil {
				t.add(inner, n, nesting+1)
			} else {
				n.unsupported("the instanced scene " + instance.describe())
			}
		}
		f.count(s.offset, len(s.properties))
		f.reserve(s.offset, sectionBytes)
		maps.Copy(n.properties, s.properties)
		if s.get("unique_name_in_owner").word() == "true" {
			root.uniques[n.name] = n
		}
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
	return &node{section: section{properties: map[string]*value{}}, path: at, parent: parent, uniques: map[string]*node{}}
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

// visualParent returns the node that this one inherits its place and its look from, or nil.
func (n *node) visualParent() *node {
	if n.parent == nil || n.parent.is("Node", "CanvasLayer") || n.get("top_level").flag(false) {
		return nil
	}
	return n.parent
}

// zIndex returns a 2D node's place in the order of drawing.
func (n *node) zIndex() float64 {
	z, relative := n.get("z_index").number(0), n.get("z_as_relative").flag(true)
	if parent := n.visualParent(); parent != nil && relative {
		z += parent.zIndex()
	}
	return z
}
