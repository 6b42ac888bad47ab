package pixi

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/importers"
)

type kind uint8

const (
	absent kind = iota // or null
	scalar
	array
	object
)

// A node is a JSON value that knows its place, and whether it has been read.
// Asking for what is absent gives an absent node, so that lookups can be chained.
type node struct {
	*document
	kind   kind
	key    string // in its parent, or that of the list that holds it
	offset int
	text   string
	items  []*node
	used   bool
}

type document struct {
	importers.Mistakes
	source *importers.Text
	values int
}

var decimalComma = lazyregexp.New(`\d,\d$`)

func parseJSON(source *importers.Text) (*node, error) {
	var syntax *json.SyntaxError
	if err := json.Unmarshal([]byte(source.Content), new(json.RawMessage)); errors.As(err, &syntax) {
		end := min(int(syntax.Offset), len(source.Content))
		if decimalComma().MatchString(source.Content[max(end-3, 0):end]) {
			return nil, source.Errorf(end-2, "this number has a decimal comma; write a point")
		}
		return nil, source.Errorf(max(end-1, 0), "the JSON is damaged: %v", err)
	}
	decoder := json.NewDecoder(strings.NewReader(source.Content))
	decoder.UseNumber()
	d := &document{source: source}
	root := d.parse(decoder, "", 0)
	return root, d.Err
}

// parse reads a value of JSON that is known to be valid.
func (d *document) parse(decoder *json.Decoder, key string, depth int) *node {
	rest := strings.TrimLeft(d.source.Content[decoder.InputOffset():], " \t\n:,")
	n := &node{document: d, key: key, offset: len(d.source.Content) - len(rest)}
	d.values++
	if d.values > limit.EffectValues || depth > limit.Depth {
		n.fail("the file is past the limit of a million values, or of %d levels", limit.Depth)
		return n
	}
	token, _ := decoder.Token()
	switch token := token.(type) {
	case string:
		n.kind, n.text = scalar, token
	case json.Number:
		n.kind, n.text = scalar, token.String()
	case bool:
		n.kind, n.text = scalar, strconv.FormatBool(token)
	case json.Delim:
		n.kind = array
		if token == '{' {
			n.kind = object
		}
		for d.Err == nil && decoder.More() {
			if n.kind == object {
				name, _ := decoder.Token()
				key, _ = name.(string)
			}
			n.items = append(n.items, d.parse(decoder, key, depth+1))
		}
		_, _ = decoder.Token() // the closing bracket
	}
	return n
}

func (n *node) fail(message string, args ...any) {
	n.Failf(n.source, n.offset, "%s: "+message, append([]any{n.key}, args...)...)
}

func (n *node) exists() bool { return n.kind != absent }

// is reports whether the node is of a kind. Any other, but for absent, is a mistake.
func (n *node) is(want kind) bool {
	names := [...]string{scalar: "a single value", array: "a list", object: "an object"}
	if n.exists() && n.kind != want {
		n.fail("expected %s, found %s", names[want], names[n.kind])
	}
	return n.kind == want
}

// get takes the last of a key, as JavaScript does.
func (n *node) get(key string) *node {
	found := &node{document: n.document, key: key, offset: n.offset}
	if n.is(object) {
		for _, item := range n.items {
			if item.key == key {
				found, item.used = item, true
			}
		}
	}
	return found
}

func (n *node) required() *node {
	if !n.exists() {
		n.fail("it is missing here")
	}
	return n
}

// mostItems bounds the lists that are searched for every particle.
const mostItems = 4096

func (n *node) list() []*node {
	if !n.is(array) {
		return nil
	}
	if len(n.items) > mostItems {
		n.fail("%v", limit.Exceeded("items", float64(len(n.items)), mostItems))
		return nil
	}
	for _, item := range n.items {
		item.used = true
	}
	return n.items
}

func (n *node) word() string {
	n.is(scalar)
	return n.source.Use(n.offset, n.text)
}

func (n *node) number(otherwise float64) float64 {
	if !n.is(scalar) {
		return otherwise
	}
	value, err := importers.Number(n.text)
	if err != nil {
		n.fail("%v", err)
	}
	return value
}

func (n *node) flag() bool {
	if !slices.Contains([]string{"", "false", "0", "true", "1"}, n.word()) {
		n.fail("expected true or false, found %s", problem.Quote(n.text))
	}
	return n.text == "true" || n.text == "1"
}

func (n *node) span(low, high string) span { return span{n.get(low).number(0), n.get(high).number(0)} }

func (n *node) point() point { return point{n.get("x").number(0), n.get("y").number(0)} }

// ignore marks keys, with all that they hold, as having no effect in the runtime either.
func (n *node) ignore(keys ...string) {
	for _, item := range n.items {
		if slices.Contains(keys, item.key) {
			item.used, item.items = true, nil
		}
	}
}

// unused appends the keys that nothing has read.
func (n *node) unused(keys []string) []string {
	for _, item := range n.items {
		if item.used {
			keys = item.unused(keys)
		} else if item.exists() {
			keys = append(keys, item.key)
		}
	}
	return keys
}
