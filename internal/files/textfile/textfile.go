// Package textfile reads text as people's editors save it.
package textfile

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fxbake/fxbake/internal/base/problem"
)

// BadByte stands in decoded text for what was not UTF-8.
const BadByte = string(utf8.RuneError)

// Decode returns UTF-8, or UTF-16 that starts with a byte-order mark, as UTF-8 with "\n" line ends and no mark.
func Decode(data []byte) string {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // it replaces, and never fails
	// After a UTF-8 mark, the library passes bytes on unchecked.
	text := strings.ToValidUTF8(string(decoded), BadByte)
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// A Checker warns of bad bytes in the text that a reader uses, once for a file. The zero value never warns.
type Checker struct {
	file     string
	warnings *[]problem.Warning // nil if there is nothing left to say
}

// NewChecker returns a checker of a file that adds to a list of warnings.
func NewChecker(file string, data []byte, warnings *[]problem.Warning) Checker {
	if utf8.Valid(data) {
		return Checker{}
	}
	return Checker{file, warnings}
}

// Use is told of a piece of the file that matters. line is called only to warn.
func (c *Checker) Use(piece string, line func() int) {
	if c.warnings == nil || !strings.Contains(piece, BadByte) {
		return
	}
	place := fmt.Sprintf("%s:%d", c.file, line())
	problem.Warn(c.warnings, problem.NotUTF8, place, "%s has bytes that are not UTF-8; save the file as UTF-8", problem.Quote(piece))
	c.warnings = nil
}
