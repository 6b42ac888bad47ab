package particles

import (
	"errors"
	"math"

	"github.com/fxbake/fxbake/internal/base/limit"
)

// A Segment is the part of a loop that is played.
type Segment uint8

// An intro played for Loop.Lead, any number of whole loops, and an outro join without a seam.
const (
	SegmentLoop  Segment = iota // as if it had always been running
	SegmentIntro                // starts from nothing
	SegmentOutro                // starts as the loop does, but nothing more is born
)

// Segments is a set of a loop's segments. The zero value stands for all three.
type Segments uint8

// With returns the set with a segment added. Adding one to the zero value gives that one alone.
func (s Segments) With(segment Segment) Segments { return s | 1<<segment }

// Has reports whether a segment is in the set.
func (s Segments) Has(segment Segment) bool { return s == 0 || s&(1<<segment) != 0 }

// A Loop makes any Source repeat without a seam. It shows the particles of one
// period at t, t + Period, t + 2·Period and so on together, older copies first.
//
// A finite source repeats whole. An endless one gives the births of one period
// after it has settled. A particle that never dies is shown once.
type Loop struct {
	Source  Source
	Period  Time
	Segment Segment
	// During, if set, names the segments in which the source plays. Without SegmentLoop, it plays once
	// from the start of each, and an endless one emits for a period. With it, particles that never die
	// fade in over an intro's first period and out over an outro's, and the others always live out their lives.
	During Segments
}

func (l Loop) playsOnce() bool { return !l.During.Has(SegmentLoop) }

// isSilent reports that the segment shows nothing of the source.
func (l Loop) isSilent() bool {
	return !l.During.Has(l.Segment) && (l.Segment != SegmentOutro || l.playsOnce())
}

// Lead returns how long the loop takes to fill up from nothing, or to die away: a whole number of periods.
func (l Loop) Lead() Time {
	t := l.Source.Timing()
	last := t.Emits
	if last >= Forever {
		last = l.Period
	}
	if l.Period <= 0 || last.plus(t.Lingers) >= Forever {
		return Forever
	}
	if l.playsOnce() {
		return max((last + t.Lingers).roundUp(l.Period), l.Period)
	}
	return max((last+t.Lingers).roundUp(l.Period)-l.Period, 0)
}

// Timing implements Source.
func (l Loop) Timing() Timing {
	if l.Segment == SegmentOutro {
		return Timing{Lingers: l.Lead(), Immortal: l.Source.Timing().Immortal}
	}
	t := l.Source.Timing()
	return Timing{Emits: Forever, Lingers: t.Lingers, Immortal: t.Immortal}
}

// Start implements Source.
func (l Loop) Start(play Playback) (System, error) {
	if l.Period <= 0 {
		return nil, errors.New("particles: a loop needs a period")
	}
	lead := l.Lead()
	if lead >= Forever {
		return nil, errors.New("a sub-emitter that never stops cannot loop: give it emit_for")
	}
	copies := int64(lead/l.Period) + 1
	if copies > limit.LoopCopies && !l.playsOnce() {
		return nil, limit.Exceeded("overlapping copies in a loop", float64(copies), limit.LoopCopies)
	}
	s := &loopSystem{Loop: l, copies: copies}
	if t := l.Source.Timing(); t.Emits >= Forever {
		s.endless, play.PeriodStart = true, t.Settles.roundUp(l.Period)
	}
	if l.playsOnce() {
		play.PeriodStart = 0
	}
	play.Period = l.Period
	s.play = play
	first, err := l.Source.Start(play)
	if err != nil {
		return nil, err
	}
	s.kind = first.Kind()
	return s, nil
}

type loopSystem struct {
	Loop
	play    Playback
	kind    string
	endless bool
	copies  int64

	now   Time
	waves []loopWave // oldest first
	list  batchList
}

// A loopWave is the copy of the source that starts at index·Period.
type loopWave struct {
	index  int64
	system System
}

func (s *loopSystem) Kind() string     { return s.kind }
func (s *loopSystem) Alive() int       { return countAlive(s.list.batches) }
func (s *loopSystem) Bounds() Box      { return BoundsOf(s.list.batches) }
func (s *loopSystem) Batches() []Batch { return s.list.batches }

func (s *loopSystem) Finished() bool {
	ends := s.Segment == SegmentOutro || s.playsOnce()
	return s.isSilent() || (ends && len(s.list.batches) == 0 && int64(s.now/s.Period) >= s.copies-1)
}

func (s *loopSystem) Advance(to Time) error {
	if to < s.now {
		return errBackwards(s.now, to)
	}
	s.now = to
	if s.isSilent() {
		return nil
	}
	newest := int64(to / s.Period)
	next := newest - s.copies + 1
	if s.playsOnce() {
		next, newest = 0, 0
	}
	for len(s.waves) > 0 && s.waves[0].index < next {
		s.waves = s.waves[1:]
	}
	for next += int64(len(s.waves)); next <= newest; next++ {
		system, err := s.Source.Start(s.play)
		if err != nil {
			return err
		}
		s.waves = append(s.waves, loopWave{next, system})
	}
	s.list.reset()
	for _, w := range s.waves {
		if err := s.overlay(w, w.index == newest); err != nil {
			return err
		}
		if err := limit.CheckLive(s.Alive(), s.play.mostParticles()); err != nil {
			return err
		}
	}
	return nil
}

// overlay adds the particles that one wave contributes.
func (s *loopSystem) overlay(w loopWave, newest bool) error {
	clock := s.play.PeriodStart + s.now - Time(w.index)*s.Period
	if err := w.system.Advance(clock); err != nil {
		return err
	}
	playing := s.Segment == SegmentLoop || (s.Segment == SegmentIntro) == (w.index >= 0) || s.playsOnce()
	presence := s.presence()
	batches := w.system.Batches()
	for n := range batches {
		b := &batches[n]
		shown, err := s.list.add(b, presence < 1, func(row int) bool {
			if isImmortal(b, row) {
				return newest && presence > 0
			}
			if !playing || !s.endless {
				return playing
			}
			born := rootBirth(b, row, clock) - s.play.PeriodStart
			return born >= 0 && born < s.Period
		})
		if err != nil {
			return err
		}
		if shown != nil {
			shown.LoopCopy = w.index
			fadeImmortals(shown, presence)
		}
	}
	return nil
}

func isImmortal(b *Batch, row int) bool { return math.IsInf(float64(b.Life[row]), 1) }

// presence returns how much shows of the particles that never die, from 0 to 1.
func (s *loopSystem) presence() float32 {
	through := float32(min(s.now.Seconds()/s.Period.Seconds(), 1))
	switch {
	case s.During == 0 || s.playsOnce() || s.Segment == SegmentLoop:
		return 1
	case !s.During.Has(s.Segment):
		return 0
	case s.Segment == SegmentIntro:
		return through
	}
	return 1 - through
}

func fadeImmortals(b *Batch, presence float32) {
	for row := 0; presence < 1 && row < b.Len(); row++ {
		if isImmortal(b, row) {
			b.A[row] *= presence
		}
	}
}

// rootBirth returns when a particle's root was born. Without a Born column it
// leans a little late, so that rounding in Age cannot carry a birth on a
// frame or a step across the edge of a period.
func rootBirth(b *Batch, row int, now Time) Time {
	const lean = Second / 7919
	if b.Born != nil {
		return b.Born[row]
	}
	return now - Seconds(float64(b.Age[row])) + lean
}
