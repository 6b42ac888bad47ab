package project

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/fxbake/fxbake/internal/files/atomicfile"
	"github.com/fxbake/fxbake/internal/files/confine"
	"github.com/fxbake/fxbake/presets"
)

// stateDir is beside the project file. It has a record, a lock and a work folder for each
// entry and nothing for the whole, so that shards running at once share no file.
const (
	stateDir   = ".fxbake"
	recordsDir = stateDir + "/records"
	locksDir   = stateDir + "/locks"
	workDir    = stateDir + "/work"
)

// A record is what an entry was last built from, and what that made.
type record struct {
	Recipe   string            `json:"recipe"`
	Inputs   []stamp           `json:"inputs"`
	Outputs  []stamp           `json:"outputs"`
	Warnings []presets.Warning `json:"warnings,omitempty"`
	// Direct says that no search led to any of the inputs.
	Direct bool `json:"direct,omitempty"`
	// Earlier are the files of the build before. They are listed only while the outputs are being put in place.
	Earlier []stamp `json:"earlier,omitempty"`
}

// A state is what earlier builds left in a project's folder.
type state struct {
	*confine.Folder
	inputDigests sync.Map // many effects share a texture
}

func (s *state) locate(name string) string { return filepath.Join(s.Dir, filepath.FromSlash(name)) }

// read returns nil for a record that is missing or damaged: either way, the entry is built again.
func (s *state) read(id string) *record {
	var r record
	if data, err := fs.ReadFile(s, path.Join(recordsDir, id)); err != nil || json.Unmarshal(data, &r) != nil {
		return nil
	}
	return &r
}

func (s *state) readAll() map[string]*record {
	all := map[string]*record{}
	entries, _ := fs.ReadDir(s, recordsDir)
	for _, entry := range entries {
		if r := s.read(entry.Name()); r != nil {
			all[entry.Name()] = r
		}
	}
	return all
}

// write needs the entry's lock.
func (s *state) write(id string, r *record) error {
	data, err := json.MarshalIndent(r, "", " ")
	if err != nil {
		return err
	}
	temporary := path.Join(workDir, id+".record")
	if err = s.Root.WriteFile(temporary, data, 0o666); err == nil {
		err = robustio.Rename(s.locate(temporary), s.locate(path.Join(recordsDir, id)))
	}
	if err != nil {
		_ = s.Root.Remove(temporary)
	}
	return stateError(err)
}

// isCurrent reports whether building would make just what a record says is there.
func (s *state) isCurrent(r *record, recipe string) bool {
	if r.Recipe != recipe || len(r.Outputs) == 0 || len(r.Earlier) > 0 {
		return false
	}
	for _, input := range r.Inputs {
		digest, _ := s.inputDigests.LoadOrStore(input.Path, sync.OnceValue(func() string { return fileDigest(s.Folder, input.Path) }))
		if now, ok := digest.(func() string); !ok || now() != input.Digest {
			return false
		}
	}
	return !slices.ContainsFunc(r.Outputs, func(output stamp) bool { return !s.holds(output) })
}

func (s *state) holds(file stamp) bool { return fileDigest(s.Folder, file.Path) == file.Digest }

// lock waits until no other build is at work on an entry, and clears away what a killed one left.
func (s *state) lock(ctx context.Context, id string) (unlock func(), err error) {
	for _, dir := range []string{recordsDir, locksDir, workDir} {
		if err := s.Root.MkdirAll(dir, 0o777); err != nil {
			return nil, stateError(err)
		}
	}
	const ignore = stateDir + "/.gitignore"
	if info, err := s.Stat(ignore); err != nil || info.Size() == 0 {
		if err := s.Root.WriteFile(ignore, []byte("*\n"), 0o666); err != nil {
			return nil, stateError(err)
		}
	}
	if unlock, err = atomicfile.Lock(ctx, s.locate(path.Join(locksDir, id))); err != nil {
		return nil, err
	}
	if err := s.tidy(id); err != nil {
		unlock()
		return nil, stateError(err)
	}
	return unlock, nil
}

// sweep tidies the entries whose builds were killed. They may well be up to date.
func (s *state) sweep() {
	locks, _ := fs.ReadDir(s, locksDir)
	for _, lock := range locks {
		atomicfile.IfAbandoned(s.locate(path.Join(locksDir, lock.Name())), func() { _ = s.tidy(lock.Name()) })
	}
}

// tidy removes an entry's work, and the temporary files beside its outputs. It needs the entry's lock.
func (s *state) tidy(id string) error {
	swept := map[string]bool{}
	for _, output := range cmp.Or(s.read(id), new(record)).Outputs {
		_, outside := s.Stat(path.Dir(output.Path))
		target, _, err := new(atomicfile.Set).Resolve(s.locate(output.Path))
		if folder := filepath.Dir(target); outside == nil && err == nil && !swept[folder] {
			swept[folder] = true
			atomicfile.Sweep(folder)
		}
	}
	return errors.Join(s.Root.RemoveAll(path.Join(workDir, id)), s.Root.RemoveAll(path.Join(workDir, id+".record")))
}

func stateError(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	if err != nil {
		return fmt.Errorf("cannot keep the build's state in %s: %w", stateDir, err)
	}
	return nil
}

// isReserved reports whether a path is in the build's own folder, or in Git's.
func isReserved(name string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(name), "/"), func(part string) bool { return part == stateDir || part == ".git" })
}
