// Package encode writes images and animations onto an io.Writer. It knows nothing of particles or paths.
//
// Frames are [image.NRGBA], whose bytes are written as they are; [PNG16] and [EXR] take floats. Animations are
// streamed, so memory does not grow with the number of frames, and the same
// frames always give the same bytes, on any CPU and any number of threads.
package encode

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
)

// An Animation takes frames of one size, in order. After an error, every call returns that error.
type Animation interface {
	// Add appends a frame. The image may be reused once Add returns.
	Add(frame *image.NRGBA) error
	// Close finishes the animation. It does not close the writer.
	Close() error
}

// MaxPlays is the highest play count that every format can store.
const MaxPlays = math.MaxUint16

var (
	errEmpty    = errors.New("encode: the image is empty")
	errNoFrames = errors.New("encode: an animation needs a frame")
	errClosed   = errors.New("encode: the animation is closed")
)

// A reel is what all animations share: a rate, one size, and the first error.
type reel struct {
	fps     float64
	maxSide int
	size    image.Point
	added   int
	err     error
}

func newReel(fps float64, plays, maxSide int) reel {
	r := reel{fps: cmp.Or(fps, 30), maxSide: maxSide}
	if !(r.fps >= 1e-4 && r.fps <= 1e4) {
		_ = r.fail(fmt.Errorf("encode: FPS is %g, and must be from 0.0001 to 10000", fps))
	}
	r.require("Plays", plays, 0, MaxPlays)
	return r
}

// require fails the reel if an option is out of its range.
func (r *reel) require(option string, value, low, high int) {
	if value < low || value > high {
		_ = r.fail(fmt.Errorf("encode: %s is %d, and must be from %d to %d", option, value, low, high))
	}
}

// fail records an error, which may be nil, and returns the first.
func (r *reel) fail(err error) error {
	r.err = cmp.Or(r.err, err)
	return r.err
}

// admit checks and counts a frame.
func (r *reel) admit(frame *image.NRGBA) error {
	size := frame.Rect.Size()
	switch {
	case frame.Rect.Empty():
		return r.fail(errEmpty)
	case max(size.X, size.Y) > r.maxSide:
		return r.fail(fmt.Errorf("encode: the frame is %dx%d, and this format holds %d pixels a side at most", size.X, size.Y, r.maxSide))
	case r.added > 0 && size != r.size:
		return r.fail(fmt.Errorf("encode: frame %d is %dx%d, but the first is %dx%d", r.added, size.X, size.Y, r.size.X, r.size.Y))
	}
	r.size = size
	r.added++
	return r.err
}

// finish runs the last step of an animation that has frames and has not failed, and refuses any more.
func (r *reel) finish(last func() error) error {
	if r.added == 0 {
		_ = r.fail(errNoFrames)
	}
	if r.err != nil || r.fail(last()) != nil {
		return r.err
	}
	r.err = errClosed
	return nil
}

// ticks returns when a frame starts, on a clock with some ticks a second.
// Rounding this running total, and not each delay, keeps a long animation in time.
func (r *reel) ticks(frame int, perSecond float64) int64 {
	return int64(math.Round(float64(frame) * perSecond / r.fps))
}
