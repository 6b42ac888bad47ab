package yamltext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	kf "github.com/fxbake/fxbake/internal/load/keyfile"
)

// A span is where a value stands in the text. Places are offsets in bytes.
type span struct {
	kind             kf.Kind
	start, body, end int // the anchor, if there is one, lies between start and body
	line, column     int // as keyfile gives them, which for an alias are its anchor's
	anchor, alias    string
	text             string // of a scalar

	entries []entry
	flow    bool // it is in brackets or braces
	indent  int  // of the entries, if it is not
}

// An entry is an item of a list, or a key with its value. Outside brackets it takes in the
// comments straight above it and the rest of its last line, so that they move with it.
type entry struct {
	start, end int
	mark       int // just after the colon or the dash
	key        string
	keyAnchor  string
	value      *span
}

// A surveyor finds the ends of values, of which the YAML library gives only the starts.
type surveyor struct {
	text  string
	lines []int // where each starts
}

// lineBreaks are all that the YAML library counts.
const lineBreaks = "\n\r\u0085\u2028\u2029"

func survey(text string) (*span, error) {
	var document yaml.Node
	// Each bad byte becomes one character, so the columns stay true.
	if err := yaml.Load([]byte(string([]rune(text))), &document); err != nil {
		return nil, err
	}
	s := surveyor{text: text, lines: []int{0}}
	for i, r := range text {
		if strings.ContainsRune(lineBreaks, r) && !strings.HasPrefix(text[i:], "\r\n") {
			s.lines = append(s.lines, i+utf8.RuneLen(r))
		}
	}
	root := &document
	if root.Kind == yaml.DocumentNode && len(root.Content) > 0 {
		root = root.Content[0]
	}
	whole := s.span(root, s.offset(root)) // the comments at the top stay there
	if !whole.liesIn(0, len(text)) {
		return nil, errUnfaithful
	}
	return whole, nil
}

// liesIn reports whether a span and all in it are in order, between two places. Rare forms, such as "? key", are measured wrongly.
func (v *span) liesIn(from, to int) bool {
	if !slices.IsSorted([]int{from, v.start, v.body, v.end, to}) {
		return false
	}
	from = v.body
	for _, e := range v.entries {
		if !slices.IsSorted([]int{from, e.start, e.mark, e.end, v.end}) || !e.value.liesIn(e.mark, e.end) {
			return false
		}
		from = e.end
	}
	return true
}

func (s *surveyor) offset(y *yaml.Node) int {
	at := s.lines[min(max(y.Line, 1), len(s.lines))-1]
	for range y.Column - 1 {
		_, size := utf8.DecodeRuneInString(s.text[at:])
		at += size
	}
	return at
}

// span measures a node that starts at or after some place.
func (s *surveyor) span(y *yaml.Node, after int) *span {
	v := &span{start: s.offset(y), line: y.Line, column: y.Column, anchor: y.Anchor, flow: y.Style&yaml.FlowStyle != 0}
	v.body = v.start
	if y.Anchor != "" {
		v.body = s.skipBlank(v.start + len("&"+y.Anchor))
	}
	switch {
	case y.Kind == yaml.AliasNode:
		v.alias, v.end, v.line, v.column = y.Value, v.start+len("*"+y.Value), y.Alias.Line, y.Alias.Column
	case y.Kind == yaml.MappingNode || y.Kind == yaml.SequenceNode:
		s.measureEntries(v, y, after)
	case y.Tag != "!!null":
		v.kind, v.text, v.end = kf.Scalar, y.Value, s.scalarEnd(v.body, y)
	case y.Value == "":
		v.start, v.body, v.end = after, after, after
	default:
		v.end = min(v.body+len(y.Value), len(s.text))
	}
	return v
}

func (s *surveyor) measureEntries(v *span, y *yaml.Node, after int) {
	stride := 1
	v.kind = kf.List
	if y.Kind == yaml.MappingNode {
		v.kind, stride = kf.Map, 2
	}
	hasBrackets := v.flow && s.holds(v.body, "[{") // a single pair in a list needs none
	v.end = v.body
	if hasBrackets {
		v.end++
	}
	for rest := y.Content; len(rest) >= stride; rest = rest[stride:] {
		e := s.entry(v, rest[:stride])
		// Between brackets, YAML splits rgb(1, 2, 3) at its commas, and keyfile joins it again.
		for v.flow && len(rest) > stride && s.isUnclosed(e.value) {
			rest = rest[stride:]
			e.value.text, e.value.end = e.value.text+", "+rest[0].Value, s.span(rest[0], e.value.end).end
		}
		e.end = e.value.end
		if !v.flow {
			v.indent = e.start - s.lineStart(e.start)
			e.start, e.end = s.withComments(e.start, after), s.lineEnd(e.end)
		}
		v.entries, v.end, after = append(v.entries, e), e.end, e.end
	}
	switch {
	case hasBrackets:
		v.end = s.skipBlank(v.end)
		if s.holds(v.end, ",") {
			v.end = s.skipBlank(v.end + 1)
		}
		v.end = min(v.end+1, len(s.text))
	case len(v.entries) > 0:
		v.body = v.entries[0].start
		v.start = min(v.start, v.body)
	}
}

// entry measures the item, or the key and the value, that follow what is known of a collection.
func (s *surveyor) entry(parent *span, nodes []*yaml.Node) (e entry) {
	switch {
	case parent.kind == kf.Map:
		key := s.span(nodes[0], parent.end)
		e = entry{start: key.start, key: key.text, keyAnchor: key.anchor, mark: s.skipBlank(key.end)}
		if key.alias != "" {
			e.key = nodes[0].Alias.Value
		}
		if s.holds(e.mark, ":") {
			e.mark++
		}
	case parent.flow:
		e.start = s.offset(nodes[0])
		e.mark = e.start
	default:
		e.start = s.skipBlank(parent.end)
		e.mark = min(e.start+len("-"), len(s.text))
	}
	e.value = s.span(nodes[len(nodes)-1], e.mark)
	return e
}

func (s *surveyor) isUnclosed(v *span) bool {
	return !s.holds(v.body, `"'`) && strings.Count(v.text, "(") > strings.Count(v.text, ")")
}

// holds reports whether the text has one of some characters at a place.
func (s *surveyor) holds(at int, characters string) bool {
	return at < len(s.text) && strings.IndexByte(characters, s.text[at]) >= 0
}

func (s *surveyor) scalarEnd(at int, y *yaml.Node) int {
	if s.holds(at, `"'`) {
		return s.quoteEnd(at)
	}
	if y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		at = s.lineEnd(at)
	}
	// With no quotes there are no escapes, so the text has the value's characters, with other spaces between them.
	for _, r := range y.Value {
		if !unicode.IsSpace(r) {
			rest := strings.TrimLeftFunc(s.text[at:], unicode.IsSpace)
			_, size := utf8.DecodeRuneInString(rest)
			at = len(s.text) - len(rest) + size
		}
	}
	return at
}

func (s *surveyor) quoteEnd(start int) int {
	quote := s.text[start]
	for at := start + 1; at < len(s.text); at++ {
		switch c := s.text[at]; {
		case quote == '"' && c == '\\', quote == '\'' && c == quote && s.holds(at+1, "'"):
			at++
		case c == quote:
			return at + 1
		}
	}
	return len(s.text)
}

// skipBlank passes over spaces, line ends and comments.
func (s *surveyor) skipBlank(at int) int {
	for ; s.holds(at, " \t\r\n#"); at++ {
		if s.text[at] == '#' {
			at = s.lineEnd(at) - 1
		}
	}
	return min(at, len(s.text))
}

func (s *surveyor) lineStart(at int) int {
	next, _ := slices.BinarySearch(s.lines, at+1)
	return s.lines[next-1]
}

func (s *surveyor) lineEnd(at int) int {
	if i := strings.IndexAny(s.text[at:], "\r\n"); i >= 0 {
		return at + i
	}
	return len(s.text)
}

// withComments moves a start up over the comments that are indented as it is, but not past some place.
func (s *surveyor) withComments(start, limit int) int {
	for line := s.lineStart(start); line > limit; line = s.lineStart(start) {
		indent, above := s.text[line:start], s.lineStart(line-1)
		if above < limit || strings.Trim(indent, " ") != "" || !strings.HasPrefix(s.text[above:], indent+"#") {
			break
		}
		start = above + len(indent)
	}
	return start
}
