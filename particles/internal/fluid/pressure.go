package fluid

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/lanes"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/base/volume"
)

// project takes out all divergence but a wanted growth, which may be nil, by the slope of a pressure.
func (s *Solver) project(growth []float32) {
	g, pressure, spare := s.Grid, s.spare[sourcePlanes], s.spare[0]
	s.mirror()
	s.eachSlab(1, func(y int) {
		var part volume.Row
		for b := range s.blocks(y) {
			s.slope(b.of(pressure), s.gas[0], b.at, 0)
			for axis := 1; axis < 3; axis++ {
				s.slope(part[:b.n], s.gas[axis], b.at, axis)
				lanes.Add(b.of(pressure), part[:], 1)
			}
			if growth != nil {
				lanes.Add(b.of(pressure), b.of(growth), -1)
			}
		}
	})
	s.poisson.solve(pressure, spare, s.threads)
	s.eachSlab(1, func(y int) {
		for axis := range 3 {
			s.slope(g.Slab(spare, y), pressure, y*g.SlabCells(), axis)
			lanes.Add(g.Slab(s.gas[axis], y), g.Slab(spare, y), -1)
		}
	})
	s.mirror()
}

// mirror fills the outermost cells. Gas passes an open wall unchanged, and meets its own reflection at the floor.
func (s *Solver) mirror() {
	s.eachSlab(1, func(y int) {
		for _, slab := range s.slabs(y) {
			s.mirrorSides(slab)
		}
	})
	for c, plane := range s.gas {
		sign := float32(1)
		if c == 1 && s.Floor {
			sign = -1
		}
		s.mirrorEnds(plane, sign)
	}
}

// A poisson finds the pressure whose slope has a given divergence, exactly. In a box, that is one division for each standing
// wave. Going to waves and back is a small matrix product along each axis, which costs less than a few sweeps of relaxation.
type poisson struct {
	volume.Grid
	x, y, z waves
	level   []float32 // the curvature of each wave in a slab
}

// waves are those that fit along one axis: nothing at an open wall, and level at a closed one.
// The matrices are square; the two waves more than there are cells of gas are zero.
type waves struct {
	to, from  []float32 // a row for each wave, and for each cell
	curvature []float32 // minus what two central differences multiply each by
}

func newWaves(cells int, closed bool) waves {
	w := waves{make([]float32, cells*cells), make([]float32, cells*cells), make([]float32, cells)}
	inner := cells - 2
	for m := range inner {
		halves, phase, weight := float64(m+1), 0.0, 2/float64(inner)
		if closed {
			halves, phase = halves-0.5, 90
		} else if m == inner-1 {
			weight /= 2
		}
		degrees := float64(180 * halves / float64(inner))
		for i := range cells {
			height, _ := fmath.SinCos(fmath.MulAdd(degrees, float64(i)-0.5, phase))
			w.from[i*cells+m] = float32(height)
			if i > 0 && i <= inner {
				w.to[m*cells+i] = float32(height * weight)
			}
		}
		sin, _ := fmath.SinCos(degrees)
		w.curvature[m] = float32(sin * sin)
	}
	return w
}

func transposed(matrix []float32, n int) []float32 {
	flipped := make([]float32, len(matrix))
	for i, x := range matrix {
		flipped[i%n*n+i/n] = x
	}
	return flipped
}

func newPoisson(g volume.Grid, floor bool) *poisson {
	p := &poisson{Grid: g, x: newWaves(g.X, false), y: newWaves(g.Y, floor), z: newWaves(g.Z, false)}
	p.x.to, p.x.from = transposed(p.x.to, g.X), transposed(p.x.from, g.X) // rows along x multiply from the left
	for i := range g.SlabCells() {
		p.level = append(p.level, -p.x.curvature[i%g.X]-p.z.curvature[i/g.X])
	}
	return p
}

// solve turns a divergence into its pressure, outermost cells included.
func (p *poisson) solve(plane, spare []float32, threads int) {
	// flat stands for the curvature of a checkerboard, which central differences cannot see.
	const flat = 1e-7
	n := p.SlabCells()
	clear(p.Slab(plane, 0))
	clear(p.Slab(plane, p.Y-1))
	p.acrossSlabs(plane, spare, p.x.to, p.z.to, threads)
	const columns = 64 // few enough that all their heights stay in the cache
	parallel.Spans(threads, n, columns, func(from, to int) {
		for m := range p.Y {
			wave := spare[m*n:][from:to]
			lanes.Combine(wave, p.y.to[m*p.Y:][:p.Y], plane[from:], n)
			lanes.Div(wave, wave, p.level[from:], -p.y.curvature[m]-flat)
		}
		for y := range p.Y {
			lanes.Combine(plane[y*n:][from:to], p.y.from[y*p.Y:][:p.Y], spare[from:], n)
		}
	})
	p.acrossSlabs(plane, spare, p.x.from, p.z.from, threads)
}

// acrossSlabs multiplies each slab by a matrix along x, and by another along z.
func (p *poisson) acrossSlabs(plane, spare, alongX, alongZ []float32, threads int) {
	parallel.For(threads, p.Y, func(y int) {
		slab, between := p.Slab(plane, y), p.Slab(spare, y)
		for z := range p.Z {
			lanes.Combine(between[z*p.X:][:p.X], slab[z*p.X:][:p.X], alongX, p.X)
		}
		for z := range p.Z {
			lanes.Combine(slab[z*p.X:][:p.X], alongZ[z*p.Z:][:p.Z], between, p.X)
		}
	})
}
