package particles

import (
	"context"
	"math"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/volume"
	"github.com/fxbake/fxbake/particles/internal/fluid"
)

// flowBytes is the most that earlier flows take beside a new one, and that the period of a loop may take.
// It so decides which loops go round, and changing it changes pictures.
const flowBytes = 256 << 20

// bytesForParticle turns the particles that a playback has room for back into the memory that it was given.
const bytesForParticle = 240

// A flowKey is all that a flow depends on.
type flowKey struct {
	gas  *recipe
	seed uint64
	// A flow that goes round has a period, whose start is phase before time 0.
	period, phase Time
}

func newFlowKey(g *recipe, play Playback) flowKey {
	key := flowKey{gas: g, seed: play.Seed, period: play.Period}
	if key.period <= 0 || !g.repeats() || key.cycle()*key.frameBytes() > flowBytes {
		key.period = 0
		return key
	}
	key.phase = (-play.PeriodStart).modulo(key.period)
	return key
}

// cycle returns the steps in a period.
func (k flowKey) cycle() int64 { return max(int64((k.period+gasStep/2)/gasStep), 1) }

func (k flowKey) frameBytes() int64 { return volume.CellBytes * int64(k.gas.lattice().Cells()) }

// A flow is the frames of one gas and seed. It solves them as they are asked for.
type flow struct {
	flowKey
	settle  int64 // the steps before a cycle
	planned int64 // steps, for showing progress
	room    int64 // frames; one that outgrows it keeps only its last few, and is solved again for whoever comes later
	bytes   atomic.Int64

	guard    sync.Mutex
	solver   *fluid.Solver
	stirring *stirring
	first    int64 // the step of frames[0]
	frames   []*fluid.Frame
	err      error
}

func newFlow(key flowKey, play Playback) *flow {
	f := &flow{flowKey: key, room: bytesForParticle * int64(play.mostParticles()) / 4 / key.frameBytes()}
	f.planned = int64((max(key.gas.ends, 2*Second) - key.gas.start) / gasStep)
	if key.period > 0 {
		f.settle = int64(min(max(key.gas.lingers, 4*Second/3), 6*Second) / gasStep)
		f.planned = f.settle + key.cycle()
	}
	return f
}

// stepAt returns the step that holds a time.
func (f *flow) stepAt(t Time) int64 {
	if f.period == 0 {
		return int64(max(t-f.gas.start, 0) / gasStep)
	}
	t = (t.roundDown(gasStep) + f.phase).modulo(f.period)
	nearest := int64(math.Round(float64(t) / float64(f.period) * float64(f.cycle())))
	return f.settle + int64(Time(nearest-f.settle).modulo(Time(f.cycle())))
}

// frame returns that of a step, or nil if it is no longer kept.
func (f *flow) frame(step int64, play *Playback) (*fluid.Frame, error) {
	for {
		select {
		case <-play.Cancel:
			return nil, context.Canceled
		default:
		}
		if frame, done, err := f.approach(step, play); done {
			return frame, err
		}
	}
}

// approach solves one more step, unless that is not needed or not possible.
func (f *flow) approach(step int64, play *Playback) (frame *fluid.Frame, done bool, err error) {
	f.guard.Lock()
	defer f.guard.Unlock()
	next := f.first + int64(len(f.frames))
	switch {
	case step < f.first || f.err != nil:
		return nil, true, nil
	case step < next:
		return f.frames[step-f.first], true, nil
	}
	if f.err = f.solve(next, play); f.err != nil {
		return nil, true, f.err
	}
	if trace := play.GasTrace; trace != nil && trace.Solved != nil {
		trace.Solved(int(next)+1, int(max(f.planned, step+1)))
	}
	return nil, false, nil
}

func (f *flow) solve(step int64, play *Playback) (err error) {
	const what = "the gas"
	working := fluid.CellBytes * f.frameBytes() / volume.CellBytes
	if f.solver == nil {
		if given := bytesForParticle * int64(play.mostParticles()); working > given {
			return limit.Short(what, given)
		}
		if err := limit.Reserve(what, working); err != nil {
			return err
		}
		f.solver = fluid.NewSolver(f.gas.settings(f.seed))
		if f.stirring, err = newStirring(f.flowKey, f.solver, *play); err != nil {
			return err
		}
	}
	t := f.gas.start + Time(step)*gasStep
	if f.period > 0 {
		t = Time(step) * f.period / Time(f.cycle())
	}
	sources, err := f.stirring.at(t)
	if err != nil {
		return err
	}
	if err := limit.Reserve(what, f.frameBytes()); err != nil {
		return err
	}
	f.solver.Step(sources, play.Threads)
	f.frames = append(f.frames, f.solver.Latest)
	if f.period > 0 {
		f.closeCycle(step)
	} else if f.first > 0 || int64(len(f.frames)) > f.room {
		f.forget(step + 1 - min(max(f.room/4, 2), int64(Second/gasStep)))
	}
	f.bytes.Store(working + int64(len(f.frames))*f.frameBytes())
	return nil
}

// closeCycle steers the last steps of a cycle towards those that came before its first, so that it leads back there.
func (f *flow) closeCycle(step int64) {
	const longest = 20
	steered := min((f.cycle()+1)/2, longest)
	left := f.settle + f.cycle() - 1 - step
	if left < steered {
		share := float32(steered-left) / float32(steered)
		f.solver.Nudge(f.frames[step-f.cycle()-f.first], share*share*share)
	}
	f.forget(min(step, f.settle-steered))
	if left == 0 {
		f.solver, f.stirring = nil, nil
	}
}

// forget drops the frames before a step.
func (f *flow) forget(step int64) {
	if step > f.first {
		f.frames, f.first = slices.Delete(f.frames, 0, int(step-f.first)), step
	}
}

// A shelf keeps the flows that were begun last, for the next system that needs one.
type shelf struct {
	guard sync.Mutex
	flows []*flow // oldest first
}

// recentFlows is shared by all gases, so that many effects together keep no more than one may.
var recentFlows limit.Cache[*shelf]

// findFlow returns a flow other than one that has proved to be of no use, which may be nil.
func findFlow(key flowKey, play Playback, useless *flow) *flow {
	const mostFlows = 64
	s := recentFlows.Get(func() *shelf { return new(shelf) })
	s.guard.Lock()
	defer s.guard.Unlock()
	s.flows = slices.DeleteFunc(s.flows, func(f *flow) bool { return f == useless })
	if i := slices.IndexFunc(s.flows, func(f *flow) bool { return reflect.DeepEqual(f.flowKey, key) }); i >= 0 {
		return s.flows[i]
	}
	kept, bytes := len(s.flows), int64(0)
	for ; kept > max(len(s.flows)-mostFlows, 0); kept-- {
		bytes += s.flows[kept-1].bytes.Load()
		if bytes > flowBytes {
			break
		}
	}
	s.flows = append(slices.Delete(s.flows, 0, kept), newFlow(key, play))
	return s.flows[len(s.flows)-1]
}

// A flowReader gives a pool the frames of its gas.
type flowReader struct {
	gas  *Gas
	play Playback
	flow *flow
}

func (r *flowReader) frameAt(t Time) (*fluid.Frame, error) {
	if r.play.solver != nil {
		return r.play.solver.Latest, nil
	}
	if r.flow == nil {
		gas, err := newRecipe(r.gas)
		if err != nil {
			return nil, err
		}
		r.flow = findFlow(newFlowKey(gas, r.play), r.play, nil)
	}
	for {
		frame, err := r.flow.frame(r.flow.stepAt(t), &r.play)
		if frame != nil || err != nil {
			return frame, err
		}
		r.flow = findFlow(r.flow.flowKey, r.play, r.flow)
	}
}
