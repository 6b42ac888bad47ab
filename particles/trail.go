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
	motion           motion
	width, intensity float32
	color            Color
}

// A trailSet holds a pool's ribbons, in the order of their IDs.
type trailSet struct {
	ribbons []ribbon
	spare   [][]trailPoint
	points  int
	batch   Batch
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

func (p *pool) trailPoint(i int, t Time) trailPoint {
	o, share := &p.config.OverLife, p.lifeShare(i, t)
	width := float32(p.config.Trail.Width * p.scale)
	if width == 0 {
		width = p.width[i] * float32(o.Size.factor(share)*o.Width.factor(share))
	}
	return trailPoint{t, p.motionAt(i, t), width, p.intensity[i] * float32(o.Intensity.factor(share)), p.colorAt(i, share)}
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
		r.points = append(r.points, p.trailPoint(i, p.birth[i]))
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
				r.points = append(r.points, p.trailPoint(row, death))
			}
			r.ended = true
		}
	})
}

// growRibbons adds a point at the grid to every growing ribbon, and forgets what has faded.
func (p *pool) growRibbons() (err error) {
	p.eachGrowing(func(r *ribbon, row int) {
		if err == nil && len(r.points) == cap(r.points) {
			err = p.reserveTrails(2 * len(r.points))
		}
		if err == nil {
			r.points = append(r.points, p.trailPoint(row, p.grid))
		}
	})
	s, faded := &p.trails, p.grid-p.config.Trail.Life
	s.points = 0
	s.ribbons = slices.DeleteFunc(s.ribbons, func(r ribbon) bool {
		gone := r.points[len(r.points)-1].at <= faded
		if gone {
			s.spare = append(s.spare, r.points[:0])
		}
		return gone
	})
	for n := range s.ribbons {
		r := &s.ribbons[n]
		if len(r.points) > 1 && r.points[len(r.points)/2].at <= faded {
			r.points = slices.Delete(r.points, 0, len(r.points)/2)
		}
		s.points += len(r.points)
	}
	return err
}

// showRibbons returns the ribbons at a time within the current step.
func (p *pool) showRibbons(t Time, world toWorld) Batch {
	trail, b := p.config.Trail, &p.trails.batch
	for _, column := range b.floatColumns() {
		*column = (*column)[:0]
	}
	b.Emitter, b.Material, b.Strips = p.config.Name, trail.Material, true
	b.ID, b.Random, b.Born = b.ID[:0], b.Random[:0], b.Born[:0]

	faded, row := t-trail.Life, 0
	for n := range p.trails.ribbons {
		r := &p.trails.ribbons[n]
		older := r.points
		newer := older[len(older)-1]
		if !r.ended {
			for p.id[row] != r.id {
				row++
			}
			newer = p.trailPoint(row, t)
		}
		// A young ribbon tapers over its own length, so that it starts from a point.
		length := min(t-r.points[0].at, trail.Life)
		if newer.at <= faded || length <= 0 {
			continue
		}
		p.addTrailRow(r, newer, t, length, world)
		for i := len(older) - 1; i >= 0 && newer.at > faded; i-- {
			point := older[i]
			if point.at == newer.at {
				continue
			}
			if point.at < faded {
				share := float64(faded-point.at) / float64(newer.at-point.at)
				point.at, point.motion.position = faded, point.motion.position.lerp(newer.motion.position, share)
			}
			p.addTrailRow(r, point, t, length, world)
			newer = point
		}
	}
	b.Height = b.Width
	shown := *b
	b.Height = nil
	return shown
}

func (p *pool) addTrailRow(r *ribbon, point trailPoint, t, length Time, world toWorld) {
	trail, b := p.config.Trail, &p.trails.batch
	share := fmath.Clamp(float64(t-point.at)/float64(length), 0, 1)
	if world != nil {
		point.motion = world(r.random, point.motion)
	}
	c, at := point.color, point.motion.position
	if trail.Color != nil {
		c = c.times(trail.Color.At(share))
	}
	b.ID, b.Random, b.Born = append(b.ID, r.id), append(b.Random, r.random), append(b.Born, r.rootBirth)
	b.X, b.Y, b.Z = append(b.X, float32(at.X)), append(b.Y, float32(at.Y)), append(b.Z, float32(at.Z))
	b.Width = append(b.Width, point.width*float32(trail.Taper.factor(share)))
	b.R, b.G, b.B = append(b.R, c.R), append(b.G, c.G), append(b.B, c.B)
	b.A = append(b.A, c.A*float32(trail.Opacity.factor(share)))
	b.Intensity = append(b.Intensity, point.intensity)
	b.Age, b.Life = append(b.Age, float32((t-point.at).Seconds())), append(b.Life, float32(length.Seconds()))
}
