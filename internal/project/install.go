package project

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/files/atomicfile"
)

// run bakes a stale task out of sight, and then puts the files that differ in place. It is safe for many goroutines.
func (b *builder) run(ctx context.Context, task *Task) error {
	unlock, err := b.state.lock(ctx, task.id)
	if err != nil {
		return err
	}
	defer unlock()
	last := b.state.read(task.id)
	if b.isCurrent(task, last) { // another build has just done it
		task.keep(last)
		return task.Err
	}
	work := path.Join(workDir, task.id)
	defer func() { _ = b.state.Root.RemoveAll(work) }()
	made, err := b.bake(ctx, task, work)
	if err != nil {
		return err
	}
	if err := b.compare(task, made); err != nil {
		return err
	}
	earlier := b.superseded(task, last)
	task.Removed = b.leftovers(task, earlier)
	if b.check || ctx.Err() != nil {
		return ctx.Err()
	}
	// Should the build be killed from here on, the next one knows both sets of files.
	made.Earlier = earlier
	if err := b.state.write(task.id, made); err != nil {
		return err
	}
	if err := b.install(task, work); err != nil {
		return err
	}
	made.Earlier = nil
	if len(earlier) == 0 {
		return nil
	}
	return b.state.write(task.id, made)
}

// bake fills a work folder, and returns the record of that.
func (b *builder) bake(ctx context.Context, task *Task, work string) (*record, error) {
	inputs := newInputFS(b.state.Folder)
	warnings, err := task.bake(ctx, inputs, filepath.Join(b.state.Dir, work))
	if err == nil {
		err = task.judge(warnings)
	}
	if err != nil {
		return nil, err
	}
	made := &record{Recipe: task.recipe, Inputs: inputs.stamps(task.uses), Direct: !task.searches, Warnings: warnings}
	return made, stateError(fs.WalkDir(b.state.Folder, work, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			made.Outputs = append(made.Outputs, stamp{strings.TrimPrefix(name, work+"/"), fileDigest(b.state.Folder, name)})
		}
		return err
	}))
}

// compare claims a task's outputs, and notes those that have changed.
func (b *builder) compare(task *Task, made *record) error {
	task.Files, task.Changed = paths(made.Outputs), nil
	for _, output := range made.Outputs {
		if _, err := b.claims.write(task, output.Path); err != nil {
			return err
		}
		if !b.state.holds(output) {
			task.Changed = append(task.Changed, output.Path)
		}
	}
	return nil
}

// superseded returns the files of every earlier bake that wrote to one of a task's outputs.
// Those that the task does not write again would describe a picture that is gone.
func (b *builder) superseded(task *Task, last *record) (files []stamp) {
	var records []*record
	for _, name := range task.Files {
		for _, id := range b.listing[strings.ToLower(name)] {
			r := b.records[id]
			if id == task.id && last != nil {
				r = last
			}
			if !slices.Contains(records, r) {
				records, files = append(records, r), slices.Concat(files, r.Outputs, r.Earlier)
			}
		}
	}
	slices.SortFunc(files, func(a, b stamp) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Digest, b.Digest)) })
	return slices.Compact(files)
}

// leftovers returns the earlier files that can go. One that somebody has edited since is theirs, and stays.
func (b *builder) leftovers(task *Task, earlier []stamp) []string {
	names := task.obsolete(b.state.Dir)
	for _, file := range earlier {
		if b.claims.isFree(file.Path) && b.state.holds(file) {
			names = append(names, file.Path)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !b.claims.isFree(name) })
}

// install moves a task's changed files from its work folder, and removes its leftovers.
func (b *builder) install(task *Task, work string) error {
	files := atomicfile.Set{Dir: b.claims.dir}
	defer files.Abort()
	for _, name := range task.Changed {
		if err := files.Move(files.Locate(path.Join(work, name)), name); err != nil {
			return err
		}
	}
	for _, name := range task.Removed {
		files.Retire(func() []string { return []string{files.Locate(name)} })
	}
	return files.Commit()
}
