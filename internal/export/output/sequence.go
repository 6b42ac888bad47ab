package output

import (
	"bytes"
	"image"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/fxbake/fxbake/internal/files/atomicfile"
	"github.com/fxbake/fxbake/render"
)

// frameMark is in every frame of a sequence, so that a later run can tell them from the user's own files.
const frameMark = "fxbake frame"

// A sequenceSink encodes frames side by side, as each is a file of its own.
type sequenceSink struct {
	target  Target
	files   *atomicfile.Set
	spare   chan *still // one for each thread
	working sync.WaitGroup

	guard  sync.Mutex
	failed error
}

func newSequenceSink(t Target, files *atomicfile.Set, like still, threads int) *sequenceSink {
	s := &sequenceSink{target: t, files: files, spare: make(chan *still, threads)}
	for range threads {
		s.spare <- new(like)
	}
	return s
}

func (s *sequenceSink) add(index int, _ *image.NRGBA, frame *render.Frame) error {
	kept := <-s.spare
	kept.keep(frame)
	s.working.Go(func() {
		_ = s.outcome(kept.write(s.files, s.target.frame(index), frameMark)) // a later call returns it
		s.spare <- kept
	})
	return s.outcome(nil)
}

// outcome records an error, and returns the first.
func (s *sequenceSink) outcome(err error) error {
	s.guard.Lock()
	defer s.guard.Unlock()
	if s.failed == nil {
		s.failed = err
	}
	return s.failed
}

func (s *sequenceSink) close() error {
	s.working.Wait()
	return s.outcome(nil)
}

func (s *sequenceSink) stop() { s.working.Wait() }

// staleFrames returns the frames of an earlier, longer run: those that fxbake
// marked, that match the pattern, and that are numbered past the end.
func (t Target) staleFrames(files *atomicfile.Set, frames int) []string {
	folder, prefix := filepath.Split(t.path)
	entries, _ := os.ReadDir(files.Locate(folder + "."))
	var stale []string
	for _, entry := range entries {
		index, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(entry.Name(), prefix), t.suffix))
		path := folder + entry.Name()
		isPastEnd := err == nil && index >= frames && path == t.frame(index)
		if isPastEnd && entry.Type().IsRegular() && isMarked(files.Locate(path)) {
			stale = append(stale, path)
		}
	}
	return stale
}

func isMarked(path string) bool { return bytes.Contains(Head(path), []byte("\x00"+frameMark)) }

// Head returns enough of the start of a file to find fxbake's mark in it, or nil.
func Head(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 256))
	return head
}

// Obsolete returns the frames that an earlier, longer run left past the end of a sequence under a folder. written is sorted.
func (t Target) Obsolete(dir string, written []string) []string {
	for frames := 0; t.Kind == Sequence; frames++ {
		if _, found := slices.BinarySearch(written, t.frame(frames)); !found {
			return t.staleFrames(&atomicfile.Set{Dir: dir}, frames)
		}
	}
	return nil
}
