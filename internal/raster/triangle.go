package raster

// A triangle is a face of a solid. Its corners are in subpixels of a sample, and wind so that the inside is positive.
type triangle struct{ x, y [3]int64 }

// area is twice the area, in square subpixels. It is negative if the corners wind the other way.
func (t *triangle) area() int64 {
	return (t.x[1]-t.x[0])*(t.y[2]-t.y[0]) - (t.y[1]-t.y[0])*(t.x[2]-t.x[0])
}

// centersWithin returns the pixels of [low, high) whose centres lie between the corners on one axis.
func centersWithin(corners *[3]int64, low, high int) (from, to int) {
	first := func(at int64) int { return int(min(max((at+subpixels/2-1)>>8, int64(low)), int64(high))) }
	return first(min(corners[0], corners[1], corners[2])), first(max(corners[0], corners[1], corners[2]) + 1)
}

// span returns the pixels of a row, within [left, right), that are inside the
// triangle; the corners' weights at the first of them; and their steps.
func (t *triangle) span(left, right, y int) (weights, steps [3]int64, from, to int) {
	first, end := int64(0), int64(right-left)
	for i := range weights {
		a, b := (i+1)%3, (i+2)%3
		dx, dy := t.x[b]-t.x[a], t.y[b]-t.y[a]
		weights[i] = dx*(int64(y)*subpixels+subpixels/2-t.y[a]) - dy*(int64(left)*subpixels+subpixels/2-t.x[a])
		steps[i] = -dy * subpixels
		inside := weights[i]
		if dy > 0 || (dy == 0 && dx < 0) {
			inside-- // not a top or left edge, so it does not own the pixels on it
		}
		switch {
		case inside < 0 && steps[i] <= 0:
			return weights, steps, 0, 0
		case inside < 0:
			first = max(first, (-inside+steps[i]-1)/steps[i])
		case steps[i] < 0:
			end = min(end, inside/-steps[i]+1)
		}
	}
	if first >= end {
		return weights, steps, 0, 0
	}
	for i := range weights {
		weights[i] += first * steps[i]
	}
	return weights, steps, left + int(first), left + int(end)
}
