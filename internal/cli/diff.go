package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/glob"
	"github.com/fxbake/fxbake/internal/review"
	"github.com/fxbake/fxbake/internal/review/report"
)

type diffOptions struct {
	reviewOptions
	revision string
}

const diffArguments = "A B, or --git REV [PATH...]"

func diffCommand() command {
	o := new(diffOptions)
	alpha := o.alphaFlag()
	alpha.usage = "how the pictures store transparency: `straight`, premultiplied or additive"
	return command{
		name: "diff", arguments: diffArguments, most: -1,
		usage: "compare effects, pictures, animations or folders, and write a report",
		description: "The comparison is exact unless --threshold or --max-pixels relaxes it.\n" +
			"It exits 0 if all is equal, 1 if anything differs, and 2 if there is an error.",
		options: &o.options,
		flags:   o.flags(valueFlag("git", "compare the effects in the work tree with those at `REV`", &o.revision, asText), alpha),
		run:     o.run,
	}
}

func (o *diffOptions) run(call *invocation) error {
	if o.revision != "" {
		return o.runGit(call)
	}
	if len(call.args) != 2 {
		return errors.New("usage: fxbake diff " + diffArguments)
	}
	before, after := call.args[0], call.args[1]
	switch folders := [2]bool{isFolder(before), isFolder(after)}; folders {
	case [2]bool{true, true}:
		pairs, err := review.Folders(before, after, o.reportFolder(), o.pairOptions(&o.options))
		if err != nil {
			return err
		}
		return o.review(call, before, after, pairs)
	case [2]bool{false, false}:
		pair := review.Pair{Name: after, Before: review.SideOf(before), After: review.SideOf(after), Options: o.pairOptions(&o.options)}
		o.alone = true
		return o.review(call, before, after, pair.PerSeed())
	default:
		folder := slices.Index(folders[:], true)
		return fmt.Errorf("%s is a folder, and %s is not: give two folders, or two files", problem.Printable(call.args[folder]), problem.Printable(call.args[1-folder]))
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (o *diffOptions) runGit(call *invocation) error {
	paths, err := glob.Expand(call.args)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	history, err := review.OpenHistory(call.ctx, o.revision)
	if err != nil {
		return err
	}
	defer history.Close()
	pairs, err := history.Pairs(paths, o.pairOptions(&o.options))
	if err != nil {
		return err
	}
	return o.review(call, o.revision, "work tree", pairs)
}

// review compares some pairs, and writes and prints the outcome.
func (o *reviewOptions) review(call *invocation, before, after string, pairs []review.Pair) error {
	judge := o.judge(call, pairs)
	defer call.bar.Clear()
	if dir := o.reportFolder(); dir != "" {
		var err error
		if judge.Report, err = report.NewWriter(dir); err != nil {
			return err
		}
		defer judge.Report.Abort()
	}
	entries, err := judge.Compare(call.ctx, pairs)
	if err != nil {
		return err
	}
	r := report.New(before, after, o.tolerance, entries)
	// A slip in naming two files should not cost the last report.
	if o.alone && r.Counts[report.Broken] == len(entries) && !o.json {
		return errors.New(entries[0].Error)
	}
	page := ""
	if judge.Report != nil {
		if err := judge.Report.Commit(r); err != nil {
			return err
		}
		page = "; see " + judge.Report.Page()
	}
	if err := call.printReport(r, r.Headline()+page); err != nil || r.Passes() {
		return err
	}
	return errFindings
}
