package project

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/fxbake/fxbake/internal/format"
)

// A Folder is a file system that cannot be left, by ".." or by a link, and that opens only regular files and folders.
type Folder struct{ root *os.Root }

// Confine opens a folder. Close it when done.
func Confine(dir string) (*Folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &Folder{root}, nil
}

// Close lets the folder go.
func (f *Folder) Close() error { return f.root.Close() }

// Stat implements fs.StatFS.
func (f *Folder) Stat(name string) (fs.FileInfo, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: format.ErrOutside}
	}
	info, err := f.root.Stat(name)
	// os does not export this error.
	if err != nil && strings.HasSuffix(err.Error(), "path escapes from parent") {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: errLinkOutside}
	}
	return info, err
}

var errLinkOutside = errors.New("it is behind a link that is absolute, or that leads outside the project's folder")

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
	return f.root.FS().Open(name)
}
