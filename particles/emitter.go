package particles

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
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

var errNoRoom = errors.New("no room for more particles")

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
		stateless: len(pools) == 1 && !root.stepped && c.Ride == nil && c.MaxParticles == 0 && c.Trail == nil && c.RateOverDistance == 0,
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
	e.emitted = min(start, 0) - min(start, 0).modulo(step)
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

// emitUntil works up to a time, in windows of at most some whole steps.
func (e *Emitter) emitUntil(until, window Time) error {
	for e.emitted < until {
		select {
		case <-e.cancel:
			return context.Canceled
		default:
		}
		stepEnd := min((e.emitted+1).roundUp(step)+window-step, until.roundUp(step))
		if err := e.advanceWindow(min(stepEnd, until), stepEnd); err != nil {
			return err
		}
	}
	return nil
}

// advanceWindow emits up to a time. If that is the end of the step, it then takes the step.
func (e *Emitter) advanceWindow(to, stepEnd Time) error {
	from := e.emitted
	for _, p := range e.pools {
		if err := e.emit(p, from, to); errors.Is(err, errNoRoom) {
			return e.errCrowded(p)
		} else if err != nil {
			return err
		}
	}
	e.emitted = to
	if to < stepEnd || e.stateless {
		return nil
	}
	for _, p := range e.pools {
		p.dropDeadIfMany(stepEnd)
		for i := 0; i < len(p.bases) && p.config.RateOverDistance > 0; i++ {
			p.bases[i].travelled = e.leg(p, &p.bases[i]).ended
		}
		if p.unseen {
			p.grid = stepEnd
			continue
		}
		if err := e.raiseHits(p, p.move(stepEnd)); err != nil {
			return err
		}
		if stepEnd%gasStep == 0 && !p.riders.stirring() {
			if err := p.changeCurrents(stepEnd); err != nil {
				return err
			}
		}
		if p.config.Trail != nil {
			if err := p.growRibbons(); err != nil {
				return err
			}
			if p.len() > e.room(p) {
				return e.errCrowded(p)
			}
		}
	}
	return nil
}

// dropDeadIfMany frees slots now and then, which is much cheaper than at every step.
func (p *pool) dropDeadIfMany(before Time) {
	if before-p.nextDeath > 8*step {
		p.dropDead(before)
	}
}

// emit makes p's births in [from, to), and raises the events of that window.
func (e *Emitter) emit(p *pool, from, to Time) error {
	// Births that a parent has queued already must be admitted in one order with the rest.
	inParts := p.config.MaxParticles > 0 && p.config.RateOverDistance == 0 && len(p.pending) == 0
	born := 0
	for open, end := from, to; open < to; open = end {
		if inParts {
			open, end = p.nextOpening(open, to)
		}
		if err := e.queueBases(p, open, end); err != nil {
			return err
		}
		added, err := e.bear(p, from)
		if err != nil {
			return err
		}
		born += added
	}
	newborn := p.len() - born
	if p.config.Trail != nil && !p.unseen {
		if err := p.startRibbons(newborn); err != nil {
			return err
		}
		p.endRibbons(to)
	}
	return e.raiseEvents(p, newborn, from, to)
}

// bear turns p's pending births into rows at the end of the pool, and returns how many. The window began at from.
func (e *Emitter) bear(p *pool, from Time) (int, error) {
	if len(p.pending) == 0 {
		return 0, nil
	}
	keepFrom := -Forever
	if e.stateless || (p.unseen && len(p.links) == 0) {
		keepFrom = e.now + 1
	}
	if p.len()+len(p.pending) > e.room(p) || e.stateless {
		p.dropDead(max(from, keepFrom))
	}
	first := p.len()
	if err := p.admit(keepFrom, e.room(p), p != e.pools[0]); err != nil {
		return 0, err
	}
	p.drawBirths(first, func(b *base, t Time) pose { return e.pose(p, t-b.zero) })
	p.pending = p.pending[:0]
	return p.len() - first, p.board(first)
}

// queueBases queues the births of p's running instances, and retires those that are done.
func (e *Emitter) queueBases(p *pool, from, to Time) error {
	isRoot, byDistance := p == e.pools[0], p.config.RateOverDistance > 0
	for i := range p.bases {
		b := &p.bases[i]
		if isRoot && !byDistance {
			if from, to = max(from, e.loopStart), min(to, e.loopEnd); from >= to {
				break
			}
			p.births = p.schedule.countBefore(from - b.start)
		}
		if err := p.queueTimed(b, from, to); err != nil {
			return err
		}
		if byDistance {
			if err := p.queueByDistance(b, e.leg(p, b), from, to); err != nil {
				return err
			}
		}
	}
	lastDue := p.lastDue
	if isRoot && byDistance && len(p.config.Path.Points) == 0 {
		lastDue = p.schedule.end // it may yet be moved
	}
	p.bases = slices.DeleteFunc(p.bases, func(b base) bool { return b.start.plus(lastDue) < to })
	return nil
}

// leg returns the travel of an instance along its path through the current step.
func (e *Emitter) leg(p *pool, b *base) leg {
	l := leg{from: max(p.grid, b.start), to: p.grid + step, begun: b.travelled, ended: b.travelled}
	if l.from < l.to {
		// The last tick is left out, or a repeating path's jump to its start would count as travel.
		moved := e.pose(p, l.to-1-b.zero).offset.Sub(e.pose(p, l.from-b.zero).offset)
		l.ended = fmath.MulAdd(moved.Length(), p.scale, l.begun)
	}
	return l
}

// room returns how many rows p may have.
func (e *Emitter) room(p *pool) int {
	room := e.maxParticles + 1 // the root's own instance is free
	for _, other := range e.pools {
		room -= other.trails.points + len(other.bases) // each takes about a particle's memory
		if other != p {
			room -= other.len()
		}
	}
	return room
}

func (e *Emitter) errCrowded(p *pool) error {
	if e.maxParticles < limit.LiveParticles {
		return fmt.Errorf("emitter %q: more than %d live particles is %w", p.config.Name, e.maxParticles, limit.ErrMemory)
	}
	return fmt.Errorf("emitter %q: the number of live particles is past the limit of 20 million", p.config.Name)
}

// pose returns the place and rotation of p's emitter at a time on its own clock.
func (e *Emitter) pose(p *pool, t Time) pose {
	c := p.config
	if p != e.pools[0] {
		return pose{offset: c.Path.At(t), turn: c.Turn.at(t)}
	}
	onPath := t
	if e.period > 0 {
		onPath = t.modulo(e.period)
	}
	return pose{e.path.At(onPath), c.Turn.at(t), c.Local}
}

// toWorld maps the motion of the particle with these random bits out of its emitter's frame.
type toWorld func(random uint64, m motion) motion

// toWorld returns nil unless p's particles are kept in the emitter's frame.
func (e *Emitter) toWorld(p *pool, t Time) toWorld {
	c := p.config
	if !c.Local || p != e.pools[0] {
		return nil
	}
	const instant = Second / 1000
	now := e.pose(p, t)
	drift := e.pose(p, t+instant).offset.Sub(now.offset).Scale(1 / instant.Seconds())
	spin := c.Turn.axis().Scale(c.Turn.Speed * (math.Pi / 180))
	return func(random uint64, m motion) motion {
		offset := now.turn.apply(m.position)
		return motion{
			c.Position.draw(fmath.Key(random), drawPosition).Add(now.offset).Add(offset),
			now.turn.apply(m.velocity).Add(spin.Cross(offset)).Add(drift),
		}
	}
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
