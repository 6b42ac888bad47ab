package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/review"
	"github.com/fxbake/fxbake/internal/review/report"
	"github.com/fxbake/fxbake/presets"
)

const diffArguments = "A B, or --git REV [PATH...]"

func diff(call *invocation) error {
	switch {
	case call.Review.Revision != "":
		return call.printOutcome(review.DiffGit(call.ctx, &call.Runner))
	case len(call.Arguments) != 2:
		return errors.New("usage: fxbake diff " + diffArguments)
	}
	return call.printOutcome(review.Diff(call.ctx, &call.Runner, call.Arguments[0], call.Arguments[1]))
}

func test(call *invocation) error { return call.printOutcome(review.Test(call.ctx, &call.Runner)) }

// printOutcome prints what differs and a last line, or the report as JSON. It returns the entries' errors.
func (call *invocation) printOutcome(r *review.Outcome, err error) error {
	if err != nil {
		return err
	}
	const mostKeys = 8
	var (
		text     strings.Builder
		mistakes []error
	)
	for _, e := range r.Entries {
		for _, w := range e.Warnings {
			call.Tell([]presets.Warning{presets.Warning(w)})
		}
		if e.Status == report.Broken {
			mistakes = append(mistakes, errors.New(e.Error))
		}
		if e.Status == report.Equal && len(e.Notes) == 0 {
			continue
		}
		fmt.Fprintf(&text, "%-7s  %s\n", e.Status, problem.Printable(e.Name))
		for _, line := range append(e.Findings(), e.Details(mostKeys)...) {
			fmt.Fprintf(&text, "%11s%s\n", "", problem.Printable(line))
		}
	}
	switch {
	case call.JSON:
		mistakes = append(mistakes, call.printJSON(r.Report))
	case call.Quiet:
		mistakes = append(mistakes, call.printf("%s", text.String()))
	default:
		mistakes = append(mistakes, call.printf("%s%s\n", text.String(), problem.Printable(r.Summary)))
	}
	if err := errors.Join(mistakes...); err != nil || call.Review.Update || r.Passes() {
		return err
	}
	return errFindings
}
