package review

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/codec/baseline"
	"github.com/fxbake/fxbake/internal/files/confine"
	"github.com/fxbake/fxbake/internal/load/search"
	"github.com/fxbake/fxbake/presets"
)

// A Suite is a project's effects with their baselines.
type Suite struct {
	Project   *confine.Folder
	Baselines string // the folder
	ReportDir string // which is not searched
	// Paths are the presets, files and folders to test, relative to the project.
	Paths []string
	Shard parallel.Shard
}

// A Case is an effect to test.
type Case struct {
	Effect  string // a preset, or a path in the project
	Variant string
	Options
	Err error
}

// Search returns a case for each effect in the suite's paths.
func (s *Suite) Search(o Options) (cases []Case, err error) {
	presetNames := presets.Names()
	for _, top := range s.Paths {
		info, err := fs.Stat(s.Project, top)
		if presets.Text(top) != nil || (err == nil && !info.IsDir()) {
			cases = append(cases, Case{Effect: top, Options: o})
			continue
		} else if err != nil {
			continue // it may have left an orphan, and otherwise Pairs reports it
		}
		names, err := search.Files(filepath.Join(s.Project.Dir, top), s.ReportDir, s.Baselines)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			// A file that has a baseline was an effect, however broken it is now.
			name = path.Join(top, name)
			if search.IsEffect(s.Project, name, presetNames) || (search.MayBeEffect(name) && exists(s.baselinePath(name))) {
				cases = append(cases, Case{Effect: name, Options: o})
			}
		}
	}
	return cases, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (s *Suite) baselinePath(name string) string {
	return filepath.Join(s.Baselines, filepath.FromSlash(name)+baseline.Extension)
}

// Pairs pairs the cases in the suite's paths and shard with their baselines. The first shard also gets the orphans.
func (s *Suite) Pairs(cases []Case) ([]Pair, error) {
	all := s.name(cases)
	orphans, err := s.orphans(all)
	if err != nil {
		return nil, err
	}
	for _, top := range s.Paths {
		if !slices.ContainsFunc(all, func(p Pair) bool { return within(p.After.Path, top) }) &&
			!slices.ContainsFunc(orphans, func(p Pair) bool { return scope{top}.holdsBaseline(p.Name) }) {
			return nil, fmt.Errorf("%s holds no effects to test", problem.Quote(filepath.Join(s.Project.Dir, top)))
		}
	}
	var pairs []Pair
	chosen := slices.DeleteFunc(all, func(p Pair) bool { return !scope(s.Paths).holds(p.After.Path) })
	for i, p := range chosen {
		if file := s.baselinePath(p.Name); !s.Shard.Has(i) {
			continue
		} else if exists(file) {
			p.Before = &Side{Kind: Baseline, Path: filepath.ToSlash(file)}
		} else {
			p.Note = "it has no baseline; fxbake test --update approves it"
		}
		pairs = append(pairs, p)
	}
	if s.Shard.Has(0) {
		pairs = append(pairs, orphans...)
	}
	return pairs, nil
}

// name gives each distinct case the name of its baseline.
func (s *Suite) name(cases []Case) (pairs []Pair) {
	taken := map[string][]string{} // the settings that each name has been seen with
	for _, c := range cases {
		effect := path.Clean(c.Effect)
		p := Pair{Name: effect, After: &Side{Kind: Effect, FS: s.Project, Path: effect}, Options: c.Options, Err: c.Err}
		if c.Variant != "" {
			p.Name += "@" + c.Variant
		}
		settings, earlier := c.fingerprint(), taken[p.Name]
		if slices.Contains(earlier, settings) && c.Err == nil {
			continue
		}
		if taken[p.Name] = append(earlier, settings); len(earlier) > 0 {
			p.Name += fmt.Sprintf("@%d", len(earlier)+1)
		}
		pairs = append(pairs, p.PerSeed()...)
	}
	return pairs
}

// holdsBaseline is holds for a baseline's name, which may add a variant or a seed to its effect's path.
func (s scope) holdsBaseline(name string) bool {
	return s.holds(name) || slices.ContainsFunc(s, func(effect string) bool { return strings.HasPrefix(name, effect+"@") })
}

var variantSuffix = lazyregexp.New(`@[^/]*$`)

// orphans returns the baselines in the suite's paths that belong to none of the pairs.
func (s *Suite) orphans(pairs []Pair) (orphans []Pair, err error) {
	if !exists(s.Baselines) {
		return nil, nil
	}
	owned := map[string]bool{}
	for _, p := range pairs {
		owned[p.Name] = true
	}
	files, err := search.Files(s.Baselines, s.ReportDir)
	for _, file := range files {
		name, isPNG := strings.CutSuffix(file, baseline.Extension)
		if !isPNG || owned[name] || !scope(s.Paths).holdsBaseline(name) {
			continue
		}
		side := &Side{Kind: Baseline, Path: filepath.ToSlash(s.baselinePath(name))}
		p := Pair{Name: name, Before: side, FromHistory: true, Note: "its baseline " + side.Path + " is an orphan; fxbake test --update removes it"}
		// What fxbake did not mark is never removed, and is a mistake only if it is named like a baseline.
		if data, _ := side.read(side.Path); !baseline.Marked(data) {
			if !search.NamedLikeEffect(variantSuffix().ReplaceAllString(name, "")) {
				continue
			}
			p.Err = fmt.Errorf("%s has no effect, and cannot be read as a baseline: delete it", problem.Printable(side.Path))
		}
		orphans = append(orphans, p)
	}
	return orphans, err
}

// fingerprint is the same for cases that give the same baseline, such as a GIF and a sheet of one effect.
func (c Case) fingerprint() string {
	c.Settings.Alpha = 0
	text, _ := json.Marshal(c.Settings) // it holds only numbers and text
	return string(text)
}
