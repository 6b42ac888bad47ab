// Package fluid solves an incompressible flow of hot gas on a grid, a step at a time.
// Lengths are in cells, and times in steps.
//
// A step carries the gas along itself, adds the forces, and takes out the divergence. The outermost cells of the
// grid are not gas: they mirror their neighbours, so that every stencil is a sum of shifted rows.
package fluid

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/lanes"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/base/volume"
)

// Settings are the nature of a gas.
type Settings struct {
	Grid       volume.Grid
	Buoyancy   float32 // upward acceleration at a heat of 1
	Swirl      float32 // of vorticity confinement
	Turbulence float32
	KeptHeat   float32 // the share that is left after a step
	KeptSpeed  float32 // the same, of the speed through the wind
	Wind       [3]float32
	Floor      bool // closes the bottom; the other walls are open
	Key        fmath.Key
}

// A Frame is the gas after a step: its velocity along x, y and z, and its heat. It never changes.
type Frame struct {
	*volume.Field
	eddies eddies
}

// heat is the place of heat among a frame's values.
const heat = 3

// unit lets speeds and heat reach 16.
const unit = 1.0 / 2048

// CellBytes is the memory that a Solver needs for each cell, apart from its frames.
const CellBytes = 4*(4+sourcePlanes+1) + volume.CellBytes

// A Solver makes the frames of one gas.
type Solver struct {
	Settings
	// Latest is the frame that the next step starts from.
	Latest *Frame

	gas     [4][]float32                // as in a frame
	spare   [sourcePlanes + 1][]float32 // for each stage of a step in turn
	carried *volume.Field
	centres [2][]float32 // x and z, in a slab
	poisson *poisson
	threads int
}

// NewSolver returns a solver whose gas is cold, and moves with the wind.
func NewSolver(settings Settings) *Solver {
	g := settings.Grid
	s := &Solver{Settings: settings, carried: volume.NewField(g, unit), poisson: newPoisson(g, settings.Floor)}
	for i := range s.gas {
		s.gas[i] = make([]float32, g.Cells())
	}
	for i := range s.spare {
		s.spare[i] = make([]float32, g.Cells())
	}
	for i := range g.SlabCells() {
		s.centres[0], s.centres[1] = append(s.centres[0], float32(i%g.X)), append(s.centres[1], float32(i/g.X))
	}
	for axis, speed := range s.Wind {
		lanes.Scale(s.gas[axis], s.gas[axis], 0, speed)
	}
	s.Latest = &Frame{volume.NewField(g, unit), newEddies(s.Key)}
	s.Latest.Store(0, s.gas)
	return s
}

// Step makes the next frame.
func (s *Solver) Step(sources []Source, threads int) {
	s.threads = threads
	s.carry()
	s.calm()
	s.confine()
	growth := s.stir(sources)
	s.force()
	s.project(growth)
	next := volume.NewField(s.Grid, unit)
	s.eachSlab(0, func(y int) {
		inner := min(max(y, 1), s.Grid.Y-2)
		next.Store(y*s.Grid.SlabCells(), s.slabs(inner))
	})
	if s.Floor {
		for i := range s.Grid.SlabCells() {
			next.Values[i][1] *= -1 // so that nothing crosses it
		}
	}
	s.Latest = &Frame{next, s.Latest.eddies.carried(meanVelocity(next))}
}

// Nudge moves the latest frame, which must not be in use yet, some of the way to another.
func (s *Solver) Nudge(to *Frame, share float32) {
	for i := range s.Latest.Values {
		cell := &s.Latest.Values[i]
		for c, wanted := range to.Values[i] {
			cell[c] = int16(fmath.Lerp(float32(cell[c]), float32(wanted), share))
		}
	}
}

// eachSlab visits the slabs, less some at the top and the bottom, on all threads.
func (s *Solver) eachSlab(margin int, visit func(y int)) {
	parallel.For(s.threads, s.Grid.Y-2*margin, func(i int) { visit(i + margin) })
}

func (s *Solver) slabs(y int) [4][]float32 {
	g := s.Grid
	return [4][]float32{g.Slab(s.gas[0], y), g.Slab(s.gas[1], y), g.Slab(s.gas[2], y), g.Slab(s.gas[heat], y)}
}

// A block is some cells of a slab.
type block struct{ y, first, at, n int }

func (b block) of(plane []float32) []float32 { return plane[b.at:][:b.n] }

// blocks yields those of a slab.
func (s *Solver) blocks(y int) func(yield func(block) bool) {
	return func(yield func(block) bool) {
		cells := s.Grid.SlabCells()
		for first := 0; first < cells; first += volume.BlockLength {
			if !yield(block{y, first, y*cells + first, min(volume.BlockLength, cells-first)}) {
				return
			}
		}
	}
}

// place sets points to the centres of a block's cells.
func (s *Solver) place(points *[3]volume.Row, b block) {
	copy(points[0][:b.n], s.centres[0][b.first:])
	lanes.Scale(points[1][:b.n], points[0][:], 0, float32(b.y))
	copy(points[2][:b.n], s.centres[1][b.first:])
}

// meanVelocity returns that of the gas that moves most, from a sample of the cells.
func meanVelocity(f *volume.Field) (mean [3]float32) {
	const stride = 13
	var sums [3]int64
	total := int64(1)
	for i := 0; i < len(f.Values); i += stride {
		x, y, z := int64(f.Values[i][0]), int64(f.Values[i][1]), int64(f.Values[i][2])
		weight := (x*x + y*y + z*z) >> 8
		sums, total = [3]int64{sums[0] + x*weight, sums[1] + y*weight, sums[2] + z*weight}, total+weight
	}
	for axis, sum := range sums {
		mean[axis] = float32(sum/total) * unit
	}
	return mean
}

const unbounded = math.MaxFloat32
