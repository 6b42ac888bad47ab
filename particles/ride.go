package particles

import (
	"errors"

	"github.com/fxbake/fxbake/internal/base/lanes"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/base/volume"
	"github.com/fxbake/fxbake/particles/internal/fluid"
)

// riders is the state of a pool in gas. At each step of the gas a particle catches a current, which carries it on top of its own
// motion. Stepped particles take that as they go. For the others it is added to their place of birth, when they catch the next.
type riders struct {
	*Ride
	flowReader
	lattice lattice
	caught  Time // when the currents were, or a particle's birth if that is later

	current       vectorColumn
	heat, warming []float32    // then, and its gain in a second
	given         vectorColumn // the velocity that went to the gas; only where the pool stirs it
}

// seatRiders gives the pools that ride in gas their state.
func (f family) seatRiders(play Playback) error {
	for _, p := range f {
		ride := p.config.Ride
		if ride == nil {
			continue
		}
		if ride.Gas == nil {
			return p.named(errors.New("its ride has no gas"))
		}
		if err := ride.Gas.Check(); err != nil {
			return err
		}
		p.riders = &riders{Ride: ride, flowReader: flowReader{gas: ride.Gas, play: play}, lattice: ride.Gas.lattice(), caught: -Forever}
	}
	return nil
}

// stirring reports that the pool is part of the solving of its gas, and is never drawn.
func (r *riders) stirring() bool { return r != nil && r.play.solver != nil }

func (r *riders) floatColumns(into []*[]float32) []*[]float32 {
	if r == nil {
		return into
	}
	into = append(into, &r.current.x, &r.current.y, &r.current.z, &r.heat, &r.warming)
	if r.stirring() {
		into = append(into, &r.given.x, &r.given.y, &r.given.z)
	}
	return into
}

func (c *vectorColumn) axes() [3][]float32 { return [3][]float32{c.x, c.y, c.z} }

// carriedFor returns the seconds for which particle i has been in its current.
func (p *pool) carriedFor(i int, t Time) float32 {
	return float32(t-max(p.riders.caught, p.birth[i])) * (1 / float32(Second))
}

// drift returns how far its current has carried particle i from where its own motion has it.
func (p *pool) drift(i int, t Time) Vec3 {
	if p.stepped {
		return Vec3{}
	}
	return p.riders.current.at(i).Scale(float64(p.carriedFor(i, t)))
}

// board puts the rows from first on, which were born within one step, in the gas.
func (p *pool) board(first int) error {
	r := p.riders
	if r == nil || p.unseen || first == p.len() {
		return nil
	}
	floor, given := float32(r.Gas.bottom()), float64(r.Push*r.Follow)
	for i := first; i < p.len(); i++ {
		if r.Gas.Floor && r.Follow == 1 && p.position.y[i] < floor {
			p.position.y[i] = floor + floor - p.position.y[i]
		}
		// What it gives comes back to it as the gas's velocity, and must not count twice.
		velocity := p.velocity.at(i)
		p.velocity.set(i, velocity.Scale(1-given))
		if r.stirring() {
			r.given.set(i, velocity.Scale(given))
		}
		r.heat[i] = float32(r.Heat)
	}
	born := p.birth[first]
	end := born.roundDown(gasStep) + gasStep
	return p.eachBlock(first, born, func(b *rideBlock) {
		for axis, column := range p.position.axes() {
			copy(b.points[axis][:b.n], column[b.first:])
		}
		for i := range b.n {
			b.shares[i] = float32(end-p.birth[b.first+i]) / float32(gasStep)
		}
		r.catch(b)
		if r.Heat > 0 {
			clear(b.of(r.warming)) // the gas has not felt them yet
		}
	})
}

// changeCurrents ends the currents at a time, and catches the next.
func (p *pool) changeCurrents(t Time) error {
	r := p.riders
	if r == nil || p.len() == 0 {
		return nil
	}
	err := p.eachBlock(0, t, func(b *rideBlock) {
		var seconds volume.Row
		for i := range b.n {
			seconds[i], b.shares[i] = p.carriedFor(b.first+i, t), 1
		}
		for axis, current := range r.current.axes() {
			if !p.stepped {
				lanes.MulAdd(b.of(p.position.axes()[axis]), b.of(current), seconds[:], 1)
			}
		}
		const coldest, hottest = 1e-9, 1e9 // no denormal numbers
		lanes.MulAdd(b.of(r.heat), b.of(r.warming), seconds[:], 1)
		lanes.Clamp(b.of(r.heat), b.of(r.heat), coldest, hottest)
		p.locate(b, t)
		r.catch(b)
	})
	r.caught = t
	return err
}

// A rideBlock is some rows on their way through a frame of the gas.
type rideBlock struct {
	frame    *fluid.Frame
	first, n int
	points   [3]volume.Row
	shares   volume.Row // of the step, that are left
}

func (b *rideBlock) of(column []float32) []float32 { return column[b.first:][:b.n] }

// eachBlock visits the rows from first on, on all threads, with the frame that holds a time.
func (p *pool) eachBlock(first int, t Time, visit func(*rideBlock)) error {
	frame, err := p.riders.frameAt(t)
	if err != nil {
		return err
	}
	parallel.Spans(p.threads, p.len()-first, spanLength, func(from, to int) {
		b := rideBlock{frame: frame}
		for b.first = first + from; b.first < first+to; b.first += b.n {
			b.n = min(volume.BlockLength, first+to-b.first)
			visit(&b)
		}
	})
	return nil
}

// locate sets a block's points to where the particles' own motion has them.
func (p *pool) locate(b *rideBlock, t Time) {
	if f := &p.config.Forces; p.stepped || !f.Drag.zero() || f.Gravity != (Vec3{}) {
		var s stride
		for i := range b.n {
			at, _ := p.motionWith(&s, b.first+i, t)
			b.points[0][i], b.points[1][i], b.points[2][i] = float32(at.X), float32(at.Y), float32(at.Z)
		}
		return
	}
	var ages volume.Row
	for i, born := range p.birth[b.first:][:b.n] {
		ages[i] = float32(t-born) * (1 / float32(Second))
	}
	for axis, column := range p.position.axes() {
		copy(b.points[axis][:], b.of(column))
		lanes.MulAdd(b.points[axis][:b.n], b.of(p.velocity.axes()[axis]), ages[:], 1)
	}
}

// catch sets the currents and the warming of a block, from its points.
func (r *riders) catch(b *rideBlock) {
	l, dt := &r.lattice, gasStep.Seconds()
	for axis := range b.points {
		lanes.Scale(b.points[axis][:b.n], b.points[axis][:], l.Scale, l.Offset[axis])
	}
	// The floor is at half a cell. A current takes a particle only most of the way down to it.
	var slowest volume.Row
	lanes.Scale(slowest[:b.n], b.points[1][:], -0.8, 0.4)
	lanes.Clamp(slowest[:b.n], slowest[:], -volume.Most, 0)

	var found [4]volume.Row
	b.frame.Carry(&found, &b.points, &b.shares, b.n, float32(r.Gas.Detail))
	if r.Gas.Floor {
		lanes.Max(found[1][:b.n], found[1][:], slowest[:])
	}
	for axis, current := range r.current.axes() {
		lanes.Scale(b.of(current), found[axis][:], float32(r.Follow*l.cell/dt), 0)
	}
	rate := float32((1 - keptInStep(r.Mixing)) / dt)
	lanes.Mix(b.of(r.warming), found[3][:], rate, b.of(r.heat), -rate)
}

// showRiders adds the gas's part to a batch. One that stirs shows the velocity that it pushes with.
func (p *pool) showRiders(b *Batch, t Time) {
	r, curved := p.riders, b.Heat != nil
	if !curved {
		p.shown.heat = p.fit(p.shown.heat)
		b.Heat = p.shown.heat
	}
	places, velocities, added := [3][]float32{b.X, b.Y, b.Z}, [3][]float32{b.VX, b.VY, b.VZ}, r.current.axes()
	if r.stirring() {
		added = r.given.axes()
	}
	parallel.Spans(p.threads, p.len(), spanLength, func(from, to int) {
		var seconds, heat volume.Row
		for ; from < to; from += volume.BlockLength {
			n := min(volume.BlockLength, to-from)
			for i := range n {
				seconds[i] = p.carriedFor(from+i, t)
			}
			for axis, current := range r.current.axes() {
				if !p.stepped {
					lanes.MulAdd(places[axis][from:][:n], current[from:], seconds[:], 1)
				}
				lanes.Add(velocities[axis][from:][:n], added[axis][from:], 1)
			}
			copy(heat[:n], r.heat[from:])
			lanes.MulAdd(heat[:n], r.warming[from:], seconds[:], 1)
			if curved {
				lanes.Mul(heat[:n], heat[:], b.Heat[from:])
			}
			copy(b.Heat[from:], heat[:n])
		}
	})
	if trace := r.play.GasTrace; trace != nil && trace.Escaped != nil && r.Follow == 1 && p.escapes(b) {
		trace.Escaped(b.Emitter)
	}
}

// escapes reports that more than a trace of a batch's opacity is past the walls. What has faded away may leave.
func (p *pool) escapes(b *Batch) bool {
	const trace = 0.01
	l := &p.riders.lattice
	var outside, born float64
	for i := range b.X {
		born += float64(p.a[i])
		if at := l.inCells(b.X[i], b.Y[i], b.Z[i]); !l.Holds(at[0], at[1], at[2]) {
			outside += float64(b.A[i])
		}
	}
	return outside > born*trace
}

// rejoin lets pools that stir catch the currents of the step that has been solved since they were last shown.
func (e *Emitter) rejoin() error {
	for _, p := range e.pools {
		if p.riders.stirring() {
			if err := p.changeCurrents(e.now); err != nil {
				return err
			}
		}
	}
	return nil
}
