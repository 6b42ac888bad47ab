package compare

import (
	"cmp"
	"context"
	"errors"
	"image"
	"iter"

	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/internal/color/alpha"
	"github.com/fxbake/fxbake/particles"
)

// A Step is a stretch of time in which neither run changes.
type Step struct {
	Index, Count int            // it is step Index of Count, from 0
	Start        particles.Time // from the beginning of both runs
	// Before and After are premultiplied, and padded on the right and below to a size that holds both.
	// That of a run which has ended is nil. They must not be changed, and are reused for the next step.
	Before, After *image.NRGBA

	// The rest are zero unless both runs show a frame.
	Pixels  int             // that are off by more than the tolerance's levels
	Box     image.Rectangle // round those
	Levels  int             // the largest difference in any channel, out of 255
	Differs bool            // by more than the tolerance allows

	frames   [2]int // of each run, or ended
	together bool   // both frames begin at Start
}

// ended stands for the frame of a run that is over, or absent.
const ended = -1

// Steps lays two runs on one timeline, in which every frame of each appears, and measures each step.
// A still lasts as long as the other run. A nil run has no frames.
func Steps(ctx context.Context, before, after *Run, t Tolerance) iter.Seq2[Step, error] {
	return pairOf(before, after).play(ctx, t, false)
}

// A pair is the runs before and after. One that is absent has no starts.
type pair [2]*Run

func pairOf(before, after *Run) pair { return pair{cmp.Or(before, &Run{}), cmp.Or(after, &Run{})} }

// slack is how far apart two times may be and count as one.
func (p pair) slack() particles.Time {
	const rounding = particles.Second / 100_000
	return max(p[0].slack, p[1].slack) + rounding
}

// timeline returns the steps, with no pixels yet.
func (p pair) timeline() (steps []Step) {
	// next returns the frame that follows one, and when.
	next := func(r *Run, frame int) (int, particles.Time) {
		switch {
		case frame == ended:
			return ended, particles.Forever
		case frame+1 < len(r.Starts):
			return frame + 1, r.Starts[frame+1]
		}
		return ended, cmp.Or(r.Length, max(p[0].Length, p[1].Length))
	}
	step := Step{together: true}
	for side, r := range p {
		if len(r.Starts) == 0 {
			step.frames[side] = ended
		}
	}
	for step.frames != [2]int{ended, ended} {
		steps = append(steps, step)
		a, b := step.frames[0], step.frames[1]
		nextA, atA := next(p[0], a)
		nextB, atB := next(p[1], b)
		switch {
		case b == ended || (a != ended && atA < atB-p.slack()):
			step = Step{Start: atA, frames: [2]int{nextA, b}}
		case a == ended || atB < atA-p.slack():
			step = Step{Start: atB, frames: [2]int{a, nextB}}
		default:
			step = Step{Start: min(atA, atB), frames: [2]int{nextA, nextB}, together: true}
		}
	}
	return steps
}

// play yields the steps. With straight, the frames of two runs that both have straight alpha are left so.
func (p pair) play(ctx context.Context, t Tolerance, straight bool) iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		size := image.Pt(max(p[0].Size.X, p[1].Size.X), max(p[0].Size.Y, p[1].Size.Y))
		before, after := newPlayer(p[0], size, straight), newPlayer(p[1], size, straight)
		defer before.stop()
		defer after.stop()
		steps := p.timeline()
		for i, step := range append(steps, Step{frames: [2]int{ended, ended}}) {
			if err := errors.Join(ctx.Err(), before.seek(step.frames[0]), after.seek(step.frames[1])); err != nil {
				yield(Step{}, err)
				return
			}
			step.Index, step.Count, step.Before, step.After = i, len(steps), before.frame, after.frame
			if step.Before != nil && step.After != nil {
				step.measure(t, straight)
			}
			if i == len(steps) || !yield(step, nil) {
				return
			}
		}
	}
}

type player struct {
	next  func() (*image.NRGBA, error, bool)
	stop  func()
	index int
	frame *image.NRGBA
}

var errMisfit = errors.New("compare: a run's frames do not match its size and its starts")

// newPlayer plays a run at the top left of clear frames of some size.
func newPlayer(r *Run, size image.Point, straight bool) *player {
	frames := func(yield func(*image.NRGBA, error) bool) {
		for frame, err := range r.Frames {
			if err == nil && (frame == nil || frame.Rect.Size() != r.Size) {
				err = errMisfit
			}
			if !yield(frame, err) {
				return
			}
		}
	}
	if asIs := r.Premultiplied || straight; !asIs || r.Size != size {
		frames = imagefile.Convert(frames, size, func(to, from *image.NRGBA) {
			if r.Size != size {
				clear(to.Pix)
			}
			for y := range r.Size.Y {
				if asIs {
					copy(row(to, y), row(from, y))
				} else {
					alpha.Premultiply(row(to, y), row(from, y))
				}
			}
		})
	}
	p := &player{index: ended}
	p.next, p.stop = iter.Pull2(frames)
	return p
}

func row(frame *image.NRGBA, y int) []byte { return frame.Pix[y*frame.Stride:][:4*frame.Rect.Dx()] }

// seek goes to the same frame or the next. Going past the last one hears an error that a run keeps for its end.
func (p *player) seek(index int) error {
	if index == p.index {
		return nil
	}
	frame, err, more := p.next()
	if err == nil && more == (index == ended) {
		return errMisfit
	}
	p.index, p.frame = index, frame
	return err
}
