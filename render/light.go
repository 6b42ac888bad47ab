package render

import (
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/base/volume"
	"github.com/fxbake/fxbake/particles"
)

// A Light shines on the particles of [Lit] materials. Lights add up as the squares of their colours, which is near enough to linear.
type Light struct {
	Direction particles.Vec3  // towards the sun
	Color     particles.Color // of the sun
	Ambient   particles.Color // of the sky, which reaches less into hollows
	// Shadow multiplies the optical depth d between a particle and the sun. The share that arrives is 0.85·exp(-d) + 0.15·exp(-d/8).
	Shadow float64
	// Glow is how brightly emitted light falls on its neighbours.
	Glow float64
}

// DefaultLight returns the light of a scene that has none: a white sun at the upper left, and a dim blue sky.
func DefaultLight() Light {
	return Light{
		Direction: particles.Vec3{X: -0.5, Y: 0.7, Z: 0.4}, Shadow: 1, Glow: 1,
		Color: particles.Color{R: 1, G: 1, B: 1, A: 1}, Ambient: particles.Color{R: 0x58 / 255.0, G: 0x60 / 255.0, B: 0x70 / 255.0, A: 1},
	}
}

// Lit makes particles take the scene's light, and shadow each other. Their colour is what they reflect.
// The material's Ramp, at a particle's heat, is what it emits: one colour for the whole particle, times its intensity.
type Lit struct {
	// Crust is the heat that a particle loses by being exposed. It leaves bulges dark, and fire in the cracks between them.
	Crust float64
	// Clear, from 0 to 1, makes a particle only as opaque as its ramp: a flame that leaves no soot, and casts no shadow.
	Clear float64
	// Soften grows and fades particles that have few neighbours, so that none is seen by itself.
	Soften bool
}

// A lighting lights the particles of one instant. What it makes depends on nothing but those particles.
type lighting struct {
	Light
	threads int
	brushes []litBrush
	cloud   cloud
}

// A litBrush is a brush with the memory for lighting it.
type litBrush struct {
	*brush
	unlit  *particles.Batch
	shaded particles.Batch
	memory []float32
	// Where each particle is in the sun's frame, and the area that it hides.
	place [3][]float32
	area  []float32
	heat  []float32 // at which each emits, once it has lost that of its crust
}

// litColumns is how many columns lighting makes.
const litColumns = 12

// litSpan is the rows that are worth a thread. Sums are made span by span, so it must not depend on their number.
const litSpan = 32 * volume.BlockLength

func (s *Scene) newLighting(threads int) *lighting {
	l := &lighting{Light: DefaultLight(), threads: threads}
	if s.Light != nil {
		l.Light = *s.Light
	}
	return l
}

// apply gives the lit ones among some brushes batches whose colours, opacities and sizes are as they are to be drawn.
func (l *lighting) apply(brushes []brush) error {
	l.brushes = l.brushes[:0]
	for i := range brushes {
		if br := &brushes[i]; br.material.Lit != nil {
			if err := l.add(br); err != nil {
				return err
			}
		}
	}
	if len(l.brushes) == 0 {
		return nil
	}
	if err := l.cloud.build(l.brushes, l.Direction, float32(l.Shadow), l.threads); err != nil {
		return err
	}
	for i := range l.brushes {
		b := &l.brushes[i]
		parallel.Spans(l.threads, b.unlit.Len(), litSpan, func(from, to int) { l.shade(b, from, to) })
		b.batch = &b.shaded
	}
	return nil
}

func (l *lighting) add(br *brush) error {
	if len(l.brushes) == cap(l.brushes) {
		l.brushes = append(l.brushes, litBrush{})[:len(l.brushes)]
	}
	l.brushes = l.brushes[:len(l.brushes)+1]
	b, n := &l.brushes[len(l.brushes)-1], br.batch.Len()
	memory, err := scratch(b.memory, litColumns*n)
	if err != nil {
		return err
	}
	*b = litBrush{brush: br, unlit: br.batch, shaded: *br.batch, memory: memory}
	s := &b.shaded
	columns := [litColumns]*[]float32{
		&s.R, &s.G, &s.B, &s.A, &s.Intensity, &s.Width, &s.Height, &b.place[0], &b.place[1], &b.place[2], &b.area, &b.heat,
	}
	for i, column := range columns {
		*column = memory[i*n : (i+1)*n]
	}
	return nil
}

// scratch returns a length of memory whose content does not matter. A cloud swells from frame to frame, so new memory has room to spare.
func scratch[T any](old []T, n int) ([]T, error) {
	if n <= cap(old) {
		return old[:n], nil
	}
	room, err := limit.Grow("the light", []T(nil), n+n/2)
	if err != nil {
		return nil, err
	}
	return room[:n], nil
}
