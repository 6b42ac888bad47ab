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

// A Job is an entry on its way through a build.
type Job struct {
	Entry
	spec job.Spec
	// Notes are those of baking it, and Warnings those that are not allowed.
	Notes    []string
	Warnings []presets.Warning

	// Stale says that the entry needs baking; after Run, that it did.
	Stale bool
	// Files are all that it writes. Changed and Removed are those that Run changed, or would have.
	Files, Changed, Removed []string

	id, recipe string
	targets    []output.Target // with {name} and {seed} filled in
	uses       []string        // the files that its effects read, in order, once they have been loaded
	searches   bool            // for some of them
}

// A Build brings a project's outputs up to date.
type Build struct {
	Force bool // bakes even what is up to date
	Check bool // bakes and compares, but changes no output

	state   state
	claims  *claims
	records map[string]*record  // as they were at the start
	listing map[string][]string // the ids of those that list each path, in lower case
}

// plan finds out which jobs are stale, and sets Err in those that cannot run. It changes no output.
// A shard must give it every job too, so that all shards see the same clashes.
func plan(p *Project, folder *confine.Folder, jobs []*Job, s *job.Spec) (*Build, error) {
	b := &Build{Force: s.Build.Force, Check: s.Build.Check, state: state{Folder: folder}, listing: map[string][]string{}}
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
	for _, job := range jobs {
		// An id outlasts changes to the flags, and to other entries.
		name := Digest(p.File, Digest(job.Outputs...), Digest(job.Effects...))
		job.id = Digest(name, strconv.Itoa(repeats[name]))
		repeats[name]++
	}
	inputs := make([][]Stamp, len(jobs))
	parallel.For(s.Threads, len(jobs), func(i int) { inputs[i] = b.examine(jobs[i]) })
	b.claims.read(nil, p.File)
	for i, job := range jobs {
		for _, input := range inputs[i] {
			b.claims.read(job, input.Path)
		}
	}
	for _, job := range jobs {
		for _, name := range job.Files {
			_, rival, err := b.claims.write(job, name)
			if job.Err = cmp.Or(job.Err, err); rival != nil {
				rival.Err = cmp.Or(rival.Err, err)
			}
		}
	}
	return b, nil
}

// examine returns a job's inputs, having set its outputs as far as they are known.
func (b *Build) examine(job *Job) []Stamp {
	if job.Err != nil {
		return nil
	}
	r := b.records[job.id]
	if !b.isCurrent(job, r) {
		inputs := newInputs(b.state.Folder)
		job.Files, job.Err = job.foresee(inputs)
		if job.Stale = true; job.Err != nil {
			return inputs.all()
		} else if !b.isCurrent(job, r) {
			return inputs.stamps(job.uses)
		}
	}
	job.keep(r)
	return r.Inputs
}

// isCurrent reports whether a record stands for what a job would make. A new file may end a search for
// a texture in another place, and only loading the effects again tells whether it does.
func (b *Build) isCurrent(job *Job, r *record) bool {
	return !b.Force && r != nil && (r.Direct || slices.Equal(paths(r.Inputs), job.uses)) && b.state.isCurrent(r, job.recipe)
}

// keep settles a job by a record that is current.
func (job *Job) keep(r *record) {
	job.Stale, job.Files, job.Err = false, paths(r.Outputs), job.judge(r.Warnings)
}

func paths(files []Stamp) []string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file.Path
	}
	return names
}
