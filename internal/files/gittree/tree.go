package gittree

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fxbake/fxbake/internal/files/confine"
)

// A Tree is the files of one revision, as an fs.FS that follows links and cannot
// be left. It is safe for many goroutines. Close it to end its git processes.
type Tree struct {
	ctx      context.Context // fs.FS has no way to pass one
	revision string          // for messages
	root     *node
	files    []string

	guard   sync.Mutex // for listing submodules
	batches []*batch
}

// A node is a file, a link or a folder, and its own fs.FileInfo.
type node struct {
	path, id string
	mode     fs.FileMode
	store    *store
	children map[string]*node
	checkout string // where it would be on the disk
	unlisted bool   // for a submodule
	skipped  bool   // by a sparse checkout; for a folder, some of it is
}

func newTree(ctx context.Context, revision string) *Tree {
	return &Tree{ctx: ctx, revision: revision, root: newFolder(".")}
}

// At returns the files of a revision.
func (r Repository) At(ctx context.Context, revision string) (*Tree, error) {
	id, err := r.resolve(ctx, revision, "tree")
	if err != nil {
		return nil, err
	}
	t := newTree(ctx, revision)
	t.files, err = t.list(t.root, r, id)
	return t, err
}

// Files lists the paths of the files and links, but for those in submodules.
func (t *Tree) Files() []string { return t.files }

// Close ends the tree's processes, when nothing is reading it any more.
func (t *Tree) Close() {
	for _, b := range t.batches {
		b.stop()
	}
}

func newFolder(path string) *node {
	return &node{path: path, mode: fs.ModeDir | 0o555, children: map[string]*node{}}
}

// list fills a folder from a tree or a commit. It asks for no sizes, which would fetch every blob of a partial clone.
func (t *Tree) list(top *node, r Repository, id string) (files []string, err error) {
	out, err := r.output(t.ctx, "ls-tree", "-r", "-z", "--full-tree", id)
	blobs := t.newStore(r)
	for _, record := range records(out) {
		head, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(head) // mode, type and id
		if len(fields) != 3 || !fs.ValidPath(name) {
			continue
		}
		top.add(name, fields[0], &node{id: fields[2], store: blobs})
		if fields[1] == "blob" {
			files = append(files, name)
		}
	}
	return files, err
}

// add puts a leaf under the top folder of its repository, by git's name and mode for it.
func (n *node) add(name, mode string, leaf *node) {
	leaf.path, leaf.checkout = path.Join(n.path, name), filepath.Join(leaf.store.Root, filepath.FromSlash(name))
	leaf.mode = 0o444
	switch mode {
	case "160000":
		leaf.mode, leaf.children, leaf.unlisted = fs.ModeDir|0o555, map[string]*node{}, true
	case "120000":
		leaf.mode |= fs.ModeSymlink
	}
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if i == len(parts)-1 {
			n.children[part] = leaf
		} else if next := n.children[part]; next == nil || !next.IsDir() {
			n.children[part] = newFolder(path.Join(n.path, part))
		}
		n.skipped = n.skipped || leaf.skipped
		n = n.children[part]
	}
}

// find follows a path, through links and into submodules.
func (t *Tree) find(name string) (*node, error) {
	t.guard.Lock()
	defer t.guard.Unlock()
	const mostLinks, longestLink = 40, 4096
	if !fs.ValidPath(name) {
		return nil, fs.ErrInvalid
	}
	trail, ahead, links := []*node{t.root}, strings.Split(name, "/"), 0
	for len(ahead) > 0 {
		part, next := ahead[0], trail[len(trail)-1].children[ahead[0]]
		ahead = ahead[1:]
		switch {
		case part == "." || part == "":
		case part == ".." && len(trail) == 1:
			return nil, confine.ErrOutside
		case part == "..":
			trail = trail[:len(trail)-1]
		case next == nil:
			return nil, fs.ErrNotExist
		case next.mode&fs.ModeSymlink != 0:
			links++
			if links > mostLinks || next.Size() > longestLink {
				return nil, errors.New("its links lead nowhere")
			}
			target, err := next.store.blob(next.id)
			if err != nil {
				return nil, err
			}
			if path.IsAbs(string(target)) {
				return nil, confine.ErrOutside
			}
			ahead = append(strings.Split(string(target), "/"), ahead...)
		default:
			if next.unlisted {
				if _, err := t.list(next, Repository{Root: next.checkout}, next.id); err != nil {
					return nil, fmt.Errorf("its submodule is not checked out with that commit (%w)", err)
				}
				next.unlisted = false
			}
			trail = append(trail, next)
		}
	}
	return trail[len(trail)-1], nil
}

// Stat implements fs.StatFS. The size of a file in Git LFS is that of its pointer.
func (t *Tree) Stat(name string) (fs.FileInfo, error) {
	n, err := t.find(name)
	if err != nil {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: err}
	}
	return n, nil
}

// Open implements fs.FS.
func (t *Tree) Open(name string) (fs.File, error) {
	n, err := t.find(name)
	var data []byte
	if err == nil && !n.IsDir() {
		data, err = t.content(n)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	f := &file{Reader: bytes.NewReader(data), node: n}
	for _, child := range slices.Sorted(maps.Keys(n.children)) {
		f.unread = append(f.unread, fs.FileInfoToDirEntry(n.children[child]))
	}
	return f, nil
}

func (n *node) Name() string       { return path.Base(n.path) }
func (n *node) Mode() fs.FileMode  { return n.mode }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) IsDir() bool        { return n.mode.IsDir() }
func (n *node) Sys() any           { return nil }

func (n *node) Size() int64 {
	if n.IsDir() {
		return 0
	}
	return n.store.size(n.id)
}

type file struct {
	*bytes.Reader
	node   *node
	unread []fs.DirEntry
}

func (f *file) Stat() (fs.FileInfo, error) { return f.node, nil }
func (f *file) Close() error               { return nil }

func (f *file) ReadDir(count int) (entries []fs.DirEntry, err error) {
	if count <= 0 {
		count = len(f.unread)
	} else if count = min(count, len(f.unread)); count == 0 {
		return nil, io.EOF
	}
	entries, f.unread = f.unread[:count], f.unread[count:]
	return entries, nil
}
