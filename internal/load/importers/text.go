package importers

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/textfile"
)

// Head returns the start of a file as text, without leading space: enough to tell its format.
func Head(data []byte) string {
	return strings.TrimSpace(textfile.Decode(data[:min(len(data), 4096)]))
}

// A Text is a decoded file.
type Text struct {
	Path, Content string
	checker       textfile.Checker
}

// Text decodes the request's file.
func (r Request) Text() *Text {
	return &Text{r.Path, textfile.Decode(r.Data), textfile.NewChecker(r.Path, r.Data, &r.Files.Warnings)}
}

// Use returns a word that was read at or after a byte of the content, having warned if it is not UTF-8.
func (t *Text) Use(offset int, word string) string {
	t.checker.Use(word, func() int {
		return t.place(offset + max(strings.Index(t.Content[offset:], textfile.BadByte), 0)).Line
	})
	return word
}

// Errorf returns a [problem.Problem] at a byte of the content, or about the whole file if offset is negative.
func (t *Text) Errorf(offset int, format string, args ...any) error {
	return problem.New(t.place(offset), format, args...)
}

func (t *Text) place(offset int) problem.Place {
	p := problem.Place{File: t.Path}
	if offset >= 0 {
		before := t.Content[:min(offset, len(t.Content))]
		start := strings.LastIndexByte(before, '\n') + 1
		p.Line, p.Column = strings.Count(before, "\n")+1, utf8.RuneCountInString(before[start:])+1
		p.Source, _, _ = strings.Cut(t.Content[start:], "\n")
	}
	return p
}

// Mistakes keeps the first error of a reading, so that a reader need not check after every value.
type Mistakes struct{ Err error }

// Failf records a mistake as [Text.Errorf] describes it, unless there is one already.
func (m *Mistakes) Failf(t *Text, offset int, format string, args ...any) {
	if m.Err == nil {
		m.Err = t.Errorf(offset, format, args...)
	}
}

// largestNumber bounds the numbers in other tools' files, so that their sums and products stay finite.
const largestNumber = 1e30

var decimalComma = lazyregexp.New(`^[+-]?\d+,\d+([eE][+-]?\d+)?$`)

// Number reads a decimal number.
func Number(text string) (float64, error) {
	text = strings.TrimSpace(text)
	value, err := strconv.ParseFloat(text, 64)
	switch {
	case err == nil && math.Abs(value) <= largestNumber && !strings.ContainsAny(text, "xX_"):
		return value, nil
	case decimalComma().MatchString(text):
		return 0, fmt.Errorf("%s has a decimal comma; write %s", problem.Quote(text), problem.Quote(strings.Replace(text, ",", ".", 1)))
	case math.Abs(value) > largestNumber:
		return 0, fmt.Errorf("%s is too large", problem.Quote(text))
	}
	return 0, fmt.Errorf("expected a number, found %s", problem.Quote(text))
}
