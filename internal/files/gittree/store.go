package gittree

import (
	"bufio"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
)

// A store reads one repository's blobs through a git process, which starts when first needed.
type store struct {
	workTree string
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

func (s *store) start(ctx context.Context) (err error) {
	process := command(ctx, s.workTree, "cat-file", "--batch")
	if s.requests, err = process.StdinPipe(); err != nil {
		return err
	}
	replies, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	s.process, s.replies = process, bufio.NewReader(replies)
	return nil
}

func (s *store) blob(ctx context.Context, id string) ([]byte, error) {
	if s.process == nil {
		if err := s.start(ctx); err != nil {
			return nil, err
		}
	}
	// A failed request shows as a failed reply.
	fmt.Fprintln(s.requests, id)
	head, _ := s.replies.ReadString('\n')
	var size int
	if _, err := fmt.Sscanf(head, id+" blob %d\n", &size); err != nil {
		return nil, fmt.Errorf("git cannot read its object %s", id)
	}
	data := make([]byte, size+1) // with a newline
	_, err := io.ReadFull(s.replies, data)
	return data[:size], err
}

func (s *store) close() {
	if s.process != nil {
		// Nothing was written, so there is nothing to lose.
		_ = s.requests.Close()
		_ = s.process.Wait()
		s.process = nil
	}
}

var lfsPointer = lazyregexp.New(`^version https://git-lfs\S+\noid sha256:([0-9a-f]{64})\nsize (\d+)\n`)

// unpoint returns the file that a Git LFS pointer stands for, if it is in the
// work tree at some path or has been fetched. Anything else comes back as it is.
func (s *store) unpoint(ctx context.Context, data []byte, checkedOut string) []byte {
	match := lfsPointer().FindSubmatch(data)
	if match == nil {
		return data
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
	if content := read(checkedOut); content != nil {
		return content
	}
	if folder, err := output(ctx, s.workTree, "rev-parse", "--path-format=absolute", "--git-common-dir"); err == nil {
		if content := read(filepath.Join(folder, "lfs", "objects", sum[:2], sum[2:4], sum)); content != nil {
			return content
		}
	}
	return data
}
