package keyfile

import (
	"errors"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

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
