package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"

	"golang.org/x/term"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/cli/progress"
	"github.com/fxbake/fxbake/internal/files/glob"
	"github.com/fxbake/fxbake/render/bake"
)

// An invocation is one run of a command.
type invocation struct {
	ctx  context.Context
	args []string
	streams
	*options

	warnings []warningJSON
	notes    []string
	bar      *progress.Bar
}

type warningJSON struct {
	Name    string `json:"name"`
	Message string `json:"message"`
}

func newInvocation(ctx context.Context, args []string, s streams, o *options) *invocation {
	call := &invocation{ctx: ctx, args: args, streams: s, options: cmp.Or(o, &options{}), warnings: []warningJSON{}}
	if s.ownsProcess {
		if call.Threads > 0 {
			runtime.GOMAXPROCS(call.Threads)
		}
		debug.SetMemoryLimit(cmp.Or(call.MaxMemory, limit.DefaultMemory))
	}
	return call
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// startProgress shows a bar for long work, on a terminal only. Clear it before returning.
func (call *invocation) startProgress(steps int, unit string) *progress.Bar {
	if !call.quiet && isTerminal(call.stderr) {
		call.bar = progress.New(call.stderr, steps, unit)
	}
	return call.bar
}

// note tells the user something that needs no action, once.
func (call *invocation) note(text string) {
	if !call.quiet && !slices.Contains(call.notes, text) {
		call.notes = append(call.notes, text)
		call.bar.Clear()
		fmt.Fprintln(call.stderr, "note:", problem.Printable(text))
	}
}

// warn prints the warnings that are not allowed. With --strict it returns an error if there are any.
func (call *invocation) warn(warnings []problem.Warning) error {
	var last string
	for _, w := range warnings {
		if slices.Contains(call.allowed, w.Name) {
			continue
		}
		if last = w.Name; !slices.Contains(call.warnings, warningJSON(w)) {
			call.warnings = append(call.warnings, warningJSON(w))
			call.bar.Clear()
			fmt.Fprintf(call.stderr, "warning: %s [%s]\n", problem.Printable(w.Message), w.Name)
		}
	}
	if call.strict && last != "" {
		return fmt.Errorf("--strict makes warnings errors; --allow %s lets this one pass", last)
	}
	return nil
}

// printJSON writes a command's result.
func (call *invocation) printJSON(result any) error {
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
	_, err := io.WriteString(call.stdout, problem.PrintableLines(fmt.Sprintf(format, args...)))
	return err
}

// loadEffects loads the effects that the arguments name, and reports the mistakes of them all.
func (call *invocation) loadEffects() ([]*bake.Effect, error) {
	names, err := glob.Expand(call.args)
	if err != nil {
		return nil, err
	}
	var (
		effects  []*bake.Effect
		mistakes []error
	)
	for _, name := range names {
		e, err := bake.Load(name, call.Settings)
		effects, mistakes = append(effects, e), append(mistakes, err)
	}
	return effects, errors.Join(mistakes...)
}

// loadShots returns a shot for each seed of each effect, having reported their warnings.
func (call *invocation) loadShots() ([]*bake.Shot, error) {
	effects, err := call.loadEffects()
	if err != nil {
		return nil, err
	}
	var all []*bake.Shot
	for _, e := range effects {
		shots, err := e.Shots(call.ctx)
		if err := cmp.Or(err, call.warn(e.Warnings)); err != nil {
			return nil, err
		}
		all = append(all, shots...)
	}
	return all, nil
}
