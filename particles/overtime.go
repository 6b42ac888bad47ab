package particles

import (
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
)

// defaultSpan is the Span of a config that gives none.
const defaultSpan = 2 * Second

// spanShare returns how far through the config's Span a time is.
func (p *pool) spanShare(t Time) float64 {
	if p.spanRepeats {
		t = t.modulo(p.span)
	}
	return fmath.Clamp(float64(t)/float64(p.span), 0, 1)
}

// paced reports that a curve changes how far the velocity carries a particle.
func (c *EmitterConfig) paced() bool {
	return c.OverLife.Speed.set() || (c.OverTime != nil && c.OverTime.Speed.set())
}

// pace returns that factor for particle i at a time.
func (p *pool) pace(i int, t Time) float64 {
	pace := p.config.OverLife.Speed.At(p.lifeShare(i, t))
	if o := p.config.OverTime; o != nil {
		pace = float64(pace * o.Speed.At(p.spanShare(t)))
	}
	return pace
}

// applyOverTime changes a batch of the pool's particles or trails by the curves over time.
// The columns that change are copied into some memory, since they may be the pool's own.
func (p *pool) applyOverTime(b *Batch, t Time, memory *[]float32) error {
	o, share := p.config.OverTime, p.spanShare(t)
	tint := white
	if o.Color != nil {
		tint = o.Color.At(share)
	}
	size, height := o.Size.factor(share), o.Height.factor(share)
	if b.Strips {
		height = o.Width.factor(share)
	}
	type change struct {
		column         *[]float32
		wanted         bool
		factor, offset float64
	}
	all := [...]change{
		{&b.Width, o.Size.set() || o.Width.set(), size * o.Width.factor(share), 0},
		{&b.Height, o.Size.set() || o.Width.set() || o.Height.set(), size * height, 0},
		{&b.R, o.Color != nil, float64(tint.R), 0},
		{&b.G, o.Color != nil, float64(tint.G), 0},
		{&b.B, o.Color != nil, float64(tint.B), 0},
		{&b.A, o.Color != nil || o.Opacity.set(), float64(tint.A) * o.Opacity.factor(share), 0},
		{&b.Intensity, o.Intensity.set(), o.Intensity.factor(share), 0},
		{&b.Rotation, o.Rotation.set() && !b.Strips, 1, o.Rotation.At(share)},
		{&b.Erode, o.Erode.set() && !b.Strips, o.Erode.factor(share), 0},
		{&b.Heat, o.Heat.set() && !b.Strips, o.Heat.factor(share), 0},
		{&b.Additive, o.Additive.set() && !b.Strips, o.Additive.factor(share), 0},
	}
	changes := slices.DeleteFunc(all[:], func(c change) bool { return !c.wanted })
	rows := b.Len()
	free, err := limit.Grow("its curves over time", (*memory)[:0], rows*len(changes))
	if err != nil {
		return p.named(err)
	}
	*memory = free
	for n, c := range changes {
		changed := free[n*rows : (n+1)*rows]
		for i := range changed {
			value := float32(1) // where there is no curve over life to multiply
			if i < len(*c.column) {
				value = (*c.column)[i]
			}
			changed[i] = fmath.MulAdd(value, float32(c.factor), float32(c.offset))
		}
		*c.column = changed
	}
	return nil
}
