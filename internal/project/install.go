package project

import (
	"context"
	"io/fs"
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
	if b.isCurrent(job, last) { // another build has just done it
		job.keep(last)
		return job.Err
	}
	work := path.Join(workDir, job.id)
	defer func() { _ = b.state.Root.RemoveAll(work) }()
	made, err := b.bake(ctx, job, work)
	if err != nil {
		return err
	}
	if err := b.compare(job, made); err != nil {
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
	if err := b.install(job, work); err != nil {
		return err
	}
	if made.Earlier = nil; len(earlier) == 0 {
		return nil
	}
	return b.state.write(job.id, made)
}

// bake fills a work folder, and returns the record of that.
func (b *Build) bake(ctx context.Context, job *Job, work string) (*record, error) {
	inputs := newInputs(b.state.Folder)
	warnings, err := job.bake(ctx, inputs, filepath.Join(b.state.Dir, work))
	if err == nil {
		err = job.judge(warnings)
	}
	if err != nil {
		return nil, err
	}
	made := &record{Recipe: job.recipe, Inputs: inputs.stamps(job.uses), Direct: !job.searches, Warnings: warnings}
	return made, stateError(fs.WalkDir(b.state.Folder, work, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			made.Outputs = append(made.Outputs, Stamp{strings.TrimPrefix(name, work+"/"), fileDigest(b.state.Folder, name)})
		}
		return err
	}))
}

// compare claims a job's outputs, and notes those that have changed.
func (b *Build) compare(job *Job, made *record) error {
	job.Files, job.Changed = paths(made.Outputs), nil
	for _, output := range made.Outputs {
		if _, _, err := b.claims.write(job, output.Path); err != nil {
			return err
		}
		if !b.state.holds(output) {
			job.Changed = append(job.Changed, output.Path)
		}
	}
	return nil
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
	names := job.obsolete(b.state.Dir)
	for _, file := range earlier {
		if b.claims.isFree(file.Path) && b.state.holds(file) {
			names = append(names, file.Path)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !b.claims.isFree(name) })
}

// install moves a job's changed files from its work folder, and removes its leftovers.
func (b *Build) install(job *Job, work string) error {
	files := atomicfile.Set{Dir: b.claims.dir}
	defer files.Abort()
	for _, name := range job.Changed {
		if err := files.Move(files.Locate(path.Join(work, name)), name); err != nil {
			return err
		}
	}
	for _, name := range job.Removed {
		files.Retire(func() []string { return []string{files.Locate(name)} })
	}
	return files.Commit()
}
