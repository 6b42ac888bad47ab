package particles

import (
	"math"
	"testing"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// single returns an emitter of one long-lived particle.
func single(position, velocity Vec3, f Forces) *EmitterConfig {
	c := DefaultEmitterConfig()
	c.Bursts, c.Life, c.Forces = []Burst{{Count: 1}}, Const(100), f
	c.Shape, c.Velocity = LineShape{From: position, To: position}, ConstVector(velocity)
	return c
}

func started(t testing.TB, source Source) System {
	t.Helper()
	s, err := source.Start(Playback{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func advanced(t testing.TB, s System, seconds float64) []Batch {
	t.Helper()
	if err := s.Advance(Seconds(seconds)); err != nil {
		t.Fatal(err)
	}
	return s.Batches()
}

func firstMotion(b Batch) motion {
	return motion{Vec3{float64(b.X[0]), float64(b.Y[0]), float64(b.Z[0])}, Vec3{float64(b.VX[0]), float64(b.VY[0]), float64(b.VZ[0])}}
}

func TestForcesMatchClosedForms(t *testing.T) {
	const at = 1.4321
	circle := func(radius, radians float64) Vec3 {
		return Vec3{X: radius * math.Cos(radians), Y: radius * math.Sin(radians)}
	}
	slowing := single(Vec3{}, Vec3{X: 100}, Forces{})
	slowing.Life, slowing.OverLife.Speed = Const(2), Curve{Stops: []Stop{{0, 1}, {1, 0}}}
	turning := single(Vec3{X: 10}, Vec3{X: 20}, Forces{})
	turning.Local, turning.Turn = true, Turn{Speed: 90}
	for name, c := range map[string]struct {
		config *EmitterConfig
		want   Vec3
	}{
		"radial":          {single(Vec3{X: 3, Z: 4}, Vec3{}, Forces{Radial: Const(50)}), Vec3{X: 3, Z: 4}.Scale(1 + 5*at*at)},
		"orbit":           {single(Vec3{X: 100}, Vec3{Y: 200}, Forces{Attract: &Attractor{Strength: 400}}), circle(100, 2*at)},
		"falling pull":    {single(Vec3{X: 100}, Vec3{Y: 200}, Forces{Attract: &Attractor{Strength: 800, Radius: 100}}), circle(100, 2*at)},
		"vortex":          {single(Vec3{X: 50}, Vec3{}, Forces{Vortex: &Vortex{Speed: 360, Radius: 50}}), circle(50, math.Pi*at)},
		"speed over life": {slowing, Vec3{X: 100 * (at - at*at/4)}},
		"local space":     {turning, circle(10+20*at, math.Pi/2*at)},
	} {
		got := firstMotion(advanced(t, started(t, c.config), at)[0]).position
		if got.Sub(c.want).Length() > 1e-3*c.want.Length() {
			t.Errorf("%s: at %v, want %v", name, got, c.want)
		}
	}
}

func TestTangentialForceAddsAngularMomentum(t *testing.T) {
	s := started(t, single(Vec3{X: 40}, Vec3{}, Forces{Tangential: Const(30)}))
	var m motion
	want := 0.0 // the integral of the torque
	for i := range 1000 {
		m = firstMotion(advanced(t, s, float64(i+1)/500)[0])
		want += 30 * m.position.Length() / 500
	}
	if got := m.position.Cross(m.velocity).Z; math.Abs(got/want-1) > 2e-3 {
		t.Errorf("angular momentum %v, want %v", got, want)
	}
}

func TestFloorBouncesToTheRightHeightAndComesToRest(t *testing.T) {
	s := started(t, single(Vec3{Y: 90}, Vec3{X: 10}, Forces{Gravity: Vec3{Y: -200}, Floor: &Floor{Y: -10, Bounce: Const(0.5), Friction: 0.2}}))
	// It strikes after 1 s at 200 a second, leaves at 100, and peaks half a second later.
	if got := firstMotion(advanced(t, s, 1.5)[0]).position; got.Sub(Vec3{X: 14, Y: 15}).Length() > 0.02 {
		t.Errorf("the first peak is at %v", got)
	}
	for i := range 800 {
		if y := advanced(t, s, 1.5+float64(i)/97)[0].Y[0]; y < -10 {
			t.Fatalf("it fell through, to %v", y)
		}
	}
	if m := firstMotion(s.Batches()[0]); m.position.Y != -10 || m.velocity.Length() > 1e-3 {
		t.Errorf("it has not come to rest: %v", m)
	}
}

func TestAttractorKillsWhatReachesIt(t *testing.T) {
	s := started(t, single(Vec3{X: 100}, Vec3{}, Forces{Attract: &Attractor{Strength: 200, Kill: 0.1}}))
	if len(advanced(t, s, 0.99)) != 1 || len(advanced(t, s, 1.01)) != 0 || !s.Finished() {
		t.Error("it should arrive after one second")
	}
}

func TestNoiseHasItsStrengthAndNoDivergence(t *testing.T) {
	for _, depth := range []bool{false, true} {
		field := newNoiseField(&Noise{Strength: 40, Wavelength: 60, Speed: 1, Depth: depth}, 1, 5)
		now := field.instant(Second / 3)
		const samples, h = 4000, 0.25
		var power, divergence, slope float64
		for i := range uint64(samples) {
			p, _ := BoxShape{Size: Vec3{900, 900, 900}}.Point(uint64(fmath.Key(i).With(0)))
			change := func(d Vec3) float64 { return field.at(p.Add(d), &now).Sub(field.at(p.Sub(d), &now)).Dot(d) }
			a := field.at(p, &now)
			power += a.Dot(a) / samples
			divergence += math.Abs(change(Vec3{X: h}) + change(Vec3{Y: h}) + change(Vec3{Z: h}))
			slope += math.Abs(change(Vec3{X: h}))
		}
		if math.Abs(math.Sqrt(power)-40) > 2 || divergence > slope/200 {
			t.Errorf("depth %v: strength %v, divergence %v of slope %v", depth, math.Sqrt(power), divergence, slope)
		}
	}
}
