package cel

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// A blur is this many passes of a box each way, which is within 3% of a bell curve.
const boxPasses = 3

// A box is the mean of the values within a radius, and of a share of the two next beyond.
// The share makes the blur grow smoothly with its size.
type box struct {
	radius      int
	ends, scale float64
}

// boxRadius returns the whole radius of the boxes for a standard deviation.
func boxRadius(sigma float64) float64 {
	return math.Floor((math.Sqrt(fmath.MulAdd(sigma*sigma, 12/boxPasses, 1)) - 1) / 2)
}

func newBox(sigma float64) box {
	variance, r := sigma*sigma/boxPasses, boxRadius(sigma)
	span := r + r + 1
	ends := span * (variance - r*(r+1)/3) / (2 * (float64((r+1)*(r+1)) - variance))
	return box{int(r), ends, 1 / (span + ends + ends)}
}

// blurReach returns how many pixels a blur spreads by.
func blurReach(sigma float64) float64 {
	if sigma <= 0 {
		return 0
	}
	return float64(boxPasses * (boxRadius(sigma) + 1))
}

// mean returns the box's value, from the sum within its radius and the two beyond.
func (b *box) mean(sum float64, before, after float32) float32 {
	mean := fmath.MulAdd(float64(before+after), b.ends, sum) * b.scale
	if mean < 1e-9 { // all that a running sum leaves behind
		return 0
	}
	return float32(mean)
}

// blur blurs a plane, which may be empty, in place. Its time does not depend on the size of the blur.
func (f *Field) blur(p plane, sigma float64) {
	if sigma <= 0 || len(p) == 0 {
		return
	}
	b, pad := newBox(sigma), int(boxRadius(sigma))+1
	f.spare[0], f.spare[1] = sized(f.spare[0], len(p)), resized(f.spare[1], f.width+2*pad)
	for range boxPasses {
		for start := 0; start < len(p); start += f.width {
			copy(f.spare[1][pad:], p[start:start+f.width])
			b.across(f.spare[0][start:start+f.width], f.spare[1])
		}
		clear(f.spare[1])
		f.sums = resized(f.sums, f.width)
		b.down(p, f.spare[0], f.sums, f.spare[1][:f.width])
	}
}

// across filters a row that is padded with one more zero than the radius at each end.
func (b *box) across(out, padded plane) {
	span, sum := 2*b.radius+1, 0.0
	for _, v := range padded[1 : span+1] {
		sum += float64(v)
	}
	before, leaving, after := padded[:len(out)], padded[1:][:len(out)], padded[span+1:][:len(out)]
	for x := range out {
		out[x] = b.mean(sum, before[x], after[x])
		sum += float64(after[x]) - float64(leaving[x])
	}
}

// down filters the columns of a plane. sums and zeros are clear, and as long as a row.
func (b *box) down(out, from plane, sums []float64, zeros plane) {
	width := len(sums)
	row := func(y int) plane {
		if y < 0 || (y+1)*width > len(from) {
			return zeros[:width]
		}
		return from[y*width:][:width]
	}
	for y := range b.radius + 1 {
		for x, v := range row(y) {
			sums[x] += float64(v)
		}
	}
	for y := range len(from) / width {
		to, before, leaving, after := out[y*width:][:width], row(y-b.radius-1), row(y-b.radius), row(y+b.radius+1)
		for x, sum := range sums {
			to[x] = b.mean(sum, before[x], after[x])
			sums[x] = sum + (float64(after[x]) - float64(leaving[x]))
		}
	}
}
