package fluid

import (
	"math"
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/lanes"
	"github.com/fxbake/fxbake/internal/base/volume"
)

const (
	tileSide       = 32
	tileWavelength = 7.0 // cells of the tile, roughly
)

// tile is noise that repeats: a velocity without divergence, and a fourth number. Each has a mean square of about 1.
var tile = sync.OnceValue(func() *volume.Field {
	const side, count = tileSide + 1, 48
	var sines [tileSide]float32
	for i := range sines {
		sin, _ := fmath.SinCos(float64(i) * (360.0 / tileSide))
		sines[i] = float32(sin * math.Sqrt(2.0/count))
	}
	f := volume.NewField(volume.Grid{X: side, Y: side, Z: side}, 1.0/4096)
	f.Tiles = true
	var planes [4][]float32
	for c := range planes {
		planes[c] = make([]float32, f.Cells())
	}
	heights := make([]float32, f.Cells())
	for n := range uint64(count) {
		key := fmath.Key(n).WithText("tile")
		k, push := drawWave(key)
		phase := key.Index(tileSide)
		for i := range heights {
			heights[i] = sines[(phase+k[0]*(i%side)+k[1]*(i/(side*side))+k[2]*(i/side%side))&(tileSide-1)]
		}
		for c := range planes {
			lanes.Add(planes[c], heights, push[c])
		}
	}
	f.Store(0, planes)
	return f
})

// drawWave returns the cycles of a wave along each side of the tile, and its push, which is across its direction.
func drawWave(key fmath.Key) (k [3]int, push [4]float32) {
	for try := uint64(0); ; try++ {
		var other, across [3]int
		for axis := range k {
			draw := key.With(try).With(uint64(axis))
			k[axis], other[axis] = draw.Index(13)-6, draw.With(0).Index(201)-100
		}
		for axis := range k {
			across[axis] = k[(axis+1)%3]*other[(axis+2)%3] - k[(axis+2)%3]*other[(axis+1)%3]
		}
		squared := func(v [3]int) int { return v[0]*v[0] + v[1]*v[1] + v[2]*v[2] }
		if squared(k) >= 9 && squared(k) <= 30 && squared(across) > 0 {
			length := fmath.Sqrt(float32(squared(across)))
			return k, [4]float32{float32(across[0]) / length, float32(across[1]) / length, float32(across[2]) / length, 1}
		}
	}
}

// The uses of the tile.
const (
	gusts = iota
	lobes
	curls
	wisps
)

// Each use has its wavelength in cells, and slides through the gas by some cells a step, so that it changes.
var uses = [...]struct {
	wavelength float32
	slide      [3]float32
}{
	gusts: {9, [3]float32{0.21, -0.17, 0.26}},
	lobes: {7, [3]float32{}},
	curls: {4.6, [3]float32{-0.05, 0.03, 0.06}},
	wisps: {2.1, [3]float32{0.04, -0.02, -0.03}},
}

// eddies are where the tile lies for each of its uses, in its own cells.
type eddies [len(uses)][3]float32

func newEddies(key fmath.Key) (e eddies) {
	for use := range e {
		for axis := range e[use] {
			e[use][axis] = float32(key.With(uint64(3*use+axis)).Unit() * tileSide)
		}
	}
	return e
}

// carried returns the eddies a step later. They go with the gas: ones that it rushed through would only shake it.
func (e eddies) carried(velocity [3]float32) eddies {
	for i, use := range uses {
		for axis, speed := range velocity {
			moved := fmath.MulAdd(speed+use.slide[axis], -tileWavelength/use.wavelength, e[i][axis])
			e[i][axis] = float32(math.Mod(float64(moved), tileSide))
		}
	}
	return e
}

func (e *eddies) sample(into *[4]volume.Row, points *[3]volume.Row, n, use int) {
	tile().Sample(into, points, n, volume.Placement{Scale: tileWavelength / uses[use].wavelength, Offset: e[use]})
}

// Carry finds how the gas moves n points in what is left of a step, which is a share of it for each.
// It gives their mean velocities and the heat on their way, and changes the points.
// Detail is the strength of the eddies that are too small for the grid.
func (f *Frame) Carry(into *[4]volume.Row, points *[3]volume.Row, shares *volume.Row, n int, detail float32) {
	f.Sample(into, points, n, volume.InCells)
	for axis := range points {
		lanes.MulAdd(points[axis][:n], into[axis][:], shares[:], 0.5)
	}
	f.Sample(into, points, n, volume.InCells)
	if detail == 0 {
		return
	}
	// Eddies grow with the speed, up to where more would mix the gas to a blur.
	const brisk = 0.7
	var strength volume.Row
	var eddy [4]volume.Row
	lanes.Length(strength[:n], into[0][:], into[1][:], into[2][:])
	lanes.Div(strength[:n], strength[:], strength[:], brisk)
	for use := curls; use <= wisps; use++ {
		f.eddies.sample(&eddy, points, n, use)
		for axis := range points {
			lanes.MulAdd(into[axis][:n], eddy[axis][:], strength[:], detail*0.04*uses[use].wavelength)
		}
	}
}
