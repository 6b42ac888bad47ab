package render

import (
	"context"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/color/recolor"
	"github.com/fxbake/fxbake/particles"
)

// countColors samples a layer with one fixed seed, so that every seed is recoloured alike.
func countColors(ctx context.Context, census *recolor.Census, l Layer, r Resources) error {
	const instants, particlesPerBatch = 16, 24
	timing := l.Source.Timing()
	length := min(timing.Ends(), timing.Settles+4*particles.Second)
	if err := checkSimulated(l.Source, length/instants*(instants-1)); err != nil {
		return err
	}
	system, err := l.Source.Start(r.playback(ctx, 1, 0))
	if err != nil {
		return err
	}
	shades := make([][]particles.Color, len(l.Materials))
	for i := range shades {
		shades[i] = l.Materials[i].shades()
	}
	for instant := range particles.Time(instants) {
		if err := system.Advance(length * instant / instants); err != nil {
			return err
		}
		for _, b := range system.Batches() {
			stride := b.Len()/particlesPerBatch + 1
			for i := 0; i < b.Len() && b.Material < len(shades) && b.Complete(); i += stride {
				shown := fmath.Abs(b.Width[i]*b.Height[i]) * b.A[i] * (1 - optional(b.Erode, i, 0))
				weight := float64(float64(shown) * float64(stride) * length.Seconds())
				l.Materials[b.Material].countParticle(census, &b, i, shades[b.Material], weight)
			}
		}
	}
	return nil
}

// countParticle counts the colours that a row of a batch shows.
func (m *Material) countParticle(census *recolor.Census, b *particles.Batch, i int, shades []particles.Color, weight float64) {
	heat := optional(b.Heat, i, 1)
	switch {
	case m.erases() || (m.Group != nil && m.Group.Hidden):
	case m.Group != nil && m.Group.Ramp != nil:
		m.Group.countRamp(census, weight/2)
	case m.Lit != nil && m.Ramp != nil:
		c := m.Ramp.At(float64(heat)) // emitted, whatever the particle's colour
		census.Add(c.R, c.G, c.B, float64(weight*float64(c.A*m.texture().raster().Outline(0).Light)))
	default:
		for _, c := range shades {
			if m.Ramp != nil {
				alpha := c.A
				c = m.Ramp.At(float64(c.G * heat))
				c.A *= alpha
			}
			census.Add(c.R*b.R[i], c.G*b.G[i], c.B*b.B[i], float64(weight*float64(c.A)))
		}
	}
}

// shades returns a few typical colours of a material, with their shares of its area as alpha.
// Under a ramp they are greys: the brightnesses that index it.
func (m *Material) shades() []particles.Color {
	const bands = 4
	var shades []particles.Color
	if m.Model != nil && !m.Model.Textured {
		faces := m.Model.Mesh.raster.Faces
		for i := range bands {
			c := faces[i*len(faces)/bands].Color
			shades = append(shades, particles.Color{R: c[0], G: c[1], B: c[2], A: 0.5 / bands})
		}
		return shades
	}
	picture := m.texture().pictures[0]
	bitmap := picture.Draw(min(picture.Width, 32), min(picture.Height, 32))
	var sums [bands][5]int64
	for p := range slices.Chunk(bitmap.Pix, 4) {
		sum := &sums[int(max(p[0], p[1], p[2]))*bands/256]
		*sum = [5]int64{sum[0] + int64(p[0]), sum[1] + int64(p[1]), sum[2] + int64(p[2]), sum[3] + int64(p[3]), sum[4] + 255}
	}
	for _, sum := range sums {
		whole := float32(sum[3])
		if m.Ramp != nil {
			whole = float32(sum[4])
		}
		if sum[3] > 0 {
			share := float32(sum[3]) / (255 * float32(bitmap.Width*bitmap.Height))
			shades = append(shades, particles.Color{R: float32(sum[0]) / whole, G: float32(sum[1]) / whole, B: float32(sum[2]) / whole, A: share})
		}
	}
	return shades
}

// countRamp counts the colours of the group's ramp, in place of a particle's own.
func (g *Group) countRamp(census *recolor.Census, weight float64) {
	const samples = 4
	for i := range samples {
		c := g.Ramp.At(fmath.Lerp(min(g.Threshold, 1), 1, float64(i)/(samples-1)))
		census.Add(c.R, c.G, c.B, float64(weight*float64(c.A)/samples))
	}
}
