// Package yamltext changes the values in a YAML text, and leaves every other byte as it was.
package yamltext

import (
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/files/textfile"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
)

var errUnfaithful = errors.New("this change cannot be written into the file as it is laid out; make it in a text editor")

// Rewrite returns a file that reads as a tree, and is otherwise as like another as it can be: comments, spacing,
// quotes, anchors, line ends and encoding stay. An alias stays while its value is still that of its anchor.
//
// An item of a list is known by the line and column that parsing the file gave it, so its comments follow it about.
func Rewrite(file []byte, want *kf.Node) ([]byte, error) {
	for mark, order := range map[string]unicode.Endianness{"\xff\xfe": unicode.LittleEndian, "\xfe\xff": unicode.BigEndian} {
		if strings.HasPrefix(string(file), mark) {
			wide := unicode.UTF16(order, unicode.UseBOM)
			narrow, _ := wide.NewDecoder().Bytes(file) // it replaces, and never fails
			changed, err := Rewrite(narrow, want)
			if err != nil {
				return nil, err
			}
			return wide.NewEncoder().Bytes(changed)
		}
	}
	text := strings.TrimPrefix(string(file), "\ufeff")
	root, err := survey(text)
	if err != nil {
		return nil, err
	}
	if depth(want) > limit.Depth {
		return nil, errUnfaithful
	}
	w := rewriter{text: text, newline: "\n", anchors: map[string]*kf.Node{}}
	if strings.Contains(text, "\r\n") {
		w.newline = "\r\n"
	} else if strings.Contains(text, "\r") && !strings.Contains(text, "\n") {
		w.newline = "\r"
	}
	changed, ok := w.patch(root, want)
	if !ok {
		changed = flow(want)
	}
	result := slices.Concat(file[:len(file)-len(text)+root.start], []byte(changed), []byte(text[root.end:]))
	// YAML has many corners, so the result is not trusted until it has been read back.
	var parser kf.Parser
	if got := parser.Parse("", "", result); len(parser.Problems) > 0 || !got.Equal(want) {
		return nil, errUnfaithful
	}
	return result, nil
}

func depth(n *kf.Node) (deepest int) {
	for _, item := range n.Items {
		deepest = max(deepest, 1+depth(item))
	}
	return deepest
}

// A rewriter writes the new text from its start to its end.
type rewriter struct {
	text, newline string
	anchors       map[string]*kf.Node // the values of those that have been written
}

// patch returns the text of a span with another value, or false if nothing of it can be kept.
func (w *rewriter) patch(s *span, want *kf.Node) (string, bool) {
	unchanged := w.text[s.start:s.end]
	if s.anchor != "" {
		w.anchors[s.anchor] = want
	}
	switch {
	case s.alias != "":
		return unchanged, w.anchors[s.alias].Equal(want)
	case s.kind != want.Kind:
		return "", false
	case s.kind == kf.Scalar && !sameText(s.text, want.Text):
		return w.text[s.start:s.body] + scalar(want.Text, w.text[s.body]), true
	case len(s.entries) == 0 || len(want.Items) == 0:
		return unchanged, len(s.entries) == len(want.Items)
	}
	first, last := s.entries[0], s.entries[len(s.entries)-1]
	return w.text[s.start:first.start] + w.entries(s, want) + w.text[last.end:s.end], true
}

// sameText leaves out bad bytes, as decoders do not agree on how many marks stand for a run of them.
func sameText(a, b string) bool {
	return strings.ReplaceAll(a, textfile.BadByte, "") == strings.ReplaceAll(b, textfile.BadByte, "")
}

// A slot is an entry to write: an old one with its new value, or a new one. A merge key has no value, and is copied.
type slot struct {
	old   int // an index, or -1
	key   string
	value *kf.Node
}

func (w *rewriter) entries(s *span, want *kf.Node) string {
	slots, plain := itemSlots(s, want), w.lineBreak(s.indent)
	if s.kind == kf.Map {
		slots = w.keySlots(s, want)
	}
	if s.flow {
		plain = ", "
	}
	gaps, leftOver := w.gaps(s, slots, plain)
	var out strings.Builder
	for i, slot := range slots {
		gap := plain
		if slot.old >= 0 {
			gap, gaps = gaps[0], gaps[1:]
		}
		if i > 0 {
			out.WriteString(gap)
		} else if !s.flow {
			out.WriteString(strings.TrimLeft(gap, " \r\n"))
		}
		if slot.old >= 0 {
			out.WriteString(w.oldEntry(s, s.entries[slot.old], slot.value))
		} else {
			out.WriteString(w.newEntry(s.kind, slot.key, slot.value, s.flow, s.indent))
		}
	}
	return out.String() + leftOver
}

// gaps returns what stands before each entry that is kept, in their old order. Loose comments outlive the entry below them.
func (w *rewriter) gaps(s *span, slots []slot, plain string) (gaps []string, leftOver string) {
	kept := make([]bool, len(s.entries))
	for _, slot := range slots {
		if slot.old >= 0 {
			kept[slot.old] = true
		}
	}
	for i, e := range s.entries {
		gap := plain
		if i > 0 {
			gap = w.text[s.entries[i-1].end:e.start]
		}
		if kept[i] {
			gaps, leftOver = append(gaps, leftOver+gap), ""
		} else if !s.flow {
			leftOver += strings.TrimRight(gap, " \r\n")
		}
	}
	return gaps, leftOver
}

func itemSlots(s *span, want *kf.Node) []slot {
	slots, taken := make([]slot, len(want.Items)), make([]bool, len(s.entries))
	for i, item := range want.Items {
		slots[i] = slot{old: -1, value: item}
		for old, e := range s.entries {
			if !taken[old] && e.value.line == item.Line && e.value.column == item.Column {
				slots[i].old, taken[old] = old, true
				break
			}
		}
	}
	// A new value in an old place is that one changed. A new map is another thing, and gets no old comments.
	for i := range min(len(slots), len(taken)) {
		if slots[i].old < 0 && !taken[i] && slots[i].value.Kind != kf.Map {
			slots[i].old = i
		}
	}
	return slots
}

const mergeKey = "<<"

func (w *rewriter) keySlots(s *span, want *kf.Node) (slots []slot) {
	taken := make([]bool, len(s.entries)) // keys that differ only in bad bytes must not share an entry
	take := func(key string) int {
		for old, e := range s.entries {
			if !taken[old] && sameText(e.key, key) {
				taken[old] = true
				return old
			}
		}
		return -1
	}
	var merged *kf.Node
	merge := take(mergeKey)
	if merge >= 0 {
		merged = w.merged(s.entries[merge].value, want)
	}
	for i, key := range want.Names() {
		if old := take(key); old >= 0 || !merged.Get(key).Equal(want.Items[i]) {
			slots = append(slots, slot{old, key, want.Items[i]})
		}
	}
	if merged != nil {
		slots = slices.Insert(slots, min(merge, len(slots)), slot{old: merge})
	}
	return slots
}

// merged returns the map that a merge key now brings in, or nil if the key must go: its anchor has gone, or brings too much.
func (w *rewriter) merged(s *span, want *kf.Node) *kf.Node {
	aliases := []entry{{value: s}}
	if s.kind == kf.List {
		aliases = s.entries
	}
	all := &kf.Node{Kind: kf.Map}
	for _, e := range slices.Backward(aliases) { // the first wins
		source := w.anchors[e.value.alias]
		if source == nil || source.Kind != kf.Map {
			return nil
		}
		for i, key := range source.Keys {
			if want.Get(key.Text) == nil {
				return nil
			}
			all = all.With(key, source.Items[i])
		}
	}
	return all
}

func (w *rewriter) oldEntry(parent *span, e entry, want *kf.Node) string {
	if e.keyAnchor != "" {
		w.anchors[e.keyAnchor] = &kf.Node{Kind: kf.Scalar, Text: e.key}
	}
	if want == nil {
		return w.text[e.start:e.end]
	}
	head, tail := w.text[e.start:e.mark], w.text[e.value.end:e.end]
	if text, ok := w.patch(e.value, want); ok {
		return w.text[e.start:e.value.start] + text + tail
	}
	if e.value.anchor != "" {
		head += " &" + e.value.anchor
	}
	if parent.flow || e.value.flow || e.value.anchor != "" {
		return strings.TrimPrefix(head+" ", " ") + flow(want) + tail
	}
	return head + w.afterMark(parent.kind, want, parent.indent) + tail
}
