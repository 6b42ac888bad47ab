// Package atomicfile writes a set of files so that all appear or none does.
// Each is written beside its target, through any links, and renamed into place at the end.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// A Set is files that are being written. The zero value is empty, and it is safe for many goroutines.
// Always call Abort in the end: after Commit it does nothing.
type Set struct {
	// Dir is the folder that relative paths start from; "" is the working folder. Messages leave it out.
	Dir string

	guard   sync.Mutex
	files   []*File
	folders []string // that were made, outermost first
}

// A File is a temporary file that stands for a path.
type File struct {
	file         *os.File
	path, target string // as it was asked for, and with links followed
	closed       bool
}

// open holds the sets with files on disk, for AbortAll.
var open sync.Map

// Create starts a file, making any folders that are missing.
func (s *Set) Create(path string) (*File, error) {
	target, existing, err := s.Resolve(path)
	if err != nil {
		return nil, err
	}
	s.guard.Lock()
	defer s.guard.Unlock()
	open.Store(s, true)
	if err := s.makeFolder(filepath.Dir(target)); err != nil {
		return nil, writeError(path, err)
	}
	temporary := filepath.Join(filepath.Dir(target), fmt.Sprintf(".fxbake-%016x.tmp", rand.Uint64()))
	file, err := os.OpenFile(temporary, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, writeError(path, err)
	}
	f := &File{file: file, path: path, target: target}
	s.files = append(s.files, f)
	if existing != nil {
		// Some file systems have no modes, and that must not stop the write.
		_ = file.Chmod(existing.Mode().Perm())
	}
	return f, nil
}

// WriteFile is Create, Write and Close.
func (s *Set) WriteFile(path string, data []byte) error {
	f, err := s.Create(path)
	if err != nil {
		return err
	}
	if _, err := f.Write(data); err != nil {
		return err
	}
	return f.Close()
}

func (s *Set) makeFolder(folder string) error {
	if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) || folder == filepath.Dir(folder) {
		return err
	}
	if err := s.makeFolder(filepath.Dir(folder)); err != nil {
		return err
	}
	err := os.Mkdir(folder, 0o777)
	if err == nil {
		s.folders = append(s.folders, folder)
	} else if errors.Is(err, fs.ErrExist) {
		return nil // another run got there first
	}
	return err
}

func (f *File) Write(data []byte) (int, error) {
	n, err := f.file.Write(data)
	return n, writeError(f.path, err)
}

// Seek implements io.Seeker.
func (f *File) Seek(offset int64, whence int) (int64, error) { return f.file.Seek(offset, whence) }

// Temporary returns where the bytes are until Commit, for another program to write to.
func (f *File) Temporary() string { return f.file.Name() }

// Close ends the writing. The file appears at Commit.
func (f *File) Close() error {
	if f.closed {
		return nil
	}
	f.closed = true
	return writeError(f.path, f.file.Close())
}

// Commit moves every file into place, in the order in which they were created.
func (s *Set) Commit() error {
	s.guard.Lock()
	defer s.guard.Unlock()
	for _, f := range s.files {
		if err := f.Close(); err != nil {
			return err
		}
	}
	for ; len(s.files) > 0; s.files = s.files[1:] {
		f := s.files[0]
		if err := os.Rename(f.Temporary(), f.target); err != nil {
			return writeError(f.path, err)
		}
	}
	s.folders = nil
	return nil
}

// Abort removes the files that are not committed, and the folders that were made for them.
func (s *Set) Abort() {
	s.guard.Lock()
	defer s.guard.Unlock()
	s.remove()
	open.Delete(s)
}

// remove does what it can: there is nobody to tell of a failure, and a folder that is in use must stay.
func (s *Set) remove() {
	for _, f := range s.files {
		_ = f.file.Close()
		_ = os.Remove(f.Temporary())
	}
	for _, folder := range slices.Backward(s.folders) {
		_ = os.Remove(folder)
	}
	s.files, s.folders = nil, nil
}

// AbortAll aborts every set for good, for a process that must exit while work is still running.
func AbortAll() {
	open.Range(func(key, _ any) bool {
		if s, ok := key.(*Set); ok {
			s.guard.Lock() // and never unlocked, so that no file is created after this
			s.remove()
		}
		return true
	})
}

func writeError(path string, err error) error {
	if err == nil {
		return nil
	}
	var (
		failed *fs.PathError
		link   *os.LinkError
	)
	if errors.As(err, &failed) {
		err = failed.Err
	} else if errors.As(err, &link) {
		err = link.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
