package particles

import (
	"slices"
	"unsafe"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
)

// A Trail is a ribbon along a particle's recent path. It outlives the particle.
type Trail struct {
	Material int
	Life     Time    // how long each point of the ribbon lasts
	Width    float64 // 0 means the particle's own
	// Taper multiplies the width, and Opacity and Color the colour that the particle
	// had at each point. They run from the newest point, at 0, to the oldest, at 1.
	Taper, Opacity Curve
	Color          *Gradient
}

// A ribbon is the trail of one particle.
type ribbon struct {
	id        uint32
	random    uint64
	rootBirth Time
	ended     bool
	points    []trailPoint // oldest first
}

type trailPoint struct {
	at               Time
	position         Vec3
	width, intensity float32
	color            Color
}

// A trailSet holds a pool's ribbons, in the order of their IDs.
type trailSet struct {
	ribbons   []ribbon
	spare     [][]trailPoint
	points    int
	batch     Batch
	stretches []stretch     // by row from the head: ribbons of one age all have the same
	path      []*trailPoint // of the ribbon that is being shown, from its head
	tail      trailPoint    // its last point, if that is between two others
}

// A stretch is what a Trail's curves give a point of some age, in a ribbon of some length.
type stretch struct {
	age, length                   Time
	seconds, life, taper, opacity float32
	color                         Color
}

// forget drops every ribbon.
func (s *trailSet) forget() { s.ribbons, s.points = slices.Delete(s.ribbons, 0, len(s.ribbons)), 0 }

// reserveTrails asks for the memory of some more points.
func (p *pool) reserveTrails(points int) error {
	return p.named(limit.Reserve("its trails", int64(points)*int64(unsafe.Sizeof(trailPoint{}))))
}

// reserveRibbonRows asks for the memory by which showRibbons may grow its batch. A row is no larger than a point.
func (p *pool) reserveRibbonRows() error {
	s := &p.trails
	return p.reserveTrails(max(s.points+len(s.ribbons)-cap(s.batch.ID), 0))
}

// trailPoint returns where particle i is at a time, and how it looks. A loop passes one stride for all its particles.
func (p *pool) trailPoint(s *stride, i int, t Time) trailPoint {
	o, share := &p.config.OverLife, p.lifeShare(i, t)
	width := float32(p.config.Trail.Width * p.scale)
	if width == 0 {
		width = p.width[i] * float32(o.Size.factor(share)*o.Width.factor(share))
	}
	position, _ := p.motionWith(s, i, t)
	if p.riders != nil {
		position = position.Add(p.drift(i, t))
	}
	return trailPoint{t, position, width, p.intensity[i] * float32(o.Intensity.factor(share)), p.colorAt(i, share)}
}

// startRibbons gives a ribbon to each row from first on.
func (p *pool) startRibbons(first int) error {
	s := &p.trails
	if err := p.reserveTrails(2 * max(p.len()-first-len(s.spare), 0)); err != nil { // a ribbon, and its first point
		return err
	}
	for i := first; i < p.len(); i++ {
		r := ribbon{id: p.id[i], random: p.random[i], rootBirth: p.root(i)}
		if n := len(s.spare); n > 0 {
			r.points, s.spare = s.spare[n-1], s.spare[:n-1]
		}
		r.points = append(r.points, p.trailPoint(new(stride), i, p.birth[i]))
		s.ribbons = append(s.ribbons, r)
	}
	return nil
}

// eachGrowing visits the ribbons whose particles are still in the pool, with their rows.
func (p *pool) eachGrowing(visit func(r *ribbon, row int)) {
	row := 0
	for n := range p.trails.ribbons {
		if r := &p.trails.ribbons[n]; !r.ended {
			for p.id[row] != r.id {
				row++
			}
			visit(r, row)
		}
	}
}

// endRibbons adds the last point to the ribbons of particles that die before a time.
func (p *pool) endRibbons(before Time) {
	if p.nextDeath >= before {
		return
	}
	p.eachGrowing(func(r *ribbon, row int) {
		if death := p.death[row]; death < before {
			if death > r.points[len(r.points)-1].at {
				r.points = append(r.points, p.trailPoint(new(stride), row, death))
			}
			r.ended = true
		}
	})
}

// growRibbons adds a point at the grid to every growing ribbon, and forgets what has faded.
func (p *pool) growRibbons() (err error) {
	s, faded := &p.trails, p.grid-p.config.Trail.Life
	var shared stride
	p.eachGrowing(func(r *ribbon, row int) {
		if len(r.points) == cap(r.points) {
			r.forget(faded)
		}
		if err == nil && len(r.points) == cap(r.points) {
			err = p.reserveTrails(2 * len(r.points))
		}
		if err == nil {
			r.points = append(r.points, p.trailPoint(&shared, row, p.grid))
		}
	})
	s.points = 0
	s.ribbons = slices.DeleteFunc(s.ribbons, func(r ribbon) bool {
		gone := r.ended && r.points[len(r.points)-1].at <= faded
		if gone {
			s.spare = append(s.spare, r.points[:0])
		}
		return gone
	})
	for n := range s.ribbons {
		s.points += len(s.ribbons[n].points)
	}
	return err
}

// forget drops the points that have faded but for the newest, if they are enough to be worth moving the rest.
func (r *ribbon) forget(faded Time) {
	last := 0
	for last+1 < len(r.points) && r.points[last+1].at <= faded {
		last++
	}
	if last > len(r.points)/8 {
		r.points = slices.Delete(r.points, 0, last)
	}
}

// showRibbons returns the ribbons at a time within the current step.
func (p *pool) showRibbons(t Time, world toWorld) Batch {
	s, trail := &p.trails, p.config.Trail
	s.batch.Emitter, s.batch.Material, s.batch.Strips = p.config.Name, trail.Material, true
	faded, row, rows := t-trail.Life, 0, 0
	for n := range s.ribbons {
		rows += len(s.ribbons[n].points) + 1
	}
	s.resize(rows)
	rows = 0
	var (
		shared stride
		head   trailPoint
	)
	for n := range s.ribbons {
		r := &s.ribbons[n]
		head = r.points[len(r.points)-1]
		if !r.ended {
			for p.id[row] != r.id {
				row++
			}
			head = p.trailPoint(&shared, row, t)
		}
		if head.at > faded && min(t-r.points[0].at, trail.Life) > 0 {
			rows = p.showRibbon(r, &head, rows, t, world)
		}
	}
	s.resize(rows)
	shown := s.batch
	shown.Height = shown.Width
	return shown
}

func (s *trailSet) resize(rows int) {
	b := &s.batch
	b.ID, b.Random, b.Born = resize(b.ID, rows), resize(b.Random, rows), resize(b.Born, rows)
	for _, column := range [...]*[]float32{&b.X, &b.Y, &b.Z, &b.Width, &b.R, &b.G, &b.B, &b.A, &b.Intensity, &b.Age, &b.Life} {
		*column = resize(*column, rows)
	}
}

// showRibbon fills rows from the first with a ribbon, from its head to where it has faded, and returns the next row.
// It takes a few columns at a time, as writing to them all at once would thrash the cache.
func (p *pool) showRibbon(r *ribbon, head *trailPoint, first int, t Time, world toWorld) int {
	s, trail, b := &p.trails, p.config.Trail, &p.trails.batch
	path := s.trace(r, head, t-trail.Life)
	end := first + len(path)
	ids, randoms, borns := b.ID[first:end], b.Random[first:end], b.Born[first:end]
	for i := range ids {
		ids[i], randoms[i], borns[i] = r.id, r.random, r.rootBirth
	}
	xs, ys, zs := b.X[first:end], b.Y[first:end], b.Z[first:end]
	for i, point := range path {
		at := point.position
		if world != nil {
			at = world(r.random, motion{position: at}).position
		}
		xs[i], ys[i], zs[i] = float32(at.X), float32(at.Y), float32(at.Z)
	}

	// A young ribbon tapers over its own length, so that it starts from a point.
	length := min(t-r.points[0].at, trail.Life)
	s.stretches = resize(s.stretches, max(len(s.stretches), len(path)))
	stretches := s.stretches[:len(path)]
	for i, point := range path {
		if here := &stretches[i]; here.age != t-point.at || here.length != length {
			*here = trail.stretch(t-point.at, length)
		}
	}
	widths, intensities, ages, lives := b.Width[first:end], b.Intensity[first:end], b.Age[first:end], b.Life[first:end]
	for i, point := range path {
		here := &stretches[i]
		widths[i], intensities[i], ages[i], lives[i] = point.width*here.taper, point.intensity, here.seconds, here.life
	}
	reds, greens, blues, alphas := b.R[first:end], b.G[first:end], b.B[first:end], b.A[first:end]
	for i, point := range path {
		c := point.color.times(stretches[i].color)
		reds[i], greens[i], blues[i], alphas[i] = c.R, c.G, c.B, c.A*stretches[i].opacity
	}
	return end
}

// trace returns the points of a ribbon from its head to the time that has just faded. They last until the next call.
func (s *trailSet) trace(r *ribbon, head *trailPoint, faded Time) []*trailPoint {
	path, newer := s.path[:0], head
	path = append(path, head)
	for i := len(r.points) - 1; i >= 0 && newer.at > faded; i-- {
		point := &r.points[i]
		if point.at == newer.at {
			continue
		}
		if point.at < faded {
			s.tail = *point
			s.tail.at, s.tail.position = faded, point.position.lerp(newer.position, float64(faded-point.at)/float64(newer.at-point.at))
			point = &s.tail
		}
		path, newer = append(path, point), point
	}
	s.path = path
	return path
}

func (t *Trail) stretch(age, length Time) stretch {
	share, color := fmath.Clamp(float64(age)/float64(length), 0, 1), white
	if t.Color != nil {
		color = t.Color.At(share)
	}
	return stretch{
		age: age, length: length, seconds: float32(age.Seconds()), life: float32(length.Seconds()),
		taper: float32(t.Taper.factor(share)), opacity: float32(t.Opacity.factor(share)), color: color,
	}
}
