package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/review"
	"github.com/fxbake/fxbake/internal/review/report"
	"github.com/fxbake/fxbake/render/compare"
)

// reviewOptions are what diff and test share.
type reviewOptions struct {
	options
	tolerance compare.Tolerance
	report    string
	alone     bool // two files were named
}

func (o *reviewOptions) flags(own ...flag) []flag {
	return o.pictureFlags(append(own,
		valueFlag("threshold", "let each channel of a pixel be off by `LEVELS` out of 255 (default: 0)", &o.tolerance.Levels, whole(0, 255)),
		flag{name: "max-pixels", usage: "let `N` pixels of each frame differ, or N% of them (default: 0)", set: o.setMaxPixels},
		valueFlag("report", "write the report into `DIR`, or none (default: out/report)", &o.report, asText))...)
}

func (o *reviewOptions) setMaxPixels(text string) (err error) {
	o.tolerance.Pixels, o.tolerance.Percent = 0, 0
	if percent, isShare := strings.CutSuffix(strings.TrimSpace(text), "%"); isShare {
		o.tolerance.Percent, err = number(0, 100)(percent)
	} else {
		o.tolerance.Pixels, err = whole(0, math.MaxInt32)(text)
	}
	if err != nil {
		return errors.New("expected a count such as 20, or a percentage such as 0.1%")
	}
	return nil
}

var defaultReport = filepath.Join("out", "report")

// reportFolder returns "" if there is to be no report.
func (o *reviewOptions) reportFolder() string {
	if o.report == "none" {
		return ""
	}
	return cmp.Or(o.report, defaultReport)
}

// pairOptions returns how to render with some flags: the command's own, or those of a project's entry.
func (o *reviewOptions) pairOptions(from *options) review.Options {
	pair := review.Options{Settings: from.Settings, Allowed: slices.Concat(o.allowed, from.allowed)}
	if o.strict || from.strict {
		pair.Fatal = problem.WarningNames
	}
	return pair
}

func (o *reviewOptions) judge(call *invocation, pairs []review.Pair) *review.Judge {
	return &review.Judge{Tolerance: o.tolerance, Resources: o.Resources, Step: call.startProgress(len(pairs), "comparisons").Step}
}

// printReport prints what differs and a last line, or the report as JSON. It returns the entries' errors.
func (call *invocation) printReport(r *report.Report, last string) error {
	const mostKeys = 8
	var (
		text     strings.Builder
		mistakes []error
	)
	call.bar.Clear()
	for _, e := range r.Entries {
		mistakes = append(mistakes, call.warn(e.Warnings))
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
	case call.json:
		mistakes = append(mistakes, call.printJSON(r))
	case call.quiet:
		mistakes = append(mistakes, call.printf("%s", text.String()))
	default:
		mistakes = append(mistakes, call.printf("%s%s\n", text.String(), problem.Printable(last)))
	}
	return errors.Join(mistakes...)
}
