// Package volume holds numbers on three-dimensional grids, for gas and for the light that passes through it.
// A plane is one float32 for each cell of a Grid. A Field is four planes, packed to be read between cells.
package volume

import (
	"slices"
	"sync"

	"github.com/fxbake/fxbake/internal/base/lanes"
	"github.com/fxbake/fxbake/internal/base/parallel"
)

// A Grid is a number of cells along each axis. They lie in rows along x, and those in level slabs.
// The centre of cell (i, j, k) is the point (i, j, k).
type Grid struct{ X, Y, Z int }

// Cells returns the length of a plane.
func (g Grid) Cells() int { return g.X * g.Y * g.Z }

// SlabCells returns the length of a slab.
func (g Grid) SlabCells() int { return g.X * g.Z }

// Index returns the place of a cell in a plane.
func (g Grid) Index(x, y, z int) int { return (y*g.Z+z)*g.X + x }

// Slab returns the cells of a plane at one height.
func (g Grid) Slab(plane []float32, y int) []float32 {
	return plane[y*g.SlabCells():][:g.SlabCells()]
}

// Holds reports whether a point has cells on all sides.
func (g Grid) Holds(x, y, z float32) bool {
	return x >= 0 && y >= 0 && z >= 0 && x < float32(g.X-1) && y < float32(g.Y-1) && z < float32(g.Z-1)
}

// Splat shares an amount among the eight cells round a point that the grid holds.
func (g Grid) Splat(plane []float32, x, y, z, amount float32) {
	i, j, k := int(x), int(y), int(z)
	x, y, z = x-float32(i), y-float32(j), z-float32(k)
	along := func(at int, amount float32) {
		pair, right := (*[2]float32)(plane[at:]), float32(amount*x)
		pair[0] += amount - right
		pair[1] += right
	}
	at, upper := g.Index(i, j, k), float32(amount*y)
	lower := amount - upper
	lowerFront, upperFront := float32(lower*z), float32(upper*z)
	along(at, lower-lowerFront)
	along(at+g.X, lowerFront)
	at += g.SlabCells()
	along(at, upper-upperFront)
	along(at+g.X, upperFront)
}

var slabs = sync.Pool{New: func() any { return new([]float32) }}

// Blur sets dst to another plane, filtered along each axis by a kernel of odd length.
// What spreads past the end of a row comes in at the start of the next, so leave a margin.
func (g Grid) Blur(dst, src, kernel []float32, threads int) {
	reach, n := len(kernel)/2, g.SlabCells()
	pad := reach * g.X
	parallel.Spans(threads, g.Y, 8, func(from, to int) {
		memory := slabs.Get().(*[]float32)
		defer slabs.Put(memory)
		*memory = slices.Grow((*memory)[:0], 2*n+3*pad)[:2*n+3*pad]
		clear(*memory)
		first, second := *memory, (*memory)[pad+n:] // each has a slab between zeros
		for y := from; y < to; y++ {
			low, high := max(y-reach, 0), min(y+reach+1, g.Y)
			lanes.Combine(first[pad:][:n], kernel[low-y+reach:high-y+reach], src[low*n:], n)
			lanes.Combine(second[pad:][:n], kernel, first, g.X)
			lanes.Combine(g.Slab(dst, y), kernel, second[pad-reach:], 1)
		}
	})
}
