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

// recolored returns a copy of a group, which may be nil, in other colours. done holds the copies so far.
func (g *Group) recolored(colors *recolor.Map, done map[*Group]*Group) *Group {
	if g == nil || done[g] != nil {
		return done[g]
	}
	change := func(c particles.Color) particles.Color {
		c.R, c.G, c.B = colors.ApplyToParticle(c.R, c.G, c.B)
		return c
	}
	changed := new(*g)
	done[g] = changed
	changed.OutlineColor, changed.Mask = change(g.OutlineColor), g.Mask.recolored(colors, done)
	if g.Ramp != nil {
		changed.Ramp = g.Ramp.Map(change)
	}
	if g.Bevel != nil && !colors.Tints() {
		changed.Bevel = new(*g.Bevel)
		for _, c := range []*particles.Color{&changed.Bevel.Shadow, &changed.Bevel.Highlight} {
			c.R, c.G, c.B = colors.Apply(c.R, c.G, c.B)
		}
	}
	return changed
}
