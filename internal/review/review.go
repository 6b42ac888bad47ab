// Package review pairs what is to be compared, from folders, from git or with baselines, and judges each pair.
package review

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"

	"golang.org/x/sync/semaphore"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/internal/review/keys"
	"github.com/fxbake/fxbake/internal/review/report"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/compare"
)

// A Kind is what a side is expected to be.
type Kind uint8

// The kinds.
const (
	Effect  Kind = iota
	Picture      // a still, an animation or a baseline
	Baseline
)

// A Side is a file, or a preset.
type Side struct {
	Kind Kind
	FS   fs.FS  // nil means the machine's files
	Path string // with forward slashes
}

// A Pair is one comparison. A side is nil for something added or removed.
type Pair struct {
	Name          string
	Before, After *Side
	Options
	// FromHistory says that Before cannot be mended, so its mistakes are only noted.
	// It also spares effects whose files are all the same from being rendered.
	FromHistory bool
	// Note goes in the report, and Err is why the pair cannot be compared at all.
	Note string
	Err  error
	// RenamedFrom names the removed pair whose side this added one has borrowed, and RenamedTo is the reverse.
	RenamedFrom, RenamedTo string
	// Approve is the command that makes After the baseline.
	Approve string
}

// Options say how a pair's effects are rendered.
type Options struct {
	Settings bake.Settings // their FS and Resources are ignored
	// Flags are those that gave the settings, for a baseline to remember.
	Flags []keys.Key
	job.Policy
}

// PerSeed returns a pair for each of the seeds in p's settings.
func (p Pair) PerSeed() []Pair {
	if len(p.Settings.Seeds) < 2 || !p.hasEffect() {
		return []Pair{p}
	}
	pairs := slices.Repeat([]Pair{p}, len(p.Settings.Seeds))
	for i, seed := range p.Settings.Seeds {
		pairs[i].Name, pairs[i].Settings.Seeds = fmt.Sprintf("%s@seed%d", p.Name, seed), []uint64{seed}
	}
	return pairs
}

func (p Pair) hasEffect() bool {
	return (p.Before != nil && p.Before.Kind == Effect) || (p.After != nil && p.After.Kind == Effect)
}

// A Judge compares pairs, several at a time.
type Judge struct {
	Tolerance compare.Tolerance
	Report    *report.Writer // nil for the verdict alone
	render.Resources
	Step func() // is called after each pair

	memory *semaphore.Weighted // lets work start only while there are bytes for it
}

// Compare returns an entry for each pair. A pair's mistakes are in its entry: the error is that of the run.
func (j *Judge) Compare(ctx context.Context, pairs []Pair) ([]report.Entry, error) {
	return j.each(ctx, pairs, func(number int, t *trial) error {
		if j.Report == nil || t.entry.Status == report.Equal || t.runs == (report.Runs{}) {
			return nil
		}
		return t.illustrate(ctx, number)
	})
}

// each judges every pair, and follows up those that have no error while their memory is still held.
func (j *Judge) each(ctx context.Context, pairs []Pair, follow func(number int, t *trial) error) ([]report.Entry, error) {
	j.memory = semaphore.NewWeighted(j.allMemory())
	entries := make([]report.Entry, len(pairs))
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	parallel.For(j.Threads, len(pairs), func(i int) {
		if ctx.Err() != nil {
			return
		}
		t := &trial{Pair: pairs[i], judge: j, tolerance: j.Tolerance, entry: report.Entry{Name: pairs[i].Name}}
		defer func() { j.memory.Release(t.held) }()
		if err := t.run(ctx); err != nil {
			t.entry = report.Entry{Name: t.Name, Status: report.Broken, Error: problem.PrintableLines(err.Error()), Warnings: t.entry.Warnings}
		} else if err := follow(i, t); err != nil {
			stop(err)
		}
		entries[i] = t.entry
		j.Step()
	})
	return entries, context.Cause(ctx)
}

func (j *Judge) allMemory() int64 { return cmp.Or(j.MaxMemory, limit.DefaultMemory) }
