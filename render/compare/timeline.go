// Package compare measures how two clips differ, and lists the keys in which two effects do.
// Frames hold premultiplied colour and coverage.
package compare

import (
	"context"
	"errors"
	"image"
	"iter"

	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/particles"
)

// A Pair is two clips. One of them may be nil.
type Pair struct{ Before, After *imagefile.Clip }

// A Step is a stretch of time in which neither clip changes.
type Step struct {
	Start particles.Time
	// Before and After are the frames that show, or Ended.
	Before, After int
	// Together says that both frames begin at Start.
	Together bool
}

// Ended stands for the frame of a clip that is over, or absent.
const Ended = -1

// Size returns the size that holds both clips.
func (p Pair) Size() (size image.Point) {
	for _, c := range []*imagefile.Clip{p.Before, p.After} {
		if c != nil {
			size = image.Pt(max(size.X, c.Size.X), max(size.Y, c.Size.Y))
		}
	}
	return size
}

// Length returns the longer clip's.
func (p Pair) Length() (length particles.Time) {
	for _, c := range []*imagefile.Clip{p.Before, p.After} {
		if c != nil {
			length = max(length, c.Length)
		}
	}
	return length
}

// slack is how far apart two times may be and count as one.
func (p Pair) slack() particles.Time {
	const rounding = particles.Second / 100_000
	if p.Before == nil || p.After == nil {
		return 0
	}
	return max(p.Before.Slack, p.After.Slack) + rounding
}

// Steps lays both clips on one timeline, in which every frame of each appears. A still lasts as long as the other clip.
func (p Pair) Steps() []Step {
	// next returns the frame that follows one, and when.
	next := func(c *imagefile.Clip, frame int) (int, particles.Time) {
		switch {
		case frame == Ended:
			return Ended, particles.Forever
		case frame+1 < len(c.Starts):
			return frame + 1, c.Starts[frame+1]
		case c.Length == 0:
			return Ended, p.Length()
		}
		return Ended, c.Length
	}
	step := Step{Together: true}
	if p.Before == nil {
		step.Before = Ended
	}
	if p.After == nil {
		step.After = Ended
	}
	var steps []Step
	for slack := p.slack(); step.Before != Ended || step.After != Ended; {
		steps = append(steps, step)
		before, beforeAt := next(p.Before, step.Before)
		after, afterAt := next(p.After, step.After)
		switch {
		case step.After == Ended || (step.Before != Ended && beforeAt < afterAt-slack):
			step = Step{beforeAt, before, step.After, false}
		case step.Before == Ended || afterAt < beforeAt-slack:
			step = Step{afterAt, step.Before, after, false}
		default:
			step = Step{min(beforeAt, afterAt), before, after, true}
		}
	}
	return steps
}

// Play calls show with the frames of each step, padded to the pair's size. That of a clip that has ended is nil.
func (p Pair) Play(ctx context.Context, steps []Step, show func(step int, before, after *image.NRGBA) error) error {
	before, after := newPlayer(p.Before, p.Size()), newPlayer(p.After, p.Size())
	defer before.stop()
	defer after.stop()
	for i, step := range steps {
		if err := errors.Join(ctx.Err(), before.seek(step.Before), after.seek(step.After)); err != nil {
			return err
		}
		if err := show(i, before.frame, after.frame); err != nil {
			return err
		}
	}
	return errors.Join(before.seek(Ended), after.seek(Ended))
}

type player struct {
	next  func() (*image.NRGBA, error, bool)
	stop  func()
	index int
	frame *image.NRGBA
}

func newPlayer(c *imagefile.Clip, size image.Point) *player {
	p := &player{index: Ended, stop: func() {}}
	if c != nil {
		p.next, p.stop = iter.Pull2(c.Padded(size).Frames)
	}
	return p
}

// seek goes to the same frame or the next. Going past the last one hears an error that a clip keeps for its end.
func (p *player) seek(index int) (err error) {
	if index != p.index {
		p.index = index
		p.frame, err, _ = p.next()
	}
	return err
}
