package render

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

func (l *lens) wraps() bool { return l.period != [2]float32{} }

// mostCopies bounds how often one particle is drawn along an axis.
const mostCopies = 8

// eachShift visits the multiples of the periods that bring an extent into the frame. Their order is the same
// wherever the extent is, so what overlaps at one edge of the frame overlaps alike at the other.
func (l *lens) eachShift(e extent, visit func(x, y float32)) {
	const spare = 4 // pixels, for filtering
	var first, last [2]float64
	for axis, reach := range [2][2]float32{{e.left, e.right}, {e.top, e.bottom}} {
		if period := float64(l.period[axis]); period > 0 {
			first[axis] = math.Ceil(float64(-reach[1]-spare) / period)
			last[axis] = math.Floor(float64(l.frame[axis]-reach[0]+spare) / period)
			excess := max(last[axis]-first[axis]+1-mostCopies, 0)
			first[axis] += math.Floor(excess / 2)
			last[axis] -= math.Ceil(excess / 2)
		}
	}
	for y := range int(fmath.Clamp(last[1]-first[1]+1, 0, mostCopies)) {
		for x := range int(fmath.Clamp(last[0]-first[0]+1, 0, mostCopies)) {
			visit(float32(float32(first[0]+float64(x))*l.period[0]), float32(float32(first[1]+float64(y))*l.period[1]))
		}
	}
}

// paintWrapped adds each of some rows wherever it comes into the frame.
func (br *brush) paintWrapped(to sink, from, end int) {
	view, shifted := *br.lens, *br
	view.period, shifted.lens = [2]float32{}, &view
	for i := from; i < end; i++ {
		reach := gauge{bounds: emptyExtent, skipped: math.MaxInt}
		view.originX, view.originY = br.lens.originX, br.lens.originY
		shifted.paint(sink{gauge: &reach}, i, i+1)
		if reach.bounds == emptyExtent {
			continue
		}
		br.lens.eachShift(reach.bounds, func(x, y float32) {
			view.originX, view.originY = br.lens.originX+x, br.lens.originY+y
			shifted.paint(to, i, i+1)
		})
	}
}

// addTo adds what is kept of a segment, wherever it comes into the frame.
func (s *segment) addTo(chunk *raster.Chunk, l *lens) {
	sides := [4]float32{s.sides[0], s.sides[0], s.sides[1], s.sides[1]}
	if !l.wraps() {
		addCutQuadrilateral(chunk, [4]*raster.Vertex{&s.from[1], &s.from[0], &s.to[0], &s.to[1]}, sides, &s.surface)
		return
	}
	corners, reach := [4]raster.Vertex{s.from[1], s.from[0], s.to[0], s.to[1]}, emptyExtent
	for _, v := range corners {
		reach = reach.with(v.X, v.Y)
	}
	l.eachShift(reach, func(x, y float32) {
		v := corners
		for n := range v {
			v[n].X, v[n].Y = v[n].X+x, v[n].Y+y
		}
		addCutQuadrilateral(chunk, [4]*raster.Vertex{&v[0], &v[1], &v[2], &v[3]}, sides, &s.surface)
	})
}
