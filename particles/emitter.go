package particles

import (
	"slices"
)

// An Emitter is the native System: a running EmitterConfig with its sub-emitters.
//
// It works through time in windows that never cross a step. Births and deaths
// fall at their exact ticks within a window, and stepped motion advances only
// from step to step, so the times that were asked for leave no trace.
type Emitter struct {
	pools family
	path  Path // the config's, until the emitter is moved
	// stateless says that nothing depends on the past, so time can be skipped.
	stateless bool
	shortcut  shortcut
	// Births outside [loopStart, loopEnd) are not shown.
	loopStart, loopEnd, period Time
	maxParticles               int
	cancel                     <-chan struct{}

	now     Time
	emitted Time // births and deaths before this have happened
	batches []Batch
}

// NewEmitter starts an emitter.
func NewEmitter(c *EmitterConfig, play Playback) (*Emitter, error) {
	pools, err := newFamily(c, play)
	if err != nil {
		return nil, err
	}
	if err := pools.seatRiders(play); err != nil {
		return nil, err
	}
	root := pools[0]
	e := &Emitter{
		pools: pools, cancel: play.Cancel, path: c.Path, loopStart: -Forever, loopEnd: Forever,
		maxParticles: play.mostParticles(), shortcut: pools.shortcut(),
		stateless: pools.birthsIgnorePast() && !root.stepped && c.Ride == nil && c.Trail == nil,
	}
	start, timing := c.delay(root.key)-c.Prewarm, pools.timing()
	switch {
	case play.Period <= 0:
	case timing.Ends() < Forever:
		start += c.Prewarm // it repeats whole, so its start must not be cut off
	case timing.Emits >= Forever:
		e.period = play.Period
		if c.MaxParticles == 0 && !timing.Immortal {
			e.loopStart, e.loopEnd = play.PeriodStart-step, play.PeriodStart+play.Period+step
		}
	}
	root.bases = []base{{key: root.key, start: start, rootBirth: Forever, tint: white}}
	e.emitted = min(start, 0).roundDown(step)
	if play.solver != nil {
		e.now = -Forever // a gas is stirred through a prewarm too
	}
	for _, p := range pools {
		p.grid = e.emitted
		if play.Period > 0 && timing.Ends() >= Forever {
			p.span, p.spanRepeats = play.Period, true
		}
		if p.config.Order == OrderSweep {
			p.sweep = p.sweepCount()
		}
	}
	return e, nil
}

// Kind implements System.
func (e *Emitter) Kind() string { return e.pools[0].config.Kind }

// Alive implements System.
func (e *Emitter) Alive() int { return countAlive(e.batches) }

// Bounds implements System.
func (e *Emitter) Bounds() Box { return BoundsOf(e.batches) }

// Batches implements System.
func (e *Emitter) Batches() []Batch { return e.batches }

// Finished implements System.
func (e *Emitter) Finished() bool {
	return len(e.batches) == 0 && !slices.ContainsFunc(e.pools, func(p *pool) bool { return len(p.bases) > 0 })
}

// MoveTo puts the emitter at an offset from its Position, from now on, in place of its path.
func (e *Emitter) MoveTo(offset Vec3) { e.SendTo(offset, 0) }

// SendTo moves the emitter in a straight line from where it is to an offset from
// its Position, taking some time over it, in place of its path.
func (e *Emitter) SendTo(offset Vec3, taking Time) {
	e.path = Path{Points: []Waypoint{{e.now, e.path.At(e.now)}, {e.now + taking, offset}}}
}

// Advance implements System.
func (e *Emitter) Advance(to Time) error {
	if to < e.now {
		return errBackwards(e.now, to)
	}
	if err := e.rejoin(); err != nil {
		return err
	}
	e.now = to
	root := e.pools[0]
	if e.stateless {
		e.emitted = max(e.emitted, to-root.config.longestLife())
	} else if err := e.skipUnseen(); err != nil {
		return err
	}
	if err := e.emitUntil(to+1, step); err != nil {
		return err
	}
	return e.show()
}

func (e *Emitter) show() error {
	e.batches = e.batches[:0]
	for _, p := range e.pools {
		p.dropDead(e.now + 1)
		world := e.toWorld(p, e.now)
		if p.config.Trail != nil {
			if err := p.reserveRibbonRows(); err != nil {
				return err
			}
			if err := e.addBatch(p, p.showRibbons(e.now, world), &p.timed[1]); err != nil {
				return err
			}
		}
		if p.len() == 0 {
			continue
		}
		if err := e.addBatch(p, p.show(e.now, world), &p.timed[0]); err != nil {
			return err
		}
	}
	slices.SortStableFunc(e.batches, func(a, b Batch) int { return a.Material - b.Material })
	return nil
}

// addBatch shows one of p's batches, unless it is empty, with its curves over time.
func (e *Emitter) addBatch(p *pool, b Batch, memory *[]float32) error {
	if b.Len() == 0 {
		return nil
	}
	e.batches = append(e.batches, b)
	if p.config.OverTime == nil {
		return nil
	}
	return p.applyOverTime(&e.batches[len(e.batches)-1], e.now, memory)
}
