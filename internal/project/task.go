package project

import (
	"context"
	"io/fs"
	"slices"
	"strconv"
	"sync"

	"github.com/fxbake/fxbake/internal/base/version"
	"github.com/fxbake/fxbake/internal/export/output"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
)

// programDigest changes with anything built in that could change a result.
var programDigest = sync.OnceValue(func() string {
	texts := []string{version.String(), strconv.Itoa(render.Revision)}
	for _, name := range presets.Names() {
		texts = append(texts, name, string(presets.Text(name)))
	}
	return fingerprint(texts...)
})

// A Task is an entry on its way through a build.
type Task struct {
	Entry
	spec job.Spec
	// Notes are those of baking it, and Warnings those that are not allowed.
	Notes    []string
	Warnings []presets.Warning

	// Stale says that the entry needs baking; after the build, that it did.
	Stale bool
	// Files are all that it writes. Changed and Removed are those that the build changed, or would have.
	Files, Changed, Removed []string

	id, recipe string
	targets    []output.Target // with {name} and {seed} filled in
	uses       []string        // the files that its effects read, in order, once they have been loaded
	searches   bool            // for some of them
}

// newTask returns the task of an entry, or of variants that share a sheet. Err is set if its flags are refused.
func newTask(variants []Entry, policy job.Policy) *Task {
	t := &Task{Entry: variants[0]}
	var words []string
	t.spec, words, t.Err = sharedSpec(variants)
	if t.Err == nil {
		t.recipe = fingerprint(programDigest(), fingerprint(words...))
	}
	if len(variants) > 1 {
		t.Variant = ""
	}
	t.spec.Policy = policy.With(t.spec.Policy)
	t.spec.Lasting = true
	return t
}

// runner returns one that reads only some files, and leaves warnings to judge.
func (t *Task) runner(files fs.FS) *job.Runner {
	r := &job.Runner{Spec: t.spec}
	r.FS, r.Policy = files, job.Policy{}
	return r
}

// foresee notes the files that the effects use, and returns the outputs that can be known without drawing.
func (t *Task) foresee(files fs.FS) (paths []string, err error) {
	effects, err := t.runner(files).Effects()
	for _, e := range effects {
		t.uses, t.searches = append(t.uses, e.Files...), t.searches || len(e.Sought) > 0
		for _, seed := range e.Seeds {
			if t.spec.Command == job.Sheet {
				paths = append(paths, t.spec.Layout.PathOf(e, seed))
			}
			for _, target := range t.spec.Targets {
				for _, pass := range target.For(e, seed) {
					t.targets, paths = append(t.targets, pass), append(paths, pass.Paths(1)...)
				}
			}
		}
	}
	t.uses = slices.Compact(slices.Sorted(slices.Values(t.uses)))
	return slices.Compact(paths), err
}

// bake writes the outputs under a folder.
func (t *Task) bake(ctx context.Context, files fs.FS, dir string) ([]presets.Warning, error) {
	r := t.runner(files)
	r.Dir = dir
	if _, err := r.Bake(ctx); err != nil {
		return nil, err
	}
	t.Notes = r.Notes
	return r.Warnings, nil
}

// judge returns an error if the warnings of a bake, now or earlier, must fail the entry.
func (t *Task) judge(warnings []presets.Warning) (err error) {
	t.Warnings, err = t.spec.Judge(warnings, `"allow: %s"`)
	return err
}

// keep settles a task by a record that is current.
func (t *Task) keep(r *record) {
	t.Stale, t.Files, t.Err = false, paths(r.Outputs), t.judge(r.Warnings)
}

// obsolete returns the frames under a folder that are known by their marks to be from an earlier, longer bake.
func (t *Task) obsolete(dir string) (frames []string) {
	written := slices.Sorted(slices.Values(t.Files))
	for _, target := range t.targets {
		frames = append(frames, target.Obsolete(dir, written)...)
	}
	return frames
}
