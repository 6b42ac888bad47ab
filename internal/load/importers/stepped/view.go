package stepped

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/particles"
)

// A Part is one of the things that an emitter draws.
type Part struct {
	Material int // among those of the source's layer
	// Oriented says that its particles give their Axes and Depth. The material's Facing says what they are relative to.
	Oriented bool
	// Strips makes its particles the points of trails. Those with one ID, shown one after another from the head,
	// are joined. Age over Life is then the share of the way to the tail, where the texture's left edge is.
	Strips bool
}

// A Particle is what a Simulation shows, with y up and angles counter-clockwise in degrees.
type Particle struct {
	Birth
	Part    int // an index into the source's
	X, Y, Z float64
	// The velocity, in units a second, carries the particle on at times between steps, unless it Jumps.
	VX, VY, VZ           float64
	Jumps                bool
	Width, Height, Depth float64
	Rotation             float64
	// Axes are the directions of its own x, y and z, as in [particles.Batch].
	Axes      space.Basis
	Color     Color
	Age, Life float64 // seconds
	Frame     int
}

// A view turns the particles of one instant into batches.
type view struct {
	parts   []Part
	linear  bool
	lead    float64           // seconds since the last step
	batches []particles.Batch // one for each part
	shown   []particles.Batch // those that are not empty
	alive   int
}

func newView(s *Source) view {
	v := view{parts: s.Parts, linear: s.Linear}
	if len(v.parts) == 0 {
		v.parts = []Part{{}}
	}
	for _, p := range v.parts {
		v.batches = append(v.batches, particles.Batch{Emitter: s.Emitter, Material: p.Material, Strips: p.Strips})
	}
	return v
}

func (v *view) clear() {
	v.lead, v.shown, v.alive = 0, v.shown[:0], 0
	for i := range v.batches {
		b := &v.batches[i]
		b.ID, b.Born, b.Axes = b.ID[:0], b.Born[:0], b.Axes[:0]
		for _, column := range [...]*[]float32{
			&b.X, &b.Y, &b.Z, &b.VX, &b.VY, &b.VZ, &b.Width, &b.Height, &b.Depth, &b.Rotation,
			&b.R, &b.G, &b.B, &b.A, &b.Age, &b.Life, &b.Frame, &b.Intensity,
		} {
			*column = (*column)[:0]
		}
	}
}

func (v *view) add(p Particle) {
	part, b := &v.parts[p.Part], &v.batches[p.Part]
	if v.lead > 0 && !p.Jumps {
		p.X, p.Y, p.Z = fmath.MulAdd(p.VX, v.lead, p.X), fmath.MulAdd(p.VY, v.lead, p.Y), fmath.MulAdd(p.VZ, v.lead, p.Z)
	}
	if !part.Strips {
		p.Age += v.lead
		v.alive++
	}
	b.ID, b.Born = append(b.ID, p.ID), append(b.Born, p.Born)
	b.X, b.Y, b.Z = append(b.X, narrow(p.X)), append(b.Y, narrow(p.Y)), append(b.Z, narrow(p.Z))
	b.VX, b.VY, b.VZ = append(b.VX, narrow(p.VX)), append(b.VY, narrow(p.VY)), append(b.VZ, narrow(p.VZ))
	b.Width, b.Height = append(b.Width, narrow(p.Width)), append(b.Height, narrow(p.Height))
	b.Rotation, b.Frame = append(b.Rotation, narrow(p.Rotation)), append(b.Frame, float32(p.Frame))
	b.Age, b.Life = append(b.Age, narrow(min(p.Age, p.Life))), append(b.Life, narrow(p.Life))
	c, light := p.Color.split(v.linear)
	b.R, b.G, b.B = append(b.R, narrow(c[0])), append(b.G, narrow(c[1])), append(b.B, narrow(c[2]))
	b.A, b.Intensity = append(b.A, narrow(c[3])), append(b.Intensity, narrow(light))
	if part.Oriented {
		b.Axes = append(b.Axes, [3][3]float32{narrowAll(p.Axes[0]), narrowAll(p.Axes[1]), narrowAll(p.Axes[2])})
		b.Depth = append(b.Depth, narrow(p.Depth))
	}
}

func (v *view) finish() {
	for i := range v.batches {
		if v.batches[i].Len() > 0 {
			v.shown = append(v.shown, v.batches[i])
		}
	}
}

// narrow converts a number that may be out of range, which CPUs would not do alike.
func narrow(x float64) float32 {
	if math.IsNaN(x) {
		return 0
	}
	return float32(fmath.Clamp(x, -math.MaxFloat32, math.MaxFloat32))
}

func narrowAll(v space.Vec) [3]float32 { return [3]float32{narrow(v[0]), narrow(v[1]), narrow(v[2])} }
