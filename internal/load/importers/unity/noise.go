package unity

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/noise"
)

// turbulence is the Noise module. Unity's field is not published, so this is our own swirl of the same mean speed.
type turbulence struct {
	strength                       numbers
	remap                          *numbers
	scroll, moving, turning, sizes number
	frequency, gain                float64
	octaves                        int
	octaveGain, octaveScale        float64
}

func readTurbulence(m module) *turbulence {
	const mostOctaves = 4
	if !m.on() {
		return nil
	}
	n := &turbulence{
		strength: m.sizes("separateAxes", "strength", "strengthY", "strengthZ"), scroll: m.number(0, "scrollSpeed"),
		moving: m.number(1, "positionAmount"), turning: m.number(0, "rotationAmount"), sizes: m.number(0, "sizeAmount"),
		frequency: m.Get("frequency").Number(0.5), gain: 1, octaves: min(max(m.Get("octaves").Int(1), 1), mostOctaves),
		octaveGain: fmath.Clamp(m.Get("octaveMultiplier").Number(0.5), 0, 1), octaveScale: m.Get("octaveScale").Number(2),
	}
	if !m.Get("damping").Flag(true) {
		n.gain = n.frequency
	}
	if m.Get("remapEnabled").Flag(false) {
		n.remap = new(m.sizes("separateAxes", "remap", "remapY", "remapZ"))
	}
	return n
}

func (n *turbulence) stir(s *system, p *particle, dt float64) {
	const reach = 2 // most of the field's values are within this of 0
	t, field := p.progress(), n.at(s.key, p.position, s.scrolled)
	for axis := 0; n.remap != nil && axis < len(field); axis++ {
		field[axis] = float64(reach * n.remap[axis].at(fmath.MulAdd(field[axis], 0.5/reach, 0.5), p.key))
	}
	field = field.Times(n.strength.at(t, p.key)).Scaled(n.gain)
	p.animated = p.animated.Plus(field, n.moving.at(t, p.key))
	p.swell = fmath.MulAdd(field[0]/reach, n.sizes.at(t, p.key), 1)
	if !s.renderer.turnsIn3D {
		field[0], field[1] = 0, 0
	}
	p.rotation = p.rotation.Plus(field, float64(n.turning.at(t, p.key)*dt/(reach*degreesPerRadian)))
}

func (n *turbulence) at(key fmath.Key, at vec, scrolled float64) (sum vec) {
	weight, total, frequency := 1.0, 0.0, n.frequency
	for octave := range n.octaves {
		sum = sum.Plus(curl(key.With(uint64(octave)), at.Scaled(frequency).Plus(ones, scrolled)), weight)
		total, weight, frequency = total+weight, float64(weight*n.octaveGain), float64(frequency*n.octaveScale)
	}
	return sum.Scaled(1 / total)
}

// curl sums a flat swirl round each axis, so it bunches nothing up.
func curl(key fmath.Key, at vec) (swirl vec) {
	const step, farthest = 1e-3, 1e6
	const gain = 0.92 // gives Unity's mean speed, as TestNoiseHasUnitysMeanSpeed shows
	for axis := range at {
		a, b, k := (axis+1)%3, (axis+2)%3, key.With(uint64(axis))
		x := fmath.Clamp(at[a], -farthest, farthest) + k.With(0).Unit()
		y := fmath.Clamp(at[b], -farthest, farthest) + k.With(1).Unit()
		here := noise.Gradient(k, x, y)
		swirl[a] += noise.Gradient(k, x, y+step) - here
		swirl[b] -= noise.Gradient(k, x+step, y) - here
	}
	return swirl.Scaled(gain / step)
}
