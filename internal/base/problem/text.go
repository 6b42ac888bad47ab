package problem

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Misencoded returns a clause to end a message about some decoded text, if that shows signs of another encoding, or else "".
func Misencoded(text string) string {
	switch {
	case strings.ContainsRune(text, 0):
		return "; the file has zero bytes, like UTF-16 with no byte-order mark: save it as UTF-8"
	case strings.ContainsRune(text, utf8.RuneError):
		return "; some bytes here are not UTF-8: save the file as UTF-8"
	}
	return ""
}

// Printable replaces the characters that a terminal would obey rather than show, newlines included.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return utf8.RuneError
		}
		return r
	}, text)
}

// PrintableLines is Printable, but keeps newlines.
func PrintableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return strings.Join(lines, "\n")
}

// Quote returns users' text in quotes for a message, shortened if it is long.
func Quote(text string) string {
	if utf8.RuneCountInString(text) > excerptWidth {
		return fmt.Sprintf("%.*q…", excerptWidth, text)
	}
	return fmt.Sprintf("%q", text)
}
