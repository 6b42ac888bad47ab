package particles

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
)

var errNoRoom = errors.New("no room for more particles")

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
			from, to = max(from, e.loopStart), min(to, e.loopEnd)
			if from >= to {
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
