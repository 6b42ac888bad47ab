package review

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/gittree"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/internal/load/search"
	"github.com/fxbake/fxbake/internal/review/report"
	"github.com/fxbake/fxbake/presets"
)

// A History is a revision of a repository beside its work tree, or beside another revision. Close it when done.
type History struct {
	sides
	repository gittree.Repository
	then       *gittree.Tree
	now        interface {
		fs.FS
		Files() []string
	}
	closeNow func() error
}

// OpenHistory opens the repository that holds the working folder, at a revision or at the ends of A..B or A...B.
func OpenHistory(ctx context.Context, revisions string) (*History, error) {
	repository, err := gittree.Find(ctx, ".")
	if err != nil {
		return nil, err
	}
	from, to, err := repository.Ends(ctx, revisions)
	if err != nil {
		return nil, err
	}
	h := &History{repository: repository, sides: sides{before: from, after: cmp.Or(to, workTree)}}
	if h.then, err = repository.At(ctx, from); err != nil {
		return nil, err
	}
	h.commits = &report.Commits{
		Before: (*report.Commit)(repository.Commit(ctx, from)),
		After:  (*report.Commit)(repository.Commit(ctx, cmp.Or(to, "HEAD"))),
	}
	// A tree starts no process until it is read, so a failure leaves nothing to close.
	if to == "" {
		work, err := repository.Now(ctx)
		h.now, h.closeNow = work, work.Close
		return h, err
	}
	later, err := repository.At(ctx, to)
	h.now, h.closeNow = later, func() error { later.Close(); return nil }
	return h, err
}

// Close ends git's processes.
func (h *History) Close() error {
	h.then.Close()
	return h.closeNow()
}

// Pairs pairs the effects under some paths, then and now, by their paths in the repository.
func (h *History) Pairs(paths []string, o Options) (pairs []Pair, err error) {
	files := slices.Concat(h.now.Files(), h.then.Files())
	var names []string
	for _, given := range paths {
		found, err := h.effects(given, files)
		if err != nil {
			return nil, err
		}
		names = append(names, found...)
	}
	slices.Sort(names)
	o.Settings.Textures = slices.Clone(o.Settings.Textures)
	for i := range o.Settings.Textures {
		h.fromRoot(&o.Settings.Textures[i])
	}
	h.fromRoot(&o.Settings.Background)
	h.fromRoot(&o.Settings.Palette)
	for _, name := range slices.Compact(names) {
		pair := Pair{Name: name, Before: effectIn(h.then, name), After: effectIn(h.now, name), Options: o, FromHistory: true}
		pairs = append(pairs, pair.PerSeed()...)
	}
	return pairs, nil
}

// fromRoot rewrites a flag's value, if it is a file's path from the working folder.
func (h *History) fromRoot(value *string) {
	if name, ok := Inside(h.repository.Root, *value); ok && isFile(h.now, name) {
		*value = name
	}
}

func isFile(files fs.FS, name string) bool {
	info, err := fs.Stat(files, name)
	return err == nil && !info.IsDir()
}

// effectIn returns an effect's side, or nil if there is no such file.
func effectIn(files fs.FS, name string) *Side {
	if _, err := fs.Stat(files, name); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return &Side{Kind: Effect, FS: &witness{FS: files}, Path: name}
}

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
func (s *Side) unfetched() (all error) {
	w, ok := cmp.Or(s, new(Side)).FS.(*witness)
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
func sameFile(a, b *Side, path string) bool {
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

// effects returns the file that a path names, or the effects among some files that are under it.
func (h *History) effects(given string, files []string) (names []string, err error) {
	top := path.Join(h.repository.Prefix, filepath.ToSlash(given))
	if filepath.IsAbs(given) {
		top, _ = Inside(h.repository.Root, given)
	}
	if !fs.ValidPath(top) {
		return nil, fmt.Errorf("%s is outside the repository", problem.Printable(given))
	}
	if isFile(h.now, top) || isFile(h.then, top) {
		return []string{top}, nil
	}
	for _, name := range files {
		if within(name, top) && search.MayBeEffect(name) && !search.PassedOver(strings.TrimPrefix(name, top+"/")) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	presetNames := presets.Names()
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		// Reading the revision may fetch from a server, so the work tree alone speaks for an unlikely file.
		asksThen := search.NamedLikeEffect(name) || !isFile(h.now, name)
		isEffect := search.IsEffect(h.now, name, presetNames) || (asksThen && search.IsEffect(h.then, name, presetNames))
		return !isEffect
	})
	if len(names) == 0 {
		return nil, fmt.Errorf("%s holds no effects, now or at %s", problem.Quote(given), problem.Quote(h.before))
	}
	return names, nil
}
