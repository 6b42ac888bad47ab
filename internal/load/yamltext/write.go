package yamltext

import (
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
)

// longestInline is the most characters of a new map that are put on one line.
const longestInline = 80

func (w *rewriter) lineBreak(indent int) string { return w.newline + strings.Repeat(" ", indent) }

// newEntry writes an item of a list or a key of a map, from its first character.
func (w *rewriter) newEntry(parent kf.Kind, key string, value *kf.Node, inFlow bool, indent int) string {
	switch {
	case inFlow && parent == kf.List:
		return flow(value)
	case inFlow:
		return scalar(key, 0) + ": " + flow(value)
	case parent == kf.List:
		return "-" + w.afterMark(parent, value, indent)
	}
	return scalar(key, 0) + ":" + w.afterMark(parent, value, indent)
}

// afterMark writes a value that follows a colon or a dash, in lines of its own if it reads better so.
func (w *rewriter) afterMark(parent kf.Kind, n *kf.Node, indent int) string {
	if !needsLines(n) {
		return " " + flow(n)
	}
	entries := make([]string, len(n.Items))
	for i, item := range n.Items {
		key := ""
		if n.Kind == kf.Map {
			key = n.Keys[i].Text
		}
		entries[i] = w.newEntry(n.Kind, key, item, false, indent+2)
	}
	opening := w.lineBreak(indent + 2)
	if parent == kf.List {
		opening = " "
	}
	return opening + strings.Join(entries, w.lineBreak(indent+2))
}

// needsLines is true of a map that has a name, or is long or deep, and of a list of those.
func needsLines(n *kf.Node) bool {
	for _, item := range n.Items {
		if needsLines(item) || (n.Kind == kf.Map && item.Kind == kf.Map) {
			return true
		}
	}
	return n.Kind == kf.Map && (n.Get("name") != nil || len(flow(n)) > longestInline)
}

// flow writes a value on one line.
func flow(n *kf.Node) string { return n.Inline(func(text string) string { return scalar(text, 0) }) }

var plainText = lazyregexp.New(`^-?[\pL\pN_$.+/(](?:[-\pL\pN_$.+/*%() ]*[\pL\pN_.%)])?$`)

// scalar writes a text in quotes if it needs them, or if the first character of what it replaces was one.
func scalar(text string, was byte) string {
	isPlain := plainText().MatchString(text) && !strings.EqualFold(text, "null") && strings.Count(text, "(") == strings.Count(text, ")")
	switch quoted := strconv.Quote(text); {
	case was == '\'' && !strings.ContainsAny(quoted, `'\`):
		return "'" + text + "'"
	case was == '"' || !isPlain:
		return quoted
	}
	return text
}
