package render

import (
	"cmp"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/lanes"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/base/volume"
	"github.com/fxbake/fxbake/particles"
)

// A cloud is the lit particles of an instant as matter on a grid. The grid's y runs along the sun's rays,
// whichever way those go, so a shadow is a sum from slab to slab.
type cloud struct {
	cell      float32 // the length of a side
	near, far volume.Field
	// These take the sun's frame to the cells of each.
	inNear, inFar volume.Placement
	planes        []float32
	threads       int
}

// What the near field holds.
const (
	nearSun    = iota // the share that arrives
	nearMatter        // the optical depth of a cell
	nearCover         // the share of the surroundings that is filled
)

// The far field has larger cells. It holds the red, green and blue that glow there, and the cover of wider surroundings.
const (
	farCover = 3
	farScale = 4
)

const (
	// Larger cells keep a cloud within these.
	mostCloudCells, mostCloudSide = 1_500_000, 1024
	// cloudMargin is the cells on each side that blurs spread into.
	cloudMargin = 3
	// filling is the optical depth at which a cell counts as half filled.
	filling = 0.12
)

var (
	narrowBlur = []float32{0.25, 0.5, 0.25}
	wideBlur   = []float32{0.04, 0.08, 0.13, 0.16, 0.18, 0.16, 0.13, 0.08, 0.04}
)

// A bulk is where particles are, and how large.
type bulk struct {
	low, high      [3]float32
	widths, weight float64 // sums, by opacity; a width is that of a solid square that hides as much
}

var noBulk = bulk{low: [3]float32{farthest, farthest, farthest}, high: [3]float32{-farthest, -farthest, -farthest}}

func (s *bulk) include(other *bulk) {
	for axis := range s.low {
		s.low[axis], s.high[axis] = min(s.low[axis], other.low[axis]), max(s.high[axis], other.high[axis])
	}
	s.widths, s.weight = s.widths+other.widths, s.weight+other.weight
}

// build makes the cloud of some particles, under a sun in any direction.
func (c *cloud) build(brushes []litBrush, sun particles.Vec3, shadow float32, threads int) error {
	if err := c.enclose(brushes, sunFrame(sun), threads); err != nil {
		return err
	}
	nearPlanes := 4 * c.near.Cells()
	parallel.For(threads, 2, func(part int) {
		if part == 0 {
			c.buildNear(brushes, c.planes[:nearPlanes], shadow)
		} else {
			c.buildFar(brushes, c.planes[nearPlanes:])
		}
	})
	return nil
}

// enclose lays the grids out round some particles, along the axes of a frame.
func (c *cloud) enclose(brushes []litBrush, frame [3]axis, threads int) error {
	c.threads = threads
	all := noBulk
	for i := range brushes {
		b := &brushes[i]
		spans := make([]bulk, (b.unlit.Len()+litSpan-1)/litSpan)
		parallel.Spans(threads, b.unlit.Len(), litSpan, func(from, to int) { spans[from/litSpan] = b.measure(&frame, from, to) })
		for span := range spans {
			all.include(&spans[span])
		}
	}
	return c.fit(&all)
}

func sunFrame(sun particles.Vec3) (frame [3]axis) {
	rays := cmp.Or(sun.Unit(), particles.Vec3{Y: 1}).Scale(-1)
	across := cmp.Or(rays.Cross(particles.Vec3{Y: 1}).Unit(), particles.Vec3{X: 1})
	for i, v := range [3]particles.Vec3{across, rays, across.Cross(rays)} {
		frame[i] = axis{x: float32(v.X), y: float32(v.Y), z: float32(v.Z)}
	}
	return frame
}

// coverage returns the mean alpha of the texture.
func (b *litBrush) coverage() float32 { return b.material.texture.Outline(0).Light }

// measure fills the places and areas of some rows, and returns the bulk of those that can be seen.
func (b *litBrush) measure(frame *[3]axis, from, to int) bulk {
	in, s := b.unlit, noBulk
	for n, along := range frame {
		lanes.Mix(b.place[n][from:to], in.X[from:], along.x, in.Y[from:], along.y)
		if in.Z != nil {
			lanes.Add(b.place[n][from:to], in.Z[from:], along.z)
		}
	}
	coverage := b.coverage()
	solid := fmath.Sqrt(coverage)
	for i := from; i < to; i++ {
		x, y, z, width := b.place[0][i], b.place[1][i], b.place[2][i], fmath.Abs(in.Width[i])
		opacity := float32(fmath.Clamp(in.A[i], 0, 1) * (1 - fmath.Clamp(optional(in.Erode, i, 0), 0, 1)))
		b.area[i] = float32(width * fmath.Abs(in.Height[i]) * opacity * coverage)
		if !(b.area[i] > 1e-20 && b.area[i]+fmath.Abs(x)+fmath.Abs(y)+fmath.Abs(z) < farthest) {
			b.area[i] = 0
			continue
		}
		s.widths, s.weight = s.widths+float64(width*solid*opacity), s.weight+float64(opacity)
		if x < s.low[0] || y < s.low[1] || z < s.low[2] || x > s.high[0] || y > s.high[1] || z > s.high[2] {
			s.include(&bulk{low: [3]float32{x, y, z}, high: [3]float32{x, y, z}})
		}
	}
	return s
}

// fit chooses the grids. Their cells change smoothly with the particles, and are counted from the origin, so the light does not flicker.
func (c *cloud) fit(s *bulk) (err error) {
	if s.weight == 0 {
		*s = bulk{widths: 1, weight: 1}
	}
	cell := max(s.widths/s.weight, 1e-9)
	var sides [3]float64
	for axis := range sides {
		sides[axis] = fmath.MulAdd(cell, 2*cloudMargin, float64(s.high[axis]-s.low[axis]))
	}
	cell = max(cell, fmath.Cbrt(sides[0]*sides[1]*sides[2]/mostCloudCells), max(sides[0], sides[1], sides[2])/mostCloudSide)
	c.cell = float32(cell)
	if c.inNear, err = layOut(&c.near, s, cell, 1.0/4096); err != nil {
		return err
	}
	if c.inFar, err = layOut(&c.far, s, farScale*cell, 1.0/2048); err != nil {
		return err
	}
	c.planes, err = scratch(c.planes, 4*c.near.Cells()+5*c.far.Cells())
	return err
}

// layOut gives a field cells of some size that cover a bulk.
func layOut(f *volume.Field, s *bulk, cell float64, unit float32) (p volume.Placement, err error) {
	var counts [3]int
	for axis := range counts {
		first := math.Floor(float64(s.low[axis])/cell) - cloudMargin
		counts[axis], p.Offset[axis] = int(fmath.Clamp(float64(s.high[axis])/cell-first, 0, 2*mostCloudSide))+cloudMargin+1, float32(-first)
	}
	p.Scale, f.Unit, f.Grid = float32(1/cell), unit, volume.Grid{X: counts[0], Y: counts[1], Z: counts[2]}
	f.Values, err = scratch(f.Values, f.Cells())
	return p, err
}

// inCells returns where a particle is on a grid.
func (b *litBrush) inCells(i int, p *volume.Placement) (x, y, z float32) {
	return float32(b.place[0][i]*p.Scale) + p.Offset[0], float32(b.place[1][i]*p.Scale) + p.Offset[1], float32(b.place[2][i]*p.Scale) + p.Offset[2]
}

// shadowing returns the share of a brush's matter that stops light.
func (b *litBrush) shadowing() float32 {
	switch {
	case b.material.style.Light:
		return 0
	case b.material.emission != nil:
		return float32(1 - b.material.Lit.Clear)
	}
	return 1
}

// splat adds a share of a brush's matter to a plane of the near grid.
func (c *cloud) splat(plane []float32, b *litBrush, share float32) {
	g, perArea := c.near.Grid, share/(c.cell*c.cell)
	for i, area := range b.area {
		if x, y, z := b.inCells(i, &c.inNear); area > 0 && g.Holds(x, y, z) {
			g.Splat(plane, x, y, z, float32(area*perArea))
		}
	}
}

func (c *cloud) buildNear(brushes []litBrush, planes []float32, shadow float32) {
	g, n := c.near.Grid, c.near.Cells()
	sums, solid, matter, cover := planes[:n], planes[n:2*n], planes[n:2*n], planes[2*n:3*n]
	clear(sums)
	seeThrough := false
	for i := range brushes {
		share := brushes[i].shadowing()
		if seeThrough = seeThrough || share < 1; share > 0 {
			c.splat(sums, &brushes[i], share)
		}
	}
	g.Blur(solid, sums, narrowBlur, c.threads)
	if seeThrough {
		for i := range brushes {
			if share := 1 - brushes[i].shadowing(); share > 0 {
				c.splat(sums, &brushes[i], share)
			}
		}
		matter = planes[3*n:]
		g.Blur(matter, sums, narrowBlur, c.threads)
	}
	lanes.Div(sums, matter, matter, filling)
	g.Blur(cover, sums, wideBlur, c.threads)

	parallel.Spans(c.threads, g.SlabCells(), volume.BlockLength, func(from, to int) {
		var depth, sun volume.Row
		for y := range g.Y {
			at, n := y*g.SlabCells()+from, to-from
			transmit(sun[:n], depth[:n])
			c.near.Store(at, [4][]float32{nearSun: sun[:n], nearMatter: matter[at:][:n], nearCover: cover[at:][:n], 3: sun[:n]})
			// A slab's shadow starts two further on, or each particle would stand in its own blur.
			if y > 0 {
				lanes.Add(depth[:n], solid[at-g.SlabCells():], shadow)
			}
		}
	})
}

// transmit sets sun to the share that passes each optical depth. The slower term stands for light that is scattered on.
func transmit(sun, depth []float32) {
	var row volume.Row
	slow := row[:len(sun)]
	square := func(x []float32, times int) {
		for range times {
			lanes.Mul(x, x, x)
		}
	}
	// exp(-x) is near (1 - x/n)^n. The lower bounds keep the powers from being denormal.
	lanes.Scale(slow, depth, -1.0/(8*16), 1)
	lanes.Clamp(slow, slow, 0.5, 1)
	square(slow, 4)
	lanes.Clamp(sun, slow, 0.125, 1)
	square(sun, 3)
	lanes.Mix(sun, sun, 0.85, slow, 0.15)
}

// buildFar finds the mean of what is emitted round each place, and how much of that room is filled.
func (c *cloud) buildFar(brushes []litBrush, planes []float32) {
	g, n := c.far.Grid, c.far.Cells()
	clear(planes[:4*n])
	sums := [4][]float32{planes[:n], planes[n : 2*n], planes[2*n : 3*n], planes[3*n : 4*n]}
	for i := range brushes {
		c.splatFar(&sums, &brushes[i])
	}
	// Dividing both by the same makes a cell count for no more than a full one, however much is in it.
	for _, plane := range sums {
		lanes.Div(plane, plane, sums[farCover], farScale*filling)
	}
	spare := planes[4*n : 5*n]
	for i, plane := range sums {
		g.Blur(spare, plane, wideBlur, 1)
		sums[i], spare = spare, plane
	}
	c.far.Store(0, sums)
}

// eachFar visits the particles of a brush that count on the far grid, with their places in it and the matter that they add.
func (c *cloud) eachFar(b *litBrush, visit func(i int, x, y, z, amount float32)) {
	// So wide a blur needs only one in some of a crowd. Their IDs choose the same ones at every instant.
	const crowd, oneIn = 20000, 8
	skipped, perArea := uint32(0), float32(c.inFar.Scale*c.inFar.Scale)
	if b.unlit.Len() > crowd {
		skipped, perArea = oneIn-1, perArea*oneIn
	}
	for i, id := range b.unlit.ID {
		if id&skipped != 0 || b.area[i] == 0 {
			continue
		}
		if x, y, z := b.inCells(i, &c.inFar); c.far.Holds(x, y, z) {
			visit(i, x, y, z, float32(b.area[i]*perArea))
		}
	}
}

func (c *cloud) splatFar(sums *[4][]float32, b *litBrush) {
	g, in := c.far.Grid, b.unlit
	c.eachFar(b, func(i int, x, y, z, amount float32) {
		g.Splat(sums[farCover], x, y, z, amount)
		if b.material.emission == nil {
			return
		}
		power := optional(in.Intensity, i, 1)
		emitted := b.material.emission.at(fmath.MulAdd(float32(b.material.Lit.Crust), -0.3, optional(in.Heat, i, 1)))
		for channel, light := range emitted[:3] {
			if light > 0 {
				g.Splat(sums[channel], x, y, z, float32(amount*light*power*power))
			}
		}
	})
}

// sample reads both fields at some rows of a brush.
func (c *cloud) sample(near, far *[4]volume.Row, b *litBrush, from, n int) {
	var points [3]volume.Row
	for axis := range points {
		copy(points[axis][:n], b.place[axis][from:])
	}
	c.near.Sample(near, &points, n, c.inNear)
	c.far.Sample(far, &points, n, c.inFar)
}
