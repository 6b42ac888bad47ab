package stepped

import (
	"math"
	"testing"

	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/particles"
)

// still shows the same particles for ever.
type still []Particle

func (still) Step()          {}
func (still) Emitting() bool { return false }
func (s still) Show(add func(Particle)) {
	for _, p := range s {
		add(p)
	}
}

func TestPartsBecomeBatches(t *testing.T) {
	source := &Source{
		Emitter: "a", Linear: true,
		Parts: []Part{{Material: 2, Strips: true}, {Material: 1}, {Oriented: true}},
		New: func(*Run) Simulation {
			return still{{Part: 2, VZ: 120, Life: 1, Depth: 3, Axes: space.About(1, 90), Color: Color{4, 2, 0, 1}}, {Life: 1}, {Age: 1, Life: 1, VZ: 120, Jumps: true}}
		},
	}
	system, err := source.Start(particles.Playback{})
	if err != nil || system.Advance(Step/2) != nil {
		t.Fatal(err)
	}
	batches := system.Batches()
	if len(batches) != 2 || system.Alive() != 1 || !batches[0].Complete() || !batches[1].Complete() {
		t.Fatalf("%d are alive in %+v", system.Alive(), batches)
	}
	if b := batches[0]; !b.Strips || b.Emitter != "a" || b.Material != 2 || b.Age[0] != 0 || b.Z[1] != 0 || b.Axes != nil {
		t.Errorf("the trail is %+v", b)
	}
	b := batches[1]
	if b.Emitter != "a" || b.Z[0] != 1 || b.VZ[0] != 120 || b.Depth[0] != 3 || b.Axes[0][0] != [3]float32{0, 0, -1} {
		t.Errorf("the oriented particle is %+v", b)
	}
	if b.Intensity[0] != 4 || math.Abs(float64(b.G[0])-0.7354) > 1e-3 { // half of the light, in sRGB
		t.Errorf("its green is %g at an intensity of %g", b.G[0], b.Intensity[0])
	}
}

func TestTransforms(t *testing.T) {
	basis := space.Euler(space.Vec{10, 20, 30}).Times(space.Basis{{2, 1, 0}, {0, 3, 0}, {0, 0, -1}})
	skewed := space.Transform{Basis: basis, Origin: space.Vec{5, 6, 7}}
	for name, c := range map[string][2]space.Vec{
		"a quarter about y":      {space.About(1, 90).Turn(space.Vec{0, 0, 1}), {1, 0, 0}},
		"z comes before x":       {space.Euler(space.Vec{90, 0, 90}).Turn(space.Vec{1, 0, 0}), {0, 0, 1}},
		"a long quaternion":      {space.Quaternion([4]float64{0, 0, 3, 3}).Turn(space.Vec{1, 2, 3}), {-2, 1, 3}},
		"there and back":         {skewed.Inverse().Apply(skewed.Apply(space.Vec{1, 2, 3})), {1, 2, 3}},
		"the inverse of nothing": {space.Transform{}.Inverse().Apply(space.Vec{1, 2, 3}), {}},
	} {
		if !(c[0].Sub(c[1]).Length() < 1e-9) {
			t.Errorf("%s: %v, want %v", name, c[0], c[1])
		}
	}
}
