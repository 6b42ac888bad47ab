package render

import (
	"context"
	"slices"
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/color/recolor"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/particles"
)

// Recolor returns layers whose dominant hue has moved to that of a colour, in
// OKLCh, with the spread of hues narrowed and chroma reduced to fit. It changes
// particles, textures, ramps and models alike. Layers with no hue are tinted.
// It plays their first seconds to find the hue.
func Recolor(layers []Layer, to particles.Color) ([]Layer, error) {
	return RecolorWithin(context.Background(), layers, to, Resources{})
}

// RecolorWithin is [Recolor], with a context to stop playing the layers, and bounds on what that may use.
func RecolorWithin(ctx context.Context, layers []Layer, to particles.Color, r Resources) ([]Layer, error) {
	var census recolor.Census
	for _, l := range layers {
		if err := countColors(ctx, &census, l, r); err != nil {
			return nil, err
		}
	}
	colors := census.To(to.R, to.G, to.B)
	recolored := make([]Layer, len(layers))
	textures, groups := map[*Texture]*Texture{}, map[*Group]*Group{}
	for i, l := range layers {
		recolored[i] = l
		recolored[i].Source, recolored[i].Materials = recoloredSource{l.Source, colors}, slices.Clone(l.Materials)
		for n := range l.Materials {
			recolored[i].Materials[n].Group = l.Materials[n].Group.recolored(colors, groups)
		}
		for n := 0; n < len(l.Materials) && !colors.Tints(); n++ {
			recolorMaterial(&recolored[i].Materials[n], colors, textures)
		}
	}
	return recolored, nil
}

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
				weight := float64(fmath.Abs(b.Width[i]*b.Height[i])*b.A[i]*(1-optional(b.Erode, i, 0))) * float64(stride) * length.Seconds()
				m := &l.Materials[b.Material]
				if m.erases() || (m.Group != nil && m.Group.Hidden) {
					break
				}
				if m.Group != nil && m.Group.Ramp != nil {
					m.Group.countRamp(census, weight/2)
					continue
				}
				if m.Lit != nil && m.Ramp != nil {
					c := m.Ramp.At(float64(optional(b.Heat, i, 1))) // emitted, whatever the particle's colour
					census.Add(c.R, c.G, c.B, float64(weight*float64(c.A*m.texture().raster().Outline(0).Light)))
					continue
				}
				for _, c := range shades[b.Material] {
					if ramp := l.Materials[b.Material].Ramp; ramp != nil {
						alpha := c.A
						c = ramp.At(float64(c.G * optional(b.Heat, i, 1)))
						c.A *= alpha
					}
					census.Add(c.R*b.R[i], c.G*b.G[i], c.B*b.B[i], float64(weight*float64(c.A)))
				}
			}
		}
	}
	return nil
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

func recolorMaterial(m *Material, colors *recolor.Map, done map[*Texture]*Texture) {
	if m.ErodeEdge != nil {
		m.ErodeEdge = new(*m.ErodeEdge)
		c := &m.ErodeEdge.Color
		c.R, c.G, c.B = colors.Apply(c.R, c.G, c.B)
	}
	if m.Model != nil {
		model, mesh := *m.Model, *m.Model.Mesh
		mesh.raster.Faces = slices.Clone(mesh.raster.Faces)
		for i := range mesh.raster.Faces {
			c := &mesh.raster.Faces[i].Color
			c[0], c[1], c[2] = colors.Apply(c[0], c[1], c[2])
		}
		model.Mesh, m.Model = &mesh, &model
	}
	switch texture := m.texture(); {
	case m.Ramp != nil:
		stops := make([]particles.ColorStop, 65)
		for i := range stops {
			at := float64(i) / float64(len(stops)-1)
			c := m.Ramp.At(at)
			c.R, c.G, c.B = colors.Apply(c.R, c.G, c.B)
			stops[i] = particles.ColorStop{At: at, Color: c}
		}
		m.Ramp = particles.NewGradient(stops, particles.EaseLinear, particles.SRGB)
	case !texture.raster().White():
		if done[texture] == nil {
			done[texture] = recolorTexture(texture, colors)
		}
		m.Texture = done[texture]
	}
}

func recolorTexture(t *Texture, colors *recolor.Map) *Texture {
	pictures := slices.Clone(t.pictures)
	for i, original := range t.pictures {
		type copies = map[*raster.Bitmap]*raster.Bitmap // by their originals
		var (
			cache limit.Cache[copies]
			guard sync.Mutex
		)
		pictures[i].PixelBytes += 4
		pictures[i].Draw = func(width, height int) *raster.Bitmap {
			guard.Lock()
			defer guard.Unlock()
			source, done := original.Draw(width, height), cache.Get(func() copies { return copies{} })
			if done[source] == nil {
				done[source] = recolorBitmap(source, colors)
			}
			return done[source]
		}
	}
	return newTexture(pictures, t.aspect)
}

func recolorBitmap(source *raster.Bitmap, colors *recolor.Map) *raster.Bitmap {
	bitmap := *source
	bitmap.Pix = slices.Clone(source.Pix)
	for p := range slices.Chunk(bitmap.Pix, 4) {
		if p[0] != p[1] || p[1] != p[2] {
			whole := float32(max(p[0], p[1], p[2], p[3]))
			r, g, b := colors.Apply(float32(p[0])/whole, float32(p[1])/whole, float32(p[2])/whole)
			p[0], p[1], p[2] = uint8(fmath.MulAdd(r, whole, 0.5)), uint8(fmath.MulAdd(g, whole, 0.5)), uint8(fmath.MulAdd(b, whole, 0.5))
		}
	}
	return &bitmap
}

type recoloredSource struct {
	particles.Source
	colors *recolor.Map
}

// Unwrap returns the source that was recoloured.
func (s recoloredSource) Unwrap() particles.Source { return s.Source }

func (s recoloredSource) Start(play particles.Playback) (particles.System, error) {
	system, err := s.Source.Start(play)
	if err != nil {
		return nil, err
	}
	return &recoloredSystem{System: system, colors: s.colors}, nil
}

type recoloredSystem struct {
	particles.System
	colors  *recolor.Map
	batches []particles.Batch
	columns []float32
}

func (s *recoloredSystem) Batches() []particles.Batch { return s.batches }

func (s *recoloredSystem) Advance(to particles.Time) error {
	if err := s.System.Advance(to); err != nil {
		return err
	}
	s.batches = append(s.batches[:0], s.System.Batches()...)
	rows := 0
	for i := range s.batches {
		rows += s.batches[i].Len()
	}
	columns, err := limit.Grow("the recoloured particles", s.columns[:0], 3*rows)
	if err != nil {
		return err
	}
	s.columns = columns[:3*rows]
	free := s.columns
	for i := range s.batches {
		if batch := &s.batches[i]; batch.Complete() {
			n := batch.Len()
			r, g, b := free[:n], free[n:2*n], free[2*n:3*n]
			for row := range n {
				r[row], g[row], b[row] = s.colors.ApplyToParticle(batch.R[row], batch.G[row], batch.B[row])
			}
			batch.R, batch.G, batch.B, free = r, g, b, free[3*n:]
		}
	}
	return nil
}
