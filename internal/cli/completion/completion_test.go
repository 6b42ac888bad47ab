//go:build unix

package completion_test

import (
	"context"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// completionDrivers ask a shell, which has the script in the file "script", what it offers for the line in $LINE.
var completionDrivers = map[string][]string{
	"bash": {"--norc", "-c", `source ./script
		read -ra COMP_WORDS <<<"${LINE//=/ = }"; [[ $LINE == *' ' ]] && COMP_WORDS+=('')
		COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _fxbake; printf '%s\n' "${COMPREPLY[@]}"`},
	"fish": {"--no-config", "-c", `source ./script; complete -C $LINE | string replace -r '\t.*' '' | string replace -r '^--\w+=' ''; true`},
	// zsh completes only at a prompt, so this types the line into a second one, once that is ready for keys.
	"zsh": {"-f", "-c", `zmodload zsh/zpty; zpty inner zsh -f -i
		zpty -w inner 'source ./.setup'; zpty -r inner out '*READY*'
		zpty -wn inner "$LINE"$'\t'; zpty -r inner out '*FINISHED*'; zpty -d inner; cat .matches; rm .matches`},
}

// completionZshSetup notes every match that is added.
const completionZshSetup = `autoload compinit; compinit -u -d ./.dump; source ./script; bindkey '^I' offer
compadd() {
	local -a matches
	(( ${@[(I)-[ODA]]} )) || { builtin compadd -O matches "$@"; print -rl -- $matches >>.matches }
	builtin compadd "$@"
}
offer() { zle complete-word; print FINISHED }; zle -N offer
zle-line-init() { print READY }; zle -N zle-line-init
`

func TestCompletionInRealShells(t *testing.T) {
	for shell, driver := range completionDrivers {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil {
				t.Skip("needs", shell)
			}
			if shell == "zsh" && testing.Short() {
				t.Skip("zsh is slow to start its completion")
			}
			clitest.InFolder(t, "script", clitest.Succeed(t, "completion", shell), ".setup", completionZshSetup, "explode me.yaml", "")
			for _, c := range []struct{ line, offers, withholds string }{
				{"fxbake pre", "preview", "render"},
				{"fxbake render explo", "explosion|explode me.yaml", "firework"},
				{"fxbake preview coin-burst --term firew", "firework", ""},
				{"fxbake new x --from explo", "explosion", ""},
				{"fxbake render x --texture explo", "explode me.yaml", "explosion"},
				{"fxbake render x --rec", "--recolor", ""},
				{"fxbake render x --alpha ", "straight|premultiplied", "split|explosion|script"},
				{"fxbake sheet x --alpha=sp", "split", "straight"},
				{"fxbake completion ", "bash|zsh|fish", "explosion|script"},
			} {
				ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
				process := exec.CommandContext(ctx, shell, driver...)
				process.WaitDelay = time.Second
				process.Env = append(process.Environ(), "LINE="+c.line, "HOME="+t.TempDir(), "TERM=xterm")
				out, err := process.CombinedOutput()
				cancel()
				got := strings.Split(strings.ReplaceAll(string(out), `\ `, " "), "\n")
				offered := func(word string) bool { return word != "" && slices.Contains(got, word) }
				if missing := slices.DeleteFunc(strings.Split(c.offers, "|"), offered); err != nil || len(missing) > 0 ||
					slices.ContainsFunc(strings.Split(c.withholds, "|"), offered) {
					t.Fatalf("%q offers %q (%v); want %s and not %s", c.line, got, err, c.offers, c.withholds)
				}
			}
		})
	}
}

func TestCompletionRefusesOtherShells(t *testing.T) {
	clitest.InFolder(t)
	clitest.Refuse(t, "the shells are bash, zsh, fish", "completion", "tcsh")
}
