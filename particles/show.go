package particles

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/lanes"
	"github.com/fxbake/fxbake/internal/base/parallel"
)

// shownColumns is memory for the columns of a batch that change over life.
// The others are the pool's own, which saves both time and memory.
type shownColumns struct {
	position, velocity    vectorColumn
	age, life, rotation   []float32
	width, height         []float32
	r, g, b, a, intensity []float32
	erode, heat, additive []float32
	batch                 Batch // the latest, which would otherwise be garbage at every frame
}

// show returns the pool's particles at a time within the current step. world
// maps the motion of a particle in local space, and is nil for the others.
func (p *pool) show(t Time, world toWorld) Batch {
	c, s, n := p.config, &p.shown, p.len()
	o := &c.OverLife
	column := func(changes bool, shown *[]float32, constant []float32) []float32 {
		if !changes {
			return constant
		}
		*shown = p.fit(*shown)
		return *shown
	}
	tinted := o.Color != nil
	b := &s.batch
	*b = Batch{
		Emitter: c.Name, Material: c.Material, ID: p.id, Random: p.random, Born: p.rootBirth, Strand: p.strand,
		X: column(true, &s.position.x, nil), Y: column(true, &s.position.y, nil), Z: column(true, &s.position.z, nil),
		VX: column(true, &s.velocity.x, nil), VY: column(true, &s.velocity.y, nil), VZ: column(true, &s.velocity.z, nil),
		Age: column(true, &s.age, nil), Life: column(true, &s.life, nil),
		Rotation: column(!c.Spin.zero() || o.Rotation.set(), &s.rotation, p.rotation),
		Width:    column(o.Size.set() || o.Width.set(), &s.width, p.width),
		Height:   column(o.Size.set() || o.Height.set(), &s.height, p.height),
		R:        column(tinted, &s.r, p.r), G: column(tinted, &s.g, p.g), B: column(tinted, &s.b, p.b),
		A:         column(tinted || o.Opacity.set(), &s.a, p.a),
		Intensity: column(o.Intensity.set(), &s.intensity, p.intensity),
		Erode:     column(o.Erode.set(), &s.erode, nil),
		Heat:      column(o.Heat.set(), &s.heat, nil),
		Additive:  column(o.Additive.set(), &s.additive, nil),
	}
	if b.Born == nil {
		b.Born = p.birth
	}
	parallel.Spans(p.threads, n, spanLength, func(from, to int) {
		p.showAges(t, from, to)
		if f := &c.Forces; !p.stepped && world == nil && f.Drag.zero() {
			p.showFalling(from, to)
		} else {
			p.showMotion(t, from, to, world)
		}
		p.showLook(b, from, to)
	})
	if p.riders != nil {
		p.showRiders(b, t)
	}
	return *b
}

func (p *pool) showAges(t Time, from, to int) {
	const secondsPerTick = 1 / float64(Second)
	birth := p.birth[from:to]
	death, age, life := p.death[from:to][:len(birth)], p.shown.age[from:to][:len(birth)], p.shown.life[from:to][:len(birth)]
	for i, born := range birth {
		age[i] = float32(float64(t-born) * secondsPerTick)
		life[i] = float32(float64(death[i]-born) * secondsPerTick)
		if death[i] >= Forever {
			life[i] = float32(math.Inf(1))
		}
	}
}

// showFalling is the commonest motion, p + v·t + g·t²/2, an axis at a time.
func (p *pool) showFalling(from, to int) {
	s, g := &p.shown, p.config.Forces.Gravity.Scale(p.scale)
	age := s.age[from:to]
	fall(s.position.x[from:], s.velocity.x[from:], p.position.x[from:], p.velocity.x[from:], age, float32(g.X))
	fall(s.position.y[from:], s.velocity.y[from:], p.position.y[from:], p.velocity.y[from:], age, float32(g.Y))
	fall(s.position.z[from:], s.velocity.z[from:], p.position.z[from:], p.velocity.z[from:], age, float32(g.Z))
}

func fall(position, velocity, p0, v0, age []float32, gravity float32) {
	position, velocity = position[:len(age)], velocity[:len(age)]
	copy(position, p0)
	lanes.Quadratic(position, age, float32(gravity/2), v0)
	lanes.Mix(velocity, v0, 1, age, gravity)
}

func (p *pool) showMotion(t Time, from, to int, world toWorld) {
	var s stride
	for i := from; i < to; i++ {
		position, velocity := p.motionWith(&s, i, t)
		velocity = p.apparentVelocity(i, t, position, velocity)
		if world != nil {
			m := world(p.random[i], motion{position, velocity})
			position, velocity = m.position, m.velocity
		}
		p.shown.position.set(i, position)
		p.shown.velocity.set(i, velocity)
	}
}

// apparentMotion is motionAt with the velocity that an onlooker would measure.
func (p *pool) apparentMotion(i int, t Time) motion {
	if p.unseen {
		return motion{}
	}
	m := p.motionAt(i, t)
	m.velocity = p.apparentVelocity(i, t, m.position, m.velocity)
	if p.riders != nil {
		m.velocity = m.velocity.Add(p.riders.current.at(i))
	}
	return m
}

func (p *pool) apparentVelocity(i int, t Time, position, velocity Vec3) Vec3 {
	if p.config.paced() {
		velocity = velocity.Scale(p.pace(i, t))
	}
	if v := p.config.Forces.Vortex; v != nil {
		velocity = velocity.Add(v.current(position, p.center(i, v.Center), p.scale))
	}
	return velocity
}

// showLook applies spin and the curves over life.
func (p *pool) showLook(b *Batch, from, to int) {
	o := &p.config.OverLife
	if !p.config.Spin.zero() || o.Rotation.set() {
		copy(b.Rotation[from:to], p.rotation[from:])
		lanes.MulAdd(b.Rotation[from:to], p.spin[from:], b.Age[from:], 1)
	}
	for i := from; i < to && o.Rotation.set(); i++ {
		b.Rotation[i] += float32(o.Rotation.At(float64(b.Age[i] / b.Life[i])))
	}
	// apply sets shown to the birth values, or to 1 where there are none, times the curves.
	apply := func(shown, birth []float32, first, second Curve) {
		if !first.set() && !second.set() {
			return
		}
		for i := from; i < to; {
			share, end := b.peers(i, to)
			factor := float32(first.factor(share) * second.factor(share))
			for ; i < end; i++ {
				shown[i] = factor
				if birth != nil {
					shown[i] *= birth[i]
				}
			}
		}
	}
	apply(b.Width, p.width, o.Size, o.Width)
	apply(b.Height, p.height, o.Size, o.Height)
	apply(b.Intensity, p.intensity, o.Intensity, Curve{})
	apply(b.Erode, nil, o.Erode, Curve{})
	apply(b.Heat, nil, o.Heat, Curve{})
	apply(b.Additive, nil, o.Additive, Curve{})
	if o.Color == nil {
		apply(b.A, p.a, o.Opacity, Curve{})
		return
	}
	for i := from; i < to; {
		share, end := b.peers(i, to)
		opacity, tint := float32(o.Opacity.factor(share)), o.Color.At(share)
		for ; i < end; i++ {
			b.R[i], b.G[i], b.B[i], b.A[i] = p.r[i]*tint.R, p.g[i]*tint.G, p.b[i]*tint.B, p.a[i]*opacity*tint.A
		}
	}
}

// peers returns how much of its life a row has lived, and the end of the run of rows that are just as old, as a burst's often are.
func (b *Batch) peers(first, to int) (share float64, end int) {
	ages, lives := b.Age[:to], b.Life[:to]
	age, life := ages[first], lives[first]
	end = first + 1
	for end < to && ages[end] == age && lives[end] == life {
		end++
	}
	return float64(age / life), end
}

// colorAt returns the colour of particle i at a share of its life.
func (p *pool) colorAt(i int, share float64) Color {
	o := &p.config.OverLife
	c := Color{p.r[i], p.g[i], p.b[i], p.a[i] * float32(o.Opacity.factor(share))}
	if o.Color != nil {
		c = c.times(o.Color.At(share))
	}
	return c
}
