// Package cli is the fxbake command. It turns flags into a job.Spec, and results into text.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/base/version"
	"github.com/fxbake/fxbake/internal/files/atomicfile"
	"github.com/fxbake/fxbake/internal/job"
)

// Exit codes.
const (
	exitOK       = 0
	exitFindings = 1
	exitError    = 2
)

// errFindings ends a command that worked, and has reported differences or findings.
var errFindings = errors.New("findings")

// grace is how long work may take to stop after a signal. It can be stuck in a write to a pipe.
const grace = 2 * time.Second

// Main runs the process's command line, and returns the exit code.
func Main() int {
	signal.Ignore(syscall.SIGPIPE) // a closed pipe becomes an error, so that temporary files are removed
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	code := make(chan int, 1)
	go func() { code <- run(ctx, os.Args, streams{os.Stdout, os.Stderr, true}) }()
	select {
	case c := <-code:
		return c
	case err := <-limit.Overrun():
		atomicfile.AbortAll()
		fmt.Fprintln(os.Stderr, "fxbake:", err)
		return exitError
	case <-ctx.Done():
	}
	select {
	case c := <-code:
		return c
	case <-time.After(grace):
		atomicfile.AbortAll()
		return exitError
	}
}

// Run runs a command line, without the program's name, in a process that has other work too. It returns the exit code.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	return run(ctx, append([]string{"fxbake"}, args...), streams{stdout: stdout, stderr: stderr})
}

// streams is where a run writes.
type streams struct {
	stdout, stderr io.Writer
	// ownsProcess lets the run set the process's limits on threads and memory.
	ownsProcess bool
}

func run(ctx context.Context, args []string, s streams) int {
	err := execute(ctx, args, s)
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errFindings):
		return exitFindings
	case ctx.Err() != nil:
		fmt.Fprintln(s.stderr, "fxbake: interrupted")
	case !errors.Is(err, syscall.EPIPE): // the reader has all that it wants
		fmt.Fprintln(s.stderr, "fxbake:", problem.PrintableLines(err.Error()))
	}
	return exitError
}

// execute runs one command line, of which args[0] is the program.
func execute(ctx context.Context, args []string, s streams) error {
	args, err := flagsFirst(args)
	if err != nil {
		return err
	}
	return newApp(s).RunContext(ctx, args)
}

func newApp(s streams) *cli.App {
	app := &cli.App{
		Name: "fxbake", Version: version.String(),
		Usage:       "bake particle effects into pictures, with no GPU and no window",
		UsageText:   "fxbake COMMAND [ARGUMENTS] [FLAGS]",
		Description: "An EFFECT is the name of a preset, or the path of an effect file. Try: fxbake render explosion",
		Writer:      s.stdout, ErrWriter: s.stderr,
		DisableSliceFlagSeparator: true,
		ExitErrHandler:            func(*cli.Context, error) {}, // run chooses the exit code
		OnUsageError:              func(_ *cli.Context, err error, _ bool) error { return fmt.Errorf("%w; see fxbake --help", err) },
	}
	for _, c := range commands() {
		app.Commands = append(app.Commands, c.adapt(s))
	}
	return app
}

func (c command) adapt(s streams) *cli.Command {
	adapted := &cli.Command{
		Name: c.name, Usage: c.usage, Description: c.description, HideHelpCommand: true,
		UsageText: fmt.Sprintf("fxbake %s %s", c.name, c.arguments),
		OnUsageError: func(_ *cli.Context, err error, _ bool) error {
			return fmt.Errorf("%w; see fxbake %s --help", err, c.name)
		},
		Action: func(parsed *cli.Context) error {
			if n := parsed.NArg(); n < c.least || (c.most >= 0 && n > c.most) {
				return fmt.Errorf("usage: fxbake %s %s", c.name, c.arguments)
			}
			spec, err := c.spec(parsed)
			if err != nil {
				return err
			}
			call := newInvocation(parsed.Context, spec, s)
			defer call.clearProgress()
			return c.run(call)
		},
	}
	for _, setting := range job.Settings(c.job) {
		adapted.Flags = append(adapted.Flags, flagOf(setting))
	}
	return adapted
}
