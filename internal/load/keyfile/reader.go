package keyfile

import (
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
)

// A Reader reads nodes into Go values, and collects the mistakes that it meets.
type Reader struct {
	Problems problem.List
	// Params is a Map of the values that $name stands for.
	Params *Node

	params        map[string]*Node
	key           string // being read, for messages
	visits, depth int
	calculating   []*Node           // the arithmetic that is being worked out, outermost first
	results       map[*Node]float64 // of that which is done, as parameters may use each other many times over
}

// Errorf records a mistake at a node.
func (r *Reader) Errorf(n *Node, format string, args ...any) {
	r.Problems = append(r.Problems, problem.New(n.Place(), format, args...))
}

// Invalid records a mistake in the value of the key being read.
func (r *Reader) Invalid(n *Node, format string, args ...any) {
	if r.key != "" {
		format = r.key + ": " + format
	}
	r.Errorf(n, format, args...)
}

// Expected records that a node is not what its key takes.
func (r *Reader) Expected(n *Node, what string) {
	r.Invalid(n, "expected %s, found %s", what, n.Describe())
}

// ParamName matches the name of a parameter. A bad byte counts as the letter that it most likely was.
var ParamName = lazyregexp.New(`^[\pL_\x{fffd}][\pL\pN_\x{fffd}-]*$`)

// Resolve returns the node that a $name stands for, or any other node itself.
// It returns nil, having recorded why, if there is no value.
func (r *Reader) Resolve(n *Node) *Node {
	if r.params == nil && r.Params != nil {
		r.params = map[string]*Node{}
		for i, key := range r.Params.Keys {
			r.params[key.Text] = r.Params.Items[i]
		}
	}
	for range limit.Depth {
		name := strings.TrimPrefix(n.Text, "$")
		beforeMinus, _, _ := strings.Cut(name, "-")
		switch {
		case n.Kind == Null:
			r.Invalid(n, "the value is missing")
			return nil
		case !IsParam(n):
			return n
		case r.params[name] == nil && r.params[beforeMinus] != nil:
			r.Invalid(n, "params has no %q; to subtract, put spaces round the minus", name)
			return nil
		case r.params[name] == nil:
			r.Invalid(n, "params has no %q%s", name, r.suggest(name, r.Params.Names))
			return nil
		}
		n = r.params[name]
	}
	r.Invalid(n, "the parameter stands for itself")
	return nil
}

// mostHints stops the search for near misses once there are more mistakes than will be shown.
const mostHints = 100

func (r *Reader) exhausted() bool { return r.visits > limit.EffectValues }

func (r *Reader) suggest(word string, choices func() []string) string {
	if len(r.Problems) > mostHints {
		return ""
	}
	return problem.Suggest(word, choices())
}

// A Type is a kind of value: how to read it, and how to describe it.
type Type[V any] struct {
	Label    string // for the reference page
	Schema   *Schema
	Sections []*Section // of the maps of keys within it
	// Parse reads a node that is not Null or a parameter. After a mistake its result is not used.
	Parse func(r *Reader, n *Node) V
	// Partial says that the result is used even so.
	Partial bool
}

// Read reads a node, or the parameter that it names.
func (t Type[V]) Read(r *Reader, n *Node) (value V) {
	r.visits++
	if r.exhausted() || r.depth > 2*limit.Depth {
		if r.visits <= limit.EffectValues+1 {
			r.Errorf(n, "with its parameters expanded, the file is past the limit of a million values or %d levels", limit.Depth)
		}
		r.visits = limit.EffectValues + 1
		return value
	}
	n = r.Resolve(n)
	if n == nil {
		return value
	}
	r.depth++
	defer func() { r.depth-- }()
	return t.Parse(r, n)
}

// Then returns a type that converts or checks what another has read. convert is skipped after a mistake.
func Then[V, W any](t Type[V], convert func(r *Reader, n *Node, value V) W) Type[W] {
	return Type[W]{Label: t.Label, Schema: t.Schema, Sections: t.Sections, Parse: func(r *Reader, n *Node) (result W) {
		before := len(r.Problems)
		if value := t.Parse(r, n); len(r.Problems) == before && !r.exhausted() {
			return convert(r, n, value)
		}
		return result
	}}
}

// Convert is Then for a conversion that cannot fail.
func Convert[V, W any](t Type[V], convert func(V) W) Type[W] {
	return Then(t, func(_ *Reader, _ *Node, value V) W { return convert(value) })
}

// Either returns a type that reads a node as first where that applies, and otherwise as second.
func Either[V any](label string, applies func(*Node) bool, first, second Type[V]) Type[V] {
	return Type[V]{
		Label: label, Schema: AnyOf(first.Schema, second.Schema), Sections: slices.Concat(first.Sections, second.Sections),
		Parse: func(r *Reader, n *Node) V {
			if applies(n) {
				return first.Parse(r, n)
			}
			return second.Parse(r, n)
		},
	}
}

// Is returns a test for a kind of node.
func Is(kind Kind) func(*Node) bool { return func(n *Node) bool { return n.Kind == kind } }

// Says returns a test for a word, in any letter case.
func Says(word string) func(*Node) bool {
	return func(n *Node) bool { return n.Kind == Scalar && strings.EqualFold(n.Text, word) }
}

// Optional returns a type that gives a pointer, or nil for the word "none".
func Optional[V any](t Type[V]) Type[*V] {
	return Either(t.Label, Says("none"), Enum(Choice[*V]{"none", nil}), Convert(t, func(v V) *V { return &v }))
}
