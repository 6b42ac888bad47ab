// Package confine keeps reading inside one folder.
package confine

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Folder is a file system that cannot be left, by ".." or by a link, and that opens only regular files and folders.
// It leaves out .git, where CI keeps its token: a message about a file quotes it, and reports are published.
type Folder struct {
	Root   *os.Root // for writing
	Dir    string   // as it was given
	actual string   // absolute, with links followed
}

// Open opens a folder. Close it when done.
func Open(dir string) (*Folder, error) {
	actual, err := filepath.Abs(dir)
	if err == nil {
		actual, err = filepath.EvalSymlinks(actual)
	}
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &Folder{root, dir, actual}, nil
}

// Close lets the folder go.
func (f *Folder) Close() error { return f.Root.Close() }

// Stat implements fs.StatFS.
func (f *Folder) Stat(name string) (fs.FileInfo, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: ErrOutside}
	}
	info, err := f.Root.Stat(name)
	// os does not export this error.
	if err != nil && strings.HasSuffix(err.Error(), "path escapes from parent") {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: ErrLinkOutside}
	}
	if err != nil {
		return nil, err
	}
	target, err := filepath.EvalSymlinks(filepath.Join(f.actual, filepath.FromSlash(name)))
	isGit := func(part string) bool { return strings.EqualFold(part, ".git") }
	if slices.ContainsFunc(strings.Split(filepath.ToSlash(strings.TrimPrefix(target, f.actual)), "/"), isGit) {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: errors.New("it is git's own, and not part of the project")}
	}
	return info, err
}

// The causes when a path leads out of a folder.
var (
	ErrOutside     = errors.New("it is outside the project's folder")
	ErrLinkOutside = errors.New("it is behind a link that is absolute, or that leads outside the project's folder")
)

// Open implements fs.FS.
func (f *Folder) Open(name string) (fs.File, error) {
	// Looking first avoids opening a pipe, which would wait for ever.
	info, err := f.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("it is not a regular file")}
	}
	return f.Root.FS().Open(name)
}
