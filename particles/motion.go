package particles

import (
	"math"
	"slices"
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/parallel"
)

type motion struct{ position, velocity Vec3 }

// A contact is what a particle met during a step.
type contact struct {
	row    int
	motion motion // just after the strike
	struck bool
	killed bool
}

// A stride is what the particles that travel from one time to another have in common.
type stride struct {
	from, to Time
	seconds  float64
	noise    noiseInstant
	// The drag of the last particle, which most often all have, and what follows from it.
	drag  float64
	glide glide
	pull  Vec3
}

// prepare sets the stride for particle i of a pool, keeping what the last particle left if it can.
func (s *stride) prepare(p *pool, i int, from, to Time) {
	drag := p.drag(i)
	if s.from != from || s.to != to || s.seconds == 0 {
		s.from, s.to, s.seconds = from, to, (to - from).Seconds()
		if p.noise != nil {
			s.noise = p.noise.instant(from + (to-from)/2)
		}
	} else if drag == s.drag {
		return
	}
	f := &p.config.Forces
	s.drag, s.glide, s.pull = drag, newGlide(drag, s.seconds), f.Gravity.Add(f.Wind.Scale(drag)).Scale(p.scale)
}

func (p *pool) drag(i int) float64 {
	return p.config.Forces.Drag.draw(fmath.Key(p.random[i]), drawDrag)
}

// motionAt returns where particle i is at a time within the current step, without changing it.
func (p *pool) motionAt(i int, t Time) motion {
	position, velocity := p.motionWith(new(stride), i, t)
	if p.riders != nil {
		position = position.Add(p.drift(i, t))
	}
	return motion{position, velocity}
}

// motionWith is motionAt for loops, which pass one stride for all their particles.
func (p *pool) motionWith(s *stride, i int, t Time) (position, velocity Vec3) {
	from := p.birth[i]
	if p.stepped {
		from = max(from, p.grid)
	}
	if t == from {
		return p.position.at(i), p.velocity.at(i)
	}
	s.prepare(p, i, from, t)
	if !p.stepped {
		return s.glide.move(p.position.at(i), p.velocity.at(i), s.pull)
	}
	return p.travel(s, i, new(contact))
}

// travel returns the motion of stepped particle i after a stride of at most one step.
func (p *pool) travel(s *stride, i int, met *contact) (position, velocity Vec3) {
	c, start, speed := p.config, p.position.at(i), p.velocity.at(i)
	pace := 1.0
	if c.paced() {
		pace = p.pace(i, s.from+(s.to-s.from)/2)
	}
	// Forces taken halfway along make the step second order, so orbits neither grow nor decay.
	pull := s.pull.Add(p.acceleration(i, start.Add(speed.Scale(s.seconds*pace/2)), &s.noise))
	position, velocity = s.glide.move(start, speed, pull)
	if pace != 1 {
		position = start.lerp(position, pace)
	}
	if p.riders != nil {
		position = position.Add(p.riders.current.at(i).Scale(s.seconds))
	}
	if v := c.Forces.Vortex; v != nil {
		position, velocity = v.carry(position, velocity, p.center(i, v.Center), p.scale, s.seconds)
	}
	if f := c.Forces.Floor; f != nil && position.Y < float64(f.Y*p.scale) {
		m := p.land(i, motion{start, speed}, motion{position, velocity}, s, pull, met)
		position, velocity = m.position, m.velocity
	}
	if a := c.Forces.Attract; a != nil && a.Kill > 0 {
		met.killed = met.killed || passesWithin(start, position, p.center(i, a.Center), a.Kill*p.scale)
	}
	return position, velocity
}

// acceleration sums the forces that depend on a particle's place.
func (p *pool) acceleration(i int, at Vec3, noise *noiseInstant) Vec3 {
	f := &p.config.Forces
	var a Vec3
	if p.noise != nil {
		a = p.noise.at(at, noise)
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
func (p *pool) land(i int, before, after motion, s *stride, acceleration Vec3, met *contact) motion {
	f, seconds := p.config.Forces.Floor, s.seconds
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
	hit.velocity.Y = float64(impact * f.Bounce.draw(fmath.Key(p.random[i]), drawBounce))
	met.motion, met.struck, met.killed = hit, true, f.Kill
	if f.Kill {
		return hit
	}
	after.position, after.velocity = newGlide(s.drag, float64(seconds*(1-share))).move(hit.position, hit.velocity, acceleration)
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
	var (
		s   stride
		met contact
	)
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
		s.prepare(p, i, max(p.grid, p.birth[i]), to)
		position, velocity := p.travel(&s, i, &met)
		p.position.set(i, position)
		p.velocity.set(i, Vec3{flush(velocity.X), flush(velocity.Y), flush(velocity.Z)})
		if met.struck {
			p.slowSpin(i, to, velocity.Y == 0)
		}
		if met.struck || met.killed {
			met.row = i
			contacts, met = append(contacts, met), contact{}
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
	if x*x < 1e-60 {
		return 0
	}
	return x
}
