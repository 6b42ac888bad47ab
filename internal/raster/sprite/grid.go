package sprite

import (
	"math"
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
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

func (g *grid) at(x, y float64) float64 {
	half, last := mul(float64(g.cells), 0.5), float64(g.cells)-1e-6
	return g.sample(fmath.Clamp(mul(x+1, half), 0, last), fmath.Clamp(mul(y+1, half), 0, last))
}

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
