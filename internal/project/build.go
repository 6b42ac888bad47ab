package project

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/export/output"
	"github.com/fxbake/fxbake/internal/files/confine"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/presets"
)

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

// A builder brings a project's outputs up to date.
type builder struct {
	Force bool // bakes even what is up to date
	Check bool // bakes and compares, but changes no output

	state   state
	claims  *claims
	records map[string]*record  // as they were at the start
	listing map[string][]string // the ids of those that list each path, in lower case
}

// plan finds out which tasks are stale, and sets Err in those that cannot run. It changes no output.
// A shard must give it every task too, so that all shards see the same clashes.
func plan(p *Project, folder *confine.Folder, tasks []*Task, s *job.Spec) (*builder, error) {
	b := &builder{Force: s.Build.Force, Check: s.Build.Check, state: state{Folder: folder}, listing: map[string][]string{}}
	var err error
	if b.claims, err = newClaims(folder); err != nil {
		return nil, err
	}
	b.state.sweep()
	b.records = b.state.readAll()
	for id, r := range b.records {
		for _, file := range slices.Concat(r.Outputs, r.Earlier) {
			b.listing[strings.ToLower(file.Path)] = append(b.listing[strings.ToLower(file.Path)], id)
		}
	}
	repeats := map[string]int{}
	for _, task := range tasks {
		// An id outlasts changes to the flags, and to other entries.
		name := Digest(p.File, Digest(task.Outputs...), Digest(task.Effects...))
		task.id = Digest(name, strconv.Itoa(repeats[name]))
		repeats[name]++
	}
	inputs := make([][]Stamp, len(tasks))
	parallel.For(s.Threads, len(tasks), func(i int) { inputs[i] = b.examine(tasks[i]) })
	b.claims.read(nil, p.File)
	for i, task := range tasks {
		for _, input := range inputs[i] {
			b.claims.read(task, input.Path)
		}
	}
	for _, task := range tasks {
		for _, name := range task.Files {
			rival, err := b.claims.write(task, name)
			if task.Err = cmp.Or(task.Err, err); rival != nil {
				rival.Err = cmp.Or(rival.Err, err)
			}
		}
	}
	return b, nil
}

// examine returns a task's inputs, having set its outputs as far as they are known.
func (b *builder) examine(task *Task) []Stamp {
	if task.Err != nil {
		return nil
	}
	r := b.records[task.id]
	if !b.isCurrent(task, r) {
		inputs := newInputs(b.state.Folder)
		task.Files, task.Err = task.foresee(inputs)
		if task.Stale = true; task.Err != nil {
			return inputs.all()
		} else if !b.isCurrent(task, r) {
			return inputs.stamps(task.uses)
		}
	}
	task.keep(r)
	return r.Inputs
}

// isCurrent reports whether a record stands for what a task would make. A new file may end a search for
// a texture in another place, and only loading the effects again tells whether it does.
func (b *builder) isCurrent(task *Task, r *record) bool {
	return !b.Force && r != nil && (r.Direct || slices.Equal(paths(r.Inputs), task.uses)) && b.state.isCurrent(r, task.recipe)
}

// keep settles a task by a record that is current.
func (task *Task) keep(r *record) {
	task.Stale, task.Files, task.Err = false, paths(r.Outputs), task.judge(r.Warnings)
}

func paths(files []Stamp) []string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file.Path
	}
	return names
}
