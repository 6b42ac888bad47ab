package compare

import (
	"bytes"
	"context"
	"image"

	"github.com/fxbake/fxbake/internal/codec/imagefile"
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
func (t Tolerance) Measure(before, after *image.NRGBA) Gap { return t.measure(before, after, false) }

// measure also takes frames with straight alpha, and premultiplies only the parts that differ.
func (t Tolerance) measure(before, after *image.NRGBA, straight bool) (gap Gap) {
	for y := range before.Rect.Dy() {
		a, b := before.Pix[y*before.Stride:][:before.Stride], after.Pix[y*before.Stride:][:before.Stride]
		if bytes.Equal(a, b) {
			continue
		}
		if first, last := t.measureRow(&gap, a, b, straight); last >= 0 {
			gap.Box = gap.Box.Union(image.Rect(first, y, last+1, y+1))
		}
	}
	return gap
}

// measureRow adds a row to a gap, and returns the first and the last of its pixels that count, or -1.
func (t Tolerance) measureRow(gap *Gap, a, b []byte, straight bool) (first, last int) {
	const block = 64 // bytes
	var room [2][block]byte
	pixels, most := 0, gap.Levels
	first, last = len(a), -1
	for from := 0; from < len(a); from += block {
		length := min(block, len(a)-from)
		p, q := a[from:][:length], b[from:][:length]
		if bytes.Equal(p, q) {
			continue
		}
		if straight {
			imagefile.Premultiply(room[0][:], p)
			imagefile.Premultiply(room[1][:], q)
			p, q = room[0][:length], room[1][:length]
		}
		for i := 0; i+4 <= length; i += 4 {
			levels := apart((*[4]byte)(p[i:i+4]), (*[4]byte)(q[i:i+4]))
			if most = max(most, levels); levels > t.Levels {
				last = (from + i) / 4
				pixels, first = pixels+1, min(first, last)
			}
		}
	}
	gap.Pixels, gap.Levels = gap.Pixels+pixels, most
	return first, last
}

// apart returns the largest difference between two pixels in any channel.
func apart(p, q *[4]byte) int {
	r, g, b, a := int(p[0])-int(q[0]), int(p[1])-int(q[1]), int(p[2])-int(q[2]), int(p[3])-int(q[3])
	return max(r, g, b, a, -min(r, g, b, a))
}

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
	straight := p.Before != nil && p.After != nil && p.Before.Straight != nil && p.After.Straight != nil
	if straight {
		p = Pair{p.Before.Straight, p.After.Straight}
	}
	err := p.Play(ctx, steps, func(i int, before, after *image.NRGBA) error {
		if before == nil || after == nil {
			return nil
		}
		gap := t.measure(before, after, straight)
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
