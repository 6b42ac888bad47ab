// Package noise is smooth random fields for textures, alike on every CPU.
package noise

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

var gradients = func() (table [16][2]float64) {
	for i := range table {
		table[i][1], table[i][0] = fmath.SinCos(fmath.MulAdd(float64(i), 22.5, 11.25))
	}
	return table
}()

// Gradient returns gradient noise of about -1..1, with features one unit apart.
func Gradient(key fmath.Key, x, y float64) float64 {
	left, top := math.Floor(x), math.Floor(y)
	x, y = x-left, y-top
	cell := uint64(int64(left)) + uint64(int64(top))<<32
	corner := func(offset uint64, dx, dy float64) float64 {
		g := &gradients[key.With(cell+offset)>>60]
		return fmath.Dot2(g[0], dx, g[1], dy)
	}
	across, down := fmath.Smoothstep(0, 1, x), fmath.Smoothstep(0, 1, y)
	upper := fmath.Lerp(corner(0, x, y), corner(1, x-1, y), across)
	lower := fmath.Lerp(corner(1<<32, x, y-1), corner(1<<32+1, x-1, y-1), across)
	return float64(fmath.Lerp(upper, lower, down) * 1.6)
}

// A Lattice is gradient noise that repeats.
type Lattice struct {
	columns, rows int
	gradients     [][2]float64
}

// NewLattice returns noise with this many features across and down each tile.
func NewLattice(key fmath.Key, columns, rows int) Lattice {
	l := Lattice{columns, rows, make([][2]float64, columns*rows)}
	for i := range l.gradients {
		l.gradients[i] = gradients[key.With(uint64(i))>>60]
	}
	return l
}

// At returns about -1..1, at a place that is not negative, in tiles.
func (l Lattice) At(x, y float64) float64 {
	x, y = float64(x*float64(l.columns)), float64(y*float64(l.rows))
	left, top := int(x)%l.columns, int(y)%l.rows
	x, y = x-math.Floor(x), y-math.Floor(y)
	right, bottom := (left+1)%l.columns, (top+1)%l.rows
	corner := func(column, row int, dx, dy float64) float64 {
		g := &l.gradients[row*l.columns+column]
		return fmath.Dot2(g[0], dx, g[1], dy)
	}
	across, down := fmath.Smoothstep(0, 1, x), fmath.Smoothstep(0, 1, y)
	upper := fmath.Lerp(corner(left, top, x, y), corner(right, top, x-1, y), across)
	lower := fmath.Lerp(corner(left, bottom, x, y-1), corner(right, bottom, x-1, y-1), across)
	return float64(fmath.Lerp(upper, lower, down) * 1.6)
}

// Fractal sums octaves of Gradient, each twice as fine and half as strong as the last.
func Fractal(key fmath.Key, x, y float64, octaves int) float64 {
	sum, strength := 0.0, 0.6
	for octave := range octaves {
		sum = fmath.MulAdd(Gradient(key.With(uint64(octave)), x, y), strength, sum)
		// Each octave is turned too, so that the lattices do not line up.
		x, y, strength = fmath.Dot2(x, 1.6, y, -1.2)+0.37, fmath.Dot2(x, 1.2, y, 1.6)+0.71, strength/2
	}
	return sum
}

// Equalize maps values from -1..1 to bytes so that, counted by weight, every
// level is about as common as any other. A threshold that rises evenly through
// the result then removes the weight evenly.
func Equalize(values []float32, weight func(i int) uint8) []uint8 {
	const bins = 512
	position := func(v float32) float32 { return float32((fmath.Clamp(v, -1, 1) + 1) * (bins / 2)) }
	var below [bins + 2]int64
	for i, v := range values {
		below[int(position(v))+1] += int64(weight(i))
	}
	for bin := range bins + 1 {
		below[bin+1] += below[bin]
	}
	levels, scale := make([]uint8, len(values)), 255/float32(max(below[bins+1], 1))
	for i, v := range values {
		at := position(v)
		bin := int(at)
		levels[i] = uint8(fmath.MulAdd(fmath.Lerp(float32(below[bin]), float32(below[bin+1]), at-float32(bin)), scale, 0.49))
	}
	return levels
}
