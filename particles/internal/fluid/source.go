package fluid

import (
	"github.com/fxbake/fxbake/internal/base/lanes"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/base/volume"
)

// A Source stirs the gas round a point for one step. A cell gets the mean of the sources in it, so more of them do no more.
type Source struct {
	At       [3]float32
	Heat     float32 // the gas becomes at least this hot
	Growth   float32 // the logarithm of the factor by which its volume grows
	Grip     float32 // how far its velocity goes to Velocity, from 0 to 1
	Velocity [3]float32
}

// The planes that sources are summed in. The first three are their velocities.
const (
	gripPlane = 3 + iota
	heatPlane
	growthPlane
	countPlane
	sourcePlanes
)

// sparse is the sources in a cell at which they have half their effect.
const sparse = 0.15

// smooth also takes out the checkerboard, which no pressure could answer.
var smooth = []float32{0.25, 0.5, 0.25}

// stir heats and pushes the gas, and returns the plane of its growth, or nil.
func (s *Solver) stir(sources []Source) []float32 {
	g := s.Grid
	low, high := g.Y, 0
	for i := range sources {
		if at := sources[i].At; g.Holds(at[0], at[1], at[2]) {
			low, high = min(low, int(at[1])), max(high, int(at[1]))
		}
	}
	if low > high {
		return nil
	}
	low, high = max(low-1, 0), min(high+3, g.Y)
	used := s.gather(sources, low, high)
	parallel.For(s.threads, high-low, func(y int) {
		for b := range s.blocks(low + y) {
			s.stirBlock(b, &used)
		}
	})
	if !used[growthPlane] {
		return nil
	}
	growth := s.spare[growthPlane]
	clear(growth[:low*g.SlabCells()])
	clear(growth[high*g.SlabCells():])
	return growth
}

func (source *Source) amount(plane int) float32 {
	switch plane {
	case gripPlane:
		return source.Grip
	case heatPlane:
		return source.Heat
	case growthPlane:
		return source.Growth
	case countPlane:
		return 1
	}
	return source.Velocity[plane] * source.Grip
}

// gather sums the sources in some slabs of the spare planes, and returns the planes that have anything.
func (s *Solver) gather(sources []Source, low, high int) (used [sourcePlanes]bool) {
	g := s.Grid
	part, from, to := volume.Grid{X: g.X, Y: high - low, Z: g.Z}, low*g.SlabCells(), high*g.SlabCells()
	parallel.For(s.threads, sourcePlanes, func(plane int) { used[plane] = s.splat(sources, plane, from, to) })
	for plane := range used {
		if used[plane] {
			part.Blur(s.spare[sourcePlanes][from:to], s.spare[plane][from:to], smooth, s.threads)
			s.spare[plane], s.spare[sourcePlanes] = s.spare[sourcePlanes], s.spare[plane]
		}
	}
	return used
}

// splat sums the sources in a spare plane, whose cells between two indices they all lie in. It reports whether any gave something.
func (s *Solver) splat(sources []Source, plane, from, to int) (used bool) {
	sums := s.spare[plane]
	clear(sums[from:to])
	for i := range sources {
		at, amount := &sources[i].At, sources[i].amount(plane)
		if amount != 0 && s.Grid.Holds(at[0], at[1], at[2]) {
			s.Grid.Splat(sums, at[0], at[1], at[2], amount)
			used = true
		}
	}
	return used
}

func (s *Solver) stirBlock(b block, used *[sourcePlanes]bool) {
	count := b.of(s.spare[countPlane])
	for plane := range countPlane {
		if used[plane] {
			lanes.Div(b.of(s.spare[plane]), b.of(s.spare[plane]), count, sparse)
		}
	}
	if isZero(count) {
		return
	}
	if used[heatPlane] {
		lanes.Max(b.of(s.gas[heat]), b.of(s.gas[heat]), b.of(s.spare[heatPlane]))
	}
	for axis := range 3 {
		if used[gripPlane] {
			lanes.MulAdd(b.of(s.gas[axis]), b.of(s.gas[axis]), b.of(s.spare[gripPlane]), -1)
		}
		if used[axis] {
			lanes.Add(b.of(s.gas[axis]), b.of(s.spare[axis]), 1)
		}
	}
	if used[growthPlane] && s.Turbulence > 0 {
		// Gas that grows unevenly breaks into lobes.
		var centres [3]volume.Row
		var noise [4]volume.Row
		s.place(&centres, b)
		s.Latest.eddies.sample(&noise, &centres, b.n, lobes)
		lanes.MulAdd(b.of(s.spare[growthPlane]), b.of(s.spare[growthPlane]), noise[3][:], min(s.Turbulence*0.5, 1.5))
	}
}
