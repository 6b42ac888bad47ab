// Package stepped runs another engine's particle code as a [particles.System],
// in the fixed steps of a game at 60 frames a second.
//
// An importer gives a [Source] for each emitter, whose [Simulation] takes steps and shows [Particle]s. A flat sprite
// needs nothing more. For anything else the Source lists [Part]s, which become its batches: one for each material
// or trail that the emitter draws. The scene is right-handed, with y up, and is seen from +z unless a camera is set.
package stepped

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/particles"
)

const (
	// Step is the length of one update.
	Step = particles.Second / 60
	// Dt is Step in seconds.
	Dt = 1.0 / 60
	// slack lets a time that was written with few digits reach the step that it means.
	slack = particles.Second / 1_000_000
)

// A Simulation is one emitter under its engine's rules.
type Simulation interface {
	// Step runs one update of length Dt.
	Step()
	// Emitting reports that more particles may be born.
	Emitting() bool
	// Show passes on the live particles in drawing order.
	Show(add func(Particle))
}

// A Source is a [particles.Source] of one emitter.
type Source struct {
	Kind, Emitter string
	// EmitsFor and LongestLife are upper bounds in seconds, but for the rounding to steps. EmitsFor may be +Inf.
	EmitsFor, LongestLife float64
	// WarmsFor is the seconds after which an endless emitter is steady.
	WarmsFor float64
	New      func(*Run) Simulation
	// Capacity is the most particles that it holds. Only [ShareMemory] needs it.
	Capacity float64
	// Parts are what it draws, first to last. None means one of sprites, with material 0.
	Parts []Part
	// Linear says that its colours are linear light, and not sRGB values. It is for a scene that blends so.
	Linear bool

	share float64 // of the memory; 0 means all
}

// ShareMemory divides the room for particles among the emitters of one file,
// as all of them take a step before anything counts their total.
func ShareMemory(sources []*Source) {
	total := 1.0
	for _, s := range sources {
		total += max(s.Capacity, 0)
	}
	for _, s := range sources {
		s.share = max(s.Capacity/total, 1/float64(len(sources)))
	}
}

// Timing implements [particles.Source].
func (s *Source) Timing() particles.Timing {
	// The factor covers the drift of clocks that are summed in float32.
	padded := func(seconds float64) particles.Time {
		return particles.Seconds(fmath.MulAdd(max(seconds, 0), 1.01, 3*Dt))
	}
	// An emitter that takes very long to settle is looped before it has, rather than not at all.
	const longestWarming = 120
	return particles.Timing{Emits: padded(s.EmitsFor), Settles: padded(min(s.WarmsFor, longestWarming)), Lingers: padded(s.LongestLife)}
}

// Start implements [particles.Source].
func (s *Source) Start(play particles.Playback) (particles.System, error) {
	y := &system{source: s, run: Run{Key: fmath.Key(play.Seed), cancel: play.Cancel, most: limit.LiveParticles}}
	if play.MaxParticles > 0 {
		const weight = 3 // one of these particles takes the memory of about three native ones
		y.run.most = int(math.Ceil(float64(min(play.MaxParticles, limit.LiveParticles)) * cmp.Or(s.share, 1) / weight))
	}
	y.simulation = s.New(&y.run)
	y.view = newView(s)
	return y, y.failure()
}

type system struct {
	source     *Source
	run        Run
	simulation Simulation
	now        particles.Time
	view       view
}

func (y *system) Kind() string          { return y.source.Kind }
func (y *system) Alive() int            { return y.view.alive }
func (y *system) Bounds() particles.Box { return particles.BoundsOf(y.Batches()) }
func (y *system) Finished() bool        { return len(y.view.shown) == 0 && !y.simulation.Emitting() }

func (y *system) Batches() []particles.Batch { return y.view.shown }

func (y *system) failure() error {
	if y.run.err == nil || errors.Is(y.run.err, context.Canceled) {
		return y.run.err
	}
	return fmt.Errorf("emitter %q: %w", y.source.Emitter, y.run.err)
}

func (y *system) Advance(to particles.Time) error {
	if to < y.now {
		return fmt.Errorf("emitter %q: time cannot go back from %g s to %g s", y.source.Emitter, y.now.Seconds(), to.Seconds())
	}
	y.now = to
	for y.run.now+Step <= to+slack && y.run.Goes() {
		y.run.now += Step
		y.run.attemptsInStep = 0
		y.simulation.Step()
	}
	y.view.clear()
	if to-y.run.now > slack {
		y.view.lead = (to - y.run.now).Seconds()
	}
	if y.run.err == nil {
		y.simulation.Show(y.view.add)
	}
	y.view.finish()
	return y.failure()
}
