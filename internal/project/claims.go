package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/atomicfile"
	"github.com/fxbake/fxbake/internal/files/confine"
)

// claims knows which task reads or writes each file of a project, by any of its names.
type claims struct {
	folder *confine.Folder
	dir    string // absolute, with no links

	guard            sync.Mutex
	readers, writers map[string]*Task // a nil reader stands for the project file
}

func newClaims(folder *confine.Folder) (*claims, error) {
	dir, err := filepath.Abs(folder.Root.Name())
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	return &claims{folder: folder, dir: dir, readers: map[string]*Task{}, writers: map[string]*Task{}}, err
}

// target returns the absolute path that writing to a file would change, if a build may change it.
func (c *claims) target(name string) (string, error) {
	refuse := func(reason error) (string, error) {
		return "", fmt.Errorf("cannot write %s: %w", problem.Printable(name), reason)
	}
	info, err := c.folder.Stat(name)
	if failed, ok := errors.AsType[*fs.PathError](err); ok && !errors.Is(err, fs.ErrNotExist) {
		return refuse(failed.Err)
	} else if err == nil && !info.Mode().IsRegular() {
		return refuse(errors.New("it is a folder or a special file"))
	}
	target, _, err := new(atomicfile.Set).Resolve(filepath.Join(c.dir, name))
	if err != nil {
		return "", err
	}
	switch inside, err := filepath.Rel(c.dir, target); {
	case err != nil || !filepath.IsLocal(inside):
		return refuse(confine.ErrLinkOutside)
	case isReserved(filepath.ToSlash(inside)):
		return refuse(errors.New("that folder is not for outputs"))
	}
	return target, nil
}

// read notes a file that a task needs. Call it for every task before any write.
func (c *claims) read(task *Task, name string) {
	if target, existing, err := new(atomicfile.Set).Resolve(filepath.Join(c.dir, name)); err == nil && existing != nil {
		c.readers[strings.ToLower(target)] = task
	}
}

// write gives a task a file. If another has it already, that one comes back with the error.
// Case is ignored, so that a project that builds on Linux builds everywhere.
func (c *claims) write(task *Task, name string) (rival *Task, err error) {
	target, err := c.target(name)
	if err != nil {
		return nil, err
	}
	c.guard.Lock()
	defer c.guard.Unlock()
	key := strings.ToLower(target)
	if _, read := c.readers[key]; read {
		return nil, fmt.Errorf("cannot write %s: it is also an input of the project", problem.Printable(name))
	}
	rival = c.writers[key]
	if rival != nil && rival != task {
		return rival, fmt.Errorf("two entries write %s: %s at %s, and %s at %s; use {name}, {seed} or {variant} to tell them apart",
			problem.Printable(name), rival.Label(), rival.Place, task.Label(), task.Place)
	}
	c.writers[key] = task
	return nil, nil
}

// isFree reports whether a build may remove a file: no task reads or writes it.
func (c *claims) isFree(name string) bool {
	target, err := c.target(name)
	c.guard.Lock()
	defer c.guard.Unlock()
	_, read := c.readers[strings.ToLower(target)]
	return err == nil && !read && c.writers[strings.ToLower(target)] == nil
}
