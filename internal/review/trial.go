package review

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/review/keys"
	"github.com/fxbake/fxbake/internal/review/report"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/compare"
)

// otherRevisionLevels is what a baseline from another revision of the renderer may be off by.
const otherRevisionLevels = 2

// A trial is the comparison of one pair.
type trial struct {
	pair
	judge         *judge
	before, after *subject    // either may be nil
	runs          report.Runs // for the verdict
	baked         report.Runs // each side in its own framing and size, if runs are aligned
	tolerance     compare.Tolerance
	held          int64 // bytes, of the judge's memory
	entry         report.Entry
}

func (t *trial) note(format string, args ...any) {
	t.entry.Notes = append(t.entry.Notes, problem.Printable(fmt.Sprintf(format, args...)))
}

func (t *trial) run(ctx context.Context) error {
	err := t.weigh(ctx)
	e := &t.entry
	e.RenamedFrom, e.RenamedTo = t.RenamedFrom, t.RenamedTo
	if e.RenamedFrom != "" {
		e.Status = report.Added
		t.note("it is compared with %s, from which it seems to be renamed", t.RenamedFrom)
	}
	if e.RenamedTo != "" {
		t.note("it seems to be renamed to %s", t.RenamedTo)
	}
	if e.Status != report.Equal {
		e.Approve = t.Approve
	}
	return err
}

func (t *trial) weigh(ctx context.Context) error {
	if t.Err != nil {
		return t.Err
	}
	if t.Note != "" {
		t.note("%s", t.Note)
	}
	// The renderer knows its needs only as it goes. So a few effects run at once, or one if memory is short.
	if total := t.judge.allMemory(); t.hasEffect() && total < limit.DefaultMemory {
		t.hold(total)
	} else if t.hasEffect() {
		t.hold(total / 4)
	}
	errOpen := t.open(ctx)
	t.entry.Status = report.Equal
	if errOpen == nil && t.sameFiles() {
		return t.heedWarnings()
	}
	if err := cmp.Or(errors.Join(t.Before.unfetched(), t.After.unfetched()), errOpen); err != nil {
		return err
	}
	if err := errors.Join(t.excuse(t.before.survey(ctx)), t.after.survey(ctx)); err != nil {
		return err
	}
	if err := t.heedWarnings(); err != nil {
		return err
	}
	err := t.compare(ctx)
	if err != nil && t.FromHistory && t.before != nil {
		// Some mistakes show only in playing. If this one was history's, the rest will now succeed.
		t.entry.Changes, t.entry.Notes, t.entry.BakedPixels = nil, nil, nil
		err = cmp.Or(t.excuse(err), t.compare(ctx))
	}
	return cmp.Or(err, t.heedWarnings())
}

// hold waits for memory. It lets go of what it has first, so that two trials never wait for each other.
func (t *trial) hold(bytes int64) {
	if bytes > t.held {
		t.judge.memory.Release(t.held)
		_ = t.judge.memory.Acquire(context.Background(), bytes) // it cannot fail; the others stop when they are cancelled
		t.held = bytes
	}
}

func (t *trial) open(ctx context.Context) error {
	var errBefore, errAfter error
	settings := t.Settings
	settings.Resources, settings.Context = t.judge.Resources, ctx
	if t.Before != nil {
		t.before, errBefore = t.Before.open(settings)
	}
	if t.After != nil {
		t.after, errAfter = t.After.open(settings)
	}
	if err := errors.Join(t.excuse(errBefore), errAfter); err != nil {
		return err
	}
	for _, s := range []*subject{t.before, t.after} {
		if s != nil && s.effect != nil {
			t.entry.Description = s.effect.Description
		}
	}
	return nil
}

// excuse drops the side before, and its error, if that is history. A change that mends an effect must not fail for ever.
func (t *trial) excuse(err error) error {
	if err == nil || !t.FromHistory {
		return err
	}
	first, _, _ := strings.Cut(err.Error(), "\n")
	t.note("it could not be read before: %s", first)
	t.before = nil
	return nil
}

// sameFiles reports whether the sides must be equal, with no look at their pixels.
func (t *trial) sameFiles() bool {
	a, b := t.before, t.after
	switch {
	case a == nil || b == nil:
		return false
	case a.effect == nil || b.effect == nil:
		// Only in a PNG have checksums vouched for the pixels.
		return bytes.HasPrefix(a.data, []byte("\x89PNG")) && bytes.Equal(a.data, b.data)
	}
	// A search that ends otherwise reads other files, so what was sought in vain needs no comparing.
	differs := func(path string) bool { return !sameFile(a.side, b.side, path) }
	return t.FromHistory && slices.Equal(a.effect.Files, b.effect.Files) && !slices.ContainsFunc(a.effect.Files, differs)
}

// heedWarnings may be called again, as drawing finds more.
func (t *trial) heedWarnings() error {
	var warnings []presets.Warning
	for _, s := range []*subject{t.after, t.before} {
		if s != nil && s.effect != nil && (s == t.after || !t.FromHistory) {
			warnings = append(warnings, s.effect.Warnings...)
		}
	}
	shown, err := t.Judge(warnings, "--allow %s")
	t.entry.Warnings = nil
	for _, w := range shown {
		t.entry.Warnings = append(t.entry.Warnings, report.Warning(w))
	}
	return err
}

func (t *trial) compare(ctx context.Context) error {
	isPair, isStaged := t.before != nil && t.after != nil, false
	if isPair {
		isStaged = t.stage(ctx)
	} else {
		t.runs = report.Runs{Before: t.before.play(ctx, nil), After: t.after.play(ctx, nil)}
	}
	if err := t.holdForFrames(); err != nil {
		return err
	}
	// A side that stands alone is played too, for its errors.
	verdict, err := compare.Judge(ctx, t.runs.Before, t.runs.After, t.tolerance)
	switch {
	case err != nil:
		return err
	case t.Before == nil:
		t.entry.Status = report.Added
	case t.After == nil:
		t.entry.Status = report.Removed
	case !isPair:
		t.entry.Status = report.Changed
	default:
		t.sentence(verdict, isStaged)
	}
	if !t.runs.Aligned {
		return nil
	}
	verdict, err = compare.Judge(ctx, t.baked.Before, t.baked.After, t.tolerance)
	t.entry.BakedPixels = report.PixelsOf(verdict)
	return err
}

func (t *trial) holdForFrames() error {
	// Each side has its decoder's frames and a converted one. A report keeps the worst, a heat map, and their encodings.
	bytesPerPixel := int64(24)
	if t.judge.Report != nil {
		bytesPerPixel = 64
	}
	size := t.runs.Size()
	if t.runs.Aligned {
		size = t.baked.Size() // which holds the size that they share
	}
	need := int64(size.X) * int64(size.Y) * bytesPerPixel
	if need > t.judge.allMemory() {
		return fmt.Errorf("%s: comparing frames of %dx%d needs %d MiB, which is %w: raise --max-memory",
			problem.Printable(t.Name), size.X, size.Y, need>>20+1, limit.ErrMemory)
	}
	t.hold(need)
	return limit.Reserve(problem.Printable(t.Name)+": comparing its frames", need)
}

func (t *trial) sentence(v compare.Verdict, isStaged bool) {
	e := &t.entry
	if isStaged {
		v.Changes = e.Changes // the runs have been made alike, so it is the stagings that differ
	}
	e.Changes, e.Pixels = v.Changes, report.PixelsOf(v)
	if v.Same() {
		return
	}
	e.Status = report.Changed
	if v.OnlyBetween {
		t.note("the frames that begin at the same time match; only those between them differ")
	}
	if isStaged {
		e.Keys = keys.Changed(t.before.keys(t.Flags), t.after.keys(t.Flags))
	}
}

// stage makes the runs of a pair as comparable as they can be. It reports whether both sides
// say how they are staged, in which case it has listed the changes to that.
func (t *trial) stage(ctx context.Context) bool {
	a, b := t.before, t.after
	old, knowsOld := a.staging()
	current, knowsCurrent := b.staging()
	if !knowsOld || !knowsCurrent {
		t.runs = report.Runs{Before: a.stored, After: b.stored}
		if a.shot != nil {
			t.runs.Before = compare.Draw(ctx, a.shot, b.stored)
		} else if b.shot != nil {
			t.runs.After = compare.Draw(ctx, b.shot, a.stored)
		}
		return false
	}
	if from, to := a.revision(), b.revision(); from != to {
		t.tolerance.Levels = max(t.tolerance.Levels, otherRevisionLevels)
		t.note("renderer revision %d drew one side and %d the other, so %d levels are allowed", from, to, t.tolerance.Levels)
	}
	t.entry.Changes = old.changes(current, t.tolerance)
	shared, where := old, "the baseline's framing, size and rate"
	switch {
	case a.shot == nil && b.shot == nil:
		where = ""
	case b.shot == nil:
		shared = current
	case a.shot != nil:
		where = "one framing, at the size and rate from before"
		if old.shows() != current.shows() {
			shared.View = render.Framing{Rect: old.shows().Union(current.shows())}.View(old.Size.X, old.Size.Y)
		}
	}
	if where != "" && slices.ContainsFunc(t.entry.Changes, func(c compare.Change) bool { return c.Kind != "length" }) {
		t.note("the verdict compares both sides in %s", where)
	}
	// Each keeps its own perspective.
	forOld, forCurrent := shared, shared
	forOld.View.Distance, forCurrent.View.Distance = old.View.Distance, current.View.Distance
	t.runs = report.Runs{Before: a.play(ctx, &forOld), After: b.play(ctx, &forCurrent)}
	if where != "" && slices.ContainsFunc(t.entry.Changes, func(c compare.Change) bool { return c.Kind == "framing" || c.Kind == "size" }) {
		t.runs.Aligned, t.baked = true, report.Runs{Before: a.play(ctx, nil), After: b.play(ctx, nil)}
	}
	return true
}

func (s *subject) revision() int {
	if s.baseline != nil {
		return s.baseline.Renderer
	}
	return render.Revision
}
