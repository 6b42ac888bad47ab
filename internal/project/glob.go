package project

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/glob"
	"github.com/fxbake/fxbake/internal/files/naming"
	"github.com/fxbake/fxbake/presets"
)

// A finder matches patterns against a project's files.
type finder struct {
	folder fs.FS
	skip   string // the project file, which is no effect
	found  map[string][]string
}

// find returns the effects that a pattern stands for, in order. Anything but a pattern stands for itself.
func (f *finder) find(pattern string) ([]string, error) {
	pattern = strings.ReplaceAll(pattern, `\`, "/")
	ofPresets, isPreset := strings.CutPrefix(pattern, "preset:")
	if _, err := fs.Stat(f.folder, path.Clean(pattern)); !isPreset && (err == nil || !glob.IsPattern(pattern)) {
		return []string{pattern}, nil
	}
	if _, err := path.Match(pattern, ""); err != nil {
		return nil, fmt.Errorf("the pattern %s has an unfinished [ ]", problem.Quote(pattern))
	}
	matches, known := f.found[pattern]
	switch {
	case known:
	case isPreset:
		matches = slices.DeleteFunc(presets.Names(), func(name string) bool {
			fits, _ := path.Match(ofPresets, name)
			return !fits
		})
	case !fs.ValidPath(path.Clean(pattern)):
		return nil, fmt.Errorf("the pattern %s is outside the project's folder", problem.Quote(pattern))
	default:
		matches = slices.DeleteFunc(glob.Match(f.folder, pattern), func(name string) bool {
			info, err := fs.Stat(f.folder, name)
			return name == f.skip || path.Base(name) == naming.Project || (err == nil && info.IsDir())
		})
		slices.Sort(matches)
	}
	f.found[pattern] = matches
	if len(matches) == 0 {
		return nil, fmt.Errorf("the pattern %s matches nothing", problem.Quote(pattern))
	}
	return matches, nil
}
