package unity

import (
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// A trail is the Trails module.
type trail struct {
	ribbons              int // that join the particles; 0 means that each has a trail of its own
	ratio, spacing       float64
	life, width          number
	overLife, overLength tint

	diesWithParticle, inheritsColor bool
	sizedWidth, sizedLife           bool
	tiles                           bool
}

func readTrail(m module) *trail {
	const perSegment, mostRibbons = 3, 1000
	if !m.on() {
		return nil
	}
	t := &trail{
		ratio: m.Get("ratio").Number(1), spacing: m.Get("minVertexDistance").Number(0.2),
		life: m.number(1, "lifetime"), width: m.number(1, "widthOverTrail"),
		overLife: m.tint("colorOverLifetime"), overLength: m.tint("colorOverTrail"),
		diesWithParticle: m.Get("dieWithParticles").Flag(true), inheritsColor: m.Get("inheritParticleColor").Flag(true),
		sizedWidth: m.Get("sizeAffectsWidth").Flag(true), sizedLife: m.Get("sizeAffectsLifetime").Flag(false),
	}
	mode := m.Get("textureMode").Int(0)
	t.tiles = mode == 1 || mode >= perSegment || vector(m.Get("textureScale"), ones) != ones
	if m.Get("mode").Flag(false) {
		t.ribbons, t.ratio, t.diesWithParticle = min(max(m.Get("ribbonCount").Int(1), 1), mostRibbons), 0, true
	}
	return t
}

// A wake is the places that a particle has passed, oldest first. The first may have expired.
type wake struct {
	marks []mark
	life  float64
}

type mark struct {
	position vec
	time     float64
}

func (s *system) newWake(p *particle, age float64) *wake {
	w := &wake{[]mark{{p.position, s.elapsed - age}}, float64(s.trail.life.at(s.phase(s.clock.time), p.key) * p.life)}
	if s.trail.sizedLife {
		w.life = float64(w.life * p.size[0])
	}
	s.trailPoints++
	return w
}

// follow extends and shortens a particle's wake, and reports whether any is left.
func (s *system) follow(p *particle) bool {
	w := p.wake
	s.trailPoints -= len(w.marks)
	last := w.marks[len(w.marks)-1]
	gap := p.position.Sub(last.position).Length()
	if gap > 0 && (gap >= s.trail.spacing || p.dead) {
		last = mark{p.position, s.elapsed}
		w.marks = append(w.marks, last)
	}
	for len(w.marks) > 1 && w.marks[1].time <= s.elapsed-w.life {
		w.marks = w.marks[1:]
	}
	if p.dead && (s.trail.diesWithParticle || last.time <= s.elapsed-w.life) {
		return false
	}
	s.trailPoints += len(w.marks)
	return true
}

// A knot is a point of a trail or a ribbon, and the particle that it takes after.
type knot struct {
	position vec
	of       *particle
}

func (s *system) showTrails(add func(stepped.Particle)) {
	var knots []knot
	for ribbon := range s.trail.ribbons {
		knots = knots[:0]
		for i := range slices.Backward(s.particles) {
			if p := &s.particles[i]; p.ID%uint32(s.trail.ribbons) == uint32(ribbon) {
				knots = append(knots, knot{p.position, p})
			}
		}
		s.showStrip(uint32(ribbon), knots, add)
	}
	for i := range s.particles {
		if p := &s.particles[i]; p.wake != nil {
			knots = s.knotsOf(p, knots[:0])
			s.showStrip(p.ID, knots, add)
		}
	}
}

// knotsOf lists a trail from its head. The tail slides smoothly from mark to mark.
func (s *system) knotsOf(p *particle, knots []knot) []knot {
	newer, expiry := mark{p.position, s.elapsed}, s.elapsed-p.wake.life
	knots = append(knots, knot{p.position, p})
	for _, m := range slices.Backward(p.wake.marks) {
		if m.time < expiry {
			m.position = m.position.Mix(newer.position, fmath.Clamp((expiry-m.time)/(newer.time-m.time), 0, 1))
		}
		if m.position != newer.position {
			knots = append(knots, knot{m.position, p})
		}
		newer = m
	}
	return knots
}

func (s *system) showStrip(id uint32, knots []knot, add func(stepped.Particle)) {
	gap := func(i int) float64 { return knots[i].position.Sub(knots[max(i-1, 0)].position).Length() }
	t, length, along := s.trail, 0.0, 0.0
	for i := range knots {
		length += gap(i)
	}
	for i := 0; i < len(knots) && length > 0; i++ {
		along += gap(i)
		p, share := knots[i].of, fmath.Clamp(along/length, 0, 1)
		width := float64(t.width.at(share, p.key) * s.sizeScale[0])
		c := t.overLife.at(p.progress(), p.key).Times(t.overLength.at(share, p.key))
		if t.sizedWidth {
			width = float64(width * s.sizeOf(p)[0])
		}
		if t.inheritsColor {
			c = c.Times(s.colorOf(p))
		}
		// The texture's left edge is at the head.
		shown := stepped.Particle{
			Birth: stepped.Birth{ID: id, Born: p.Born}, Part: len(s.renderer.parts) - 1,
			Width: width, Height: width, Age: 1 - share, Life: 1,
		}
		shown.Color, shown.Frame = s.renderer.trailLook.shade(s.renderer.vertexColor(c.Clamped(), s.linear), 0)
		var velocity vec
		if !p.dead && (i == 0 || t.ribbons > 0) {
			velocity = s.velocityOf(p)
		}
		place(&shown, s.toWorld.Apply(knots[i].position), velocity)
		add(shown)
	}
}
