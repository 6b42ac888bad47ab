package render

import (
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/lanes"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/base/volume"
	"github.com/fxbake/fxbake/particles"
)

// matter is what the passes need of the lit particles of an instant: the light from six sides, and the slope of their cloud.
// One grid in the camera's axes serves all six, where the sun's has its own.
type matter struct {
	sides, slopes bool         // which of those are wanted
	other         volume.Field // the sides that the cloud's near field has no room for
	rows          []float32
	brushes       []litMatter
}

// A litMatter is the matter of one brush, as columns.
type litMatter struct {
	*litBrush
	sides   [6][]float32 // right, top, back, left, bottom, front: the share of light that arrives
	outward [3][]float32
	memory  []float32
	extent  float32 // of the whole cloud
}

// of returns nil for a brush that is not lit.
func (m *matter) of(br *brush) *litMatter {
	for i := range m.brushes {
		if m.brushes[i].brush == br {
			return &m.brushes[i]
		}
	}
	return nil
}

// build finds the light and the slopes among the particles that a lighting holds. It takes over the lighting's cloud.
func (m *matter) build(l *lighting, view *lens) (err error) {
	m.brushes = m.brushes[:0]
	if len(l.brushes) == 0 || !m.sides && !m.slopes {
		return nil
	}
	m.brushes = slices.Grow(m.brushes, len(l.brushes))[:len(l.brushes)]
	var frame [3]axis
	for n, v := range [3]particles.Vec3{view.right.direction(1), view.down.direction(-1), view.depth.direction(-1)} {
		frame[n] = axis{x: float32(v.X), y: float32(v.Y), z: float32(v.Z)}
	}
	c := &l.cloud
	if err := c.enclose(l.brushes, frame, l.threads); err != nil {
		return err
	}
	if m.sides {
		if err := m.sweep(c, l.brushes, float32(l.Shadow)); err != nil {
			return err
		}
	}
	if m.slopes {
		c.findSlopes(l.brushes)
	}
	for i := range m.brushes {
		b, n := &m.brushes[i], l.brushes[i].unlit.Len()
		if b.memory, err = scratch(b.memory, 9*n); err != nil {
			return err
		}
		b.litBrush, b.extent = &l.brushes[i], c.cell*float32(max(c.near.X, c.near.Y, c.near.Z))
		for k := range b.sides {
			b.sides[k], b.outward[k%3] = b.memory[k*n:(k+1)*n], b.memory[(6+k%3)*n:(7+k%3)*n]
		}
	}
	return nil
}

// sweep fills two fields with the optical depth towards each side. As for the sun, a cell's shadow starts two further on.
func (m *matter) sweep(c *cloud, brushes []litBrush, shadow float32) (err error) {
	const unit = 1.0 / 512
	g, n, slab := c.near.Grid, c.near.Cells(), c.near.SlabCells()
	sums, solid := c.planes[:n], c.planes[n:2*n]
	clear(sums)
	for i := range brushes {
		if share := brushes[i].shadowing(); share > 0 {
			c.splat(sums, &brushes[i], share*shadow)
		}
	}
	g.Blur(solid, sums, narrowBlur, c.threads)
	if m.other.Values, err = scratch(m.other.Values, n); err != nil {
		return err
	}
	m.other.Grid, m.other.Unit, c.near.Unit = g, unit, unit
	m.rows = slices.Grow(m.rows[:0], 6*slab)[:6*slab]
	clear(m.rows)
	parallel.For(c.threads, 2, func(field int) {
		// The first field is lit from high x, high y and low z, and the second from the opposite sides.
		depths := m.rows[3*field*slab:]
		across, above, behind := depths[:slab], depths[slab:2*slab], depths[2*slab:3*slab]
		for step := range g.Y {
			y, before, into := g.Y-1-step, g.Y+1-step, &c.near
			if field == 1 {
				y, before, into = step, step-2, &m.other
			}
			if step >= 2 {
				lanes.Add(above, g.Slab(solid, before), 1)
			}
			sweepSlab(across, behind, g.Slab(solid, y), g.X, field == 1)
			into.Store(y*slab, [4][]float32{across, above, behind, behind})
		}
	})
	return nil
}

// sweepSlab sums a slab along x from its high end and along z from its low end, or from the opposite ones.
func sweepSlab(across, behind, solid []float32, width int, opposite bool) {
	rows := len(solid) / width
	for step := range rows {
		z, back := step, -width
		if opposite {
			z, back = rows-1-step, width
		}
		at := z * width
		if step >= 2 {
			lanes.Mix(behind[at:][:width], behind[at+back:], 1, solid[at+2*back:], 1)
		}
		cells, sums, depth := solid[at:][:width], across[at:][:width], float32(0)
		for x := 2; x < width && opposite; x++ {
			depth += cells[x-2]
			sums[x] = depth
		}
		for x := width - 3; x >= 0 && !opposite; x-- {
			depth += cells[x+2]
			sums[x] = depth
		}
	}
}

// findSlopes fills the far field with the way out of the cloud.
func (c *cloud) findSlopes(brushes []litBrush) {
	const steep = 16 // makes the most of the field's bits
	g, n := c.far.Grid, c.far.Cells()
	planes := c.planes[4*c.near.Cells():]
	clear(planes[:5*n])
	sums, cover := planes[:n], planes[n:2*n]
	for i := range brushes {
		c.eachFar(&brushes[i], func(_ int, x, y, z, amount float32) { g.Splat(sums, x, y, z, amount) })
	}
	lanes.Div(sums, sums, sums, farScale*filling)
	g.Blur(cover, sums, wideBlur, c.threads)
	slopes := [4][]float32{planes[2*n : 3*n], planes[3*n : 4*n], planes[4*n : 5*n], cover}
	for axis, stride := range [3]int{1, g.SlabCells(), g.X} {
		lanes.Mix(slopes[axis][stride:n-stride], cover, steep, cover[2*stride:], -steep)
	}
	c.far.Store(0, slopes)
}

// sample fills some rows of a brush's columns.
func (m *matter) sample(b *litMatter, c *cloud, rows []int32) {
	parallel.Spans(c.threads, len(rows), litSpan, func(from, to int) {
		for block := range slices.Chunk(rows[from:to], volume.BlockLength) {
			m.sampleBlock(b, c, block)
		}
	})
}

func (m *matter) sampleBlock(b *litMatter, c *cloud, rows []int32) {
	var (
		points [3]volume.Row
		values [4]volume.Row
	)
	for axis, place := range b.place {
		for i, row := range rows {
			points[axis][i] = place[row]
		}
	}
	keep := func(column []float32, values *volume.Row) {
		for i, row := range rows {
			column[row] = values[i]
		}
	}
	if m.sides {
		for half, field := range [2]*volume.Field{&c.near, &m.other} {
			field.Sample(&values, &points, len(rows), c.inNear)
			for k := range 3 {
				transmit(values[k][:len(rows)], values[k][:len(rows)])
				keep(b.sides[3*half+k], &values[k])
			}
		}
	}
	if m.slopes {
		c.far.Sample(&values, &points, len(rows), c.inFar)
		for axis, column := range b.outward {
			keep(column, &values[axis])
		}
	}
}

// light returns a particle's three lights of a six-way pass. Lights add up as squares: see [Light].
func (b *litMatter) light(pass Pass, i int) (light direction) {
	reflects := float32(1)
	if b.material.emission != nil {
		reflects -= float32(b.material.Lit.Clear)
	}
	for k, side := range b.sides[3*int(pass-PassSixWayA):][:3] {
		light[k] = fmath.Sqrt(side[i]) * reflects
	}
	return light
}

// ownShare returns how much a particle's own shape counts against that of its cloud: not at all, if it is a speck in it.
func (b *litMatter) ownShare(i int) float32 {
	return fmath.Smoothstep(0.04, 0.12, fmath.Abs(b.unlit.Width[i])/b.extent)
}

// normal returns that of a point of a particle, given that of its own shape. b may be nil.
func (b *litMatter) normal(i int, own direction) direction {
	if b == nil {
		return own
	}
	// Deep inside, where there is little slope, a particle has little say.
	const little = 0.3
	slope, share := direction{b.outward[0][i], b.outward[1][i], fmath.Abs(b.outward[2][i])}, b.ownShare(i)
	return direction{}.plus(slope, (1-share)/(slope.length()+little)).plus(own, share)
}
