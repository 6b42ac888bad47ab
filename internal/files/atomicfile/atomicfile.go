// Package atomicfile writes a set of files so that all appear or none does.
// Each is written beside its target, through any links, and renamed into place at the end.
// Runs that write to one folder rename in turn, and clear away what a killed one left there.
package atomicfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/fxbake/fxbake/internal/base/problem"
)

// A Set is files that are being written. The zero value is empty, and it is safe for many goroutines.
// Always call Abort in the end: after Commit it does nothing.
type Set struct {
	// Dir is the folder that relative paths start from; "" is the working folder. Messages leave it out.
	Dir string

	guard   sync.Mutex
	id      uint64
	files   []*File
	folders []string          // that were made, outermost first
	held    map[string]func() // the folders that have its files, and how to unlock each
	retired []func() []string
}

// open holds the sets with files on disk, for AbortAll.
var open sync.Map

// Create starts a file, making any folders that are missing.
func (s *Set) Create(path string) (*File, error) {
	s.guard.Lock()
	defer s.guard.Unlock()
	f, err := s.add(path)
	if err != nil {
		return nil, err
	}
	return f, writeError(path, f.create())
}

// Move has Commit move a finished file to a path, or copy it if that is on another file system.
func (s *Set) Move(finished, path string) error {
	s.guard.Lock()
	defer s.guard.Unlock()
	f, err := s.add(path)
	if err == nil {
		f.finished = finished
	}
	return err
}

func (s *Set) add(path string) (*File, error) {
	target, existing, err := s.Resolve(path)
	if err != nil {
		return nil, err
	}
	open.Store(s, true)
	prefix, err := s.enter(filepath.Dir(target))
	if err != nil {
		return nil, writeError(path, err)
	}
	f := &File{path: path, target: target, temporary: fmt.Sprintf("%s-%d.tmp", prefix, len(s.files)), replaces: existing}
	s.files = append(s.files, f)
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

// enter readies a folder for the set's files, and returns how their paths start.
func (s *Set) enter(folder string) (prefix string, err error) {
	if s.held == nil {
		s.id, s.held = rand.Uint64(), map[string]func(){}
	}
	prefix = filepath.Join(folder, fmt.Sprintf(".fxbake-%016x", s.id))
	// Only the disk knows whether two spellings are one folder.
	if _, err := os.Lstat(prefix + ".tmp"); err == nil {
		return prefix, nil
	}
	if err := s.makeFolder(folder); err != nil {
		return "", err
	}
	Sweep(folder)
	s.held[folder], err = Lock(context.Background(), prefix+".tmp")
	return prefix, err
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

// Retire has Commit remove some regular files.
// It asks for them when the set is in place, and no other run can be adding to them.
func (s *Set) Retire(list func() []string) { s.retired = append(s.retired, list) }

// Commit moves every file into place, in the order in which they were created. Call it when all are written.
func (s *Set) Commit() error {
	s.guard.Lock()
	folders := slices.Sorted(maps.Keys(s.held)) // in one order, so that two runs never wait for each other
	s.guard.Unlock()
	turn, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for _, folder := range folders {
		unlock, err := Lock(turn, filepath.Join(folder, commitLock))
		if err != nil {
			return writeError(folder, errors.New("another run has been writing there for a minute"))
		}
		defer unlock()
		defer Sweep(folder) // again, as the ffmpeg of a killed run lives on for a moment
	}
	return s.replace()
}

func (s *Set) replace() error {
	s.guard.Lock()
	defer s.guard.Unlock()
	for _, f := range s.files {
		if err := f.Close(); err != nil {
			return err
		}
	}
	for ; len(s.files) > 0; s.files = s.files[1:] {
		f := s.files[0]
		if err := f.place(); err != nil {
			return writeError(f.path, err)
		}
	}
	s.folders = nil
	s.remove()
	for _, list := range s.retired {
		for _, path := range list() {
			if err := robustio.RemoveAll(s.Locate(path)); err != nil {
				return fmt.Errorf("cannot remove a file of an earlier run: %w", err)
			}
		}
	}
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
	for _, unlock := range s.held {
		unlock()
	}
	for _, folder := range slices.Backward(s.folders) {
		_ = os.Remove(folder)
	}
	s.files, s.folders, s.held = nil, nil, nil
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
	return fmt.Errorf("cannot write %s: %w", path, problem.Reason(err))
}
