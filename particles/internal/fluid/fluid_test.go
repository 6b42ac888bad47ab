package fluid

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fxbake/fxbake/internal/base/volume"
)

var box = volume.Grid{X: 34, Y: 42, Z: 30}

func lively(floor bool) Settings {
	return Settings{Grid: box, Buoyancy: 0.05, Swirl: 0.15, Turbulence: 0.3, KeptHeat: 0.98, KeptSpeed: 0.99, Floor: floor}
}

func eachInner(visit func(x, y, z int)) {
	for y := 1; y < box.Y-1; y++ {
		for z := 1; z < box.Z-1; z++ {
			for x := 1; x < box.X-1; x++ {
				visit(x, y, z)
			}
		}
	}
}

func (f *Frame) at(x, y, z, value int) float64 {
	return float64(f.Values[f.Index(x, y, z)][value]) * unit
}

// divergence returns the root mean square of it, away from the open walls.
func (f *Frame) divergence(floor bool) float64 {
	sum, n := 0.0, 0.0
	eachInner(func(x, y, z int) {
		if min(x, z) > 1 && (y > 1 || floor) && x < box.X-2 && y < box.Y-2 && z < box.Z-2 {
			d := f.at(x+1, y, z, 0) - f.at(x-1, y, z, 0) + f.at(x, y+1, z, 1) - f.at(x, y-1, z, 1) + f.at(x, y, z+1, 2) - f.at(x, y, z-1, 2)
			sum, n = sum+d*d/4, n+1
		}
	})
	return math.Sqrt(sum / n)
}

// ball returns sources that fill one round the middle of the box's floor plan.
func ball(height int, radius float64, like Source) (sources []Source) {
	eachInner(func(x, y, z int) {
		if math.Hypot(math.Hypot(float64(x-17), float64(y-height)), float64(z-15)) <= radius {
			like.At = [3]float32{float32(x), float32(y), float32(z)}
			sources = append(sources, like, like, like, like)
		}
	})
	return sources
}

func TestDivergenceFallsAHundredfoldInAStep(t *testing.T) {
	for _, floor := range []bool{false, true} {
		s, random := NewSolver(lively(floor)), rand.New(rand.NewPCG(1, 2))
		eachInner(func(x, y, z int) {
			for axis, wave := range [3]int{x, y, z} {
				s.Latest.Values[box.Index(x, y, z)][axis] = int16((math.Sin(float64(wave)/3) + random.Float64() - 0.5) / unit)
			}
		})
		before := s.Latest.divergence(floor)
		s.Step(nil, 2)
		after := s.Latest.divergence(floor)
		if t.Logf("floor %t: from %.3g to %.3g", floor, before, after); after > before/100 || s.Latest.isStill() {
			t.Error("the divergence must fall a hundredfold, and the gas go on moving")
		}
	}
}

func (f *Frame) isStill() bool {
	return !slices.ContainsFunc(f.Values, func(cell [4]int16) bool { return cell != [4]int16{} })
}

func TestStillColdGasStaysStill(t *testing.T) {
	s := NewSolver(lively(true))
	for range 10 {
		s.Step(ball(9, 3, Source{}), 2)
	}
	if !s.Latest.isStill() {
		t.Error("it moves")
	}
}

func TestAHotBlobRises(t *testing.T) {
	s := NewSolver(lively(true))
	s.Step(ball(9, 4, Source{Heat: 1}), 2)
	var heights []float64
	for step := range 31 {
		if step%10 == 0 {
			sum, total := 0.0, 0.0
			eachInner(func(x, y, z int) {
				sum, total = sum+float64(y)*s.Latest.at(x, y, z, heat), total+s.Latest.at(x, y, z, heat)
			})
			heights = append(heights, sum/total)
		}
		s.Step(nil, 2)
	}
	// In free fall upwards it would climb 22 cells; it must shift the gas in its way, and it cools.
	if !slices.IsSorted(heights) || math.Abs(heights[0]-9) > 0.1 || heights[3] < 13 || heights[3] > 31 {
		t.Errorf("its heat is at heights %.1f", heights)
	}
}

func TestAPushedBlobMakesARing(t *testing.T) {
	s := NewSolver(Settings{Grid: box, KeptSpeed: 1})
	for step := range 25 {
		var push []Source
		if step < 4 {
			push = ball(9, 4, Source{Grip: 1, Velocity: [3]float32{0, 1, 0}})
		}
		s.Step(push, 2)
	}
	f, height := s.Latest, 1
	for y := range box.Y {
		if f.at(17, y, 15, 1) > f.at(17, height, 15, 1) {
			height = y
		}
	}
	if height < 13 {
		t.Errorf("it has only come to %d", height)
	}
	// On every side the gas goes up through the middle, out over the top, down the outside and in underneath.
	for _, way := range [][3]int{{1, 0, 0}, {-1, 0, 0}, {0, 1, 2}, {0, -1, 2}} {
		at := func(radius, up, value int) float64 { return f.at(17+radius*way[0], height+up, 15+radius*way[1], value) }
		outward := float64(way[0] + way[1])
		round := []float64{at(1, 0, 1), outward * at(4, 3, way[2]), -at(8, 0, 1), -outward * at(4, -3, way[2])}
		if slices.Min(round) < 0.02 {
			t.Errorf("towards %v, its speeds round the core are %.2f", way[:2], round)
		}
	}
}

func TestGrowthDrivesGasOutAtTheRateAsked(t *testing.T) {
	s := NewSolver(Settings{Grid: box, KeptSpeed: 1})
	s.Step(ball(20, 8, Source{Growth: 0.3}), 2)
	// Within a ball that grows evenly, the speed is a third of the growth times the radius.
	if got := s.Latest.at(21, 20, 15, 0); math.Abs(got-0.4) > 0.04 {
		t.Errorf("four cells out, it moves at %.3f", got)
	}
}

func TestAChimneyDoesNotRunAway(t *testing.T) {
	s := NewSolver(Settings{Grid: box, Buoyancy: 0.2, Swirl: 0.1, Turbulence: 2, KeptHeat: 0.95, KeptSpeed: 0.98})
	for range 70 {
		s.Step(ball(5, 6, Source{Heat: 1}), 2)
	}
	fastest := 0.0
	eachInner(func(x, y, z int) { fastest = max(fastest, math.Abs(s.Latest.at(x, y, z, 1))) })
	// Buoyancy through the whole box could give sqrt(2·0.2·40) = 4.
	if fastest < 1 || fastest > 6 {
		t.Errorf("the fastest gas moves %.1f cells a step", fastest)
	}
}
