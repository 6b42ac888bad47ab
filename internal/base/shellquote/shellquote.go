// Package shellquote writes words so that a shell reads them back unchanged.
package shellquote

import (
	"fmt"
	"runtime"
	"strings"
	"unicode"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
)

// Join returns a command line for this machine's usual shell: PowerShell on Windows, and else any of sh, bash, zsh and fish.
func Join(words []string) string {
	quote := Word
	if runtime.GOOS == "windows" {
		quote = powerShellWord
	}
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

var plain = lazyregexp.New(`^[\w./-][\w./=:+-]*$`)

// Word quotes one word for sh, bash, zsh and fish. A control character is written
// as $'\xNN', so that pasting it cannot command the terminal; bash and zsh read that.
func Word(word string) string {
	if plain().MatchString(word) {
		return word
	}
	var text strings.Builder
	for _, r := range word {
		switch {
		case r == '\'' || r == '\\': // fish reads a backslash even within quotes
			fmt.Fprintf(&text, `'\%c'`, r)
		case unicode.IsControl(r):
			text.WriteString(`'$'`)
			for _, b := range []byte(string(r)) {
				fmt.Fprintf(&text, `\x%02x`, b)
			}
			text.WriteString(`''`)
		default:
			text.WriteRune(r)
		}
	}
	return "'" + text.String() + "'"
}

// PowerShell takes curly quotes for straight ones.
var powerShellQuotes = lazyregexp.New(`['‘’‚‛]`)

func powerShellWord(word string) string {
	if plain().MatchString(word) {
		return word
	}
	return "'" + powerShellQuotes().ReplaceAllString(word, "$0$0") + "'"
}
