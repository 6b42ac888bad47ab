package project

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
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
	if _, err := fs.Stat(f.folder, path.Clean(pattern)); !isPreset && (err == nil || !strings.ContainsAny(pattern, "*?[")) {
		return []string{pattern}, nil
	}
	if _, err := path.Match(pattern, ""); err != nil {
		return nil, fmt.Errorf("the pattern %s has an unfinished [ ]", problem.Quote(pattern))
	}
	matches, known := f.found[pattern]
	switch {
	case known:
	case isPreset:
		matches = slices.DeleteFunc(presets.Names(), func(name string) bool { return !fits(ofPresets, name) })
	case !fs.ValidPath(path.Clean(pattern)):
		return nil, fmt.Errorf("the pattern %s is outside the project's folder", problem.Quote(pattern))
	default:
		matches = f.walk(".", strings.Split(path.Clean(pattern), "/"), map[visit]bool{})
		slices.Sort(matches)
	}
	if f.found == nil {
		f.found = map[string][]string{}
	}
	if f.found[pattern] = matches; len(matches) == 0 {
		return nil, fmt.Errorf("the pattern %s matches nothing", problem.Quote(pattern))
	}
	return matches, nil
}

// fits is a shell's match, in which a wildcard passes over hidden names.
func fits(pattern, name string) bool {
	matched, _ := path.Match(pattern, name)
	return matched && (name[0] != '.' || pattern[0] == '.')
}

// A visit is a folder, and how many parts of a pattern were left to match in it.
type visit struct {
	dir   string
	parts int
}

// walk returns the files under a folder that match the parts of a pattern. ** is any number of folders, and follows no link.
func (f *finder) walk(dir string, parts []string, seen map[visit]bool) (matches []string) {
	if seen[visit{dir, len(parts)}] {
		return nil
	}
	seen[visit{dir, len(parts)}] = true
	if parts[0] == "**" {
		if len(parts) == 1 {
			parts = []string{"**", "*"}
		}
		matches = f.walk(dir, parts[1:], seen)
	}
	entries, _ := fs.ReadDir(f.folder, dir) // a file, or what cannot be read, holds no match
	for _, entry := range entries {
		switch name := path.Join(dir, entry.Name()); {
		case !fits(parts[0], entry.Name()):
		case parts[0] == "**":
			if entry.IsDir() {
				matches = append(matches, f.walk(name, parts, seen)...)
			}
		case len(parts) > 1:
			matches = append(matches, f.walk(name, parts[1:], seen)...)
		case !entry.IsDir() && name != f.skip && entry.Name() != FileName:
			matches = append(matches, name)
		}
	}
	return matches
}
