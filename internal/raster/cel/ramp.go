package cel

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

// rampCells is how finely a ramp is tabulated from 0 to 1. It is a round number, so that steps at round places fall between cells.
const rampCells = 1000

// A Ramp gives the mean of a gradient over any stretch, which antialiases its steps. Its last colour holds from 1 on.
type Ramp struct {
	colors [rampCells + 1]raster.RGBA
	runs   [rampCells + 1]run        // that each cell is in
	before [rampCells + 1][4]float64 // the sum of the cells before each
}

// A run is a stretch of one colour.
type run struct{ from, to float32 }

// NewRamp tabulates a gradient of premultiplied colours.
func NewRamp(at func(float64) raster.RGBA) *Ramp {
	r := new(Ramp)
	for i := range r.colors {
		r.colors[i], r.runs[i] = at((float64(i)+0.5)/rampCells), run{float32(i) / rampCells, float32(i+1) / rampCells}
	}
	r.runs[rampCells].to = math.MaxFloat32
	for i := 1; i <= rampCells; i++ {
		r.before[i] = r.sumWithin(i-1, 1)
		if r.colors[i] == r.colors[i-1] {
			r.runs[i].from = r.runs[i-1].from
		}
		if back := rampCells - i; r.colors[back] == r.colors[back+1] {
			r.runs[back].to = r.runs[back+1].to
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

// staysWithin reports that none of a pixel's neighbours is outside some bounds.
func (f *Field) staysWithin(p plane, i int, low, high float32) bool {
	for _, v := range [4]float32{p[i-1], p[i+1], p[i-f.width], p[i+f.width]} {
		if v < low || v >= high {
			return false
		}
	}
	return true
}

// rampColor returns the mean of the ramp over a pixel, of which half lies downhill from its centre and half uphill.
func (f *Field) rampColor(i int, s *Style) raster.RGBA {
	place := f.tone[i]
	cell := cellAt(place)
	if run := s.Ramp.runs[cell]; s.Hard || f.staysWithin(f.tone, i, run.from, run.to) {
		return s.Ramp.colors[cell]
	}
	below, above := float32(fmath.Hypot(f.slope(f.tone, i, -1))/2), float32(fmath.Hypot(f.slope(f.tone, i, 1))/2)
	return s.Ramp.mean(place-below, place).Times(0.5).Plus(s.Ramp.mean(place, place+above), 0.5)
}
