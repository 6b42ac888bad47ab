package libgdx

import (
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// A span is the ends of a uniform draw.
type span [2]float64

func (s span) draw(d *stepped.Dice) float64 { return d.Between(s[0], s[1]) }

// A scaled is a value that a curve moves between a low and a high draw. One that is not active is 0.
type scaled struct {
	active, relative, independent bool
	low, high                     span
	scaling                       []float64
	timeline                      timeline
}

// A timeline holds the positions of a curve's points.
type timeline []float64

// locate returns the points on either side of a position, and the share of the way between them.
func (t timeline) locate(position float64) (from, to int, share float64) {
	for i := 1; i < len(t); i++ {
		if t[i] > position && t[i] == t[i-1] {
			return i - 1, i, 0
		} else if t[i] > position {
			return i - 1, i, (position - t[i-1]) / (t[i] - t[i-1])
		}
	}
	return len(t) - 1, len(t) - 1, 0
}

// varies reports whether the runtime follows the curve.
func (s *scaled) varies() bool { return len(s.timeline) > 1 }

func (s *scaled) curve(position float64) float64 {
	if !s.active {
		return 0
	}
	from, to, share := s.timeline.locate(position)
	return fmath.Lerp(s.scaling[from], s.scaling[to], share)
}

// A drawn is one particle's or one cycle's draw of a scaled value.
type drawn struct{ low, rise float64 }

func (s *scaled) between(low, high float64) drawn {
	if s.relative {
		return drawn{low, high}
	}
	return drawn{low, high - low}
}

func (s *scaled) draw(d *stepped.Dice) drawn { return s.between(s.low.draw(d), s.high.draw(d)) }

func (s *scaled) drawWhole(d *stepped.Dice) drawn {
	return s.between(math.Trunc(s.low.draw(d)), math.Trunc(s.high.draw(d)))
}

func (s *scaled) at(d drawn, position float64) float64 {
	return fmath.MulAdd(d.rise, s.curve(position), d.low)
}

// largest returns the most that drawWhole can give, from a position on.
func (s *scaled) largest(from float64) float64 {
	most := 0.0
	for _, scale := range append(slices.Clone(s.scaling), s.curve(from)) {
		for corner := range 4 {
			d := s.between(math.Trunc(s.low[corner%2]), math.Trunc(s.high[corner/2]))
			most = max(most, fmath.MulAdd(d.rise, scale, d.low))
		}
	}
	return most
}
