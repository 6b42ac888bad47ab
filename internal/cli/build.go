package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/files/confine"
	"github.com/fxbake/fxbake/internal/project"
	"github.com/fxbake/fxbake/render"
)

type buildOptions struct {
	options
	build project.Options
}

func buildCommand() command {
	o := new(buildOptions)
	return command{
		name: "build", arguments: "[PROJECT]", most: 1,
		usage: "make what is out of date among the assets that fxbake.yaml lists",
		description: "PROJECT is a project file, or a folder that holds fxbake.yaml; by default, this one. For example:\n\n" +
			"assets:\n  - {effect: fx/*.yaml, output: \"game/{name}.png\", size: 128, format: godot}",
		options: &o.options,
		flags: append([]flag{
			switchFlag("force", "bake even what is up to date", &o.build.Force),
			switchFlag("check", "change no output, but name those that would change, and exit 1 if there are any", &o.build.Check),
			o.shardFlag(), o.jsonFlag(),
		}, o.runFlags()...),
		run: o.run,
	}
}

func (o *buildOptions) run(call *invocation) error {
	p, err := project.Load(cmp.Or(strings.Join(call.args, ""), project.FileName))
	if err != nil {
		return err
	}
	jobs, err := o.jobs(call, p)
	if err != nil {
		return err
	}
	// The commands take paths from the working folder.
	back, err := os.Getwd()
	if err = cmp.Or(err, os.Chdir(p.Dir)); err != nil {
		return err
	}
	defer func() { _ = os.Chdir(back) }()
	folder, err := confine.Open(".")
	if err != nil {
		return err
	}
	defer folder.Close()
	build, err := project.Plan(p, folder, jobs, o.build, o.Threads)
	if err != nil {
		return err
	}
	var own []*project.Job
	for i, job := range jobs {
		if o.shard.Has(i) {
			own = append(own, job)
		}
	}
	o.runStale(call, build, own)
	if err := call.ctx.Err(); err != nil {
		return err
	}
	return o.report(call, p, own)
}

// jobs returns a job for each entry that has an output.
func (o *buildOptions) jobs(call *invocation, p *project.Project) (jobs []*project.Job, err error) {
	for _, e := range p.Entries {
		job := &project.Job{Entry: e}
		baker, err := newEntryBaker(e, &o.options)
		switch job.Err = err; {
		case err != nil:
		case len(e.Outputs) == 0:
			call.note(fmt.Sprintf("%s: this asset has no output, so only fxbake test uses it", e.Place))
			continue
		default:
			job.Baker = baker
		}
		jobs = append(jobs, job)
	}
	if len(jobs) == 0 {
		return nil, fmt.Errorf("%s: no asset has an output, so there is nothing to build", p.File)
	}
	return jobs, nil
}

// runStale runs jobs side by side, each with a share of the memory. Those that need more are then run alone.
func (o *buildOptions) runStale(call *invocation, build *project.Build, jobs []*project.Job) {
	stale := slices.DeleteFunc(slices.Clone(jobs), func(job *project.Job) bool { return !job.Stale || job.Err != nil })
	bar := call.startProgress(len(stale), "entries")
	defer bar.Clear()
	run := func(job *project.Job, atOnce int) {
		// Every job may use every thread, so that the last one to finish does not leave cores idle.
		bakerOf(job).resources = render.Resources{Threads: o.Threads, MaxMemory: max(cmp.Or(o.MaxMemory, limit.DefaultMemory)/int64(atOnce), 1)}
		if job.Err = call.ctx.Err(); job.Err == nil {
			job.Err = build.Run(call.ctx, job)
		}
	}
	atOnce := min(parallel.Threads(o.Threads), len(stale))
	parallel.For(atOnce, len(stale), func(i int) {
		run(stale[i], atOnce)
		bar.Step()
	})
	for _, job := range stale {
		if atOnce > 1 && errors.Is(job.Err, limit.ErrMemory) {
			run(job, 1)
		}
	}
}

// bakerOf returns a job's baker, or an idle one if its flags were refused.
func bakerOf(job *project.Job) *entryBaker {
	if baker, ok := job.Baker.(*entryBaker); ok {
		return baker
	}
	return new(entryBaker)
}
