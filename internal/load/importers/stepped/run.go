package stepped

import (
	"context"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/particles"
)

// A Run is one playing of an emitter. It holds the clock and the seed, and enforces the limits.
type Run struct {
	Key fmath.Key

	now                      particles.Time
	most, reserved           int // particles
	attempts, attemptsInStep int
	cancel                   <-chan struct{}
	err                      error
}

// Goes reports that the run has neither failed nor been cancelled. Work that is longer than a step must ask.
func (r *Run) Goes() bool {
	select {
	case <-r.cancel:
		r.err = context.Canceled
	default:
	}
	return r.err == nil
}

// A Birth says which particle this is, and in which step it appeared.
type Birth struct {
	ID   uint32
	Born particles.Time
}

// A Nursery numbers the particles of one emitter, and gives each its own random numbers.
type Nursery struct {
	run  *Run
	key  fmath.Key
	next uint32
}

// Nursery returns that of an emitter. Emitters with other names draw other numbers.
func (r *Run) Nursery(emitter string) Nursery { return Nursery{run: r, key: r.Key.WithText(emitter)} }

// Room reports whether this many particles may be held. If not, the run has failed.
func (r *Run) Room(count int) bool {
	if r.err == nil && count > r.reserved {
		r.err = limit.CheckLive(count, r.most)
		if r.err == nil {
			r.err = limit.Reserve("its live particles", particleBytes*int64(count-r.reserved))
		}
		r.reserved = count
	}
	return r.err == nil
}

// particleBytes covers the largest of the engines' particles, and its row of the batch.
const particleBytes = 480

// Attempt counts a try at a birth, so that an emitter whose tries all fail cannot spin for ever.
// If it returns false, the run has failed.
func (r *Run) Attempt() bool {
	allowed := r.MayAttempt(1)
	r.attempts++
	r.attemptsInStep++
	return allowed
}

// MayAttempt fails the run at once if it has no room for some tries that are sure to come in this step.
func (r *Run) MayAttempt(count int) bool {
	switch {
	case r.err != nil:
	case count > limit.LiveParticles-r.attemptsInStep:
		r.err = limit.Exceeded("births in one step", float64(r.attemptsInStep)+float64(count), limit.LiveParticles)
	case count > limit.Births-r.attempts:
		r.err = limit.Exceeded("births", float64(r.attempts)+float64(count), limit.Births)
	}
	return r.err == nil
}

// Bear starts a particle beside some live ones. If it returns false, the run has failed.
func (n *Nursery) Bear(alive int) (Birth, Dice, bool) {
	birth := Birth{n.next, n.run.now}
	n.next++
	return birth, Dice{key: n.key.With(uint64(birth.ID))}, n.run.Attempt() && n.run.Room(alive+1)
}

// Shared returns the random numbers of a group of particles that are all to draw alike.
func (n *Nursery) Shared(group uint32) Dice {
	return Dice{key: n.key.WithText("groups").With(uint64(group))}
}

// Dice returns the random numbers of the emitter itself.
func (n *Nursery) Dice() Dice { return Dice{key: n.key.WithText("cycles")} }

// Dice is a sequence of random numbers.
type Dice struct {
	key   fmath.Key
	rolls uint64
}

func (d *Dice) roll() fmath.Key {
	d.rolls++
	return d.key.With(d.rolls)
}

// Unit is uniform in [0, 1).
func (d *Dice) Unit() float64 { return d.roll().Unit() }

// Between is uniform from a to b, in either order.
func (d *Dice) Between(a, b float64) float64 { return fmath.Lerp(a, b, d.Unit()) }

// Around is uniform within spread of middle.
func (d *Dice) Around(middle, spread float64) float64 {
	return fmath.MulAdd(spread, d.roll().Signed(), middle)
}

// Index is a whole number in [0, n).
func (d *Dice) Index(n int) int { return d.roll().Index(n) }

// Whole truncates a number, within what an int holds on every CPU.
func Whole(x float64) int { return int(fmath.Clamp(x, -1e9, 1e9)) }
