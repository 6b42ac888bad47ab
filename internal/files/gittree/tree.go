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
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/fxbake/fxbake/internal/files/confine"
)

// A Tree is the files of one revision, as an fs.FS that follows links and cannot
// be left. It is safe for many goroutines. Close it to end its git processes.
type Tree struct {
	ctx   context.Context // fs.FS has no way to pass one
	root  *node
	files []string

	guard  sync.Mutex // for the stores, and for reading submodules
	stores []*store
}

// A node is a file, a link or a folder, and its own fs.FileInfo.
type node struct {
	name, id string
	mode     fs.FileMode
	size     int64
	store    *store
	children map[string]*node
	// submodule is the work tree of one that has not been listed yet.
	submodule string
}

// At returns the files of a revision.
func (r Repository) At(ctx context.Context, revision string) (*Tree, error) {
	id, err := r.resolve(ctx, revision)
	if err != nil {
		return nil, err
	}
	t := &Tree{ctx: ctx, root: newFolder(".")}
	t.files, err = t.list(t.root, r.Root, id)
	return t, err
}

// Files lists the paths of the files and links, but for those in submodules.
func (t *Tree) Files() []string { return t.files }

// Close ends the tree's processes.
func (t *Tree) Close() {
	t.guard.Lock()
	defer t.guard.Unlock()
	for _, s := range t.stores {
		s.close()
	}
}

func newFolder(name string) *node {
	return &node{name: name, mode: fs.ModeDir | 0o555, children: map[string]*node{}}
}

// list fills a folder from a tree or a commit of the repository at some work tree.
func (t *Tree) list(top *node, workTree, id string) (files []string, err error) {
	out, err := output(t.ctx, workTree, "ls-tree", "-r", "-l", "-z", "--full-tree", id)
	if err != nil {
		return nil, err
	}
	blobs := &store{workTree: workTree}
	t.stores = append(t.stores, blobs)
	for _, record := range records(out) {
		head, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(head) // mode, type, id and size
		if len(fields) != 4 || !fs.ValidPath(name) {
			continue
		}
		folder, parts := top, strings.Split(name, "/")
		for _, part := range parts[:len(parts)-1] {
			if next := folder.children[part]; next == nil || !next.IsDir() {
				folder.children[part] = newFolder(part)
			}
			folder = folder.children[part]
		}
		n := &node{name: path.Base(name), mode: 0o444, store: blobs}
		switch fields[0] {
		case "160000":
			n = newFolder(n.name)
			n.submodule = filepath.Join(workTree, filepath.FromSlash(name))
		case "120000":
			n.mode |= fs.ModeSymlink
		}
		n.id = fields[2]
		n.size, _ = strconv.ParseInt(fields[3], 10, 64) // a submodule has none
		if folder.children[n.name] = n; !n.IsDir() {
			files = append(files, name)
		}
	}
	return files, nil
}

// find follows a path, through links and into submodules.
func (t *Tree) find(name string) (*node, error) {
	const mostLinks, longestLink = 40, 4096
	if !fs.ValidPath(name) {
		return nil, fs.ErrInvalid
	}
	trail, ahead, links := []*node{t.root}, strings.Split(name, "/"), 0
	for len(ahead) > 0 {
		part, next := ahead[0], trail[len(trail)-1].children[ahead[0]]
		switch ahead = ahead[1:]; {
		case part == "." || part == "":
		case part == ".." && len(trail) == 1:
			return nil, confine.ErrOutside
		case part == "..":
			trail = trail[:len(trail)-1]
		case next == nil:
			return nil, fs.ErrNotExist
		case next.mode&fs.ModeSymlink != 0:
			if links++; links > mostLinks || next.size > longestLink {
				return nil, errors.New("its links lead nowhere")
			}
			target, err := next.store.blob(t.ctx, next.id)
			if err != nil {
				return nil, err
			}
			if path.IsAbs(string(target)) {
				return nil, confine.ErrOutside
			}
			ahead = append(strings.Split(string(target), "/"), ahead...)
		default:
			if next.submodule != "" {
				if _, err := t.list(next, next.submodule, next.id); err != nil {
					return nil, fmt.Errorf("its submodule is not checked out with that commit (%w)", err)
				}
				next.submodule = ""
			}
			trail = append(trail, next)
		}
	}
	return trail[len(trail)-1], nil
}

// Stat implements fs.StatFS. The size of a file in Git LFS is that of its pointer.
func (t *Tree) Stat(name string) (fs.FileInfo, error) {
	t.guard.Lock()
	defer t.guard.Unlock()
	n, err := t.find(name)
	if err != nil {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: err}
	}
	return n, nil
}

// Open implements fs.FS.
func (t *Tree) Open(name string) (fs.File, error) {
	t.guard.Lock()
	defer t.guard.Unlock()
	n, err := t.find(name)
	var data []byte
	if err == nil && !n.IsDir() {
		data, err = n.store.blob(t.ctx, n.id)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	if !n.IsDir() {
		data = n.store.unpoint(t.ctx, data, filepath.Join(t.stores[0].workTree, filepath.FromSlash(name)))
	}
	f := &file{Reader: bytes.NewReader(data), node: n}
	for _, child := range slices.Sorted(maps.Keys(n.children)) {
		f.unread = append(f.unread, fs.FileInfoToDirEntry(n.children[child]))
	}
	return f, nil
}

func (n *node) Name() string       { return n.name }
func (n *node) Size() int64        { return n.size }
func (n *node) Mode() fs.FileMode  { return n.mode }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) IsDir() bool        { return n.mode.IsDir() }
func (n *node) Sys() any           { return nil }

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
