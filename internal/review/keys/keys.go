// Package keys lists the values in an effect's files, and how they have changed. They only explain a verdict.
package keys

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/codec/baseline"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/keyfile"
)

// A Key is one value of an effect.
type Key = baseline.Key

// A Change is a key with its values, of which "" means that it is not there.
type Change struct {
	File   string `json:"file,omitempty"`
	Name   string `json:"key,omitempty"`
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
}

// These keep a baseline small, whatever its effect holds.
const mostKeys, longestValue = 4000, 200

// Of lists the values in one file of an effect. The extension of filePath says how to read it.
func Of(file, filePath string, data []byte) []Key {
	list := keyList{file: file}
	switch extension := strings.ToLower(path.Ext(filePath)); {
	case len(data) > limit.EffectBytes:
	case extension == ".yaml" || extension == ".yml" || extension == ".json":
		if root := new(keyfile.Parser).Parse(filePath, filePath, data); root != nil && root.Kind == keyfile.Map {
			list.addNode("", root)
		}
	default:
		list.addForeign(extension, data)
	}
	return list.orDigest(data)
}

// orDigest returns the keys, or if there are none or too many, one that stands for the whole file.
func (l *keyList) orDigest(data []byte) []Key {
	if len(l.keys) > 0 && len(l.keys) < mostKeys {
		return l.keys
	}
	if utf8.Valid(data) && !bytes.Contains(data, []byte{0}) {
		data = []byte(textfile.Decode(data)) // git may change the line ends
	}
	return []Key{{File: l.file, Value: "sha256:" + digest(data)}}
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:6])
}

type keyList struct {
	file string
	keys []Key
}

func shortened(text string) string {
	if len(text) > longestValue {
		text = fmt.Sprintf("%.*s… (%s)", longestValue/2, text, digest([]byte(text)))
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

func (l *keyList) add(name, value string) {
	if len(l.keys) < mostKeys {
		l.keys = append(l.keys, Key{File: l.file, Name: shortened(strings.TrimPrefix(name, ".")), Value: shortened(value)})
	}
}

// addNode names the items of a list by their own names where they have them, so that inserting one changes no other.
func (l *keyList) addNode(name string, n *keyfile.Node) {
	isMap := func(item *keyfile.Node) bool { return item.Kind == keyfile.Map }
	switch {
	case len(l.keys) == mostKeys:
	case n.Kind == keyfile.Map && len(n.Keys) > 0:
		for i, key := range n.Keys {
			l.addNode(name+"."+key.Text, n.Items[i])
		}
	case n.Kind == keyfile.List && slices.ContainsFunc(n.Items, isMap):
		var order []string
		for i, item := range n.Items {
			label := strconv.Itoa(i + 1)
			if own := item.Get("name"); own != nil && own.Kind == keyfile.Scalar && len(item.Keys) > 1 {
				label, item = own.Text, item.Without("name")
				order = append(order, label)
			}
			l.addNode(name+"."+label, item)
		}
		if len(order) > 0 {
			l.add(name, "["+strings.Join(order, ", ")+"]")
		}
	default:
		l.add(name, n.String())
	}
}

// Changed lists the keys that are changed or new, in order, and then those that are gone.
func Changed(before, after []Key) (changes []Change) {
	type place struct{ file, name string }
	old := make(map[place]string, len(before))
	for _, k := range before {
		old[place{k.File, k.Name}] = k.Value
	}
	kept := make(map[place]bool, len(after))
	for _, k := range after {
		at := place{k.File, k.Name}
		kept[at] = true
		if old[at] != k.Value {
			changes = append(changes, Change{k.File, k.Name, old[at], k.Value})
		}
	}
	for _, k := range before {
		if !kept[place{k.File, k.Name}] {
			changes = append(changes, Change{k.File, k.Name, k.Value, ""})
		}
	}
	return changes
}
