package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/gittree"
	"github.com/fxbake/fxbake/internal/load/search"
	"github.com/fxbake/fxbake/internal/review/report"
	"github.com/fxbake/fxbake/presets"
)

// A history is a revision of a repository beside its work tree, or beside another revision. Close it when done.
type history struct {
	sides
	repository gittree.Repository
	then       *gittree.Tree
	now        interface {
		fs.FS
		Files() []string
	}
	closeNow func() error
}

// openHistory opens the repository that holds the working folder, at a revision or at the ends of A..B or A...B.
func openHistory(ctx context.Context, revisions string) (*history, error) {
	repository, err := gittree.Find(ctx, ".")
	if err != nil {
		return nil, err
	}
	from, to, err := repository.Ends(ctx, revisions)
	if err != nil {
		return nil, err
	}
	h := &history{repository: repository, sides: sides{before: from, after: cmp.Or(to, workTree)}}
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
func (h *history) Close() error {
	h.then.Close()
	return h.closeNow()
}

// pairs pairs the effects under some paths, then and now, by their paths in the repository.
func (h *history) pairs(paths []string, o options) (pairs []pair, err error) {
	files := slices.Concat(h.now.Files(), h.then.Files())
	var names []string
	for _, given := range paths {
		found, err := h.effects(given, files, o.Settings.Threads)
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
		p := pair{Name: name, Before: effectIn(h.then, name), After: effectIn(h.now, name), options: o, FromHistory: true}
		pairs = append(pairs, p.perSeed()...)
	}
	return pairs, nil
}

// fromRoot rewrites a flag's value, if it is a file's path from the working folder.
func (h *history) fromRoot(value *string) {
	if name, ok := inside(h.repository.Root, *value); ok && isFile(h.now, name) {
		*value = name
	}
}

// effectIn returns an effect's side, or nil if there is no such file.
func effectIn(files fs.FS, name string) *side {
	if _, err := fs.Stat(files, name); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return &side{Kind: kindEffect, FS: &witness{FS: files}, Path: name}
}

// effects returns the file that a path names, or the effects among some files that are under it.
func (h *history) effects(given string, files []string, threads int) (names []string, err error) {
	top := path.Join(h.repository.Prefix, filepath.ToSlash(given))
	if filepath.IsAbs(given) {
		top, _ = inside(h.repository.Root, given)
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
	names = slices.Compact(names)
	presetNames := presets.Names()
	parallel.For(threads, len(names), func(i int) {
		name := names[i]
		// Reading the revision may fetch from a server, so the work tree alone speaks for an unlikely file.
		asksThen := search.NamedLikeEffect(name) || !isFile(h.now, name)
		isEffect := search.IsEffect(h.now, name, presetNames) || (asksThen && search.IsEffect(h.then, name, presetNames))
		if !isEffect {
			names[i] = ""
		}
	})
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	if len(names) == 0 {
		return nil, fmt.Errorf("%s holds no effects, now or at %s", problem.Quote(given), problem.Quote(h.before))
	}
	return names, nil
}
