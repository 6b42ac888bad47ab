package particles

import (
	"cmp"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// A Placement runs any Source at another place, size, time or pace.
// With only Source set, it changes nothing.
type Placement struct {
	Source   Source
	Position Vec3
	Scale    float64 // of all lengths; 0 means 1
	Delay    Time    // when the source's clock starts
	Pace     float64 // the source's seconds in each second; 0 means 1
	Density  float64 // the share of particles that is kept, evenly by birth index; 0 means 1
	// Salt gives the source other random draws than its siblings with the same seed.
	Salt string
	// Prefix goes before the names of the source's emitters.
	Prefix string
	// Orientation turns and mirrors the source about its own origin.
	Orientation Orientation
}

func (p Placement) pace() float64 { return cmp.Or(p.Pace, 1) }

// Timing implements Source.
func (p Placement) Timing() Timing {
	t, slower := p.Source.Timing(), 1/p.pace()
	t.Emits, t.Settles = p.Delay.plus(t.Emits.scaled(slower)), p.Delay+t.Settles.scaled(slower)
	t.Lingers = t.Lingers.scaled(slower)
	return t
}

// Start implements Source.
func (p Placement) Start(play Playback) (System, error) {
	p.Pace, p.Scale, p.Density = p.pace(), cmp.Or(p.Scale, 1), cmp.Or(p.Density, 1)
	if p.Salt != "" {
		play.Seed = uint64(fmath.Key(0).With(play.Seed).WithText(p.Salt))
	}
	play.Period, play.PeriodStart = play.Period.scaled(p.Pace), (play.PeriodStart - p.Delay).scaled(p.Pace)
	inner, err := p.Source.Start(play)
	if err != nil {
		return nil, err
	}
	return &placedSystem{Placement: p, inner: inner}, nil
}

type placedSystem struct {
	Placement
	inner   System
	started bool
	list    batchList
}

func (s *placedSystem) Kind() string     { return s.inner.Kind() }
func (s *placedSystem) Alive() int       { return countAlive(s.list.batches) }
func (s *placedSystem) Bounds() Box      { return BoundsOf(s.list.batches) }
func (s *placedSystem) Batches() []Batch { return s.list.batches }
func (s *placedSystem) Finished() bool   { return s.started && s.inner.Finished() }

func (s *placedSystem) Advance(to Time) error {
	s.started = to >= s.Delay
	if !s.started {
		return nil
	}
	if err := s.inner.Advance((to - s.Delay).scaled(s.Pace)); err != nil {
		return err
	}
	s.list.reset()
	changes := s.Scale != 1 || s.Position != Vec3{} || s.Pace != 1 || s.Delay != 0 || s.Orientation != Orientation{}
	batches := s.inner.Batches()
	for n := range batches {
		from := &batches[n]
		b, err := s.list.add(from, changes, func(row int) bool {
			id := float64(from.ID[row])
			return s.Density >= 1 || math.Ceil(id*s.Density) != math.Ceil((id+1)*s.Density)
		})
		if err != nil {
			return err
		}
		if b == nil {
			continue
		}
		b.Emitter = s.Prefix + b.Emitter
		if changes {
			s.place(b)
		}
	}
	return nil
}

// place changes a copied batch. Velocities keep the source's pace, so that stretched particles keep their shape.
func (s *placedSystem) place(b *Batch) {
	if b.Z == nil && s.Position.Z != 0 {
		b.Z = make([]float32, b.Len())
	}
	if s.Orientation != (Orientation{}) {
		s.orient(b.X, b.Y)
		s.orient(b.VX, b.VY)
		b.Orientation = b.Orientation.Then(s.Orientation)
	}
	transform := func(scale, offset float64, columns ...[]float32) {
		for _, column := range columns {
			for i, x := range column {
				column[i] = fmath.MulAdd(x, float32(scale), float32(offset))
			}
		}
	}
	transform(s.Scale, s.Position.X, b.X)
	transform(s.Scale, s.Position.Y, b.Y)
	transform(s.Scale, s.Position.Z, b.Z)
	transform(s.Scale, 0, b.Width, b.Height, b.Depth, b.VX, b.VY, b.VZ)
	transform(1/s.Pace, 0, b.Age, b.Life)
	for i, born := range b.Born {
		b.Born[i] = born.scaled(1/s.Pace) + s.Delay
	}
}

func (s *placedSystem) orient(xs, ys []float32) {
	right, up := s.Orientation.Apply(Vec3{X: 1}), s.Orientation.Apply(Vec3{Y: 1})
	for i, x := range xs {
		xs[i] = fmath.Dot2(x, float32(right.X), ys[i], float32(up.X))
		ys[i] = fmath.Dot2(x, float32(right.Y), ys[i], float32(up.Y))
	}
}
