package particles

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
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

// Fewer waves show as stripes; more cost time in every step.
const noiseWaves = 7

type wave struct {
	kx, ky, kz   float32 // cycles for each unit
	px, py, pz   float32 // the push, for a ripple of 1
	phase, speed float64 // cycles, and cycles a second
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
		along = along.Scale(fmath.Exp(octave) / (n.Wavelength * scale))
		push = push.Scale(n.Strength * scale * math.Sqrt(1/(ripplePower*noiseWaves)))
		field[i] = wave{
			float32(along.X), float32(along.Y), float32(along.Z),
			float32(push.X), float32(push.Y), float32(push.Z),
			k.With(2).Unit(), float64(k.With(3).Signed() * n.Speed),
		}
	}
	return &field
}

// ripple is a cubic stand-in for a sine of some cycles, and ripplePower its mean square.
// A wave of any shape is free of divergence.
func ripple(cycles float32) float32 {
	const rounder = 3 << 22 // adding it leaves only whole numbers
	t := cycles - (cycles + rounder - rounder)
	return float32(t * (1 - float32(4*t*t)))
}

const ripplePower = 2.0 / 105

// A noiseInstant is the phases of a field's waves at one time.
type noiseInstant [noiseWaves]float32

func (f *noiseField) instant(t Time) (phases noiseInstant) {
	for i := range f {
		cycles := fmath.MulAdd(f[i].speed, t.Seconds(), f[i].phase)
		phases[i] = float32(cycles - math.Floor(cycles))
	}
	return phases
}

// at returns the acceleration at a place.
func (f *noiseField) at(p Vec3, phases *noiseInstant) Vec3 {
	x, y, z := float32(p.X), float32(p.Y), float32(p.Z)
	var ax, ay, az float32
	for i := range f {
		w := &f[i]
		height := ripple(fmath.Dot2(w.kx, x, w.ky, y) + fmath.MulAdd(w.kz, z, phases[i]))
		ax, ay, az = ax+float32(w.px*height), ay+float32(w.py*height), az+float32(w.pz*height)
	}
	return Vec3{float64(ax), float64(ay), float64(az)}
}
