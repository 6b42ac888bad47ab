package sprite

import (
	"math"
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
	g, step := &grid{cells, make([]float32, 0, (cells+1)*(cells+1))}, pixelOf(cells)
	for row := range cells + 1 {
		for column := range cells + 1 {
			g.values = append(g.values, float32(f(fmath.MulAdd(float64(column), step, -1), fmath.MulAdd(float64(row), step, -1))))
		}
	}
	return g
}

// place returns an x or a y in cells.
func (g *grid) place(at float64) float64 {
	return fmath.Clamp(mul(at+1, mul(float64(g.cells), 0.5)), 0, float64(g.cells)-1e-6)
}

func (g *grid) at(x, y float64) float64 { return g.sample(g.place(x), g.place(y)) }

// tiled repeats the square for ever, for coordinates above -64.
func (g *grid) tiled(x, y float64) float64 {
	x, y = mul(x+65, 0.5), mul(y+65, 0.5)
	return g.sample(mul(x-float64(int(x)), float64(g.cells)), mul(y-float64(int(y)), float64(g.cells)))
}

func (g *grid) sample(u, v float64) float64 {
	column, row := int(u), int(v)
	across, down := float32(u-float64(column)), float32(v-float64(row))
	upper, lower := g.values[row*(g.cells+1)+column:][:2], g.values[(row+1)*(g.cells+1)+column:][:2]
	return float64(fmath.Lerp(fmath.Lerp(upper[0], upper[1], across), fmath.Lerp(lower[0], lower[1], across), down))
}

// A scan reads a grid as at does, but for a whole row of pixels at a time, from the top down.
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
func (g *grid) scan(side int, shift float64) *scan {
	s := &scan{grid: g, index: -2, lower: make([]float32, side), upper: make([]float32, side), result: make([]float32, side)}
	for _, x := range centers(side) {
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

// lumps is a tile of rounded bulges with creases between them, six across, from about -0.5 to 0.5.
var lumps = sync.OnceValue(func() *grid {
	const across = 6
	var centres [across][across]point
	d := dice{variantKey("lumps", 0)}
	for i := range across * across {
		centres[i/across][i%across] = point{d.roll(0.08, 0.92), d.roll(0.08, 0.92)}
	}
	return newGrid(128, func(x, y float64) float64 {
		x, y = mul(x+1, across/2), mul(y+1, across/2)
		column, row := int(x), int(y)
		nearest := math.Inf(1)
		for r := row - 1; r <= row+1; r++ {
			for c := column - 1; c <= column+1; c++ {
				centre := &centres[(r+across)%across][(c+across)%across]
				if r2 := squared(float64(c)+centre.x-x) + squared(float64(r)+centre.y-y); r2 < nearest {
					nearest = r2
				}
			}
		}
		return fmath.MulAdd(nearest/(1+nearest), -2.2, 0.37)
	})
})
