package keyfile

import (
	"strings"
	"unicode/utf8"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
)

// hashStandIn takes the place of a # that YAML must not read as a comment. It is a private-use character.
const hashStandIn = "\ue023"

var (
	hexComment  = lazyregexp.New(`^(#(?:[0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8}))(?:\s*(?:$|[,\]}]|\.\.)|\s+#)`)
	blockHeader = lazyregexp.New(`(?:^|\s)[|>][-+0-9]*\s*$`)
)

// rescueColors reports every colour that YAML would take for a comment, and
// returns the text with those mended, so that other mistakes can be found too.
func (p *Parser) rescueColors() string {
	var (
		text        strings.Builder
		scanner     lineScanner
		blockIndent = -1
	)
	for number, line := range p.file.lines {
		if number > 0 {
			text.WriteByte('\n')
		}
		indent := len(line) - len(strings.TrimLeft(line, " "))
		if blockIndent >= 0 && (indent > blockIndent || indent == len(line)) {
			text.WriteString(line)
			continue
		}
		start, column := 0, 1
		end := scanner.comment(line, 0)
		for ; end < len(line); end = scanner.comment(line, start) {
			color := hexComment().FindStringSubmatch(line[end:])
			if color == nil || !scanner.expectsValue(line[:end]) {
				break
			}
			column += utf8.RuneCountInString(line[start:end])
			p.report(number+1, column, "quote this colour, as in \"%s\": YAML reads it as a comment", color[1])
			text.WriteString(line[start:end] + hashStandIn)
			start, column = end+1, column+1
		}
		text.WriteString(line[start:])
		blockIndent = -1
		if scanner.depth == 0 && blockHeader().MatchString(line[max(0, end-16):end]) {
			blockIndent = indent
		}
	}
	return text.String()
}

// A lineScanner follows quotes and brackets from line to line.
type lineScanner struct {
	quote byte
	depth int
}

// comment returns where a comment starts in a line, looking from an offset, or the line's length.
func (s *lineScanner) comment(line string, from int) int {
	for i := from; i < len(line); i++ {
		switch c := line[i]; {
		case s.quote == '"' && c == '\\':
			i++
		case s.quote != 0:
			if c == s.quote {
				s.quote = 0
			}
		case c == '#' && (i == 0 || strings.IndexByte(" \t[{,", line[i-1]) >= 0):
			return i
		case (c == '"' || c == '\'') && (startsValue(line[:i]) || (c == '\'' && line[i-1] == c)):
			s.quote = c
		case (c == '[' || c == '{') && startsValue(line[:i]):
			s.depth++
		case (c == ']' || c == '}') && s.depth > 0:
			s.depth--
		}
	}
	return len(line)
}

// expectsValue reports whether a value, rather than a remark, belongs after this start of a line.
func (s *lineScanner) expectsValue(before string) bool {
	before = strings.TrimRight(before, " \t")
	if before == "" {
		return s.depth > 0
	}
	return startsValue(before) || strings.HasSuffix(before, "..")
}

func startsValue(before string) bool {
	before = strings.TrimRight(before, " \t")
	return before == "" || strings.IndexByte(":,[{-", before[len(before)-1]) >= 0
}
