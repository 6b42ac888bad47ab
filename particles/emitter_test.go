package particles

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

func TestShapesAreUniform(t *testing.T) {
	// The mean square distance from the centre has a closed form for each.
	for _, c := range []struct {
		shape Shape
		want  float64
	}{
		{LineShape{From: Vec3{X: -3}, To: Vec3{X: 3}}, 3},
		{BoxShape{Size: Vec3{2, 4, 6}}, (4 + 16 + 36) / 12.0},
		{BoxShape{Size: Vec3{X: 2, Y: 6}, Edge: true}, 0.75*(1+3) + 0.25*(9+1.0/3)},
		{BoxShape{Size: Vec3{2, 2, 2}, Edge: true}, 1 + 2.0/3},
		{CircleShape{Radius: 2}, 2}, {CircleShape{Radius: 2, Edge: true}, 4},
		{SphereShape{Radius: 5}, 15}, {SphereShape{Radius: 5, Edge: true}, 25},
	} {
		const draws = 20000
		var (
			mean   Vec3
			square float64
		)
		for i := range uint64(draws) {
			p, _ := c.shape.Point(uint64(fmath.Key(1).With(i)))
			mean, square = mean.Add(p.Scale(1.0/draws)), square+p.Dot(p)/draws
		}
		if math.Abs(square/c.want-1) > 0.02 || mean.Length() > 0.03*math.Sqrt(c.want) {
			t.Errorf("%+v: mean %v, mean square %v, want %v", c.shape, mean, square, c.want)
		}
	}
}

func TestEmissionByCurveAndByDistance(t *testing.T) {
	c := DefaultEmitterConfig()
	c.Life, c.Rate, c.RateOverTime = Const(9), 100, Curve{Stops: []Stop{{0, 0}, {2, 1}}}
	s := started(t, c)
	for _, want := range [][2]float64{{1.01, 25 * 1.01 * 1.01}, {3.005, 200.5}} {
		if got := advanced(t, s, want[0])[0].Len(); got != int(math.Ceil(want[1])) {
			t.Errorf("%d births by %v s, want %v", got, want[0], want[1])
		}
	}

	c = DefaultEmitterConfig()
	c.Life, c.RateOverDistance = Const(9), 0.5
	c.Path = Path{Points: []Waypoint{{}, {Second, Vec3{X: 101}}}, Ease: EaseIn}
	xs := advanced(t, started(t, c), 2)[0].X
	for i, x := range xs {
		if len(xs) != 51 || math.Abs(float64(x)-2*float64(i)) > 0.01 {
			t.Fatalf("births at %v, want one every 2 units", xs)
		}
	}
}

func TestCapReusesSlots(t *testing.T) {
	c := DefaultEmitterConfig()
	c.Rate, c.MaxParticles = 10, 3
	if got := advanced(t, started(t, c), 1.15)[0].ID; !reflect.DeepEqual(got, []uint32{2, 10, 11}) {
		t.Errorf("alive: %v", got)
	}
}

func TestSubEmittersStartAtTheirEvents(t *testing.T) {
	for on, want := range map[Trigger]struct {
		at       float64
		position Vec3
	}{OnBirth: {0, Vec3{Y: 100}}, OnHit: {1, Vec3{X: 10}}, OnDeath: {1.2345, Vec3{X: 12.345}}, OnUpdate: {0, Vec3{Y: 100}}} {
		child := single(Vec3{Z: 1}, Vec3{}, Forces{})
		child.Name, child.Material = "child", 1
		parent := single(Vec3{Y: 100}, Vec3{X: 10}, Forces{Gravity: Vec3{Y: -200}, Floor: &Floor{}})
		parent.Life, parent.Color.Color = Const(1.2345), Color{1, 0, 0, 1}
		parent.Events = []Event{{On: on, Emitter: child, Scale: 3, InheritVelocity: 0.5, InheritColor: 1}}
		b := advanced(t, started(t, parent), 2)[0]
		age := float64(b.Age[0])
		got, place := firstMotion(b).position, want.position.Add(Vec3{X: 5 * age, Z: 3})
		if b.Len() != 1 || math.Abs(2-age-want.at) > 1.01/120 || got.Sub(place).Length() > 0.01 || b.G[0] != 0 || b.Width[0] != 30 {
			t.Errorf("trigger %d: %+v, want it at %v", on, b, place)
		}
	}
}

// elaborate uses everything that keeps state from step to step.
func elaborate() *EmitterConfig {
	named := func(name string, material int) *EmitterConfig {
		c := DefaultEmitterConfig()
		c.Name, c.Material, c.Life, c.Speed, c.Spread = name, material, Between(0.2, 0.7), Between(20, 200), Const(180)
		return c
	}
	root, debris, wake := named("root", 0), named("debris", 1), named("wake", 2)
	debris.Bursts, debris.MaxParticles, debris.Forces.Radial = []Burst{{Count: 3}, {At: Second / 9, Count: 1}}, 40, Const(9)
	wake.Rate, wake.RateOverDistance = 7, 0.05
	root.Rate, root.RateOverDistance, root.Prewarm, root.Trail = 31, 0.1, Second/7, &Trail{Life: Second / 5, Material: 3}
	root.Path = Path{Points: []Waypoint{{}, {Second, Vec3{X: 99}}, {2 * Second, Vec3{}}}, Smooth: true}
	root.Forces = Forces{Gravity: Vec3{Y: -300}, Noise: &Noise{Strength: 99, Wavelength: 50}, Floor: &Floor{Y: -20, Bounce: Const(0.5)}}
	root.Events = []Event{{On: OnDeath, Emitter: debris}, {On: OnHit, Emitter: debris}, {On: OnUpdate, Emitter: wake}}
	return root
}

func TestEarlierTimesLeaveNoTrace(t *testing.T) {
	plain := DefaultEmitterConfig()
	plain.Rate, plain.Life, plain.Speed, plain.Bursts = 77, Between(0.1, 0.5), Const(5), []Burst{{Count: 4, Every: Second / 5}}
	for _, source := range []Source{elaborate(), plain, Loop{Source: elaborate(), Period: Second / 2}} {
		want := advanced(t, started(t, source), 1.7777)
		for _, step := range []float64{1.0 / 60, 0.0031, 0.37} {
			s := started(t, source)
			for at := 0.0; at < 1.7777; at += step {
				advanced(t, s, at)
			}
			if got := advanced(t, s, 1.7777); len(want) == 0 || !reflect.DeepEqual(got, want) {
				t.Errorf("%T in steps of %v gives other particles", source, step)
			}
		}
	}
}

func TestSteadyFramesAllocateNothingPerParticle(t *testing.T) {
	allocations := func(particles int) float64 {
		c := DefaultEmitterConfig()
		c.Rate, c.MaxParticles, c.Life, c.Forces.Radial = float64(3*particles), particles, Between(0.2, 0.6), Const(1)
		s, now := started(t, c), 2.0
		advanced(t, s, now)
		return testing.AllocsPerRun(10, func() {
			now += 0.1
			advanced(t, s, now)
		})
	}
	if few, many := allocations(100), allocations(1000); many > few+2 {
		t.Errorf("%v allocations a frame with 100 particles, and %v with 1,000", few, many)
	}
}

func TestSegmentsJoin(t *testing.T) {
	loop := Loop{Source: elaborate(), Period: Second / 2}
	lead := loop.Lead().Seconds()
	part := func(segment Segment, at float64) []Batch {
		loop.Segment = segment
		batches := advanced(t, started(t, loop), at)
		for i := range slices.Backward(batches) {
			batches[i].LoopCopy -= batches[0].LoopCopy // each segment numbers its copies from its own start
		}
		return batches
	}
	whole := part(SegmentLoop, 0.1)
	if !reflect.DeepEqual(part(SegmentIntro, lead+0.1), whole) || countAlive(part(SegmentIntro, 0.1)) >= countAlive(whole) {
		t.Error("the intro does not grow into the loop")
	}
	if countAlive(part(SegmentIntro, 0.1))+countAlive(part(SegmentOutro, 0.1)) != countAlive(whole) || len(part(SegmentOutro, lead)) != 0 {
		t.Error("the outro is not the rest of the loop, dying away")
	}
}

func TestPlacementMovesScalesAndThins(t *testing.T) {
	c := single(Vec3{X: 1}, Vec3{Y: 10}, Forces{})
	c.Bursts[0].Count = 10
	s := started(t, Placement{Source: c, Position: Vec3{X: 5}, Scale: 2, Delay: Second, Pace: 3, Density: 0.3})
	if len(advanced(t, s, 0.9)) != 0 || s.Finished() {
		t.Error("it should be waiting")
	}
	if b := advanced(t, s, 1.5)[0]; b.Len() != 3 || b.X[0] != 7 || b.Y[0] != 30 || b.Width[0] != 20 || b.Age[0] != 0.5 {
		t.Errorf("%+v", b)
	}
}

func TestManager(t *testing.T) {
	var m Manager
	add := func(kind string, life float64) Handle {
		c := single(Vec3{}, Vec3{}, Forces{})
		c.Kind, c.Life = kind, Const(life)
		return m.Add(started(t, c))
	}
	update := func(seconds float64, alive int) {
		t.Helper()
		if err := m.Update(Seconds(seconds)); err != nil || m.Alive() != alive {
			t.Fatalf("at %v s: %d alive, want %d; %v", seconds, m.Alive(), alive, err)
		}
	}
	brief, smoke, _, removed := add("sparks", 1), add("smoke", 9), add("smoke", 9), add("sparks", 9)
	update(0.5, 4)
	late := add("sparks", 1)
	m.Remove(removed)
	update(1.2, 3)
	m.RemoveKind("smoke")
	if m.Exists(brief) || m.Exists(smoke) || m.Exists(removed) || m.Exists(Handle{}) || !m.Exists(late) {
		t.Error("only the late system should exist")
	}
	m.Clear()
	if update(1.3, 0); m.Update(0) == nil {
		t.Error("time went back")
	}
}
