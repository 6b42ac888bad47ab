package job

import (
	"context"
	"errors"
	"slices"

	"github.com/fxbake/fxbake/internal/export/dump"
	"github.com/fxbake/fxbake/internal/export/lint"
	"github.com/fxbake/fxbake/internal/export/summary"
)

// Check looks for faults in an effect, and tells of them as warnings.
func (r *Runner) Check(ctx context.Context, name string) error {
	r.Arguments, r.Thorough = []string{name}, true
	effects, err := r.Effects()
	if err != nil {
		return err
	}
	shots, err := effects[0].Shots(ctx)
	if err != nil {
		return err
	}
	step := r.Begin(len(shots)*len(shots[0].Times), "frames")
	for _, shot := range shots {
		if err := lint.Shot(ctx, shot, step); err != nil {
			return err
		}
	}
	return r.conclude(ctx, shots)
}

// Info plays one seed of one effect, and sums it up.
func (r *Runner) Info(ctx context.Context) (*summary.Summary, error) {
	r.Thorough = true
	shots, err := r.shots(ctx)
	if err != nil {
		return nil, err
	}
	if len(shots) > 1 {
		return nil, errors.New("info takes one effect and one seed")
	}
	result, err := summary.Of(ctx, shots[0], r.Begin(len(shots[0].Times), "frames"))
	if err != nil {
		return nil, err
	}
	return result, r.conclude(ctx, shots)
}

// Dump lists the live particles of one effect.
func (r *Runner) Dump(ctx context.Context) error {
	if len(r.Times) == 0 {
		return errors.New("dump needs --at, such as --at 0.1,0.5")
	}
	effects, err := r.Effects()
	if err != nil {
		return err
	}
	e := effects[0]
	if err := r.Heed(e.Warnings); err != nil {
		return err
	}
	if err := dump.Write(ctx, r.Stdout, e, slices.Compact(slices.Sorted(slices.Values(r.Times)))); err != nil {
		return err
	}
	return r.Heed(e.Warnings)
}
