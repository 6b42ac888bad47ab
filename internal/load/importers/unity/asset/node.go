package asset

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/load/importers"
)

// Largest stands for Infinity, and bounds every other number.
const Largest = 1e30

// A Node is a value. Instances of a prefab share nodes, so none is ever changed.
// A nil Node is a value that the file lacks, and gives the defaults.
type Node struct {
	Key   string // "" in a list
	Text  string
	items []*Node
	file  *file
	line  int
}

// Items returns the values of a map or a list.
func (n *Node) Items() []*Node {
	if n == nil {
		return nil
	}
	return n.items
}

func (n *Node) index(key string) int {
	return slices.IndexFunc(n.Items(), func(item *Node) bool { return item.Key == key })
}

// Get returns the value of the first of some keys that is there. Later ones are for a key's older names.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		if i := n.index(key); i >= 0 {
			return n.items[i]
		}
	}
	return nil
}

// Word returns the text of a plain value.
func (n *Node) Word() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// Number returns a finite number. Anything else is recorded as the reader's error.
func (n *Node) Number(otherwise float64) float64 {
	if n.Word() == "" {
		return otherwise
	}
	value, err := strconv.ParseFloat(n.Text, 64)
	if err != nil {
		_, err = importers.Number(n.Text)
		n.Failf("%s: %v", n.Key, err)
	}
	if err != nil || math.IsNaN(value) {
		return otherwise
	}
	return fmath.Clamp(value, -Largest, Largest)
}

// Int returns a whole number, of at most a billion.
func (n *Node) Int(otherwise int) int {
	return int(fmath.Clamp(n.Number(float64(otherwise)), -1e9, 1e9))
}

// Flag returns a switch.
func (n *Node) Flag(otherwise bool) bool {
	if n.Word() == "" {
		return otherwise
	}
	return n.Number(0) != 0
}

// Color returns four channels, also from the one number that an older file packs them in.
func (n *Node) Color(otherwise [4]float64) [4]float64 {
	c := otherwise
	for i, channel := range []string{"r", "g", "b", "a"} {
		if packed := n.Get("rgba"); packed != nil {
			c[i] = float64(uint32(fmath.Clamp(packed.Number(0), 0, math.MaxUint32))>>(8*i)&255) / 255
		}
		c[i] = n.Get(channel).Number(c[i])
	}
	return c
}

// Failf records a mistake at the node as the reader's error, unless it has one.
func (n *Node) Failf(format string, args ...any) { n.file.failf(n.line, format, args...) }

// A Ref names an object. With no GUID it is in the same prefab, and the zero Ref is nothing.
type Ref struct {
	ID   int64
	GUID string
}

// Builtin reports that the object is one of Unity's own.
func (r Ref) Builtin() bool {
	return r.GUID == "0000000000000000e000000000000000" || r.GUID == "0000000000000000f000000000000000"
}

// Ref returns a reference.
func (n *Node) Ref() Ref {
	id, _ := strconv.ParseInt(n.Get("fileID").Word(), 10, 64) // what is no ID names nothing
	if id == 0 {
		return Ref{}
	}
	return Ref{id, strings.ToLower(n.Get("guid").Word())}
}

// Properties returns a material's textures, numbers or colours as one map, from any of the layouts that Unity has had.
func (n *Node) Properties() *Node {
	all := new(Node)
	for _, item := range n.Items() {
		if name, value := item.Get("first").Get("name"), item.Get("second"); name != nil && value != nil {
			all.items = append(all.items, value.as(name.Text))
		} else if item.Key != "" {
			all.items = append(all.items, item)
		} else {
			all.items = append(all.items, item.items...)
		}
	}
	return all
}

func (n *Node) as(key string) *Node {
	renamed := *n
	renamed.Key = key
	return &renamed
}

// replacing returns a copy with another item, or with one more if i is negative.
func (n *Node) replacing(i int, item *Node) *Node {
	changed := *n
	changed.items = slices.Clone(n.items)
	if i < 0 {
		changed.items = append(changed.items, item)
	} else {
		changed.items[i] = item
	}
	return &changed
}

// mostItems bounds what overrides can make of a list or a map.
const mostItems = 1024

// with returns a copy that has a value at an override's path, such as m_Materials.Array.data[0].
func (n *Node) with(path []string, value *Node) *Node {
	switch {
	case len(path) == 0:
		return value.as(n.Key)
	case len(n.items) > mostItems:
		return n
	case path[0] != "Array" || len(path) == 1:
		i, item := n.index(path[0]), &Node{Key: path[0], file: value.file, line: value.line}
		if i >= 0 {
			item = n.items[i]
		}
		return n.replacing(i, item.with(path[1:], value))
	case path[1] == "size":
		return n.resized(min(max(value.Int(0), 0), mostItems), value)
	}
	i, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(path[1], "data["), "]"))
	if err != nil || i < 0 || i >= len(n.items) {
		return n
	}
	return n.replacing(i, n.items[i].with(path[2:], value))
}

// values counts those in a node, as a reader would meet them.
func (n *Node) values() int {
	count := 1
	for _, item := range n.items {
		count += item.values()
	}
	return count
}

// resized returns a list that is cut short, or filled with copies of its last item.
// The copies cost nothing here, but lists within lists would multiply for whoever reads them.
func (n *Node) resized(size int, cause *Node) *Node {
	list, filler := *n, &Node{file: n.file, line: n.line}
	if len(n.items) > 0 {
		filler = n.items[len(n.items)-1]
	}
	reader := cause.file.reader
	if size > len(n.items) && reader.Err == nil {
		reader.copies += int64(size-len(n.items)) * int64(filler.values())
	}
	if reader.copies > limit.EffectValues {
		cause.Failf("%v", limit.Exceeded("values that overrides add to lists", float64(reader.copies), limit.EffectValues))
		return n
	}
	list.items = slices.Clone(n.items[:min(size, len(n.items))])
	for len(list.items) < size {
		list.items = append(list.items, filler)
	}
	return &list
}

// renumbered returns a copy whose references within the prefab have other IDs, and counts the nodes that it visits.
func (n *Node) renumbered(newID func(int64) int64, visits *int) *Node {
	*visits++
	if *visits > mostVisits {
		return n
	}
	if len(n.items) == 1 && n.Ref().ID != 0 {
		return n.replacing(0, &Node{Key: "fileID", Text: strconv.FormatInt(newID(n.Ref().ID), 10), file: n.file, line: n.line})
	}
	result := n
	for i, item := range n.items {
		changed := item.renumbered(newID, visits)
		if changed != item && result == n {
			result = n.replacing(i, changed)
		} else if changed != item {
			result.items[i] = changed
		}
	}
	return result
}
