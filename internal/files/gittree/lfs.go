package gittree

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/problem"
)

// MostPointerBytes is the size of the largest Git LFS pointer.
const MostPointerBytes = 1024

// Unfetched is the error for a file whose content is still on a server.
type Unfetched struct {
	ID      string // of the content
	message string
}

func (u Unfetched) Error() string { return u.message }

var lfsPointer = lazyregexp.New(`^version https://git-lfs\S+\r?\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\r?\nsize (\d+)`)

// RefusePointer returns an Unfetched if a file that is checked out is only a Git LFS pointer.
func RefusePointer(data []byte) error {
	if match := lfsPointer().FindSubmatch(data); match != nil {
		return Unfetched{string(match[1]), "it is a Git LFS pointer; run git lfs pull"}
	}
	return nil
}

// content returns a file's bytes. Those of one in Git LFS must be in the work tree, or have been fetched.
func (t *Tree) content(n *node) ([]byte, error) {
	data, err := n.store.blob(n.id)
	match := lfsPointer().FindSubmatch(data)
	if match == nil {
		return data, err
	}
	sum, size := string(match[1]), string(match[2])
	read := func(path string) []byte {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && strconv.FormatInt(info.Size(), 10) == size {
			if content, err := os.ReadFile(path); err == nil && fmt.Sprintf("%x", sha256.Sum256(content)) == sum {
				return content
			}
		}
		return nil
	}
	if content := read(n.checkout); content != nil {
		return content, nil
	}
	storage, _ := n.store.output(t.ctx, "config", "--default=lfs", "lfs.storage")
	if !filepath.IsAbs(storage) {
		common, _ := n.store.output(t.ctx, "rev-parse", "--path-format=absolute", "--git-common-dir")
		storage = filepath.Join(common, storage)
	}
	if content := read(filepath.Join(storage, "objects", sum[:2], sum[2:4], sum)); content != nil {
		return content, nil
	}
	return nil, Unfetched{sum, fmt.Sprintf("at %s it is a Git LFS pointer; run git lfs fetch origin %[1]s", problem.Printable(t.revision))}
}
