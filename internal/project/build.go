package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/files/confine"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/render"
)

// Build brings a project's outputs up to date, as a runner's spec says, and returns the tasks of its shard.
// One that fails has Err set, and does not stop the others.
func (p *Project) Build(ctx context.Context, r *job.Runner) (own []*Task, err error) {
	var all []*Task
	for _, variants := range bySheet(p.Entries) {
		e := variants[0]
		if t := newTask(variants, r.Policy); t.Err != nil || len(e.Outputs) > 0 {
			all = append(all, t)
		} else {
			r.Note(fmt.Sprintf("%s: this asset has no output, so only fxbake test uses it", e.Place))
		}
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s: no asset has an output, so there is nothing to build", p.File)
	}
	folder, err := confine.Open(p.Dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	b, err := plan(p, folder, all, &r.Spec)
	if err != nil {
		return nil, err
	}
	for i, t := range all {
		if r.Shard.Has(i) {
			own = append(own, t)
		}
	}
	b.runStale(ctx, r, own)
	return own, ctx.Err()
}

// runStale runs tasks side by side, each with a share of the memory. Those that need more are then run alone.
func (b *builder) runStale(ctx context.Context, r *job.Runner, all []*Task) {
	stale := slices.DeleteFunc(slices.Clone(all), func(t *Task) bool { return !t.Stale || t.Err != nil })
	step := r.Begin(len(stale), "entries")
	run := func(t *Task, atOnce int) {
		// Every one may use every thread, so that the last to finish does not leave cores idle.
		share := max(cmp.Or(r.MaxMemory, limit.DefaultMemory)/int64(atOnce), 1)
		t.spec.Resources, t.spec.Context = render.Resources{Threads: r.Threads, MaxMemory: share}, ctx
		t.Err = ctx.Err()
		if t.Err == nil {
			t.Err = b.run(ctx, t)
		}
	}
	atOnce := min(parallel.Threads(r.Threads), len(stale))
	parallel.For(atOnce, len(stale), func(i int) {
		run(stale[i], atOnce)
		step()
	})
	for _, t := range stale {
		if atOnce > 1 && errors.Is(t.Err, limit.ErrMemory) {
			run(t, 1)
		}
	}
}
