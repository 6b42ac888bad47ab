// Package cli is the fxbake command. It turns flags into a job.Spec, and results into text.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/atomicfile"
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
	go func() { code <- run(ctx, os.Args[1:], streams{os.Stdout, os.Stderr, true}) }()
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
	return run(ctx, args, streams{stdout: stdout, stderr: stderr})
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

// execute runs one command line, without the program's name.
func execute(ctx context.Context, args []string, s streams) error {
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) == 0 || strings.HasPrefix(args[0], "-") || args[0] == "help" || args[0] == "h" {
		return printHelp(args, s)
	}
	c, err := commandNamed(args[0])
	if err != nil {
		return err
	}
	line, err := c.read(args[1:])
	if err != nil {
		return err
	}
	if line.wantsHelp {
		return printHelp([]string{c.name, "--help"}, s)
	}
	spec, err := c.spec(line)
	if err != nil {
		return err
	}
	call := newInvocation(ctx, spec, s)
	defer call.clearProgress()
	return c.run(call)
}
