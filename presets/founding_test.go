package presets_test

import (
	"math"
	"slices"
	"testing"

	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
)

// The figures of five presets are fixed. These tests read them back from the particles.

type speck struct {
	x, y, z, vx, vy float64
	age, life, size float64
	rotation        float64 // in radians
	r, g, b, a      float64
}

func load(t *testing.T, name string, set ...string) *render.Scene {
	t.Helper()
	e, err := presets.Load(name, presets.Options{Set: set})
	if err != nil {
		t.Fatal(err)
	}
	return e.Scene
}

// specksAt returns the live particles in drawing order, with velocities measured over the next millisecond.
func specksAt(t *testing.T, scene *render.Scene, seed uint64, seconds float64) []speck {
	t.Helper()
	const step = 0.001
	player, err := scene.Play(t.Context(), seed, particles.SegmentLoop, render.Resources{})
	if err != nil {
		t.Fatal(err)
	}
	var specks []speck
	each := func(at float64, visit func(s speck)) {
		if err := player.Advance(particles.Seconds(at)); err != nil {
			t.Fatal(err)
		}
		for _, b := range player.Batches(0) {
			for i := range b.Len() {
				get := func(column []float32) float64 {
					if column == nil {
						return 0
					}
					return float64(column[i])
				}
				visit(speck{
					x: get(b.X), y: get(b.Y), z: get(b.Z), age: get(b.Age), life: get(b.Life), size: get(b.Width),
					rotation: get(b.Rotation) * math.Pi / 180, r: get(b.R), g: get(b.G), b: get(b.B), a: get(b.A),
				})
			}
		}
	}
	each(seconds, func(s speck) { specks = append(specks, s) })
	each(seconds+step, func(later speck) {
		i := slices.IndexFunc(specks, func(s speck) bool {
			return s.life == later.life && math.Abs(later.age-s.age-step) < step/2 && s.z == later.z
		})
		if i >= 0 {
			specks[i].vx, specks[i].vy = (later.x-specks[i].x)/step, (later.y-specks[i].y)/step
		}
	})
	return specks
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if math.Abs(got-want) > tolerance {
		t.Fatalf("%s is %g, want %g", what, got, want)
	}
}

// spans wants values to reach both ends of a range, within a fiftieth of it.
func spans(t *testing.T, what string, values []float64, least, most float64) {
	t.Helper()
	near(t, "the least "+what, slices.Min(values), least, (most-least)/50)
	near(t, "the greatest "+what, slices.Max(values), most, (most-least)/50)
}

func TestFoundingBursts(t *testing.T) {
	for _, want := range []struct {
		name               string
		count              int
		size, upward       float64
		speed, life, green [2]float64
	}{
		{"coin-burst", 8, 12, 80, [2]float64{50, 200}, [2]float64{0.3, 0.8}, [2]float64{215.0 / 255, 1}},
		{"hit-sparks", 12, 10, 0, [2]float64{80, 280}, [2]float64{0.2, 0.6}, [2]float64{0, 165.0 / 255}},
	} {
		t.Run(want.name, func(t *testing.T) {
			const later = 6.0 / 60
			scene := load(t, want.name)
			var speeds, headings, lives, spins, greens []float64
			for seed := range uint64(100) {
				born, older := specksAt(t, scene, seed, 0), specksAt(t, scene, seed, later)
				near(t, "the count", float64(len(born)), float64(want.count), 0)
				for i, s := range born {
					near(t, "the size", older[i].size, want.size, 0)
					near(t, "the speed after six sixtieths", math.Hypot(older[i].vx, older[i].vy), math.Hypot(s.vx, s.vy)*math.Pow(0.98, 6), 0.05)
					near(t, "the opacity", older[i].a, 1-later/s.life, 0.005)
					near(t, "red", s.r, 1, 0.02)
					near(t, "blue", s.b, 0, 0.02)
					speeds, headings = append(speeds, math.Hypot(s.vx, s.vy-want.upward)), append(headings, math.Atan2(s.vy-want.upward, s.vx))
					lives, greens = append(lives, s.life), append(greens, s.g)
					spins = append(spins, math.Remainder(older[i].rotation-s.rotation, 2*math.Pi)/later)
				}
			}
			spans(t, "speed", speeds, want.speed[0], want.speed[1])
			spans(t, "heading", headings, -math.Pi, math.Pi)
			spans(t, "life", lives, want.life[0], want.life[1])
			spans(t, "spin", spins, -5, 5)
			near(t, "the least green", slices.Min(greens), want.green[0], 0.06)
			near(t, "the greatest green", slices.Max(greens), want.green[1], 0.01)
		})
	}
	if load(t, "hit-sparks").Layers[0].Materials[0].Texture != render.BuiltinTexture("dot") {
		t.Error("hit-sparks is not drawn with the dot")
	}
}

func TestFirework(t *testing.T) {
	scene := load(t, "firework")
	first := specksAt(t, scene, 1, 0.9975)
	near(t, "the births in a second", float64(len(first)), 200, 0)
	var lives []float64
	for _, s := range first {
		lives = append(lives, s.life)
		near(t, "the size", s.size, 32*(1-0.8*s.age/s.life), 0.05)
		near(t, "the opacity", s.a, 1-0.8*s.age/s.life, 0.005)
	}
	spans(t, "life", lives, 1, 5)

	still := load(t, "firework", "embers.life=2", "embers.speed=0", "embers.forces.drag=0")
	oldest, arrived := specksAt(t, still, 1, 1.995)[0], specksAt(t, still, 1, 1.9)
	newest := arrived[len(arrived)-1]
	near(t, "gravity", oldest.vy/oldest.age, -10, 0.05)
	near(t, "the emitter's distance from its target", math.Hypot(newest.x-60, newest.y-300), 0, 0.01)
	near(t, "the distance from #ff5a28 at birth", math.Hypot(255*newest.g-0x5a, 255*newest.b-0x28), 0, 1)
	near(t, "the distance from #ffc86e at death", math.Hypot(255*oldest.g-0xc8, 255*oldest.b-0x6e), 0, 2)
	near(t, "the pool", float64(len(specksAt(t, load(t, "firework", "embers.rate=2000"), 1, 0.9))), 500, 0)
}

func TestStarSphere(t *testing.T) {
	scene := load(t, "star-sphere")
	before, after := specksAt(t, scene, 1, 0), specksAt(t, scene, 1, scene.Duration.Seconds()/4)
	near(t, "the count", float64(len(before)), 400, 0)
	for i, s := range before {
		near(t, "the radius", math.Hypot(math.Hypot(s.x, s.y), s.z), 250, 0.01)
		near(t, "the error in a quarter turn about y", math.Abs(after[i].x-s.z)+math.Abs(after[i].y-s.y)+math.Abs(after[i].z+s.x), 0, 0.02)
	}
	if !scene.Loop || scene.Camera.Position == nil {
		t.Fatal("it must loop, in perspective")
	}
	distance := scene.Camera.Position.Z
	if fade := *scene.Layers[0].Materials[0].DepthFade; fade != (render.DepthFade{Near: distance - 250, Far: distance + 250, Opacity: 0.5}) {
		t.Errorf("the farthest stars are not half as opaque as the nearest: %+v", fade)
	}
}

func TestTankRain(t *testing.T) {
	const top, gravity = 560, -90
	scene := load(t, "tank-rain")
	if !scene.Loop || scene.Layers[0].Materials[0].Model == nil {
		t.Fatal("it must be a loop of models")
	}
	var launches []float64
	for seed := range uint64(10) {
		for _, s := range specksAt(t, scene, seed, 1.03) {
			v := s.vy - gravity*s.age
			near(t, "the height", s.y, top+v*s.age+gravity*s.age*s.age/2, 2)
			launches = append(launches, v)
		}
	}
	spans(t, "starting velocity", launches, -150, -40)
}
