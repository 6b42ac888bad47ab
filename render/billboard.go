package render

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/particles"
)

// A brush turns the rows of one batch into primitives.
type brush struct {
	batch    *particles.Batch
	material *preparedMaterial
	lens     *lens
}

// A sink receives primitives: a chunk to draw them, or else a gauge to measure them.
type sink struct {
	chunk *raster.Chunk
	gauge *gauge
	ready []readySprite // or else a place for each row's billboard
	posed *pose         // or else a place for the pose of one row
}

// The renderer's own random draws. Add new ones at the end.
const (
	drawFrame uint64 = 100 + iota
	drawFlip
	drawTumble
	drawPlacing
)

// paint adds the rows [from, to) to a sink.
func (br *brush) paint(to sink, from, end int) {
	if to.chunk != nil {
		to.chunk.Use(br.material.paintFor(br.batch))
	}
	switch m := br.material; {
	case br.batch.Strips:
		br.ribbons(to, from, end)
	case to.chunk != nil && br.lens.wraps():
		br.paintWrapped(to, from, end)
	case m.Surface != nil:
		br.surfaces(to, from, end)
	case m.Model != nil:
		br.models(to, from, end)
	case m.Normal != nil || br.oriented():
		br.planes(to, from, end)
	case to.chunk != nil && end-from >= 8 && br.plain():
		br.plainBillboards(to, from, end)
	default:
		br.billboards(to, from, end)
	}
}

// isBillboards reports that paint draws the rows as billboards.
func (br *brush) isBillboards() bool {
	return !br.batch.Strips && br.material.Model == nil && br.material.Normal == nil && !br.oriented()
}

func (m *Material) adorned() bool {
	return m.AlongVelocity || m.FlipX || m.FlipY || m.Anchor != [2]float64{}
}

// plain reports that the particles are raster.Billboards.
func (br *brush) plain() bool {
	m := br.material
	return !br.adorned() && m.Texture.Frames() == 1 && m.decode == nil && m.DepthFade == nil &&
		!m.straightColor && !m.style.AlphaTwice && br.batch.Additive == nil && m.style.Mapping == nil && m.dye == nil && !br.lens.clips()
}

// plainBillboards leaves to billboards only what the rasterizer's quicker way does not take.
func (br *brush) plainBillboards(to sink, from, end int) {
	b, l := br.batch, br.lens
	columns := raster.Billboards{
		X: b.X, Y: b.Y, Z: b.Z, Width: b.Width, Height: b.Height, Rotation: b.Rotation, R: b.R, G: b.G, B: b.B, A: b.A, Intensity: b.Intensity,
		Scale: l.scale, OriginX: l.originX, OriginY: l.originY, Distance: l.distance, Near: l.near,
	}
	for i, row := range [3]axis{l.right, l.down, l.depth} {
		columns.Rows[i] = [4]float32{row.x, row.y, row.z, row.offset}
	}
	for from < end {
		stopped := to.chunk.AddBillboards(&columns, from, end)
		next := min(stopped+8, end)
		if stopped == from {
			next = min(stopped+64, end) // it may not take any
		}
		br.billboards(to, stopped, next)
		from = next
	}
}

// billboards adds quads whose corners are offset in camera space, so that they face the camera.
func (br *brush) billboards(to sink, from, end int) {
	b, m, l := br.batch, br.material, br.lens
	adorned := br.adorned()
	var s raster.Sprite
	for i := from; i < end; i++ {
		at := br.spot(i)
		zoom := l.zoom(at.depth)
		size := float32(zoom * l.scale)
		s.X, s.Y = fmath.MulAdd(at.x, zoom, l.originX), fmath.MulAdd(at.y, zoom, l.originY)
		s.Width, s.Height = b.Width[i]*size, b.Height[i]*size
		s.Sin, s.Cos = 0, 1
		if b.Rotation != nil {
			s.Sin, s.Cos = fmath.QuickSinCos(-b.Rotation[i])
		}
		if adorned {
			br.adorn(&s, i, at, zoom)
		}
		if br.lens.side(at) < 0 || !br.tint(&s.Tint, i, at.depth) {
			continue
		}
		if m.Texture.Frames() > 1 {
			s.Frame = br.frame(i)
		}
		s.Heat, s.Erode = optional(b.Heat, i, 1), optional(b.Erode, i, 0)
		switch {
		case to.ready != nil:
			to.ready[i] = readySprite{s, m.paintFor(b)}
		case to.posed != nil:
			*to.posed = l.poseOf(&s, at.depth)
		case to.chunk != nil && m.dye != nil && br.addDyedSprite(to.chunk, i, &s, at.depth):
		case to.chunk != nil && m.style.Mapping != nil:
			to.chunk.AddMappedSprite(&s, new(br.placings(i)))
		case to.chunk != nil:
			to.chunk.AddSprite(&s)
		default:
			to.gauge.addSprite(&s, m.outline(s.Frame))
		}
	}
}

func optional(column []float32, i int, otherwise float32) float32 {
	if i < len(column) {
		return column[i]
	}
	return otherwise
}

func (br *brush) spot(i int) spot {
	b, l := br.batch, br.lens
	x, y, z := b.X[i], b.Y[i], optional(b.Z, i, 0)
	return spot{l.right.at(x, y, z), l.down.at(x, y, z), l.depth.at(x, y, z)}
}

func (br *brush) random(i int, draw uint64) fmath.Key {
	if b := br.batch; b.Random == nil {
		return fmath.Key(b.ID[i]).With(draw)
	}
	return fmath.Key(br.batch.Random[i]).With(draw)
}

// adorn turns and stretches a sprite along its motion, flips it, and moves it to its anchor.
func (br *brush) adorn(s *raster.Sprite, i int, at spot, zoom float32) {
	b, m, l := br.batch, br.material, br.lens
	cos, sin := br.heading()
	if m.AlongVelocity && b.VX != nil {
		vx, vy := l.right.along(b.VX[i], b.VY[i], b.VZ[i]), l.down.along(b.VX[i], b.VY[i], b.VZ[i])
		if l.distance > 0 { // moving away also moves it towards the vanishing point
			receding := l.depth.along(b.VX[i], b.VY[i], b.VZ[i]) / at.depth
			vx, vy = vx-float32(at.x*receding), vy-float32(at.y*receding)
		}
		if speed := fmath.Hypot(vx, vy); speed > 1e-12 {
			cos, sin = vx/speed, vy/speed
			s.Width += float32(math.Copysign(float64(speed*zoom)*m.Stretch, float64(s.Width)))
		}
	}
	if b.Orientation.Mirrored {
		s.Sin, s.Height = -s.Sin, -s.Height
	}
	s.Cos, s.Sin = fmath.Dot2(cos, s.Cos, -sin, s.Sin), fmath.Dot2(sin, s.Cos, cos, s.Sin)
	s.Width, s.Height = br.flip(i, s.Width, s.Height)
	along, across := float32(-float32(m.Anchor[0])*s.Width), float32(float32(m.Anchor[1])*s.Height)
	s.X += fmath.Dot2(along, s.Cos, -across, s.Sin)
	s.Y += fmath.Dot2(along, s.Sin, across, s.Cos)
}

func (br *brush) flip(i int, width, height float32) (float32, float32) {
	bits := br.random(i, drawFlip)
	if br.material.FlipX && bits&1 != 0 {
		width = -width
	}
	if br.material.FlipY && bits&2 != 0 {
		height = -height
	}
	return width, height
}

// tint sets a particle's premultiplied colour, and reports whether it can show at all.
func (br *brush) tint(tint *raster.RGBA, i int, depth float32) bool {
	b, m := br.batch, br.material
	c := particles.Color{R: b.R[i], G: b.G[i], B: b.B[i], A: fmath.Clamp(b.A[i], 0, 1)}
	if m.decode != nil {
		c = m.inBlendSpace(c)
	}
	if f := m.DepthFade; f != nil {
		c.A *= fmath.Lerp(1, float32(f.Opacity), fmath.Clamp((depth-float32(f.Near))/float32(f.Far-f.Near), 0, 1))
	}
	light := optional(b.Intensity, i, 1)
	if !m.straightColor {
		light *= c.A
	}
	if m.style.AlphaTwice {
		light *= c.A
	}
	visible := c.A > 0 || m.straightColor
	if b.Additive != nil {
		c.A *= 1 - fmath.Clamp(b.Additive[i], 0, 1)
	} else if m.style.Light {
		c.A = 0
	}
	const most = raster.MostLight
	*tint = raster.RGBA{R: fmath.Clamp(c.R*light, 0, most), G: fmath.Clamp(c.G*light, 0, most), B: fmath.Clamp(c.B*light, 0, most), A: c.A}
	if m.dye != nil {
		return m.dye.apply(br, tint, i) && visible
	}
	return visible
}

// frame returns the frame of the texture that a particle shows.
func (br *brush) frame(i int) int {
	b, count := br.batch, br.material.Texture.Frames()
	if b.Frame != nil {
		return int(fmath.Clamp(b.Frame[i], 0, float32(count-1)))
	}
	return br.played(i, br.material.Flipbook, count, br.random(i, drawFrame))
}

// played returns the frame that a flipbook has reached for a particle.
func (br *brush) played(i int, book Flipbook, count int, random fmath.Key) int {
	b := br.batch
	played := float64(b.Age[i]) * book.FPS
	if book.FPS == 0 {
		played = float64(min(b.Age[i]/b.Life[i], 0.9999)) * book.Cycles * float64(count)
	}
	// Age is rounded, and must not fall just short of a frame that is due exactly.
	frame := int(fmath.Clamp(float64(played)+1e-5, 0, 1e9))
	if book.RandomStart || (book.FPS == 0 && book.Cycles == 0) {
		frame += random.Index(count)
	}
	return frame % count
}
