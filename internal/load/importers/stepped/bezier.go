package stepped

import "github.com/fxbake/fxbake/internal/base/fmath"

// A Bezier is the start, the two handles and the end of a cubic curve.
type Bezier [4]float64

// At returns the curve's value at t, from 0 to 1.
func (b Bezier) At(t float64) float64 {
	first, middle, last := fmath.Lerp(b[0], b[1], t), fmath.Lerp(b[1], b[2], t), fmath.Lerp(b[2], b[3], t)
	return fmath.Lerp(fmath.Lerp(first, middle, t), fmath.Lerp(middle, last, t), t)
}

// Reaches returns the t at which a rising curve has a value.
func (b Bezier) Reaches(value float64) float64 {
	low, high := 0.0, 1.0
	for range 24 {
		if middle := fmath.Lerp(low, high, 0.5); b.At(middle) < value {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}
