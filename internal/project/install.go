package project

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/files/atomicfile"
)

// Run bakes a stale job out of sight, and then puts the files that differ in place. It is safe for many goroutines.
func (b *Build) Run(ctx context.Context, job *Job) error {
	unlock, err := b.state.lock(ctx, job.id)
	if err != nil {
		return err
	}
	defer unlock()
	last := b.state.read(job.id)
	if !b.Force && b.state.isCurrent(last, job.Baker.Recipe()) { // another build has just done it
		job.keep(last)
		return job.Err
	}
	work := path.Join(workDir, job.id)
	if err := b.state.Root.RemoveAll(work); err != nil { // what a killed build left
		return stateError(err)
	}
	defer func() { _ = b.state.Root.RemoveAll(work) }()
	made, err := b.bake(ctx, job, work)
	if err != nil {
		return err
	}
	targets, err := b.compare(job, made)
	if err != nil {
		return err
	}
	earlier := b.superseded(job, last)
	job.Removed = b.leftovers(job, earlier)
	if b.Check || ctx.Err() != nil {
		return ctx.Err()
	}
	// Should the build be killed from here on, the next one knows both sets of files.
	made.Earlier = earlier
	if err := b.state.write(job.id, made); err != nil {
		return err
	}
	for i, name := range job.Changed {
		if err := move(filepath.Join(b.claims.dir, work, name), targets[i]); err != nil {
			return fmt.Errorf("cannot write %s: %w", name, err)
		}
	}
	for _, name := range job.Removed {
		if err := b.state.Root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot remove a file of an earlier build: %w", err)
		}
	}
	if made.Earlier = nil; len(earlier) == 0 {
		return nil
	}
	return b.state.write(job.id, made)
}

// bake fills a work folder, and returns the record of that.
func (b *Build) bake(ctx context.Context, job *Job, work string) (*record, error) {
	inputs := newInputs(b.state.Folder)
	warnings, err := job.Baker.Bake(ctx, inputs, work+"/")
	if err == nil {
		err = job.Baker.Judge(warnings)
	}
	if err != nil {
		return nil, err
	}
	made := &record{Recipe: job.Baker.Recipe(), Inputs: inputs.Stamps(), Warnings: warnings}
	return made, stateError(fs.WalkDir(b.state.Folder, work, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			made.Outputs = append(made.Outputs, Stamp{strings.TrimPrefix(name, work+"/"), fileDigest(b.state.Folder, name)})
		}
		return err
	}))
}

// compare claims a job's outputs, notes those that have changed, and returns where these go.
func (b *Build) compare(job *Job, made *record) (targets []string, err error) {
	job.Files, job.Changed = paths(made.Outputs), nil
	for _, output := range made.Outputs {
		target, _, err := b.claims.write(job, output.Path)
		if err != nil {
			return nil, err
		}
		if !b.state.holds(output) {
			job.Changed, targets = append(job.Changed, output.Path), append(targets, target)
		}
	}
	return targets, nil
}

// superseded returns the files of every earlier bake that wrote to one of a job's outputs.
// Those that the job does not write again would describe a picture that is gone.
func (b *Build) superseded(job *Job, last *record) (files []Stamp) {
	var records []*record
	for _, name := range job.Files {
		for _, id := range b.listing[strings.ToLower(name)] {
			r := b.records[id]
			if id == job.id && last != nil {
				r = last
			}
			if !slices.Contains(records, r) {
				records, files = append(records, r), slices.Concat(files, r.Outputs, r.Earlier)
			}
		}
	}
	slices.SortFunc(files, func(a, b Stamp) int { return strings.Compare(a.Path+"\x00"+a.Digest, b.Path+"\x00"+b.Digest) })
	return slices.Compact(files)
}

// leftovers returns the earlier files that can go. One that somebody has edited since is theirs, and stays.
func (b *Build) leftovers(job *Job, earlier []Stamp) []string {
	names := job.Baker.Obsolete(job.Files)
	for _, file := range earlier {
		if b.claims.isFree(file.Path) && b.state.holds(file) {
			names = append(names, file.Path)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !b.claims.isFree(name) })
}

// move puts a file in place in one step, keeping the mode of the one that it replaces.
func move(from, to string) error {
	if existing, err := os.Stat(to); err == nil {
		_ = os.Chmod(from, existing.Mode().Perm()) // some file systems have no modes
	}
	if os.MkdirAll(filepath.Dir(to), 0o777) == nil && os.Rename(from, to) == nil {
		return nil
	}
	// The output may be on another file system. If something else is wrong, this says what.
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	var files atomicfile.Set
	defer files.Abort()
	copied, err := files.Create(to)
	if err == nil {
		_, err = io.Copy(copied, source)
	}
	if err == nil {
		err = files.Commit()
	}
	if cause := errors.Unwrap(err); cause != nil {
		return cause
	}
	return err
}
