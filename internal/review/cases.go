package review

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/fxbake/fxbake/internal/files/naming"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/internal/load/search"
	"github.com/fxbake/fxbake/internal/project"
	"github.com/fxbake/fxbake/internal/review/keys"
	"github.com/fxbake/fxbake/presets"
)

// A testCase is an effect to test.
type testCase struct {
	Effect  string // a preset, or a path in the project
	Variant string
	options
	Err error
}

// cases returns what the project file lists, with any other effect that is named outright; or else what a search finds.
func (s *suite) cases(r *job.Runner) (cases []testCase, err error) {
	spec := &r.Spec
	plain := caseOptions(spec, spec, nil)
	if !hasProjectFile(s.Project.Dir) {
		return s.search(plain)
	}
	if _, err := s.Project.Stat(naming.Project); err != nil {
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
			for _, o := range variants {
				cases = append(cases, testCase{Effect: effect, Variant: cmp.Or(o.Settings.Variant, entry.Variant), options: o, Err: err})
			}
		}
	}
	for _, name := range s.Paths {
		info, err := fs.Stat(s.Project, name)
		isEffect := presets.Text(name) != nil || (err == nil && !info.IsDir())
		if isEffect && !slices.ContainsFunc(cases, func(c testCase) bool { return path.Clean(c.Effect) == name }) {
			cases = append(cases, testCase{Effect: name, options: plain})
		}
	}
	return cases, nil
}

// entryVariants lays the command line's looks over an entry's, for each value that it varies. With an error there is one.
func entryVariants(line *job.Spec, entry project.Entry) ([]options, error) {
	spec, err := entry.Spec()
	if err != nil {
		return []options{{}}, err
	}
	if line.Seeds != nil {
		spec.Seeds = nil
	}
	for _, given := range line.Looks {
		if err := job.Lookup(spec.Command, given.Name).Set(&spec, given.Text); err != nil {
			return []options{{}}, err
		}
	}
	if len(spec.Lists) > 0 {
		spec.Variant = entry.Variant
	}
	varied, err := spec.Vary(spec.Lists...)
	if err != nil {
		return []options{{}}, err
	}
	variants := make([]options, len(varied))
	for i, settings := range varied {
		spec.Settings = settings
		variants[i] = caseOptions(line, &spec, entry.Flags)
	}
	return variants, nil
}

// caseOptions returns how to render a spec, which is the command line's own or that of an entry with some flags.
func caseOptions(line, spec *job.Spec, listed []project.Flag) options {
	o := options{Settings: spec.Settings, Policy: line.With(spec.Policy)}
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

// search returns a case for each effect in the suite's paths.
func (s *suite) search(o options) (cases []testCase, err error) {
	presetNames := presets.Names()
	for _, top := range s.Paths {
		info, err := fs.Stat(s.Project, top)
		if presets.Text(top) != nil || (err == nil && !info.IsDir()) {
			cases = append(cases, testCase{Effect: top, options: o})
			continue
		} else if err != nil {
			continue // it may have left an orphan, and otherwise pairs reports it
		}
		names, err := search.Files(filepath.Join(s.Project.Dir, top), s.ReportDir, s.Baselines)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			// A file that has a baseline was an effect, however broken it is now.
			name = path.Join(top, name)
			if search.IsEffect(s.Project, name, presetNames) || (search.MayBeEffect(name) && exists(s.baselinePath(name))) {
				cases = append(cases, testCase{Effect: name, options: o})
			}
		}
	}
	return cases, nil
}

// fingerprint is the same for cases that give the same baseline, such as a GIF and a sheet of one effect.
func (c testCase) fingerprint() string {
	c.Settings.Alpha = 0
	text, _ := json.Marshal(c.Settings) // it holds only numbers and text
	return string(text)
}
