// Package keyfile reads YAML and JSON files strictly, from one description of
// their keys that also yields their JSON Schema and their reference page.
//
// [Parser] turns text into a tree of [Node], in which every value knows its
// place. A [Type] reads a node into a Go value through a [Reader], which
// collects every mistake instead of stopping at the first.
package keyfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/problem"
)

// A Kind is the shape of a Node.
type Kind uint8

// The kinds.
const (
	Null Kind = iota
	Scalar
	List
	Map
)

// A File is a text that nodes came from.
type File struct {
	Name  string // for messages
	Path  string // which paths in the text are relative to
	lines []string
}

// A Node is a value in a file. Nodes are shared, so they are never changed once made.
type Node struct {
	Kind   Kind
	Text   string // of a Scalar, as it was written
	Quoted bool
	Keys   []*Node // of a Map
	Items  []*Node // of a List, or the values of a Map

	File         *File
	Line, Column int
}

// Place returns where the node stands.
func (n *Node) Place() problem.Place { return n.File.place(n.Line, n.Column) }

func (f *File) place(line, column int) problem.Place {
	p := problem.Place{File: f.Name}
	if line > 0 && len(f.lines) > 0 {
		p.Line, p.Column, p.Source = line, column, f.lines[min(line, len(f.lines))-1]
	}
	return p
}

func (n *Node) index(key string) int {
	if n == nil {
		return -1
	}
	return slices.IndexFunc(n.Keys, func(k *Node) bool { return k.Text == key })
}

// Get returns the value of a key, or nil. n may be nil, or not a Map.
func (n *Node) Get(key string) *Node {
	if i := n.index(key); i >= 0 {
		return n.Items[i]
	}
	return nil
}

// At returns the value of a key if it is there, and otherwise n: the best place for a message about it.
func (n *Node) At(key string) *Node {
	if value := n.Get(key); value != nil {
		return value
	}
	return n
}

// Names returns the keys of a Map. n may be nil.
func (n *Node) Names() []string {
	if n == nil {
		return nil
	}
	names := make([]string, len(n.Keys))
	for i, key := range n.Keys {
		names[i] = key.Text
	}
	return names
}

// Word returns a Scalar at the same place as n.
func (n *Node) Word(text string) *Node {
	return &Node{Kind: Scalar, Text: text, File: n.File, Line: n.Line, Column: n.Column}
}

// With returns a copy of a Map in which a key has a value. Anything else counts as an empty Map.
func (n *Node) With(key, value *Node) *Node {
	if n == nil || n.Kind != Map {
		n = &Node{Kind: Map, File: key.File, Line: key.Line, Column: key.Column}
	}
	changed := *n
	if i := n.index(key.Text); i >= 0 {
		changed.Items = slices.Clone(n.Items)
		changed.Items[i] = value
	} else {
		changed.Keys, changed.Items = append(slices.Clip(n.Keys), key), append(slices.Clip(n.Items), value)
	}
	return &changed
}

// Without returns a copy of a Map that lacks a key.
func (n *Node) Without(key string) *Node {
	changed := *n
	if i := n.index(key); i >= 0 {
		changed.Keys, changed.Items = slices.Delete(slices.Clone(n.Keys), i, i+1), slices.Delete(slices.Clone(n.Items), i, i+1)
	}
	return &changed
}

// WithItems returns a List of these items, at the same place as n.
func (n *Node) WithItems(items []*Node) *Node {
	return &Node{Kind: List, Items: items, File: n.File, Line: n.Line, Column: n.Column}
}

// Equal reports whether two nodes hold the same texts in the same shape. The order of keys does not count. Either may be nil.
func (n *Node) Equal(other *Node) bool {
	switch {
	case n == nil || other == nil:
		return n == other
	case n.Kind != other.Kind || n.Text != other.Text || len(n.Items) != len(other.Items):
		return false
	}
	for i, item := range n.Items {
		counterpart := other.Items[i]
		if n.Kind == Map && n.Keys[i].Text != other.Keys[i].Text {
			counterpart = other.Get(n.Keys[i].Text)
		}
		if !item.Equal(counterpart) {
			return false
		}
	}
	return true
}

// Describe names the node for a message.
func (n *Node) Describe() string {
	return [...]string{Null: "nothing", Scalar: problem.Quote(n.Text), List: "a list", Map: "a map of keys"}[n.Kind]
}

// String returns the node on one line, as ParseValue would read it back.
func (n *Node) String() string {
	return n.Inline(func(text string) string {
		if plainText().MatchString(text) && !strings.EqualFold(text, "null") {
			return text
		}
		return strconv.Quote(text)
	})
}

// Inline returns the node on one line, with its keys and scalars as a function writes them.
func (n *Node) Inline(write func(text string) string) string {
	parts := make([]string, len(n.Items))
	for i, item := range n.Items {
		parts[i] = item.Inline(write)
		if n.Kind == Map {
			parts[i] = write(n.Keys[i].Text) + ": " + parts[i]
		}
	}
	switch n.Kind {
	case Null:
		return "null"
	case List:
		return "[" + strings.Join(parts, ", ") + "]"
	case Map:
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return write(n.Text)
	}
}

var plainText = lazyregexp.New(`^-?[\w#$.+/][-\w#$.+/]*$`)
