package sprite

import (
	"math"
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

const lumpCells = 128

// A lumpTile is the values of a grid of rounded bulges with creases between them, six across, from about -0.5 to 0.5.
type lumpTile [(lumpCells + 1) * (lumpCells + 1)]float32

var lumps = sync.OnceValue(func() *lumpTile {
	const across = 6
	var centres [across + 3][across + 3]point // with those of the tiles round it
	d := dice{variantKey("lumps", 0)}
	for i := range across * across {
		centre := point{d.roll(0.08, 0.92), d.roll(0.08, 0.92)}
		for row := (i/across + 1) % across; row < len(centres); row += across {
			for column := (i + 1) % across; column < len(centres); column += across {
				centres[row][column] = point{float64(column-1) + centre.x, float64(row-1) + centre.y}
			}
		}
	}
	return (*lumpTile)(newGrid(lumpCells, func(x, y float64) float64 {
		x, y = mul(x+1, across/2), mul(y+1, across/2)
		nearest := math.Inf(1)
		for row := range 3 {
			for _, centre := range centres[int(y)+row][int(x):][:3] {
				if r2 := squared(centre.x-x) + squared(centre.y-y); r2 < nearest {
					nearest = r2
				}
			}
		}
		return fmath.MulAdd(nearest/(1+nearest), -2.2, 0.37)
	}).values)
})

// sum adds up octaves of the tile, each finer than the last, and turned. It repeats for coordinates above -64.
func (t *lumpTile) sum(x, y float64, octaves int) (sum float64) {
	place := func(at float64) (cell int, rest float32) {
		at = mul(at+65, lumpCells/2)
		return int(at) & (lumpCells - 1), float32(at - float64(int(at)))
	}
	strength := 0.72
	for range octaves {
		column, across := place(x)
		row, up := place(y)
		i := row*(lumpCells+1) + column
		lower, upper := fmath.Lerp(t[i], t[i+1], across), fmath.Lerp(t[i+lumpCells+1], t[i+lumpCells+2], across)
		sum = fmath.MulAdd(float64(fmath.Lerp(lower, upper, up)), strength, sum)
		x, y, strength = fmath.Dot2(x, 1.8, y, -1.4), fmath.Dot2(x, 1.4, y, 1.8), mul(strength, 0.5)
	}
	return sum
}
