package review

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/internal/load/search"
	"github.com/fxbake/fxbake/presets"
)

// SideOf returns a file of the machine's, or a preset.
func SideOf(name string) *Side {
	if imagefile.HasExtension(name) {
		return &Side{Kind: Picture, Path: filepath.ToSlash(name)}
	}
	return &Side{Kind: Effect, Path: filepath.ToSlash(name)}
}

// Folders pairs the effects and pictures in two folders by their paths there. It leaves out the report's folder.
func Folders(before, after, reportDir string, o Options) (pairs []Pair, err error) {
	var sides [2]map[string]*Side
	wanted, presetNames := map[string]bool{}, presets.Names()
	for i, dir := range []string{before, after} {
		// One folder may be inside the other.
		names, err := search.Files(dir, reportDir, before, after)
		if err != nil {
			return nil, err
		}
		sides[i] = map[string]*Side{}
		for _, name := range names {
			// What is an effect on either side is one on both, so that breaking it is an error and not a removal.
			sides[i][name] = SideOf(filepath.Join(dir, name))
			if imagefile.HasExtension(name) || search.IsEffect(os.DirFS(dir), name, presetNames) {
				wanted[name] = true
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		pairs = append(pairs, Pair{Name: name, Before: sides[0][name], After: sides[1][name], Options: o}.PerSeed()...)
	}
	if len(pairs) == 0 {
		return nil, fmt.Errorf("%s and %s hold no effects, pictures or animations", problem.Printable(before), problem.Printable(after))
	}
	return pairs, nil
}

// A scope is some files and folders, by clean paths with forward slashes.
type scope []string

// within reports whether a path is another, or under it.
func within(name, folder string) bool {
	return folder == "." || name == folder || strings.HasPrefix(name, folder+"/")
}

func (s scope) holds(name string) bool {
	return slices.ContainsFunc(s, func(folder string) bool { return within(name, folder) })
}

// Inside returns a path of the machine's relative to a folder, with forward slashes, if it is in there.
func Inside(dir, name string) (string, bool) {
	// As it is written, and then through links: macOS and git spell one folder in two ways.
	for _, resolve := range []func(string) (string, error){filepath.Abs, realPath} {
		from, errFrom := resolve(dir)
		to, errTo := resolve(name)
		if relative, err := filepath.Rel(from, to); errors.Join(errFrom, errTo, err) == nil && filepath.IsLocal(relative) {
			return filepath.ToSlash(relative), true
		}
	}
	return "", false
}

// realPath follows the links in as much of a path as exists.
func realPath(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(name)
	if errors.Is(err, fs.ErrNotExist) && filepath.Dir(name) != name {
		resolved, err = realPath(filepath.Dir(name))
		resolved = filepath.Join(resolved, filepath.Base(name))
	}
	return resolved, err
}
