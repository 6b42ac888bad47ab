package fluid

import (
	"github.com/fxbake/fxbake/internal/base/lanes"
	"github.com/fxbake/fxbake/internal/base/volume"
)

// regained is how much of the blur of carrying is undone. MacCormack's half would leave ripples undamped.
const regained = 0.44

// carry moves the gas along itself. Each cell looks back along the flow for its values. Looking
// forward again at those does not quite give what the cell had, and the difference is the blur.
func (s *Solver) carry() {
	before, ahead, trust := s.Latest, s.spare[:3], s.spare[3]
	s.eachSlab(0, func(y int) {
		var centres, points [3]volume.Row
		var own, found [4]volume.Row
		for b := range s.blocks(y) {
			s.place(&centres, b)
			before.Sample(&own, &centres, b.n, volume.InCells)
			for axis := range points {
				lanes.Mix(points[axis][:b.n], centres[axis][:], 1, own[axis][:], -0.5)
			}
			before.Sample(&found, &points, b.n, volume.InCells)
			for axis := range points {
				lanes.Mix(points[axis][:b.n], centres[axis][:], 1, found[axis][:], -1)
				lanes.Mix(b.of(ahead[axis]), points[axis][:], 1, own[axis][:], 2)
			}
			before.Sample(&found, &points, b.n, volume.InCells)
			s.depthInside(b.of(trust), &points)
			s.admit(&found, b.of(trust))
			s.carried.Store(b.at, [4][]float32{found[0][:b.n], found[1][:b.n], found[2][:b.n], found[heat][:b.n]})
			for c := range s.gas {
				copy(b.of(s.gas[c]), found[c][:])
				lanes.MulAdd(b.of(s.gas[c]), own[c][:], b.of(trust), regained)
			}
		}
	})
	s.eachSlab(0, func(y int) {
		var points [3]volume.Row
		var found [4]volume.Row
		for b := range s.blocks(y) {
			for axis := range points {
				copy(points[axis][:], b.of(ahead[axis]))
			}
			s.carried.Sample(&found, &points, b.n, volume.InCells)
			for c := range s.gas {
				lanes.MulAdd(b.of(s.gas[c]), found[c][:], b.of(trust), -regained)
			}
			lanes.Clamp(b.of(s.gas[heat]), b.of(s.gas[heat]), 0, unbounded)
		}
	})
}

// admit makes the gas that came from outside cold wind. If it were like the gas inside, a draught would feed on itself.
func (s *Solver) admit(found *[4]volume.Row, inside []float32) {
	for c, fresh := range [4]float32{s.Wind[0], s.Wind[1], s.Wind[2], 0} {
		row := found[c][:len(inside)]
		lanes.Scale(row, row, 1, -fresh)
		lanes.Mul(row, row, inside)
		lanes.Scale(row, row, 1, fresh)
	}
}

// depthInside sets dst to how far points are within the open walls' outermost cells, from 0 to 1.
func (s *Solver) depthInside(dst []float32, points *[3]volume.Row) {
	var beyond volume.Row
	lanes.Scale(dst, points[0][:], 0, -1)
	for axis, cells := range [3]int{s.Grid.X, s.Grid.Y, s.Grid.Z} {
		if axis != 1 || !s.Floor {
			lanes.Scale(beyond[:len(dst)], points[axis][:], -1, 0)
			lanes.Max(dst, dst, beyond[:])
		}
		lanes.Scale(beyond[:len(dst)], points[axis][:], 1, float32(1-cells))
		lanes.Max(dst, dst, beyond[:])
	}
	lanes.Scale(dst, dst, -1, 0)
	lanes.Clamp(dst, dst, 0, 1)
}

// viscosity is next to no blur, but wears away a checkerboard.
var viscosity = []float32{0.016, 0.968, 0.016}

// calm damps ripples of a single cell. The pressure cannot see them, so in slow gas they would stay, and gather particles into clots.
func (s *Solver) calm() {
	for axis := range 3 {
		s.Grid.Blur(s.spare[0], s.gas[axis], viscosity, s.threads)
		s.gas[axis], s.spare[0] = s.spare[0], s.gas[axis]
	}
	s.mirror()
}

// slope sets dst to the central difference of a plane along an axis, for the cells from an index on.
func (s *Solver) slope(dst, plane []float32, at, axis int) {
	stride := [3]int{1, s.Grid.SlabCells(), s.Grid.X}[axis]
	lanes.Mix(dst, plane[at+stride:], 0.5, plane[at-stride:], -0.5)
}

// findCurl sets dst to how the gas turns about an axis. It is blurred, or eddies of a single cell would outgrow all others.
func (s *Solver) findCurl(dst, spare []float32, axis int) {
	next, last := (axis+1)%3, (axis+2)%3
	s.eachSlab(1, func(y int) {
		var other volume.Row
		for b := range s.blocks(y) {
			s.slope(b.of(spare), s.gas[last], b.at, next)
			s.slope(other[:b.n], s.gas[next], b.at, last)
			lanes.Add(b.of(spare), other[:], -1)
		}
		s.mirrorSides(s.Grid.Slab(spare, y))
	})
	s.mirrorEnds(spare, 1)
	s.Grid.Blur(dst, spare, smooth, s.threads)
}

// confine spins up the eddies that the grid would wear away, by pushing round the places that turn fastest.
func (s *Solver) confine() {
	if s.Swirl == 0 {
		return
	}
	curl, turning := s.spare[:3], s.spare[3]
	for axis := range curl {
		s.findCurl(curl[axis], turning, axis)
	}
	s.eachSlab(0, func(y int) {
		g := s.Grid
		lanes.Length(g.Slab(turning, y), g.Slab(curl[0], y), g.Slab(curl[1], y), g.Slab(curl[2], y))
	})
	s.eachSlab(1, func(y int) {
		// Slow gas is hardly worn, and would only fill with noise.
		// The push levels off for fast turning, or it would grow without end.
		const slow, fast, level = 0.25, 1, 1e-3
		var inward [3]volume.Row
		var strength, steepness volume.Row
		for b := range s.blocks(y) {
			for axis := range inward {
				s.slope(inward[axis][:b.n], turning, b.at, axis)
			}
			lanes.Length(strength[:b.n], b.of(s.gas[0]), b.of(s.gas[1]), b.of(s.gas[2]))
			lanes.Div(strength[:b.n], strength[:], strength[:], slow)
			lanes.Length(steepness[:b.n], inward[0][:], inward[1][:], inward[2][:])
			lanes.Div(strength[:b.n], strength[:], steepness[:], level)
			lanes.Div(strength[:b.n], strength[:], b.of(turning), fast)
			for axis := range inward {
				lanes.Mul(inward[axis][:b.n], inward[axis][:], strength[:])
			}
			for axis := range inward {
				next, last := (axis+1)%3, (axis+2)%3
				lanes.MulAdd(b.of(s.gas[axis]), inward[next][:], b.of(curl[last]), s.Swirl)
				lanes.MulAdd(b.of(s.gas[axis]), inward[last][:], b.of(curl[next]), -s.Swirl)
			}
		}
	})
}

// force applies drag, buoyancy, turbulence and cooling.
func (s *Solver) force() {
	s.eachSlab(1, func(y int) {
		var centres [3]volume.Row
		var gust [4]volume.Row
		for b := range s.blocks(y) {
			hot := b.of(s.gas[heat])
			for axis, wind := range s.Wind {
				lanes.Scale(b.of(s.gas[axis]), b.of(s.gas[axis]), s.KeptSpeed, float32(wind*(1-s.KeptSpeed)))
			}
			lanes.Add(b.of(s.gas[1]), hot, s.Buoyancy)
			if s.Turbulence > 0 && !isZero(hot) {
				s.place(&centres, b)
				s.Latest.eddies.sample(&gust, &centres, b.n, gusts)
				for axis := range centres {
					lanes.MulAdd(b.of(s.gas[axis]), gust[axis][:], hot, s.Turbulence*gustForce)
				}
			}
			lanes.Scale(hot, hot, s.KeptHeat, 0)
		}
	})
}

// gustForce is the acceleration of a turbulence of 1, at a heat of 1.
const gustForce = 0.06

func isZero(row []float32) bool {
	for _, x := range row {
		if x != 0 {
			return false
		}
	}
	return true
}

// mirrorSides makes the outermost cells of a slab like their neighbours.
func (s *Solver) mirrorSides(slab []float32) {
	n := s.Grid.X
	for row := n; row < len(slab)-n; row += n {
		slab[row], slab[row+n-1] = slab[row+1], slab[row+n-2]
	}
	copy(slab[:n], slab[n:])
	copy(slab[len(slab)-n:], slab[len(slab)-2*n:])
}

// mirrorEnds does the same for the top and the bottom of a plane. The bottom is multiplied by a sign.
func (s *Solver) mirrorEnds(plane []float32, sign float32) {
	g := s.Grid
	lanes.Scale(g.Slab(plane, 0), g.Slab(plane, 1), sign, 0)
	copy(g.Slab(plane, g.Y-1), g.Slab(plane, g.Y-2))
}
