package godot

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// A turbulence steers particles along the curl of a noise field.
type turbulence struct {
	strength, frequency     float64
	drift                   vec     // of the field, in cells a second
	churn                   float64 // its speed through a fourth dimension
	influence, displacement parameter
}

func (n *node) readTurbulence(s *section) *turbulence {
	if !s.get("turbulence_enabled").flag(false) {
		return nil
	}
	t := &turbulence{
		strength:  s.get("turbulence_noise_strength").number(1),
		frequency: 4 * (fmath.Pow(s.get("turbulence_noise_scale").number(9)/10, 0.25) - 1),
		drift:     s.get("turbulence_noise_speed").vector(3, vec{}), churn: s.get("turbulence_noise_speed_random").number(0.2),
		influence: n.parameter(s, "turbulence_influence", 0.1), displacement: n.parameter(s, "turbulence_initial_displacement", 0),
	}
	t.influence.curve = n.curve(s.get("turbulence_influence_over_life"))
	return t
}

// direction returns the field's at a point. The engine's clock is never the same twice, so here the seed chooses the field.
func (t *turbulence) direction(field fmath.Key, at vec, seconds float64) vec {
	reach := fmath.MulAdd(70, max(t.strength-1, 0), 0.001)
	at = at.Scaled(t.frequency).Plus(t.drift, seconds)
	time := fmath.Dot2(t.churn, seconds, field.Unit(), 64)
	var slopes [3]vec
	for axis := range slopes {
		var step vec
		step[axis] = reach
		slopes[axis] = noise(field, at.Add(step), time).Sub(noise(field, at.Sub(step), time))
	}
	return vec{slopes[1][2] - slopes[2][1], slopes[2][0] - slopes[0][2], slopes[0][1] - slopes[1][0]}.Unit()
}

// steered moves a velocity a share of the way to a direction. As in the engine, the length of the step plays no part.
func steered(velocity, direction vec, share float64) vec {
	return velocity.Mix(direction.Scaled(velocity.Length()*fmath.MulAdd(share, -0.2, 1.2)), share)
}

// noise returns three gradient noises in four dimensions. The lattice is turned as the engine's is, so that no axis lies along it.
func noise(field fmath.Key, at vec, time float64) (sum vec) {
	total := at[0] + at[1] + at[2]
	shift := fmath.Dot2(total, -1.0/6, time, -0.5)
	var (
		cell         uint64
		within, fade [4]float64
	)
	for i, x := range [4]float64{at[0] + shift, at[1] + shift, at[2] + shift, float64((total + time) / 2)} {
		x = fmath.Clamp(x, -1e15, 1e15)
		f := x - math.Floor(x)
		cell += uint64(int64(math.Floor(x))) << (16 * i)
		within[i], fade[i] = f, float64(f*f*f*fmath.MulAdd(f, fmath.MulAdd(f, 6, -15), 10))
	}
	for corner := range 16 {
		weight, offset, index := 1.0, within, cell
		for i := range offset {
			if corner>>i&1 == 0 {
				weight *= 1 - fade[i]
			} else {
				weight, offset[i], index = weight*fade[i], offset[i]-1, index+1<<(16*i)
			}
		}
		bits := uint64(field.With(index)) // five for each part of three gradients
		for n := range sum {
			slope := 0.0
			for _, x := range offset {
				slope, bits = fmath.MulAdd(float64(int(bits&31))-15.5, x, slope), bits>>5
			}
			sum[n] = fmath.MulAdd(slope, weight, sum[n])
		}
	}
	return sum
}
