package review

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/internal/project"
	"github.com/fxbake/fxbake/presets"
)

// effectExtensions are those of the files that a search looks into. A file that is named outright may have any.
var effectExtensions = []string{".yaml", ".yml", ".json", ".plist", ".pex", ".p", ".party", ".particle", ".tscn"}

func mayBeEffect(name string) bool {
	return slices.Contains(effectExtensions, strings.ToLower(path.Ext(name))) && path.Base(name) != project.FileName
}

// holdsEffect also accepts a file that cannot be read, so that the reason is reported.
func holdsEffect(files fs.FS, name string) bool {
	if !mayBeEffect(name) {
		return false
	}
	if info, err := fs.Stat(files, name); errors.Is(err, fs.ErrNotExist) || (err == nil && (info.IsDir() || info.Size() > limit.ForeignBytes)) {
		return false
	}
	data, err := (&input.Files{FS: files}).Read(name, limit.ForeignBytes)
	return err != nil || presets.Recognize(name, data)
}

// passedOver reports whether a search leaves out a file or a folder by its name.
func passedOver(name string) bool { return strings.HasPrefix(name, ".") || name == "node_modules" }

// walk lists the files under a folder of the machine's, relative to it. It leaves out some folders, and follows no link to one.
func walk(dir string, leaveOut ...string) (names []string, err error) {
	var unwanted []fs.FileInfo
	for _, folder := range leaveOut {
		if info, err := os.Stat(folder); err == nil {
			unwanted = append(unwanted, info)
		}
	}
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("cannot search %s: %w", problem.Printable(dir), err)
		case name == ".":
		case entry.IsDir():
			info, err := entry.Info()
			if err == nil && (passedOver(entry.Name()) || slices.ContainsFunc(unwanted, func(u fs.FileInfo) bool { return os.SameFile(u, info) })) {
				return fs.SkipDir
			}
			return err
		case !passedOver(entry.Name()):
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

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
	wanted := map[string]bool{}
	for i, dir := range []string{before, after} {
		// One folder may be inside the other.
		names, err := walk(dir, reportDir, before, after)
		if err != nil {
			return nil, err
		}
		sides[i] = map[string]*Side{}
		for _, name := range names {
			// What is an effect on either side is one on both, so that breaking it is an error and not a removal.
			if sides[i][name] = SideOf(filepath.Join(dir, name)); imagefile.HasExtension(name) || holdsEffect(os.DirFS(dir), name) {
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
