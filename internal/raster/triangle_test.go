package raster

import (
	"math/rand/v2"
	"testing"
)

func TestTracingFindsTheSamplesWithinEveryEdge(t *testing.T) {
	const side = 24
	r := rand.New(rand.NewPCG(7, 7))
	for n := range 3000 {
		// Coarse corners put many samples right on an edge, and far ones test the range of the arithmetic.
		unit, reach := [3]int64{subpixels / 2, 1, 1}[n%3], [3]int64{2 * side, side * subpixels, GuardBand * subpixels}[n%3]
		var tri triangle
		for i := range 3 {
			tri.x[i], tri.y[i] = unit*r.Int64N(reach), unit*r.Int64N(reach)
		}
		if n%3 == 2 {
			tri.x[0], tri.y[0] = -r.Int64N(side*subpixels), r.Int64N(side*subpixels)
		}
		if tri.area() <= 0 {
			continue
		}
		top, bottom := sampleFrom(min(tri.y[0], tri.y[1], tri.y[2])), sampleFrom(max(tri.y[0], tri.y[1], tri.y[2]))
		top, bottom = min(top, side), min(bottom, side)
		var from, to [side]int
		tri.trace(top, from[top:bottom], to[top:bottom])
		for i := range side * side {
			x, y := i%side, i/side
			if got := x >= from[y] && x < to[y]; got != tri.holds(x, y) {
				t.Fatalf("%v: sample %d, %d is inside: %v", tri, x, y, got)
			}
		}
	}
}

// holds tests a sample against each edge, by the top-left rule.
func (t *triangle) holds(x, y int) bool {
	for a := range 3 {
		dx, dy := t.x[(a+1)%3]-t.x[a], t.y[(a+1)%3]-t.y[a]
		within := dx*(sampleCenter(y)-t.y[a]) - dy*(sampleCenter(x)-t.x[a])
		topOrLeft := dy < 0 || (dy == 0 && dx > 0)
		if within < 0 || (within == 0 && !topOrLeft) {
			return false
		}
	}
	return true
}
