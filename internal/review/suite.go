package review

import (
	"fmt"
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
)

// A suite is a project's effects with their baselines.
type suite struct {
	Project   *confine.Folder
	Baselines string // the folder
	ReportDir string // which is not searched
	// Paths are the presets, files and folders to test, relative to the project.
	Paths []string
	Shard parallel.Shard
}

func (s *suite) baselinePath(name string) string {
	return filepath.Join(s.Baselines, filepath.FromSlash(name)+baseline.Extension)
}

// pairs pairs the cases in the suite's paths and shard with their baselines. The first shard also gets the orphans.
func (s *suite) pairs(cases []testCase) ([]pair, error) {
	all := s.name(cases)
	orphans, err := s.orphans(all)
	if err != nil {
		return nil, err
	}
	for _, top := range s.Paths {
		hasEffect := slices.ContainsFunc(all, func(p pair) bool { return within(p.After.Path, top) })
		hasOrphan := slices.ContainsFunc(orphans, func(p pair) bool { return scope{top}.holdsBaseline(p.Name) })
		if !hasEffect && !hasOrphan {
			return nil, fmt.Errorf("%s holds no effects to test", problem.Quote(filepath.Join(s.Project.Dir, top)))
		}
	}
	var pairs []pair
	chosen := slices.DeleteFunc(all, func(p pair) bool { return !scope(s.Paths).holds(p.After.Path) })
	for i, p := range chosen {
		if !s.Shard.Has(i) {
			continue
		}
		if file := s.baselinePath(p.Name); exists(file) {
			p.Before = &side{Kind: kindBaseline, Path: filepath.ToSlash(file)}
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
func (s *suite) name(cases []testCase) (pairs []pair) {
	taken := map[string][]string{} // the settings that each name has been seen with
	for _, c := range cases {
		effect := path.Clean(c.Effect)
		p := pair{Name: effect, After: &side{Kind: kindEffect, FS: s.Project, Path: effect}, options: c.options, Err: c.Err}
		if c.Variant != "" {
			p.Name += "@" + c.Variant
		}
		settings, earlier := c.fingerprint(), taken[p.Name]
		if slices.Contains(earlier, settings) && c.Err == nil {
			continue
		}
		taken[p.Name] = append(earlier, settings)
		if len(earlier) > 0 {
			p.Name += fmt.Sprintf("@%d", len(earlier)+1)
		}
		pairs = append(pairs, p.perSeed()...)
	}
	return pairs
}

// holdsBaseline is holds for a baseline's name, which may add a variant or a seed to its effect's path.
func (s scope) holdsBaseline(name string) bool {
	return s.holds(name) || slices.ContainsFunc(s, func(effect string) bool { return strings.HasPrefix(name, effect+"@") })
}

var variantSuffix = lazyregexp.New(`@[^/]*$`)

// orphans returns the baselines in the suite's paths that belong to none of the pairs.
func (s *suite) orphans(pairs []pair) (orphans []pair, err error) {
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
		stored := &side{Kind: kindBaseline, Path: filepath.ToSlash(s.baselinePath(name))}
		p := pair{Name: name, Before: stored, FromHistory: true}
		p.Note = "its baseline " + stored.Path + " is an orphan; fxbake test --update removes it"
		// What fxbake did not mark is never removed, and is a mistake only if it is named like a baseline.
		if data, _ := stored.read(stored.Path); !baseline.Marked(data) {
			if !search.NamedLikeEffect(variantSuffix().ReplaceAllString(name, "")) {
				continue
			}
			p.Err = fmt.Errorf("%s has no effect, and cannot be read as a baseline: delete it", problem.Printable(stored.Path))
		}
		orphans = append(orphans, p)
	}
	return orphans, err
}
