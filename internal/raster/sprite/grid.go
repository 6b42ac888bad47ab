package sprite

import (
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/lanes"
)

// A grid holds a slowly changing function over a sprite's square, so that it is not worked out for every pixel.
type grid struct {
	cells  int
	values []float32
}

func newGrid(cells int, f func(x, y float64) float64) *grid {
	return newGridByRows(cells, func(row, xs []float64, y float64) {
		for i, x := range xs {
			row[i] = f(x, y)
		}
	})
}

func newGridByRows(cells int, fill func(row, xs []float64, y float64)) *grid {
	g := &grid{cells, make([]float32, 0, (cells+1)*(cells+1))}
	row, xs := make([]float64, cells+1), gridLines(cells)
	for _, y := range xs {
		fill(row, xs, y)
		for _, value := range row {
			g.values = append(g.values, float32(value))
		}
	}
	return g
}

// gridLines returns the x of each column of a grid, which is the y of each row too.
func gridLines(cells int) []float64 {
	xs := make([]float64, cells+1)
	for i := range xs {
		xs[i] = fmath.MulAdd(float64(i), pixelOf(cells), -1)
	}
	return xs
}

// place returns an x or a y in cells.
func (g *grid) place(at float64) float64 {
	return fmath.Clamp(mul(at+1, mul(float64(g.cells), 0.5)), 0, float64(g.cells)-1e-6)
}

func (g *grid) at(x, y float64) float64 {
	u, v := g.place(x), g.place(y)
	column, row := int(u), int(v)
	across, up := float32(u-float64(column)), float32(v-float64(row))
	lower, upper := g.values[row*(g.cells+1)+column:][:2], g.values[(row+1)*(g.cells+1)+column:][:2]
	return float64(fmath.Lerp(fmath.Lerp(lower[0], lower[1], across), fmath.Lerp(upper[0], upper[1], across), up))
}

// A scan reads a grid as at does, but for a whole row of pixels at a time. It is quickest from the top down.
type scan struct {
	*grid
	columns []int
	across  []float32
	// The grid's row at index, and the next, stretched to the pixels.
	index        int
	lower, upper []float32
	result       []float32
}

// scan returns one for the pixels of a sprite, moved to the right by a shift.
func (g *grid) scan(side int, shift float64) *scan { return g.scanAt(centers(side), shift) }

func (g *grid) scanAt(xs []float64, shift float64) *scan {
	n := len(xs)
	s := &scan{grid: g, index: -2, lower: make([]float32, n), upper: make([]float32, n), result: make([]float32, n)}
	for _, x := range xs {
		u := g.place(x + shift)
		s.columns, s.across = append(s.columns, int(u)), append(s.across, float32(u-float64(int(u))))
	}
	return s
}

// row returns the values at a height. They last until the next call.
func (s *scan) row(y float64) []float32 {
	v := s.place(y)
	switch index := int(v); index {
	case s.index:
	case s.index - 1:
		s.index, s.lower, s.upper = index, s.upper, s.lower
		s.stretch(s.lower, index)
	default:
		s.index = index
		s.stretch(s.lower, index)
		s.stretch(s.upper, index+1)
	}
	lanes.Mix(s.result, s.upper, 1, s.lower, -1)
	lanes.Mix(s.result, s.lower, 1, s.result, float32(v-float64(s.index)))
	return s.result
}

func (s *scan) stretch(into []float32, index int) {
	values, across := s.values[index*(s.cells+1):], s.across
	for i, column := range s.columns {
		into[i] = fmath.Lerp(values[column], values[column+1], across[i])
	}
}

// A gridCache keeps grids that several sizes of a sprite, or several sprites, are drawn from.
type gridCache struct{ made sync.Map }

func (c *gridCache) get(variant, cells int, create func() *grid) *grid {
	once, _ := c.made.LoadOrStore([2]int{variant, cells}, sync.OnceValue(create))
	return once.(func() *grid)()
}
