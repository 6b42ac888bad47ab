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

// A kind is what a side is expected to be.
type kind uint8

const (
	kindEffect  kind = iota
	kindPicture      // a still, an animation or a baseline
	kindBaseline
)

// A side is a file, or a preset.
type side struct {
	Kind kind
	FS   fs.FS  // nil means the machine's files
	Path string // with forward slashes
}

// A pair is one comparison. A side is nil for something added or removed.
type pair struct {
	Name          string
	Before, After *side
	options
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

// The options say how a pair's effects are rendered.
type options struct {
	Settings bake.Settings // their FS and Resources are ignored
	// Flags are those that gave the settings, for a baseline to remember.
	Flags []keys.Key
	job.Policy
}

// perSeed returns a pair for each of the seeds in p's settings.
func (p pair) perSeed() []pair {
	if len(p.Settings.Seeds) < 2 || !p.hasEffect() {
		return []pair{p}
	}
	pairs := slices.Repeat([]pair{p}, len(p.Settings.Seeds))
	for i, seed := range p.Settings.Seeds {
		pairs[i].Name, pairs[i].Settings.Seeds = fmt.Sprintf("%s@seed%d", p.Name, seed), []uint64{seed}
	}
	return pairs
}

func (p pair) hasEffect() bool {
	return (p.Before != nil && p.Before.Kind == kindEffect) || (p.After != nil && p.After.Kind == kindEffect)
}

// A judge compares pairs, several at a time.
type judge struct {
	Tolerance compare.Tolerance
	Report    *report.Writer // nil for the verdict alone
	render.Resources
	Step func() // is called after each pair

	memory *semaphore.Weighted // lets work start only while there are bytes for it
}

// compare returns an entry for each pair. A pair's mistakes are in its entry: the error is that of the run.
func (j *judge) compare(ctx context.Context, pairs []pair) ([]report.Entry, error) {
	return j.each(ctx, pairs, func(number int, t *trial) error {
		if j.Report == nil || t.entry.Status == report.Equal || t.runs == (report.Runs{}) {
			return nil
		}
		return t.illustrate(ctx, number)
	})
}

// each judges every pair, and follows up those that have no error while their memory is still held.
func (j *judge) each(ctx context.Context, pairs []pair, follow func(number int, t *trial) error) ([]report.Entry, error) {
	j.memory = semaphore.NewWeighted(j.allMemory())
	entries := make([]report.Entry, len(pairs))
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	parallel.For(j.Threads, len(pairs), func(i int) {
		if ctx.Err() != nil {
			return
		}
		t := &trial{pair: pairs[i], judge: j, tolerance: j.Tolerance, entry: report.Entry{Name: pairs[i].Name}}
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

func (j *judge) allMemory() int64 { return cmp.Or(j.MaxMemory, limit.DefaultMemory) }
