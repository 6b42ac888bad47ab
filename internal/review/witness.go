package review

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"sync"

	"github.com/fxbake/fxbake/internal/files/gittree"
	"github.com/fxbake/fxbake/internal/load/input"
)

// A witness notes what an effect opens, as loading goes on without a texture that it cannot read.
type witness struct {
	fs.FS
	guard  sync.Mutex
	opened []string
}

func (w *witness) Stat(name string) (fs.FileInfo, error)      { return fs.Stat(w.FS, name) }
func (w *witness) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(w.FS, name) }

// Unwrap lets the effects of one revision share what they learn of it.
func (w *witness) Unwrap() fs.FS { return w.FS }

func (w *witness) Open(name string) (fs.File, error) {
	w.guard.Lock()
	w.opened = append(w.opened, name)
	w.guard.Unlock()
	return w.FS.Open(name)
}

// unfetched returns an error for each file that a side from git has needed, and that is still on a server.
func (s *side) unfetched() (all error) {
	w, ok := cmp.Or(s, new(side)).FS.(*witness)
	if !ok {
		return nil
	}
	w.guard.Lock()
	defer w.guard.Unlock()
	for _, name := range slices.Compact(slices.Sorted(slices.Values(w.opened))) {
		if _, err := (&input.Files{FS: w.FS}).Read(name, gittree.MostPointerBytes); errors.As(err, new(gittree.Unfetched)) {
			all = errors.Join(all, err)
		}
	}
	return all
}

// sameFile reports whether two sides hold the same at a path: bytes, a pointer to them, or nothing.
func sameFile(a, b *side, path string) bool {
	old, errOld := a.read(path)
	current, errCurrent := b.read(path)
	var then, now gittree.Unfetched
	switch {
	case errors.As(errOld, &then) && errors.As(errCurrent, &now):
		return then.ID == now.ID
	case errOld != nil || errCurrent != nil:
		return errors.Is(errOld, fs.ErrNotExist) && errors.Is(errCurrent, fs.ErrNotExist)
	}
	return bytes.Equal(old, current)
}
