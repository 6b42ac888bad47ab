package gittree

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"sync"
)

// A store reads one repository's blobs. In a partial clone, git fetches each when it is first asked about.
type store struct {
	Repository
	sizes, contents batch
	knownSizes      sync.Map // by id, as reading one file asks several times
}

func (s *store) size(id string) (size int64) {
	known, _ := s.knownSizes.Load(id)
	if size, ok := known.(int64); ok {
		return size
	}
	_ = s.sizes.ask(id, func(_ io.Reader, n int64) error { size = n; return nil }) // reading it will say what is wrong
	s.knownSizes.Store(id, size)
	return size
}

func (s *store) blob(id string) (data []byte, err error) {
	err = s.contents.ask(id, func(content io.Reader, size int64) error {
		data = make([]byte, size+1) // with a newline
		_, err := io.ReadFull(content, data)
		data = data[:size]
		return err
	})
	return data, err
}

// A batch is a git cat-file process, which starts when first needed.
type batch struct {
	command func() *exec.Cmd

	guard    sync.Mutex
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

func (t *Tree) newStore(r Repository) *store {
	s := &store{Repository: r}
	s.sizes.command = func() *exec.Cmd { return r.command(t.ctx, "cat-file", "--batch-check") }
	s.contents.command = func() *exec.Cmd { return r.command(t.ctx, "cat-file", "--batch") }
	t.batches = append(t.batches, &s.sizes, &s.contents)
	return s
}

func (b *batch) start() (err error) {
	process := b.command()
	if b.requests, err = process.StdinPipe(); err != nil {
		return err
	}
	replies, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	b.process, b.replies = process, bufio.NewReader(replies)
	return nil
}

// ask hands read what follows the first line of the reply about a blob.
func (b *batch) ask(id string, read func(rest io.Reader, size int64) error) error {
	b.guard.Lock()
	defer b.guard.Unlock()
	if b.process == nil {
		if err := b.start(); err != nil {
			return err
		}
	}
	// A failed request shows as a failed reply.
	fmt.Fprintln(b.requests, id)
	head, _ := b.replies.ReadString('\n')
	var size int64
	if _, err := fmt.Sscanf(head, id+" blob %d\n", &size); err != nil {
		b.stop() // git gives up when it cannot fetch
		return Unfetched{id, "git does not have its object " + id + ", and cannot fetch it"}
	}
	return read(b.replies, size)
}

func (b *batch) stop() {
	if b.process != nil {
		// Nothing was written, so there is nothing to lose.
		_ = b.requests.Close()
		_ = b.process.Wait()
		b.process = nil
	}
}
