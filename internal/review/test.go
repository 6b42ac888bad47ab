package review

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/base/shellquote"
	"github.com/fxbake/fxbake/internal/files/confine"
	"github.com/fxbake/fxbake/internal/files/naming"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/internal/review/report"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render/compare"
)

// Test compares effects with their baselines, or approves them.
func Test(ctx context.Context, r *job.Runner) (*Outcome, error) {
	dir, paths, err := testScope(r.Arguments)
	if err != nil {
		return nil, err
	}
	folder, err := confine.Open(dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	s := &suite{
		Project: folder, Paths: paths, Shard: r.Shard,
		Baselines: cmp.Or(r.Review.Baselines, filepath.Join(dir, "baselines")), ReportDir: cmp.Or(reportFolder(&r.Spec), defaultReport),
	}
	cases, err := s.cases(r)
	if err != nil {
		return nil, err
	}
	pairs, err := s.pairs(cases)
	if err != nil {
		return nil, err
	}
	if !r.Review.Update {
		for i := range pairs {
			pairs[i].Approve = approval(r.Spec, dir, pairs[i])
		}
		return review(ctx, r, sides{before: s.Baselines, after: workTree}, pairs, false)
	}
	entries, err := s.update(ctx, newJudge(r, pairs), pairs)
	if err != nil {
		return nil, err
	}
	found := report.New(s.Baselines, workTree, compare.Tolerance{}, entries)
	if found.Counts[report.Broken] > 0 {
		return &Outcome{found, found.Headline() + "; no baseline was changed"}, nil
	}
	return &Outcome{found, found.Headline() + "; approved in " + s.Baselines}, nil
}

// approval returns the command that updates the baselines of one pair's effect, with the flags of this run.
func approval(spec job.Spec, dir string, p pair) string {
	effect := variantSuffix().ReplaceAllString(p.Name, "") // an orphan has only its name
	if p.After != nil {
		effect = p.After.Path
	}
	spec.Arguments, spec.Shard, spec.JSON, spec.Quiet = []string{effect}, parallel.Shard{}, false, false
	spec.Review.Update, spec.Review.Report, spec.Review.Tolerance = true, "", compare.Tolerance{}
	enter := ""
	if dir != "." {
		enter = "cd " + shellquote.Join([]string{dir}) + " && "
	}
	if dir != "." && spec.Review.Baselines != "" {
		spec.Review.Baselines, _ = filepath.Abs(spec.Review.Baselines) // the working folder is known, as the project has been opened
	}
	return enter + "fxbake " + shellquote.Join(spec.CommandLine())
}

// testScope returns the project's folder, and the arguments relative to it. That is the working
// folder, unless a single argument is another project, or lies outside.
func testScope(args []string) (dir string, paths []string, err error) {
	if len(args) == 0 {
		return ".", []string{"."}, nil
	}
	dir = "."
	if only := args[0]; len(args) == 1 && presets.Text(only) == nil {
		_, isInside := inside(dir, only)
		switch {
		case filepath.Base(only) == naming.Project:
			_, err = os.Stat(only)
			return filepath.Dir(only), []string{"."}, err
		case isFolder(only) && (!isInside || hasProjectFile(only)):
			dir = only
		case !isInside:
			dir = filepath.Dir(only)
		}
	}
	for _, arg := range args {
		relative, isInside := inside(dir, arg)
		if !isInside {
			return "", nil, fmt.Errorf("%s is outside the project's folder", problem.Printable(arg))
		}
		paths = append(paths, relative)
	}
	return dir, paths, nil
}

func hasProjectFile(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, naming.Project))
	return err == nil
}
