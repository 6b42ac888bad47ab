package raster

// A triangle is a face of a solid. Its corners are in subpixels of a sample, and wind so that the inside is positive.
type triangle struct{ x, y [3]int64 }

// area is twice the area, in square subpixels. It is negative if the corners wind the other way.
func (t *triangle) area() int64 {
	return (t.x[1]-t.x[0])*(t.y[2]-t.y[0]) - (t.y[1]-t.y[0])*(t.x[2]-t.x[0])
}

// sampleFrom returns the first sample whose centre is not before a subpixel.
func sampleFrom(at int64) int { return int((at + subpixels/2 - 1) >> 8) }

func sampleCenter(sample int) int64 { return int64(sample)*subpixels + subpixels/2 }

// A weight is a corner's share of each sample, times the area.
type weight struct{ at, perX, perY int64 }

// weight returns that of the corner which is opposite the edge from a to b.
func (t *triangle) weight(a, b int) weight {
	dx, dy := t.x[b]-t.x[a], t.y[b]-t.y[a]
	return weight{dx*(sampleCenter(0)-t.y[a]) - dy*(sampleCenter(0)-t.x[a]), -dy * subpixels, dx * subpixels}
}

func (w weight) of(x, y int) float32 { return float32(w.at + int64(x)*w.perX + int64(y)*w.perY) }

// trace finds the samples [from, to) that are inside, by the top-left rule, for rows that the triangle crosses from top on.
func (t *triangle) trace(top int, from, to []int) {
	for _, edge := range [3][2]int{{0, 1}, {1, 2}, {2, 0}} {
		upper, lower, side := edge[0], edge[1], to
		if t.y[lower] < t.y[upper] {
			upper, lower, side = lower, upper, from
		}
		first, end := max(sampleFrom(t.y[upper]), top), min(sampleFrom(t.y[lower]), top+len(side))
		if first >= end {
			continue
		}
		// The crossing is a whole number of samples and a remainder, so stepping it is exact.
		dx, dy := t.x[lower]-t.x[upper], t.y[lower]-t.y[upper]
		whole := dy * subpixels
		x, rest := floorDivide((t.x[upper]+subpixels/2)*dy+(sampleCenter(first)-t.y[upper])*dx-1, whole)
		step, restStep := floorDivide(dx*subpixels, whole)
		side = side[first-top : end-top]
		for i := range side {
			side[i] = int(x)
			carry := (whole - 1 - rest - restStep) >> 63 // -1 or 0, as a branch could not be predicted
			x, rest = x+step-carry, rest+restStep-whole&carry
		}
	}
}

func floorDivide(n, by int64) (quotient, remainder int64) {
	quotient, remainder = n/by, n%by
	if remainder < 0 {
		return quotient - 1, remainder + by
	}
	return quotient, remainder
}
