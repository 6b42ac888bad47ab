package particles

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"
	"testing"
)

// plume returns an endless emitter that heats a small gas of its own.
func plume() *EmitterConfig {
	c := DefaultEmitterConfig()
	gas := &Gas{Size: Vec3{100, 200, 100}, Center: Vec3{Y: 80}, Cells: 20, Buoyancy: 300, Swirl: 4, Turbulence: 1, Cooling: 1, Drag: 1, Floor: true}
	gas.Stirrers = []*EmitterConfig{c}
	c.Rate, c.Shape, c.Ride = 600, SphereShape{Radius: 15}, &Ride{Gas: gas, Follow: 1, Mixing: 20, Heat: 1, Burn: Second / 4}
	return c
}

func ridersAt(t *testing.T, source Source, play Playback, times ...Time) Batch {
	t.Helper()
	system, err := source.Start(play)
	for i := 0; i < len(times) && err == nil; i++ {
		err = system.Advance(times[i])
	}
	if err != nil {
		t.Fatal(err)
	}
	return system.Batches()[0]
}

func forgetFlows() { recentFlows.Get(func() *shelf { return new(shelf) }).flows = nil }

func TestAFlowIsSolvedOnceForEachSeedWhateverTheLook(t *testing.T) {
	forgetFlows()
	var steps atomic.Int64
	play := Playback{GasTrace: &GasTrace{Solved: func(int, int) { steps.Add(1) }}}
	red := plume()
	red.Color, red.Size = ColorValue{Color: Color{1, 0, 0, 1}}, Const(3)
	hotter := plume()
	hotter.Ride.Heat = 2
	for i, c := range []struct {
		config     *EmitterConfig
		seed, want int64
	}{{plume(), 1, 31}, {red, 1, 0}, {plume(), 2, 31}, {red, 1, 0}, {hotter, 1, 31}} {
		play.Seed = uint64(c.seed)
		ridersAt(t, c.config, play, Second)
		if got := steps.Swap(0); got != c.want {
			t.Errorf("play %d solved %d steps, not %d", i, got, c.want)
		}
	}
}

func TestALongFlowKeepsFewFramesAndIsTheSameAgain(t *testing.T) {
	forgetFlows()
	roomy := ridersAt(t, plume(), Playback{}, Second/2)
	forgetFlows()
	tight := Playback{MaxParticles: 5000}
	ridersAt(t, plume(), tight, Second/2, 4*Second)
	if f := recentFlows.Get(nil).flows[0]; f.first == 0 || int64(len(f.frames)) > f.room {
		t.Errorf("it keeps %d frames from step %d, with room for %d", len(f.frames), f.first, f.room)
	}
	if again := ridersAt(t, plume(), tight, Second/2); !slices.Equal(again.X, roomy.X) {
		t.Error("solved again, it differs")
	}
}

func TestSolvingStopsWithinAStepOfBeingCancelled(t *testing.T) {
	forgetFlows()
	cancel, last := make(chan struct{}), 0
	system, err := plume().Start(Playback{Cancel: cancel, GasTrace: &GasTrace{Solved: func(step, _ int) {
		if last = step; step == 5 {
			close(cancel)
		}
	}}})
	if err == nil {
		err = system.Advance(1000 * Second)
	}
	if !errors.Is(err, context.Canceled) || last != 5 {
		t.Errorf("after step %d: %v", last, err)
	}
}

func TestALoopsFlowLeadsBackToItsStart(t *testing.T) {
	reader := flowReader{gas: plume().Ride.Gas, play: Playback{Period: Second}}
	var changes []float64
	for step := range Time(30) {
		from, _ := reader.frameAt(step * gasStep)
		to, err := reader.frameAt((step + 1) * gasStep)
		if err != nil {
			t.Fatal(err)
		}
		change := 0.0
		for i, cell := range from.Values {
			change += math.Abs(float64(cell[0]) - float64(to.Values[i][0]))
		}
		changes = append(changes, change)
	}
	slices.Sort(changes)
	if median := changes[15]; changes[0] == 0 || changes[29] > 2.5*median {
		t.Errorf("steps change it by %.0f to %.0f, and usually by %.0f", changes[0], changes[29], median)
	}
}

func TestRidersMoveAtTheVelocityThatTheyShow(t *testing.T) {
	for name, forces := range map[string]Forces{"free": {}, "dragged": {Drag: Const(2), Gravity: Vec3{X: 9}}, "stepped": {Floor: &Floor{Y: -99}}} {
		c := plume()
		c.Forces, c.Speed, c.Life = forces, Const(10), Const(2)
		const at, later = Second*7/10 + 99, Second / 50
		before, after := ridersAt(t, c, Playback{}, at), ridersAt(t, c, Playback{}, at+later)
		if slices.Max(before.VY) < 40 {
			t.Errorf("%s: the gas does not carry them", name)
		}
		for i := range before.Len() {
			if moved := float64(after.Y[i]-before.Y[i]) / later.Seconds(); math.Abs(moved-float64(before.VY[i])) > 0.3 {
				t.Fatalf("%s: particle %d shows %g, and moves at %g", name, i, before.VY[i], moved)
			}
		}
	}
}

func TestWindCarriesRidersByTheirFollow(t *testing.T) {
	c := DefaultEmitterConfig()
	c.Bursts, c.Life, c.Speed = []Burst{{Count: 1}}, Const(2), Const(10)
	c.Ride = &Ride{Gas: &Gas{Size: Vec3{200, 100, 100}, Cells: 16, Wind: Vec3{X: 50}, Drag: 1}, Follow: 0.4}
	if b := ridersAt(t, c, Playback{}, Second); math.Abs(float64(b.X[0])-20) > 1 || math.Abs(float64(b.Y[0])-10) > 0.1 {
		t.Errorf("it is at (%g, %g), not (20, 10)", b.X[0], b.Y[0])
	}
}

func TestNoGasSinksThroughTheFloor(t *testing.T) {
	c := plume()
	c.Position, c.Velocity, c.Ride.Push, c.Ride.Heat = ConstVector(Vec3{Y: -10}), ConstVector(Vec3{Y: -400}), 1, 0
	b := ridersAt(t, c, Playback{}, Second)
	if lowest, widest := slices.Min(b.Y), slices.Max(b.X); lowest < -20.01 || widest < 30 {
		t.Errorf("it reaches down to %g, and out to %g", lowest, widest)
	}
}
