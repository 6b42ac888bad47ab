package particles

import (
	"math"
	"sort"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// A schedule says when an emitter's births fall, counted from the start of
// emission. It holds no state, so any window of time can be asked for.
type schedule struct {
	bursts []Burst
	end    Time // no birth falls at or after this

	// A steady rate gives `births` births in every `span` ticks.
	births, span float64
	// With a rate curve, due[i] is the number of births due by tick i*dueStep, and
	// the rate is steady after the last. A loop's curve repeats instead.
	due     []float64
	dueStep float64
	repeats bool
}

// A volley is some births at one instant. Births are numbered within their
// stream, so that editing a rate or a burst leaves the draws of the others alone.
type volley struct {
	at     Time
	stream uint64
	first  int64
	count  int
	fewer  int // up to this many of count are left out, though their numbers are not reused
}

const (
	rateStream uint64 = iota
	distanceStream
	firstBurstStream
)

// dueSamples is how finely a rate curve is integrated.
const dueSamples = 1024

// newSchedule returns c's schedule. A period rounds the rate to whole births in each period.
func newSchedule(c *EmitterConfig, period Time) *schedule {
	s := &schedule{bursts: c.Bursts, end: Forever, births: c.Rate, span: float64(Second)}
	if c.EmitFor > 0 {
		s.end, period = c.EmitFor, 0
	}
	curve := c.RateOverTime
	if c.Rate > 0 && curve.set() {
		last := curve.Stops[len(curve.Stops)-1]
		s.births = float64(c.Rate * last.Value)
		length := max(Seconds(last.At), 1)
		if period > 0 && s.births > 0 {
			length, s.repeats = period, true
		}
		s.integrate(c.Rate, curve, length)
	} else if period > 0 && c.Rate > 0 {
		s.births, s.span = max(1, math.Round(c.Rate*period.Seconds())), float64(period)
	}
	return s
}

func (s *schedule) integrate(rate float64, curve Curve, length Time) {
	s.dueStep = float64(float64(length) / dueSamples)
	seconds := s.dueStep / float64(Second)
	s.due = make([]float64, dueSamples+1)
	for i := range dueSamples {
		s.due[i+1] = fmath.MulAdd(rate*seconds, curve.factor(float64((float64(i)+0.5)*seconds)), s.due[i])
	}
	if s.repeats {
		s.births, s.span = max(1, math.Round(s.due[dueSamples])), float64(length)
	}
}

// rateTime returns the time of birth k of the rate.
func (s *schedule) rateTime(k int64) Time {
	wanted, before := float64(k), 0.0
	if s.due != nil {
		total := s.due[dueSamples]
		if s.repeats {
			before = float64(math.Floor(wanted/s.births) * s.span)
			wanted = float64(math.Mod(wanted, s.births) / s.births * total)
		}
		if wanted < total {
			i := sort.Search(dueSamples, func(i int) bool { return s.due[i+1] > wanted })
			return roundTicks(fmath.MulAdd(float64(i)+(wanted-s.due[i])/(s.due[i+1]-s.due[i]), s.dueStep, before))
		}
		wanted, before = wanted-total, fmath.MulAdd(s.dueStep, dueSamples, before)
	}
	if s.births <= 0 {
		return Forever
	}
	return roundTicks(before + wanted*s.span/s.births)
}

// rateBefore returns how many births of the rate fall before t.
func (s *schedule) rateBefore(t Time) int64 {
	t = min(t, s.end)
	if t <= 0 || (s.births <= 0 && s.due == nil) {
		return 0
	}
	// The answer lies in (low, high]. A steady rate's first guess is next to it.
	guess := int64(fmath.Clamp(float64(t)*s.births/s.span, 0, 1e18))
	low, high := guess, guess+1
	for reach := int64(1); low > 0 && s.rateTime(low) >= t; reach *= 2 {
		low = max(0, low-reach)
	}
	if s.rateTime(low) >= t {
		return 0
	}
	for reach := int64(1); high < 1<<61 && s.rateTime(high) < t; reach *= 2 {
		high += reach
	}
	for high-low > 1 {
		if middle := low + (high-low)/2; s.rateTime(middle) < t {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}

// firedBefore returns how often a burst has fired before t.
func (s *schedule) firedBefore(b Burst, t Time) int64 {
	t = min(t, s.end)
	switch {
	case t <= b.At || b.Count <= 0:
		return 0
	case b.Every <= 0:
		return 1
	}
	fired := int64((t-b.At-1)/b.Every) + 1
	if b.Times > 0 {
		return min(fired, int64(b.Times))
	}
	return fired
}

// countBefore returns how many births fall before t.
func (s *schedule) countBefore(t Time) float64 {
	n := float64(s.rateBefore(t))
	for _, b := range s.bursts {
		n = fmath.MulAdd(float64(s.firedBefore(b, t)), float64(b.Count), n)
	}
	return n
}

// volleys returns how many volleys fall in [from, to).
func (s *schedule) volleys(from, to Time) int64 {
	n := s.rateBefore(to) - s.rateBefore(from)
	for _, b := range s.bursts {
		n += s.firedBefore(b, to) - s.firedBefore(b, from)
	}
	return n
}

// each visits the volleys in [from, to), stream by stream.
func (s *schedule) each(from, to Time, visit func(volley)) {
	for i, b := range s.bursts {
		for k, end := s.firedBefore(b, from), s.firedBefore(b, to); k < end; k++ {
			visit(volley{b.At + Time(k)*b.Every, firstBurstStream + uint64(i), k * int64(b.Count), b.Count, min(b.Fewer, b.Count)})
		}
	}
	for k, end := s.rateBefore(from), s.rateBefore(to); k < end; k++ {
		visit(volley{s.rateTime(k), rateStream, k, 1, 0})
	}
}

// last returns the time of the last birth, or Forever, and the time after which births are regular.
func (s *schedule) last() (last, settles Time) {
	if s.due != nil && !s.repeats {
		last = roundTicks(float64(s.dueStep * dueSamples))
		if s.births <= 0 {
			settles = last
		}
	}
	if s.births > 0 {
		last = Forever
	}
	for _, b := range s.bursts {
		switch {
		case b.Count <= 0:
		case b.Every > 0 && b.Times <= 0:
			last, settles = Forever, max(settles, b.At)
		default:
			final := b.At.plus(b.Every.scaled(float64(max(b.Times-1, 0))))
			last, settles = max(last, final), max(settles, final+1)
		}
	}
	return min(last, s.end), min(settles, s.end)
}
