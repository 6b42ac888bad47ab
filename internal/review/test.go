package review

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/base/shellquote"
	"github.com/fxbake/fxbake/internal/files/confine"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/internal/project"
	"github.com/fxbake/fxbake/internal/review/keys"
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
	suite := &Suite{
		Project: folder, Paths: paths, Shard: r.Shard,
		Baselines: cmp.Or(r.Review.Baselines, filepath.Join(dir, "baselines")), ReportDir: cmp.Or(reportFolder(&r.Spec), defaultReport),
	}
	cases, err := suite.cases(r)
	if err != nil {
		return nil, err
	}
	pairs, err := suite.Pairs(cases)
	if err != nil {
		return nil, err
	}
	if !r.Review.Update {
		for i := range pairs {
			pairs[i].Approve = approval(r.Spec, dir, pairs[i])
		}
		return review(ctx, r, sides{before: suite.Baselines, after: workTree}, pairs, false)
	}
	entries, err := suite.Update(ctx, newJudge(r, pairs), pairs)
	if err != nil {
		return nil, err
	}
	found := report.New(suite.Baselines, workTree, compare.Tolerance{}, entries)
	if found.Counts[report.Broken] > 0 {
		return &Outcome{found, found.Headline() + "; no baseline was changed"}, nil
	}
	return &Outcome{found, found.Headline() + "; approved in " + suite.Baselines}, nil
}

// approval returns the command that updates the baselines of one pair's effect, with the flags of this run.
func approval(spec job.Spec, dir string, p Pair) string {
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
		_, isInside := Inside(dir, only)
		switch {
		case filepath.Base(only) == project.FileName:
			_, err = os.Stat(only)
			return filepath.Dir(only), []string{"."}, err
		case isFolder(only) && (!isInside || hasProjectFile(only)):
			dir = only
		case !isInside:
			dir = filepath.Dir(only)
		}
	}
	for _, arg := range args {
		relative, isInside := Inside(dir, arg)
		if !isInside {
			return "", nil, fmt.Errorf("%s is outside the project's folder", problem.Printable(arg))
		}
		paths = append(paths, relative)
	}
	return dir, paths, nil
}

func hasProjectFile(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, project.FileName))
	return err == nil
}

// cases returns what the project file lists, with any other effect that is named outright; or else what a search finds.
func (s *Suite) cases(r *job.Runner) (cases []Case, err error) {
	spec := &r.Spec
	plain := caseOptions(spec, spec, nil)
	if !hasProjectFile(s.Project.Dir) {
		return s.Search(plain)
	}
	if _, err := s.Project.Stat(project.FileName); err != nil {
		return nil, err
	}
	listed, err := project.Load(s.Project.Dir)
	if err != nil {
		return nil, err
	}
	if err := r.Heed(listed.Warnings); err != nil {
		return nil, err
	}
	for _, entry := range listed.Entries {
		variants, err := entryVariants(spec, entry)
		for _, effect := range entry.Effects {
			for _, options := range variants {
				cases = append(cases, Case{Effect: effect, Variant: cmp.Or(options.Settings.Variant, entry.Variant), Options: options, Err: err})
			}
		}
	}
	for _, name := range s.Paths {
		info, err := fs.Stat(s.Project, name)
		isEffect := presets.Text(name) != nil || (err == nil && !info.IsDir())
		if isEffect && !slices.ContainsFunc(cases, func(c Case) bool { return path.Clean(c.Effect) == name }) {
			cases = append(cases, Case{Effect: name, Options: plain})
		}
	}
	return cases, nil
}

// entryVariants lays the command line's looks over an entry's, for each value that it varies. With an error there is one.
func entryVariants(line *job.Spec, entry project.Entry) ([]Options, error) {
	spec, err := entry.Spec()
	if err != nil {
		return []Options{{}}, err
	}
	if line.Seeds != nil {
		spec.Seeds = nil
	}
	for _, given := range line.Looks {
		if err := job.Lookup(spec.Command, given.Name).Set(&spec, given.Text); err != nil {
			return []Options{{}}, err
		}
	}
	if len(spec.Lists) > 0 {
		spec.Variant = entry.Variant
	}
	varied, err := spec.Vary(spec.Lists...)
	if err != nil {
		return []Options{{}}, err
	}
	variants := make([]Options, len(varied))
	for i, settings := range varied {
		spec.Settings = settings
		variants[i] = caseOptions(line, &spec, entry.Flags)
	}
	return variants, nil
}

// caseOptions returns how to render a spec, which is the command line's own or that of an entry with some flags.
func caseOptions(line, spec *job.Spec, listed []project.Flag) Options {
	o := Options{Settings: spec.Settings, Policy: line.With(spec.Policy)}
	o.Lasting = true
	remember := func(name, text string) {
		if i := slices.IndexFunc(o.Flags, func(k keys.Key) bool { return k.Name == "--"+name }); i >= 0 {
			o.Flags[i].Value += " " + text
		} else {
			o.Flags = append(o.Flags, keys.Key{Name: "--" + name, Value: text})
		}
	}
	for _, f := range listed {
		remember(f.Name, f.Value)
	}
	for _, given := range line.Looks {
		remember(given.Name, given.Text)
	}
	return o
}
