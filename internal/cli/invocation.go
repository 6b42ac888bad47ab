package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"

	"golang.org/x/term"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/cli/progress"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
)

// An invocation is one run of a command. It prints what its runner has to say.
type invocation struct {
	job.Runner
	ctx context.Context
	streams
	bar *progress.Bar
	// gasBar shows while gas is solved, if nothing else is moving on.
	gasBar *progress.Bar
}

func newInvocation(ctx context.Context, spec job.Spec, s streams) *invocation {
	call := &invocation{Runner: job.Runner{Spec: spec, Stdout: s.stdout}, ctx: ctx, streams: s}
	call.Listener = printer{call}
	if !call.Quiet && call.Command != job.Preview && isTerminal(s.stderr) {
		call.gasBar = progress.New(s.stderr, 1, "steps of gas")
		call.ctx = render.WithGasTrace(ctx, particles.GasTrace{Solved: call.gasBar.Show})
	}
	call.Context = call.ctx
	if s.ownsProcess {
		if call.Threads > 0 {
			runtime.GOMAXPROCS(call.Threads)
		}
		limit.SetProcessMemory(cmp.Or(call.MaxMemory, limit.DefaultMemory))
	}
	return call
}

// A printer is the job.Listener that writes to standard error.
type printer struct{ *invocation }

// Begin shows a bar for long work, on a terminal only.
func (p printer) Begin(steps int, unit string) func() {
	p.clearProgress()
	if !p.Quiet && isTerminal(p.stderr) {
		p.bar = progress.New(p.stderr, steps, unit)
	}
	bar := p.bar
	return func() {
		p.gasBar.Yield()
		bar.Step()
	}
}

func (p printer) Note(text string) {
	if !p.Quiet {
		p.clearProgress()
		fmt.Fprintln(p.stderr, "note:", problem.Printable(text))
	}
}

func (p printer) Warning(w presets.Warning) {
	p.clearProgress()
	fmt.Fprintf(p.stderr, "warning: %s [%s]\n", problem.Printable(w.Message), w.Name)
}

func (call *invocation) clearProgress() {
	call.bar.Clear()
	call.gasBar.Clear()
}

type warningJSON struct {
	Name    string `json:"name"`
	Message string `json:"message"`
}

func warningsJSON(warnings []presets.Warning) []warningJSON {
	all := []warningJSON{}
	for _, w := range warnings {
		all = append(all, warningJSON(w))
	}
	return all
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// printJSON writes a command's result.
func (call *invocation) printJSON(result any) error {
	call.clearProgress()
	text, err := json.MarshalIndent(result, "", "  ")
	if err != nil {
		return err
	}
	text = rawControl().ReplaceAllFunc(text, func(char []byte) []byte { return fmt.Appendf(nil, `\u%04x`, bytes.Runes(char)[0]) })
	_, err = call.stdout.Write(append(text, '\n'))
	return err
}

// rawControl matches the characters that JSON may hold as they are, but that a terminal would obey.
var rawControl = lazyregexp.New(`[\x7f-\x{9f}\x{202a}-\x{202e}\x{2066}-\x{2069}]`)

// printf writes a command's result. Text from users' files in it cannot command the terminal.
func (call *invocation) printf(format string, args ...any) error {
	call.clearProgress()
	_, err := io.WriteString(call.stdout, problem.PrintableLines(fmt.Sprintf(format, args...)))
	return err
}
