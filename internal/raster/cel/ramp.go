package cel

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

// rampCells is how finely a ramp is tabulated from 0 to 1. It is a round number, so that steps at round places fall between cells.
const rampCells = 1000

// A Ramp gives the mean of a gradient over any stretch, which antialiases its steps. Its last colour holds from 1 on.
type Ramp struct {
	colors [rampCells + 1]raster.RGBA
	runs   [rampCells + 1]uint16     // the first cell of each cell's run of one colour
	before [rampCells + 1][4]float64 // the sum of the cells before each
}

// NewRamp tabulates a gradient of premultiplied colours.
func NewRamp(at func(float64) raster.RGBA) *Ramp {
	r := new(Ramp)
	for i := range r.colors {
		r.colors[i], r.runs[i] = at((float64(i)+0.5)/rampCells), uint16(i)
		if i == 0 {
			continue
		}
		r.before[i] = r.sumWithin(i-1, 1)
		if r.colors[i] == r.colors[i-1] {
			r.runs[i] = r.runs[i-1]
		}
	}
	return r
}

// sumWithin returns the integral, in cells, up to some way into a cell.
func (r *Ramp) sumWithin(cell int, way float64) (sum [4]float64) {
	c := r.colors[cell]
	for i, v := range [4]float32{c.R, c.G, c.B, c.A} {
		sum[i] = fmath.MulAdd(float64(v), way, r.before[cell][i])
	}
	return sum
}

// cellAt allows a little for rounding, as a particle of full opacity must reach a step at 1.
func cellAt(place float32) int {
	return int(fmath.Clamp(fmath.MulAdd(place, rampCells, 0.01), 0, rampCells))
}

// mean returns the mean colour between two places.
func (r *Ramp) mean(from, to float32) raster.RGBA {
	first, last := cellAt(from), cellAt(to)
	start, end := float64(float64(from)*rampCells), float64(float64(to)*rampCells)
	if r.runs[first] == r.runs[last] || !(end-start > 1 && end < 1e12) {
		return r.colors[last]
	}
	low, high := r.sumWithin(first, start-float64(first)), r.sumWithin(last, end-float64(last))
	channel := func(i int) float32 { return float32((high[i] - low[i]) / (end - start)) }
	return raster.RGBA{R: channel(0), G: channel(1), B: channel(2), A: channel(3)}
}

// rampColor returns the mean of the ramp over a pixel, of which half lies downhill from its centre and half uphill.
func (f *Field) rampColor(i int, s *Style) raster.RGBA {
	place := f.tone[i]
	if s.Hard {
		return s.Ramp.colors[cellAt(place)]
	}
	below, above := float32(fmath.Hypot(f.slope(f.tone, i, -1))/2), float32(fmath.Hypot(f.slope(f.tone, i, 1))/2)
	if s.Ramp.runs[cellAt(place-below)] == s.Ramp.runs[cellAt(place+above)] {
		return s.Ramp.colors[cellAt(place)]
	}
	return plus(times(s.Ramp.mean(place-below, place), 0.5), s.Ramp.mean(place, place+above), 0.5)
}
