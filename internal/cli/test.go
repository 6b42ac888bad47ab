package cli

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/confine"
	"github.com/fxbake/fxbake/internal/files/glob"
	"github.com/fxbake/fxbake/internal/project"
	"github.com/fxbake/fxbake/internal/review"
	"github.com/fxbake/fxbake/internal/review/keys"
	"github.com/fxbake/fxbake/internal/review/report"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render/compare"
)

type testOptions struct {
	reviewOptions
	baselines string
	update    bool
	// given are the flags on the command line that change how an effect looks.
	given []project.Flag
}

func testCommand() command {
	o := new(testOptions)
	flags := o.flags(
		switchFlag("update", "approve the effects as they are: write their baselines, and remove orphans", &o.update),
		valueFlag("baselines", "keep the baselines in `DIR` (default: baselines)", &o.baselines, asText),
		o.shardFlag())
	looks := command{flags: slices.Concat(o.effectFlags(), o.frameFlags(), o.paletteFlags())}
	for i, f := range flags {
		if _, changesLooks := looks.flagNamed(f.name); changesLooks {
			flags[i].set = func(text string) error {
				o.given = append(o.given, project.Flag{Name: f.name, Value: text})
				return f.set(text)
			}
		}
	}
	return command{
		name: "test", arguments: "[PATH...] [--update]", most: -1,
		usage: "compare effects with their approved baselines, and write a report",
		description: "It tests what fxbake.yaml lists, or else every effect under the working folder. PATH narrows that.\n" +
			"It exits 0 if all is as approved, 1 if anything differs or lacks its counterpart, and 2 if there is an error.",
		options: &o.options, flags: flags, run: o.run,
	}
}

func (o *testOptions) run(call *invocation) error {
	dir, paths, err := testScope(call.args)
	if err != nil {
		return err
	}
	folder, err := confine.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	suite := &review.Suite{
		Project: folder, Paths: paths, Shard: o.shard,
		Baselines: cmp.Or(o.baselines, filepath.Join(dir, "baselines")), ReportDir: cmp.Or(o.reportFolder(), defaultReport),
	}
	cases, err := o.cases(suite, dir)
	if err != nil {
		return err
	}
	pairs, err := suite.Pairs(cases)
	if err != nil {
		return err
	}
	if !o.update {
		return o.review(call, suite.Baselines, "work tree", pairs)
	}
	judge := o.judge(call, pairs)
	defer call.bar.Clear()
	entries, err := suite.Update(call.ctx, judge, pairs)
	if err != nil {
		return err
	}
	r := report.New(suite.Baselines, "work tree", compare.Tolerance{}, entries)
	if r.Counts[report.Broken] > 0 {
		return call.printReport(r, r.Headline()+"; no baseline was changed")
	}
	return call.printReport(r, r.Headline()+"; approved in "+suite.Baselines)
}

// testScope returns the project's folder, and the arguments relative to it. That is the working
// folder, unless a single argument is another project, or lies outside.
func testScope(args []string) (dir string, paths []string, err error) {
	if args, err = glob.Expand(args); err != nil || len(args) == 0 {
		return ".", []string{"."}, err
	}
	dir = "."
	if only := args[0]; len(args) == 1 && presets.Text(only) == nil {
		_, isInside := review.Inside(dir, only)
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
		relative, isInside := review.Inside(dir, arg)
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
func (o *testOptions) cases(suite *review.Suite, dir string) (cases []review.Case, err error) {
	plain := o.caseOptions(&o.options, nil)
	if !hasProjectFile(dir) {
		return suite.Search(plain)
	}
	if _, err := suite.Project.Stat(project.FileName); err != nil {
		return nil, err
	}
	listed, err := project.Load(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range listed.Entries {
		options, err := o.entryOptions(entry)
		for _, effect := range entry.Effects {
			cases = append(cases, review.Case{Effect: effect, Variant: entry.Variant, Options: options, Err: err})
		}
	}
	for _, name := range suite.Paths {
		info, err := fs.Stat(suite.Project, name)
		isEffect := presets.Text(name) != nil || (err == nil && !info.IsDir())
		if isEffect && !slices.ContainsFunc(cases, func(c review.Case) bool { return path.Clean(c.Effect) == name }) {
			cases = append(cases, review.Case{Effect: name, Options: plain})
		}
	}
	return cases, nil
}

// entryOptions lays the command line's flags over an entry's.
func (o *testOptions) entryOptions(entry project.Entry) (review.Options, error) {
	c, _, err := entryCommand(entry)
	if err != nil {
		return review.Options{}, err
	}
	if o.Seeds != nil {
		c.options.Seeds = nil
	}
	for _, given := range o.given {
		if f, known := c.flagNamed(given.Name); known {
			if err := f.set(given.Value); err != nil {
				return review.Options{}, fmt.Errorf("%s: %w", problem.Printable(given.String()), err)
			}
		}
	}
	return o.caseOptions(c.options, entry.Flags), nil
}

func (o *testOptions) caseOptions(from *options, listed []project.Flag) review.Options {
	options := o.pairOptions(from)
	// A stand-in for a texture is never what was meant to be approved.
	options.Fatal = append(slices.Clip(options.Fatal), problem.MissingTexture)
	for _, f := range slices.Concat(listed, o.given) {
		name := "--" + f.Name
		if i := slices.IndexFunc(options.Flags, func(k keys.Key) bool { return k.Name == name }); i >= 0 {
			options.Flags[i].Value += " " + f.Value
		} else {
			options.Flags = append(options.Flags, keys.Key{Name: name, Value: f.Value})
		}
	}
	return options
}
