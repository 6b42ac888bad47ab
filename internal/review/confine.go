package review

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/project"
)

// A Project is the folder that untrusted effects may read. That leaves out .git, where
// CI keeps its token: a message about a file quotes it, and reports are published.
type Project struct {
	dir    string
	folder *project.Folder
}

// OpenProject opens a folder. Close it when done.
func OpenProject(dir string) (*Project, error) {
	folder, err := project.Confine(dir)
	return &Project{dir, folder}, err
}

// Close lets the folder go.
func (p *Project) Close() error { return p.folder.Close() }

// Stat implements fs.StatFS.
func (p *Project) Stat(name string) (fs.FileInfo, error) {
	info, err := p.folder.Stat(name)
	if err != nil {
		return nil, err
	}
	root, errRoot := realPath(p.dir)
	target, errTarget := realPath(filepath.Join(p.dir, filepath.FromSlash(name)))
	isGit := func(part string) bool { return strings.EqualFold(part, ".git") }
	if slices.ContainsFunc(strings.Split(filepath.ToSlash(strings.TrimPrefix(target, root)), "/"), isGit) {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: errors.New("it is git's own, and not part of the project")}
	}
	return info, errors.Join(errRoot, errTarget)
}

// Open implements fs.FS.
func (p *Project) Open(name string) (fs.File, error) {
	if _, err := p.Stat(name); err != nil {
		return nil, err
	}
	return p.folder.Open(name)
}
