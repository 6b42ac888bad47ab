package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/internal/review/report"
)

// An Outcome is what diff or test found.
type Outcome struct {
	*report.Report
	// Summary is one line, which says where the report or the baselines are.
	Summary string
}

var defaultReport = filepath.Join("out", "report")

// reportFolder returns "" if there is to be no report.
func reportFolder(s *job.Spec) string {
	if s.Review.Report == "none" {
		return ""
	}
	return cmp.Or(s.Review.Report, defaultReport)
}

func newJudge(r *job.Runner, pairs []pair) *judge {
	return &judge{Tolerance: r.Review.Tolerance, Resources: r.Resources, Step: r.Begin(len(pairs), "comparisons")}
}

// Diff compares two files, presets or folders.
func Diff(ctx context.Context, r *job.Runner, before, after string) (*Outcome, error) {
	o := options{Settings: r.Settings, Policy: r.Policy}
	switch folders := [2]bool{isFolder(before), isFolder(after)}; folders {
	case [2]bool{true, true}:
		pairs, err := pairFolders(before, after, reportFolder(&r.Spec), o)
		if err != nil {
			return nil, err
		}
		return review(ctx, r, sides{before: before, after: after}, pairs, false)
	case [2]bool{false, false}:
		p := pair{Name: after, Before: sideOf(before), After: sideOf(after), options: o}
		return review(ctx, r, sides{before: before, after: after}, p.perSeed(), !r.JSON)
	case [2]bool{false, true}:
		before, after = after, before
	}
	return nil, fmt.Errorf("%s is a folder, and %s is not: give two folders, or two files", problem.Printable(before), problem.Printable(after))
}

// DiffGit compares the effects under some paths with those at the spec's revision, or at the two ends of its range.
func DiffGit(ctx context.Context, r *job.Runner) (*Outcome, error) {
	paths := r.Arguments
	if len(paths) == 0 {
		paths = []string{"."}
	}
	h, err := openHistory(ctx, r.Review.Revision)
	if err != nil {
		return nil, err
	}
	defer h.Close()
	pairs, err := h.pairs(paths, options{Settings: r.Settings, Policy: r.Policy})
	if err != nil {
		return nil, err
	}
	return review(ctx, r, h.sides, pairs, false)
}

// sides say what a report compares.
type sides struct {
	before, after string
	commits       *report.Commits
}

const workTree = "work tree"

// review compares some pairs, and writes the report. If they were named outright and none can be read, it keeps the last report.
func review(ctx context.Context, r *job.Runner, compared sides, pairs []pair, named bool) (_ *Outcome, err error) {
	j := newJudge(r, pairs)
	if dir := reportFolder(&r.Spec); dir != "" {
		if j.Report, err = report.NewWriter(dir); err != nil {
			return nil, err
		}
		defer j.Report.Abort()
	}
	j.pairRenames(ctx, pairs)
	entries, err := j.compare(ctx, pairs)
	if err != nil {
		return nil, err
	}
	found := report.New(compared.before, compared.after, j.Tolerance, entries)
	found.Commits = compared.commits
	switch {
	case named && found.Counts[report.Broken] == len(entries):
		return nil, errors.New(entries[0].Error)
	case j.Report == nil:
		return &Outcome{found, found.Headline()}, nil
	}
	return &Outcome{found, found.Headline() + "; see " + j.Report.Page()}, j.Report.Commit(found)
}
