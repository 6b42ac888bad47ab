package yamltext

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	kf "github.com/fxbake/fxbake/internal/load/keyfile"
)

// edit returns a tree with one change: PATH=VALUE sets, PATH= removes, and PATH=^ swaps an item with the one before.
func edit(n *kf.Node, path []string, value string) *kf.Node {
	if len(path) == 0 {
		made := new(kf.Parser).ParseValue("", value)
		made.Line = 0
		return made
	}
	if n == nil || n.Kind != kf.List {
		if len(path) == 1 && value == "" {
			return n.Without(path[0])
		}
		return n.With(&kf.Node{Kind: kf.Scalar, Text: path[0]}, edit(n.Get(path[0]), path[1:], value))
	}
	i, _ := strconv.Atoi(path[0])
	items := slices.Clone(n.Items)
	switch {
	case i == len(items):
		items = append(items, edit(nil, nil, value))
	case len(path) == 1 && value == "":
		items = slices.Delete(items, i, i+1)
	case len(path) == 1 && value == "^":
		items[i-1], items[i] = items[i], items[i-1]
	default:
		items[i] = edit(items[i], path[1:], value)
	}
	return n.WithItems(items)
}

var cases = []struct{ before, edits, after string }{
	{"# top\na:   1    # one\nb: 2", "a=1.5;c=#fff", "# top\na:   1.5    # one\nb: 2\nc: \"#fff\""},
	{"a: 'x'\nb: \"y\\\"\" # q\né: [ü, 2 ,3, ]\n", "a=p;b=q;é.1=9", "a: 'p'\nb: \"q\" # q\né: [ü, 9 ,3, ]\n"},
	{"a: {x: 1, y: 2}\n", "a.x=;a.z=[1, 2]", "a: {y: 2, z: [1, 2]}\n"},
	{"a: [rgb(1, 2, 3), red]\nb: {0: rgb(1,2,3), 1: red}\n", "a.1=blue;b.1=blue", "a: [rgb(1, 2, 3), blue]\nb: {0: rgb(1,2,3), 1: blue}\n"},
	{"d: |\n  one # no comment\n  two\ne: a\n  b\nf: 1\n", "d=x;f=2", "d: x\ne: a\n  b\nf: 2\n"},
	{"a:\n  x: 1\nb: 1 # c\nc:\n", "a=3;b={x: 1};c=4", "a: 3\nb: {x: 1} # c\nc: 4\n"},
	{"a:\n- x\nb: 1\n", "a.0=", "a: []\nb: 1\n"},
	{"e:\n  # first\n  - name: a # A\n    n: 1\n\n  # second\n  - name: b\n# end\n", "e.1=^",
		"e:\n  # second\n  - name: b\n\n  # first\n  - name: a # A\n    n: 1\n# end\n"},
	{"e:\n- name: a\n  n: 1\n\n# loose\n\n- name: b\n- name: c\n", "e.1=;e.0.name=;e.2={name: d, o: {s: [1, 0]}}",
		"e:\n- n: 1\n\n# loose\n- name: c\n- name: d\n  o: {s: [1, 0]}\n"},
	{"a: &f {x: 1, y: $p}\nb: *f\n", "a.x=2;b.x=2", "a: &f {x: 2, y: $p}\nb: *f\n"},
	{"a: &f {x: 1}\nb: *f # same\n", "b.x=2", "a: &f {x: 1}\nb: {x: 2} # same\n"},
	{"&f a: 1\nb: *f\n", "a=2", "&f a: 2\nb: *f\n"},
	{"c: 1\n&f a: 1\nb: *f\n", "a=", "c: 1\nb: a\n"},
	{"a: &f x\n*f: 1 # c\nb: {*f : 1}\n", "x=2;b.x=3", "a: &f x\n*f: 2 # c\nb: {*f : 3}\n"},
	{"a: &f\n  x: 1\nb: *f\nc: 1\n", "a=", "b: {x: 1}\nc: 1\n"},
	{"a: &f {x: 1, y: 1}\nb:\n  <<: *f\n  z: 1\n", "b.x=2", "a: &f {x: 1, y: 1}\nb:\n  <<: *f\n  z: 1\n  x: 2\n"},
	{"a: &f {x: 1, y: 1}\nb:\n  <<: *f\n  z: 1\n", "b.x=", "a: &f {x: 1, y: 1}\nb:\n  z: 1\n  y: 1\n"},
	{"\ufeffa: 1 # c\r\nb:\r\n  - x\r\n", "a=2;b.1=y", "\ufeffa: 2 # c\r\nb:\r\n  - x\r\n  - y\r\n"},
	{"# caf\xe9\n---\na: 1 # \xe9\n", "a=2", "# caf\xe9\n---\na: 2 # \xe9\n"},
	{"d: \xe9\xb0\ra: 1\r", "a=2;b=3", "d: \xe9\xb0\ra: 2\rb: 3\r"},
	{"a\xe9: 1\n", "a=2", "a\xe9: 1\na: 2\n"},
	{"\xff\xfea\x00:\x00 \x001\x00", "a=2", "\xff\xfea\x00:\x00 \x002\x00"},
	{"a: 1\n", `a="x: y, #z\n</b>";b="null";c=$p * 2`, "a: \"x: y, #z\\n</b>\"\nb: \"null\"\nc: $p * 2\n"},
}

func TestRewrite(t *testing.T) {
	for _, c := range cases {
		tree := new(kf.Parser).Parse("", "", []byte(c.before))
		if same, err := Rewrite([]byte(c.before), tree); string(same) != c.before {
			t.Errorf("with no edit, %q became %q, %v", c.before, same, err)
		}
		for change := range strings.SplitSeq(c.edits, ";") {
			path, value, _ := strings.Cut(change, "=")
			tree = edit(tree, strings.Split(path, "."), value)
		}
		if got, err := Rewrite([]byte(c.before), tree); string(got) != c.after {
			t.Errorf("%q with %s\n got %q, %v\nwant %q", c.before, c.edits, got, err, c.after)
		}
	}
}

func TestRewriteRefusesWhatItCannotMeasure(t *testing.T) {
	const text = "a:\n? x\nb: 1\n"
	if got, err := Rewrite([]byte(text), new(kf.Parser).Parse("", "", []byte(text))); err == nil {
		t.Errorf("got %q", got)
	}
}

// FuzzRewrite holds that no text causes a panic, and that one with no edit is kept or refused.
func FuzzRewrite(f *testing.F) {
	for _, c := range cases {
		f.Add(c.before)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var parser kf.Parser
		tree := parser.Parse("", "", []byte(text))
		if tree == nil || tree.Kind != kf.Map || len(parser.Problems) > 0 {
			return
		}
		_, _ = Rewrite([]byte(text), edit(tree, []string{"a", "x"}, "7"))
		mayBeRespelt := !utf8.ValidString(text) || strings.Contains(text, mergeKey) // a merge of a map that has no anchor is written out
		if same, err := Rewrite([]byte(text), tree); err == nil && string(same) != text && !mayBeRespelt {
			t.Errorf("%q became %q", text, same)
		}
	})
}
