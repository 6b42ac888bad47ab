package gittree

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/files/confine"
)

// A WorkTree is a repository's files as they are now, as an fs.FS that cannot be left.
// Those that a sparse checkout leaves off the disk come from the index. Close it when done.
type WorkTree struct {
	disk  *confine.Folder
	index *Tree // empty unless the checkout is sparse
	files []string
}

// Now returns the files of the work tree.
func (r Repository) Now(ctx context.Context) (*WorkTree, error) {
	out, err := r.output(ctx, "ls-files", "-z", "-t", "--stage", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	w := &WorkTree{index: newTree(ctx, "HEAD")}
	blobs, isSparse := w.index.newStore(r), strings.Contains("\x00"+out, "\x00S ")
	for _, record := range records(out) {
		tag, name, _ := strings.Cut(record, " ")
		if head, tracked, _ := strings.Cut(name, "\t"); tag != "?" {
			name = tracked
			if fields := strings.Fields(head); isSparse { // mode, id and stage
				w.index.root.add(name, fields[0], &node{id: fields[1], store: blobs, skipped: tag == "S"})
			}
		}
		w.files = append(w.files, name)
	}
	w.disk, err = confine.Open(r.Root)
	return w, err
}

// Files lists the paths that git tracks, and the new ones that it does not ignore. Some may have been deleted.
func (w *WorkTree) Files() []string { return w.files }

// Close ends git's processes.
func (w *WorkTree) Close() error {
	w.index.Close()
	return w.disk.Close()
}

// locate returns what holds a file, and its name there: a link that was left out may lead to the disk.
func (w *WorkTree) locate(name string) (fs.FS, string) {
	if !w.index.root.skipped { // the checkout is not sparse
		return w.disk, name
	}
	if _, err := w.disk.Stat(name); !errors.Is(err, fs.ErrNotExist) {
		return w.disk, name
	}
	switch n, err := w.index.find(name); {
	case err != nil:
		return w.disk, name
	case n.skipped:
		return w.index, name
	default:
		return w.disk, n.path
	}
}

// Stat implements fs.StatFS.
func (w *WorkTree) Stat(name string) (fs.FileInfo, error) { return fs.Stat(w.locate(name)) }

// Open implements fs.FS.
func (w *WorkTree) Open(name string) (fs.File, error) {
	files, name := w.locate(name)
	return files.Open(name)
}

// ReadDir implements fs.ReadDirFS.
func (w *WorkTree) ReadDir(name string) ([]fs.DirEntry, error) {
	folder, err := w.index.find(name)
	if err != nil || !folder.skipped {
		return fs.ReadDir(w.locate(name))
	}
	entries, _ := fs.ReadDir(w.disk, folder.path) // all of it may be left out
	for _, n := range folder.children {
		if n.skipped {
			entries = append(entries, fs.FileInfoToDirEntry(n))
		}
	}
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), nil
}
