package particles

import (
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/particles/internal/fluid"
)

// A System is a running set of particles, with a clock that starts at 0.
type System interface {
	// Kind names the sort of effect, such as "smoke".
	Kind() string
	// Advance moves the clock to a time that is not earlier than the last one.
	// It is called at least once before the methods below.
	Advance(to Time) error
	// Alive returns the number of live particles.
	Alive() int
	// Bounds returns a box that holds every live particle.
	Bounds() Box
	// Finished reports that nothing is alive and nothing more will be born.
	Finished() bool
	// Batches returns the particles in drawing order. The caller must not
	// change them, and they are valid until the next Advance.
	Batches() []Batch
}

// A Source makes systems. Equal Playbacks must give equal systems, and several
// goroutines may use a Source at once.
type Source interface {
	Start(Playback) (System, error)
	Timing() Timing
}

// Playback says how a Source is to be run.
type Playback struct {
	Seed uint64
	// Period is the length of the loop that the system is part of, or 0.
	// An endless system may use it to fit its rhythm to the loop.
	Period Time
	// PeriodStart is where that loop begins on an endless system's clock. Births
	// outside one period from here are not shown, so a system may skip them.
	PeriodStart Time
	// Threads limits the goroutines used; 0 means one for each core.
	Threads int
	// MaxParticles makes more live particles an error; 0 means 20 million.
	MaxParticles int
	// Cancel, once closed, lets a long Advance give up with context.Canceled. It may be nil.
	Cancel <-chan struct{}
	// GasTrace, if set, hears of the gas that the system rides in.
	GasTrace *GasTrace

	solver *fluid.Solver // of the gas that the system stirs
}

// Timing is what can be known of a Source without running it. A root particle
// is one that has no mortal parent. The times may be overestimates.
type Timing struct {
	// Emits is the time of the last birth of a root particle, or Forever.
	Emits Time
	// Settles is the time from which an endless source emits steadily.
	Settles Time
	// Lingers is the longest time from a mortal root's birth to the end of all that it caused.
	Lingers Time
	// Immortal says that some particles never die.
	Immortal bool
}

// Ends returns a time by which every particle is gone, or Forever.
func (t Timing) Ends() Time {
	if t.Immortal {
		return Forever
	}
	return t.Emits.plus(t.Lingers)
}

func (p Playback) mostParticles() int {
	if p.MaxParticles > 0 {
		return min(p.MaxParticles, limit.LiveParticles)
	}
	return limit.LiveParticles
}
