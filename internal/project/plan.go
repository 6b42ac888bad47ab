package project

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/files/confine"
	"github.com/fxbake/fxbake/internal/job"
)

// A builder brings a project's outputs up to date.
type builder struct {
	force bool // bakes even what is up to date
	check bool // bakes and compares, but changes no output

	state   state
	claims  *claims
	records map[string]*record  // as they were at the start
	listing map[string][]string // the ids of those that list each path, in lower case
}

// plan finds out which tasks are stale, and sets Err in those that cannot run. It changes no output.
// A shard must give it every task too, so that all shards see the same clashes.
func plan(p *Project, folder *confine.Folder, tasks []*Task, s *job.Spec) (*builder, error) {
	b := &builder{force: s.Build.Force, check: s.Build.Check, state: state{Folder: folder}, listing: map[string][]string{}}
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
		name := fingerprint(p.File, fingerprint(task.Outputs...), fingerprint(task.Effects...))
		task.id = fingerprint(name, strconv.Itoa(repeats[name]))
		repeats[name]++
	}
	inputs := make([][]stamp, len(tasks))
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
			task.Err = cmp.Or(task.Err, err)
			if rival != nil {
				rival.Err = cmp.Or(rival.Err, err)
			}
		}
	}
	return b, nil
}

// examine returns a task's inputs, having set its outputs as far as they are known.
func (b *builder) examine(task *Task) []stamp {
	if task.Err != nil {
		return nil
	}
	r := b.records[task.id]
	if !b.isCurrent(task, r) {
		inputs := newInputFS(b.state.Folder)
		task.Files, task.Err = task.foresee(inputs)
		task.Stale = true
		if task.Err != nil {
			return inputs.all()
		}
		if !b.isCurrent(task, r) {
			return inputs.stamps(task.uses)
		}
	}
	task.keep(r)
	return r.Inputs
}

// isCurrent reports whether a record stands for what a task would make. A new file may end a search for
// a texture in another place, and only loading the effects again tells whether it does.
func (b *builder) isCurrent(task *Task, r *record) bool {
	return !b.force && r != nil && (r.Direct || slices.Equal(paths(r.Inputs), task.uses)) && b.state.isCurrent(r, task.recipe)
}

func paths(files []stamp) []string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file.Path
	}
	return names
}
