package particles

import (
	"math"
	"slices"
	"sync"

	"github.com/fxbake/fxbake/internal/fmath"
	"github.com/fxbake/fxbake/internal/parallel"
)

type motion struct{ position, velocity Vec3 }

// A contact is what a particle met during a step.
type contact struct {
	row    int
	motion motion // just after the strike
	struck bool
	killed bool
}

// motionAt returns where particle i is at a time within the current step, without changing it.
func (p *pool) motionAt(i int, t Time) motion {
	m := motion{p.position.at(i), p.velocity.at(i)}
	if !p.stepped {
		return p.coast(m, p.drag(i), Vec3{}, (t - p.birth[i]).Seconds())
	}
	if from := max(p.grid, p.birth[i]); t > from {
		m, _ = p.travel(i, m, from, t)
	}
	return m
}

func (p *pool) drag(i int) float64 {
	return p.config.Forces.Drag.draw(fmath.Key(p.random[i]), drawDrag)
}

// coast moves a particle exactly under gravity, drag, wind and a constant extra acceleration.
func (p *pool) coast(m motion, drag float64, extra Vec3, seconds float64) motion {
	f := &p.config.Forces
	a := f.Gravity.Add(f.Wind.Scale(drag)).Scale(p.scale).Add(extra)
	g := newGlide(drag, seconds)
	return motion{
		m.position.Add(m.velocity.Scale(g.carry)).Add(a.Scale(g.push)),
		m.velocity.Scale(g.decay).Add(a.Scale(g.carry)),
	}
}

// travel moves stepped particle i through at most one step.
func (p *pool) travel(i int, m motion, from, to Time) (motion, contact) {
	c := p.config
	seconds, middle := (to - from).Seconds(), from+(to-from)/2
	pace := 1.0
	if c.OverLife.Speed.set() {
		pace = c.OverLife.Speed.At(p.lifeShare(i, middle))
	}
	// Forces taken halfway along make the step second order, so orbits neither grow nor decay.
	extra := p.acceleration(i, m.position.Add(m.velocity.Scale(seconds*pace/2)), middle)
	drag := p.drag(i)
	moved := p.coast(m, drag, extra, seconds)
	if pace != 1 {
		moved.position = m.position.lerp(moved.position, pace)
	}
	if v := c.Forces.Vortex; v != nil {
		moved = v.carry(moved, p.center(i, v.Center), p.scale, seconds)
	}
	met := contact{row: i}
	if f := c.Forces.Floor; f != nil && moved.position.Y < float64(f.Y*p.scale) {
		moved = p.land(m, moved, drag, extra, seconds, &met)
	}
	if a := c.Forces.Attract; a != nil && a.Kill > 0 {
		met.killed = met.killed || passesWithin(m.position, moved.position, p.center(i, a.Center), a.Kill*p.scale)
	}
	return moved, met
}

// acceleration sums the forces that depend on a particle's place.
func (p *pool) acceleration(i int, at Vec3, t Time) Vec3 {
	f := &p.config.Forces
	var a Vec3
	if p.noise != nil {
		a = p.noise.at(at, t.Seconds())
	}
	if !f.Radial.zero() || !f.Tangential.zero() {
		key, offset := fmath.Key(p.random[i]), at.Sub(p.origin.at(i))
		a = a.Add(offset.Unit().Scale(f.Radial.draw(key, drawRadial) * p.scale))
		a = a.Add(Vec3{X: -offset.Y, Y: offset.X}.Unit().Scale(f.Tangential.draw(key, drawTangential) * p.scale))
	}
	if pull := f.Attract; pull != nil {
		offset := p.center(i, pull.Center).Sub(at)
		a = a.Add(offset.Unit().Scale(pull.Strength * p.scale * falloff(offset, pull.Radius*p.scale)))
	}
	return a
}

func (p *pool) center(i int, given *Vec3) Vec3 {
	if given != nil {
		return given.Scale(p.scale)
	}
	return p.origin.at(i)
}

// land resolves a move that ends under the floor.
func (p *pool) land(before, after motion, drag float64, extra Vec3, seconds float64, met *contact) motion {
	f := p.config.Forces.Floor
	level := float64(f.Y * p.scale)
	height := max(before.position.Y-level, 0)
	pull := (before.velocity.Y - after.velocity.Y) / seconds
	impact := math.Sqrt(max(0, fmath.Dot2(before.velocity.Y, before.velocity.Y, 2*pull, height)))
	// Slower than two steps of falling is rest, or a particle would rattle for ever.
	if height == 0 && impact <= float64(2*math.Abs(pull)*step.Seconds()) && !f.Kill {
		grip := fmath.Pow(1-f.Friction, seconds*10)
		after.position.Y = level
		after.velocity = Vec3{X: after.velocity.X, Z: after.velocity.Z}.Scale(grip)
		return after
	}
	share := fmath.Clamp(2*height/(impact-before.velocity.Y)/seconds, 0, 1)
	hit := motion{before.position.lerp(after.position, share), before.velocity.lerp(after.velocity, share).Scale(1 - f.Friction)}
	hit.position.Y = level
	hit.velocity.Y = float64(impact * f.Bounce.draw(fmath.Key(p.random[met.row]), drawBounce))
	met.motion, met.struck, met.killed = hit, true, f.Kill
	if f.Kill {
		return hit
	}
	after = p.coast(hit, drag, extra, float64(seconds*(1-share)))
	if after.position.Y < level {
		after.position.Y, after.velocity.Y = level, 0
	}
	return after
}

// passesWithin reports whether the segment between two points comes within reach of a centre.
func passesWithin(from, to, center Vec3, reach float64) bool {
	along := to.Sub(from)
	nearest := from.lerp(to, fmath.Clamp(center.Sub(from).Dot(along)/along.Dot(along), 0, 1))
	return nearest.Sub(center).Length() <= reach
}

// lifeShare returns how much of its life particle i has lived at a time.
func (p *pool) lifeShare(i int, t Time) float64 {
	if p.death[i] >= Forever {
		return 0
	}
	return float64(t-p.birth[i]) / float64(p.death[i]-p.birth[i])
}

// move takes the pool to the next step, and returns the strikes and kills on the way in row order.
func (p *pool) move(to Time) []contact {
	var (
		contacts []contact
		guard    sync.Mutex
	)
	if p.stepped || p.travelled != nil {
		parallel.Spans(p.threads, p.len(), spanLength/4, func(from, end int) {
			if found := p.moveRows(from, end, to); found != nil {
				guard.Lock()
				contacts = append(contacts, found...)
				guard.Unlock()
			}
		})
	}
	p.grid = to
	slices.SortFunc(contacts, func(a, b contact) int { return a.row - b.row })
	killed := false
	for _, c := range contacts {
		if c.killed {
			p.death[c.row], p.nextDeath, killed = to, min(p.nextDeath, to), true
		}
	}
	if killed {
		p.recountAlive()
	}
	return contacts
}

func (p *pool) moveRows(from, end int, to Time) (contacts []contact) {
	for i := from; i < end; i++ {
		if p.death[i] < to {
			continue
		}
		if p.travelled != nil {
			p.travelled[i] = float32(p.leg(i).ended)
		}
		if !p.stepped {
			continue
		}
		m, met := p.travel(i, motion{p.position.at(i), p.velocity.at(i)}, max(p.grid, p.birth[i]), to)
		p.position.set(i, m.position)
		p.velocity.set(i, Vec3{flush(m.velocity.X), flush(m.velocity.Y), flush(m.velocity.Z)})
		if met.struck {
			p.slowSpin(i, to, m.velocity.Y == 0)
		}
		if met.struck || met.killed {
			contacts = append(contacts, met)
		}
	}
	return contacts
}

// slowSpin takes friction's share of a particle's spin, or all of it at rest, without a jump in its rotation.
func (p *pool) slowSpin(i int, t Time, resting bool) {
	lost := p.spin[i]
	if !resting {
		lost = float32(lost * float32(p.config.Forces.Floor.Friction))
	}
	p.rotation[i] = fmath.MulAdd(lost, float32((t - p.birth[i]).Seconds()), p.rotation[i])
	p.spin[i] -= lost
}

// leg returns particle i's travel through the current step.
func (p *pool) leg(i int) leg {
	l := leg{from: max(p.grid, p.birth[i]), to: p.grid + step, begun: float64(p.travelled[i])}
	distance := p.motionAt(i, l.to).position.Sub(p.motionAt(i, l.from).position).Length()
	l.ended = float64(float32(l.begun + distance))
	return l
}

// flush drops a speed that drag has all but stopped, before it becomes a slow denormal number.
func flush(x float64) float64 {
	if math.Abs(x) < 1e-30 {
		return 0
	}
	return x
}
