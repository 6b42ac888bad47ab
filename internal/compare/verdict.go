package compare

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
)

// A Tolerance is how much two frames may differ and pass. The zero value is exact.
type Tolerance struct {
	// Levels is how far any channel may be off, out of 255, before its pixel counts.
	Levels int
	// Pixels may count in each frame, or Percent of them.
	Pixels  int
	Percent float64
}

// A Gap is how far apart two frames are.
type Gap struct {
	Pixels int             // that are off by more than the tolerance's levels
	Box    image.Rectangle // round those
	Levels int             // the largest difference in any channel
}

// Measure compares two frames of one size.
func (t Tolerance) Measure(before, after *image.NRGBA) (gap Gap) {
	for y := range before.Rect.Dy() {
		a, b := before.Pix[y*before.Stride:][:before.Stride], after.Pix[y*before.Stride:][:before.Stride]
		if bytes.Equal(a, b) {
			continue
		}
		first, last := len(a), -1
		for i := 0; i+4 <= len(a); i += 4 {
			p, q := a[i:i+4:i+4], b[i:i+4:i+4]
			if binary.LittleEndian.Uint32(p) == binary.LittleEndian.Uint32(q) {
				continue
			}
			levels := max(apart(p[0], q[0]), apart(p[1], q[1]), apart(p[2], q[2]), apart(p[3], q[3]))
			if gap.Levels = max(gap.Levels, levels); levels > t.Levels {
				gap.Pixels, first, last = gap.Pixels+1, min(first, i), i
			}
		}
		if last >= 0 {
			gap.Box = gap.Box.Union(image.Rect(first/4, y, last/4+1, y+1))
		}
	}
	return gap
}

func apart(a, b uint8) int { return max(int(a)-int(b), int(b)-int(a)) }

// Allows reports whether a gap between frames of some size passes.
func (t Tolerance) Allows(gap Gap, size image.Point) bool {
	return gap.Pixels <= t.Pixels || 100*float64(gap.Pixels)/float64(size.X*size.Y) <= t.Percent
}

// A Verdict sums up the steps in which both clips show a frame.
type Verdict struct {
	Frames    int `json:"frames"`
	Differing int `json:"differing_frames"` // past the tolerance
	Pixels    int `json:"most_pixels"`      // that count, in any one frame
	Levels    int `json:"most_levels"`
	// OnlyBetween says that the frames which begin together all pass, and others do not.
	OnlyBetween bool `json:"-"`
}

// Judge compares every step of a pair.
func (p Pair) Judge(ctx context.Context, t Tolerance) (Verdict, error) {
	var v Verdict
	steps, togetherDiffers := p.Steps(), false
	err := p.Play(ctx, steps, func(i int, before, after *image.NRGBA) error {
		if before == nil || after == nil {
			return nil
		}
		gap := t.Measure(before, after)
		v.Frames, v.Pixels, v.Levels = v.Frames+1, max(v.Pixels, gap.Pixels), max(v.Levels, gap.Levels)
		if !t.Allows(gap, before.Rect.Size()) {
			v.Differing++
			togetherDiffers = togetherDiffers || steps[i].Together
		}
		return nil
	})
	v.OnlyBetween = v.Differing > 0 && !togetherDiffers
	return v, err
}
