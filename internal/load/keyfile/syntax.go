package keyfile

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
)

func (p *Parser) reportSyntax(err error) {
	syntax, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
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
