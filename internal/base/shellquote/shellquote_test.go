package shellquote

import (
	"os/exec"
	"strings"
	"testing"
	"unicode"
)

func TestShellsReadWordsBack(t *testing.T) {
	for _, shell := range []string{"sh", "bash", "zsh", "fish"} {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil {
				t.Skip("needs", shell)
			}
			words := []string{"fx/a.yaml", "", "tint=#f00", "[1, 2]", "it's", `a\\b\`, `"$HOME" $(echo x) ; * ? ~ ! {a,b}`, "=ls", "%1", "é 火"}
			if shell == "bash" || shell == "zsh" {
				words = append(words, "a\x1b[2Jb\nc\u009b")
			}
			line := `printf '%s|'`
			for _, word := range words {
				line += " " + Word(word)
			}
			if strings.ContainsFunc(line, unicode.IsControl) {
				t.Errorf("%q holds a control character", line)
			}
			got, err := exec.Command(shell, "-c", line).Output()
			if want := strings.Join(words, "|") + "|"; err != nil || string(got) != want {
				t.Errorf("%s\ngave %q, %v\nwant %q", line, got, err, want)
			}
		})
	}
}

func TestPowerShellQuotesAreDoubled(t *testing.T) {
	if got, want := powerShellWord("it's ‘$x"), "'it''s ‘‘$x'"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
