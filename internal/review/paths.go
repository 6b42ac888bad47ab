package review

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A scope is some files and folders, by clean paths with forward slashes.
type scope []string

// within reports whether a path is another, or under it.
func within(name, folder string) bool {
	return folder == "." || name == folder || strings.HasPrefix(name, folder+"/")
}

func (s scope) holds(name string) bool {
	return slices.ContainsFunc(s, func(folder string) bool { return within(name, folder) })
}

// inside returns a path of the machine's relative to a folder, with forward slashes, if it is in there.
func inside(dir, name string) (string, bool) {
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

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isFile(files fs.FS, name string) bool {
	info, err := fs.Stat(files, name)
	return err == nil && !info.IsDir()
}
