package particles

import (
	"math"

	"github.com/fxbake/fxbake/internal/fmath"
)

// Noise is a swirling acceleration. It is the curl of a random field, so it
// stirs particles without bunching them up.
type Noise struct {
	Strength   float64 // the root mean square of the acceleration
	Wavelength float64 // the distance over which swirls repeat, roughly
	Speed      float64 // how often the pattern renews itself in a second, roughly
	Depth      bool    // swirls through z too, rather than in the xy plane
}

// A noiseField is a sum of travelling waves, each pushing at right angles to
// its own direction, which is what leaves it without divergence.
type noiseField [noiseWaves]wave

// Fewer waves show as stripes; each costs about 3 ns a particle and step.
const noiseWaves = 7

type wave struct {
	kx, ky, kz   float32 // degrees of phase for each unit
	px, py, pz   float32 // the push at the crest
	phase, speed float64 // degrees, and degrees a second
}

func newNoiseField(n *Noise, scale float64, key fmath.Key) *noiseField {
	const goldenAngle = 137.50776405003785
	var field noiseField
	for i := range field {
		k := key.With(uint64(i))
		along := heading(fmath.Dot2(key.Unit(), 360, float64(i), goldenAngle))
		push := Vec3{X: -along.Y, Y: along.X}
		if n.Depth {
			z := fmath.MulAdd(float64((i*3)%noiseWaves)+0.5, 2.0/noiseWaves, -1)
			along = along.Scale(math.Sqrt(1 - float64(z*z))).Add(Vec3{Z: z})
			push = push.Turn(along, float64(k.With(0).Unit()*360))
		}
		octave := fmath.Lerp(-0.5, 0.5, (float64(i)+k.With(1).Unit())/noiseWaves)
		along = along.Scale(360 * fmath.Exp(octave) / (n.Wavelength * scale))
		push = push.Scale(n.Strength * scale * math.Sqrt(2.0/noiseWaves))
		field[i] = wave{
			float32(along.X), float32(along.Y), float32(along.Z),
			float32(push.X), float32(push.Y), float32(push.Z),
			float64(k.With(2).Unit() * 360), float64(k.With(3).Signed() * 360 * n.Speed),
		}
	}
	return &field
}

// at returns the acceleration at a place and a time in seconds.
func (f *noiseField) at(p Vec3, seconds float64) Vec3 {
	x, y, z := float32(p.X), float32(p.Y), float32(p.Z)
	var ax, ay, az float32
	for i := range f {
		w := &f[i]
		sin, _ := fmath.QuickSinCos(fmath.Dot2(w.kx, x, w.ky, y) + float32(w.kz*z) + float32(fmath.MulAdd(w.speed, seconds, w.phase)))
		ax, ay, az = ax+float32(w.px*sin), ay+float32(w.py*sin), az+float32(w.pz*sin)
	}
	return Vec3{float64(ax), float64(ay), float64(az)}
}
