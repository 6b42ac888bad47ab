package keyfile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/textfile"
)

// A Parser turns texts into nodes. The limit on values holds for all its texts together.
type Parser struct {
	Problems problem.List
	Warnings []problem.Warning
	values   int
	checker  textfile.Checker
	file     *File
	aborted  bool
}

// Parse reads one YAML or JSON document. It returns nil if the text cannot be read at all.
func (p *Parser) Parse(name, path string, data []byte) *Node {
	text := textfile.Decode(data)
	p.file = &File{Name: name, Path: path, lines: strings.Split(text, "\n")}
	if strings.ContainsRune(text, 0) {
		p.report(0, 0, "this is not valid YAML%s", problem.Misencoded(text))
		return nil
	}
	p.checker = textfile.NewChecker(name, data, &p.Warnings)
	return p.parse(p.rescueColors())
}

// ParseValue reads a value from the command line, in which # is an ordinary character.
// Paths in it are relative to the working folder.
func (p *Parser) ParseValue(name, text string) *Node {
	p.file, p.checker = &File{Name: name}, textfile.Checker{}
	return p.parse(strings.ReplaceAll(text, "#", hashStandIn))
}

func (p *Parser) report(line, column int, format string, args ...any) {
	p.Problems = append(p.Problems, problem.New(p.file.place(line, column), format, args...))
}

func (p *Parser) parse(text string) *Node {
	loader, err := yaml.NewLoader(strings.NewReader(text))
	var document, second yaml.Node
	if err == nil {
		err = loader.Load(&document)
	}
	if errors.Is(err, io.EOF) {
		return &Node{File: p.file}
	}
	if err == nil {
		if err = loader.Load(&second); errors.Is(err, io.EOF) {
			err = nil
		} else if err == nil && len(second.Content) > 0 && second.Content[0].Tag != "!!null" {
			p.report(second.Line, second.Column, "a second document starts here; a file holds only one")
		}
	}
	if err != nil {
		p.reportSyntax(err)
		return nil
	}
	p.aborted = false
	root := p.convert(&document, 0)
	if p.aborted || (root.Kind == Scalar && p.reportLookalike(len(p.file.lines))) {
		return nil
	}
	return root
}

func (p *Parser) reportSyntax(err error) {
	var syntax *yaml.LoadError
	if !errors.As(err, &syntax) {
		p.report(0, 0, "this is not valid YAML: %v", err)
		return
	}
	at, message := syntax.Mark, syntax.Message
	if syntax.ContextMsg != "" && syntax.ContextMark.Line > 0 && syntax.ContextMark.Line != at.Line {
		message += fmt.Sprintf(" (%s that starts on line %d)", syntax.ContextMsg, syntax.ContextMark.Line)
	}
	if !p.reportLookalike(at.Line + 1) {
		p.report(at.Line, at.Column, "this is not valid YAML: %s", message)
	}
}

// lookalikes are what pasting and other languages put into a file, of which the parser's own messages give no clue.
var lookalikes = []struct {
	pattern lazyregexp.Pattern
	cause   string
}{
	{lazyregexp.New(`^ *()\t+ *[^\s#]`), "it is indented with a tab; use spaces"},
	{lazyregexp.New(`^(?:\s*|[^#]*[-:,])()\x{a0}`), "this is a no-break space; type an ordinary one"},
	{lazyregexp.New("^()```"), "this is a Markdown fence; remove the line"},
	{lazyregexp.New(`^\s*()/[/*]`), "comments start with #"},
	{lazyregexp.New(`^()(?:<<<<<<<|>>>>>>>) `), "this is a merge conflict; resolve it"},
}

// reportLookalike reports the first lookalike up to a line, if there is one.
func (p *Parser) reportLookalike(lastLine int) bool {
	isJSON := strings.HasPrefix(p.file.place(1, 1).Source, "{") // where tabs are fine
	for number, line := range p.file.lines[:min(lastLine, len(p.file.lines))] {
		for i, l := range lookalikes {
			if at := l.pattern().FindStringSubmatchIndex(line); at != nil && (i > 0 || !isJSON) {
				p.report(number+1, utf8.RuneCountInString(line[:at[2]])+1, "this is not valid YAML: %s", l.cause)
				return true
			}
		}
	}
	return false
}

func (p *Parser) convert(y *yaml.Node, depth int) *Node {
	n := &Node{File: p.file, Line: y.Line, Column: y.Column}
	p.values++
	switch {
	case p.aborted:
	case p.values > limit.EffectValues:
		p.report(y.Line, y.Column, "with its aliases expanded, the file is past the limit of a million values")
		p.aborted = true
	case depth > limit.Depth:
		p.report(y.Line, y.Column, "nesting is past the limit of %d levels, or an alias holds itself", limit.Depth)
		p.aborted = true
	case y.Kind == yaml.DocumentNode && len(y.Content) > 0:
		return p.convert(y.Content[0], depth)
	case y.Kind == yaml.AliasNode:
		return p.convert(y.Alias, depth)
	case y.Style&yaml.TaggedStyle != 0:
		p.report(y.Line, y.Column, "tags such as %s are not used here", problem.Quote(y.Tag))
		p.aborted = true
	case y.Kind == yaml.SequenceNode:
		n.Kind = List
		p.checkCommas(y)
		for _, item := range joinCalls(y, 1) {
			n.Items = append(n.Items, p.convert(item, depth+1))
		}
	case y.Kind == yaml.MappingNode:
		p.convertMap(n, y, depth)
	case y.Kind == yaml.ScalarNode && y.Tag != "!!null":
		n.Kind, n.Text, n.Quoted = Scalar, strings.ReplaceAll(y.Value, hashStandIn, "#"), y.Style != 0
		p.checker.Use(n.Text, func() int { return p.file.badLine(y.Line) })
	}
	return n
}

// badLine returns the first line with a bad byte in a value that starts on some line.
func (f *File) badLine(start int) int {
	rest := f.lines[min(start, len(f.lines))-1:]
	return start + max(slices.IndexFunc(rest, func(line string) bool { return strings.Contains(line, textfile.BadByte) }), 0)
}

func (p *Parser) convertMap(n *Node, y *yaml.Node, depth int) {
	n.Kind = Map
	var (
		content = joinCalls(y, 2)
		seen    = map[string]*Node{}
		merged  []*Node
	)
	for i := 0; i+1 < len(content); i += 2 {
		key, value := p.convert(content[i], depth+1), p.convert(content[i+1], depth+1)
		switch first := seen[key.Text]; {
		case p.aborted:
			return
		case key.Kind != Scalar:
			p.report(key.Line, key.Column, "a key must be a word or a number, not %s", key.Describe())
		case key.Text == "<<" && !key.Quoted && value.Kind == List:
			merged = append(merged, value.Items...)
		case key.Text == "<<" && !key.Quoted:
			merged = append(merged, value)
		case first != nil:
			p.report(key.Line, key.Column, "duplicate key %s; it is also on line %d", key.Describe(), first.Line)
		case i > 0 && value.Kind == Null && splitNumber(content[i-1], content[i]):
			p.reportComma(content[i-1], content[i])
		default:
			seen[key.Text], n.Keys, n.Items = key, append(n.Keys, key), append(n.Items, value)
		}
	}
	for _, other := range merged {
		if other.Kind != Map {
			p.report(other.Line, other.Column, "<< merges maps of keys, not %s", other.Describe())
		}
		for i, key := range other.Keys {
			if seen[key.Text] == nil {
				seen[key.Text], n.Keys, n.Items = key, append(n.Keys, key), append(n.Items, other.Items[i])
			}
		}
	}
}

// joinCalls mends rgb(1, 2, 3), which YAML splits at its commas within brackets or
// braces. stride is 1 for a list, and 2 for a map, where the later parts have become keys.
func joinCalls(y *yaml.Node, stride int) []*yaml.Node {
	if y.Style&yaml.FlowStyle == 0 {
		return y.Content
	}
	const mostParts = 7 // a range between two colours with alpha
	var joined []*yaml.Node
	for i := 0; i < len(y.Content); i++ {
		item := *y.Content[i]
		for parts := 1; i%stride == stride-1 && i+stride < len(y.Content) && parts < mostParts && unclosed(&item); parts++ {
			item.Value += ", " + y.Content[i+1].Value
			i += stride
		}
		joined = append(joined, &item)
	}
	return joined
}

func unclosed(y *yaml.Node) bool {
	return y.Kind == yaml.ScalarNode && y.Style == 0 && strings.Count(y.Value, "(") > strings.Count(y.Value, ")")
}

// checkCommas reports a decimal comma in a list of numbers: one with no space, among others that have one.
func (p *Parser) checkCommas(y *yaml.Node) {
	suspect, spaced := 0, false
	for i := 1; i < len(y.Content) && y.Style&yaml.FlowStyle != 0; i++ {
		if unclosed(y.Content[i-1]) {
			return
		}
		if splitNumber(y.Content[i-1], y.Content[i]) {
			suspect = i
		}
		spaced = spaced || !touching(y.Content[i-1], y.Content[i])
	}
	if suspect > 0 && spaced {
		p.reportComma(y.Content[suspect-1], y.Content[suspect])
	}
}

func (p *Parser) reportComma(whole, fraction *yaml.Node) {
	p.report(whole.Line, whole.Column, "%s,%s looks like a decimal comma: write %[1]s.%[2]s, or put a space after the comma", whole.Value, fraction.Value)
}

func touching(a, b *yaml.Node) bool {
	return a.Line == b.Line && b.Column == a.Column+utf8.RuneCountInString(a.Value)+1
}

func splitNumber(a, b *yaml.Node) bool {
	digit := func(c byte) bool { return c >= '0' && c <= '9' }
	whole := a.Value[strings.LastIndex(a.Value, "..")+1:]
	return a.Style == 0 && b.Style == 0 && a.Value != "" && b.Value != "" && touching(a, b) &&
		digit(a.Value[len(a.Value)-1]) && digit(b.Value[0]) && !strings.Contains(strings.TrimPrefix(whole, "."), ".")
}
