package compare

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/fxbake/fxbake/internal/base/wording"
	"github.com/fxbake/fxbake/internal/color/alpha"
)

// A Tolerance is how much two frames may differ and pass. The zero value is exact.
type Tolerance struct {
	// Levels is how far any channel may be off, out of 255, before its pixel counts.
	Levels int
	// Pixels may count in each frame, or Percent of them, from 0 to 100. The larger allowance holds.
	Pixels  int
	Percent float64
}

// measure compares the step's frames. If they have straight alpha, it premultiplies only the parts that differ.
func (s *Step) measure(t Tolerance, straight bool) {
	size := s.Before.Rect.Size()
	for y := range size.Y {
		a, b := row(s.Before, y), row(s.After, y)
		if bytes.Equal(a, b) {
			continue
		}
		if first, last := s.measureRow(t, a, b, straight); last >= 0 {
			s.Box = s.Box.Union(image.Rect(first, y, last+1, y+1))
		}
	}
	s.Differs = s.Pixels > t.Pixels && 100*float64(s.Pixels)/float64(size.X*size.Y) > t.Percent
}

// measureRow adds a row to the step, and returns the first and the last of its pixels that count, or -1.
func (s *Step) measureRow(t Tolerance, a, b []byte, straight bool) (first, last int) {
	const block = 64 // bytes
	var room [2][block]byte
	pixels, most := 0, s.Levels
	first, last = len(a), -1
	for from := 0; from < len(a); from += block {
		length := min(block, len(a)-from)
		p, q := a[from:][:length], b[from:][:length]
		if bytes.Equal(p, q) {
			continue
		}
		if straight {
			alpha.Premultiply(room[0][:], p)
			alpha.Premultiply(room[1][:], q)
			p, q = room[0][:length], room[1][:length]
		}
		for i := 0; i+4 <= length; i += 4 {
			levels := alpha.Apart((*[4]byte)(p[i:i+4]), (*[4]byte)(q[i:i+4]))
			most = max(most, levels)
			if levels > t.Levels {
				last = (from + i) / 4
				pixels, first = pixels+1, min(first, last)
			}
		}
	}
	s.Pixels, s.Levels = s.Pixels+pixels, most
	return first, last
}

// A Change is a difference that is not one of pixels, such as a "size" from "64x64" to "64x48".
type Change struct {
	Kind   string `json:"kind"` // "size", "length" or "rate"
	Before string `json:"before"`
	After  string `json:"after"`
}

// String returns a phrase such as "size 64x64 → 64x48".
func (c Change) String() string { return c.Kind + " " + c.Before + " → " + c.After }

// A Verdict says how two runs differ. Its figures are for the steps in which both show a frame.
type Verdict struct {
	Changes   []Change // of size, length or rate
	Frames    int      // that were compared
	Differing int      // frames that are past the tolerance
	Pixels    int      // the most that count in any one frame
	Levels    int      // the largest difference in any channel, out of 255
	// OnlyBetween says that the frames which begin together all pass, and others do not.
	OnlyBetween bool
}

// Judge compares two runs. A nil run has no frames.
func Judge(ctx context.Context, before, after *Run, t Tolerance) (Verdict, error) {
	var v Verdict
	p, togetherDiffers := pairOf(before, after), false
	for step, err := range p.play(ctx, t, !p[0].Premultiplied && !p[1].Premultiplied) {
		if err != nil {
			return Verdict{}, err
		}
		if step.Before != nil && step.After != nil {
			v.Frames, v.Pixels, v.Levels = v.Frames+1, max(v.Pixels, step.Pixels), max(v.Levels, step.Levels)
		}
		if step.Differs {
			v.Differing++
			togetherDiffers = togetherDiffers || step.together
		}
	}
	v.Changes, v.OnlyBetween = p.changes(v.Differing > 0), v.Differing > 0 && !togetherDiffers
	return v, nil
}

// changes lists how two runs differ in shape. Another rate is no change if the same pixels show at all times.
func (p pair) changes(pixelsDiffer bool) (changes []Change) {
	a, b := p[0], p[1]
	if a.Size != b.Size {
		changes = append(changes, Change(wording.Contrast("size", a.Size, b.Size, wording.Size)))
	}
	if off := a.Length - b.Length; max(off, -off) > p.slack() && len(a.Starts)+len(b.Starts) > 2 {
		changes = append(changes, Change(wording.Contrast("length", a.Length.Seconds(), b.Length.Seconds(), wording.Length)))
	}
	if from, to := a.rate(), b.rate(); pixelsDiffer && from > 0 && to > 0 {
		// A rate is known only as well as the length that it comes from.
		doubt := 2 * p.slack().Seconds() / min(a.Length, b.Length).Seconds()
		if math.Abs(from-to)/max(from, to) > doubt {
			changes = append(changes, Change(wording.Contrast("rate", from, to, wording.Rate)))
		}
	}
	return changes
}

// Same reports whether the runs have one size and one length, and frames that are all within the tolerance.
func (v Verdict) Same() bool { return v.Frames > 0 && v.Differing == 0 && len(v.Changes) == 0 }

// String says what was found, in phrases that are parted by "; ".
func (v Verdict) String() string {
	var phrases []string
	for _, c := range v.Changes {
		phrases = append(phrases, c.String())
	}
	pixels, off := wording.Counted(v.Pixels, "pixel"), " off by up to "+wording.Counted(v.Levels, "level")
	switch {
	case v.Frames == 0:
		phrases = append(phrases, "no frames to compare")
	case v.Differing > 0 && v.Frames == 1:
		phrases = append(phrases, pixels+off)
	case v.Differing > 0:
		phrases = append(phrases, fmt.Sprintf("%d of %d frames, with up to %s%s", v.Differing, v.Frames, pixels, off))
	case v.Levels > 0:
		phrases = append(phrases, "pixels within the tolerance,"+off)
	case len(v.Changes) > 0:
		phrases = append(phrases, "otherwise the same pixels")
	default:
		phrases = append(phrases, "the same")
	}
	return strings.Join(phrases, "; ")
}
