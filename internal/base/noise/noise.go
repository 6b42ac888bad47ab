// Package noise is smooth random fields for textures, alike on every CPU.
package noise

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/lanes"
)

var gradients = func() (table [16][2]float64) {
	for i := range table {
		table[i][1], table[i][0] = fmath.SinCos(fmath.MulAdd(float64(i), 22.5, 11.25))
	}
	return table
}()

// corners are the gradients of a cell: at its top left, top right, bottom left and bottom right.
type corners [4][2]float64

// at returns the noise at a place within the cell.
func (c *corners) at(x, y float64) float64 {
	across, down := eased(x), eased(y)
	upper := fmath.Lerp(fmath.Dot2(c[0][0], x, c[0][1], y), fmath.Dot2(c[1][0], x-1, c[1][1], y), across)
	lower := fmath.Lerp(fmath.Dot2(c[2][0], x, c[2][1], y-1), fmath.Dot2(c[3][0], x-1, c[3][1], y-1), across)
	return float64(fmath.Lerp(upper, lower, down) * 1.6)
}

// eased is fmath.Smoothstep for what is already from 0 to 1.
func eased(t float64) float64 { return float64(t * t * (3 - (t + t))) }

// Gradient returns gradient noise of about -1..1, with features one unit apart.
func Gradient(key fmath.Key, x, y float64) float64 {
	w := NewWalker(key)
	return w.At(x, y)
}

// A Walker gives the Gradient of one key. It remembers its cell, so it is quicker for places that follow each other closely.
type Walker struct {
	key       fmath.Key
	left, top float64
	corners   corners
}

// NewWalker returns a Walker that is in no cell yet.
func NewWalker(key fmath.Key) Walker { return Walker{key: key, left: math.NaN()} }

// At returns the noise at a place.
func (w *Walker) At(x, y float64) float64 {
	left, top := math.Floor(x), math.Floor(y)
	if left != w.left || top != w.top {
		w.left, w.top = left, top
		cell := uint64(int64(left)) + uint64(int64(top))<<32
		for i, offset := range [4]uint64{0, 1, 1 << 32, 1<<32 + 1} {
			w.corners[i] = gradients[w.key.With(cell+offset)>>60]
		}
	}
	return w.corners.at(x-left, y-top)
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
	right, bottom := (left+1)%l.columns, (top+1)%l.rows
	upper, lower := l.gradients[top*l.columns:], l.gradients[bottom*l.columns:]
	c := corners{upper[left], upper[right], lower[left], lower[right]}
	return c.at(x-math.Floor(x), y-math.Floor(y))
}

// A Fractal sums octaves of Gradient, each twice as fine and half as strong as the last.
type Fractal []Walker

// NewFractal returns one with this many octaves.
func NewFractal(key fmath.Key, octaves int) Fractal {
	f := make(Fractal, octaves)
	for octave := range f {
		f[octave] = NewWalker(key.With(uint64(octave)))
	}
	return f
}

// At returns the noise at a place.
func (f Fractal) At(x, y float64) float64 {
	sum, strength := 0.0, 0.6
	for octave := range f {
		sum = fmath.MulAdd(f[octave].At(x, y), strength, sum)
		// Each octave is turned too, so that the lattices do not line up.
		x, y, strength = fmath.Dot2(x, 1.6, y, -1.2)+0.37, fmath.Dot2(x, 1.2, y, 1.6)+0.71, strength/2
	}
	return sum
}

// Equalize maps values from -1..1 to bytes so that, counted by weight, every
// level is about as common as any other. A threshold that rises evenly through
// the result then removes the weight evenly. The weights lie stride apart. It overwrites the values.
func Equalize(values []float32, weights []uint8, stride int) []uint8 {
	const bins = 512
	var counts [bins + 1]int64
	lanes.Clamp(values, values, -1, 1)
	lanes.Scale(values, values, bins/2, bins/2)
	for i, at := range values {
		if weight := weights[i*stride]; weight > 0 {
			counts[int(at)] += int64(weight)
		}
	}
	var below [bins + 2]float32
	total := int64(0)
	for bin, count := range &counts {
		total += count
		below[bin+1] = float32(total)
	}
	levels, scale := make([]uint8, len(values)), 255/float32(max(total, 1))
	for i, at := range values {
		bin := int(at)
		levels[i] = uint8(fmath.MulAdd(fmath.Lerp(below[bin], below[bin+1], at-float32(bin)), scale, 0.49))
	}
	return levels
}
