package godot

import (
	"image"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// A surface is a 3D material.
type surface struct {
	lighting
	changes                []*change
	billboard              int
	keepsScale, takesTrail bool
	lit                    bool
	priority               float64
	writesDepth            bool
	pointSize              float64 // pixels, if only the mesh's points are drawn
	blend                  int
	drawn                  []picture // the frames of its texture

	tinted, tintIsSRGB bool // by the particle's colour
	usesAlpha          bool
	// Less alpha than cutoff is cut away. Each frame comes in some versions, for particles that fade more and more.
	cutoff, faintest float64 // of the product, and of the texture's in the first version
	versions, frames int
}

// dress makes a material's pictures.
func (n *node) dress(l *look, material *section) pass {
	s := &l.surface
	p := pass{surface: s, albedo: l.albedo, pictures: n.pictures(l.texture)}
	s.changes = n.file.claim(material, p.fields)
	if l.uvScale != (vec{1, 1}) || l.uvOffset != (vec{}) {
		p.pictures = n.repaint(p.pictures, l.tiled)
	}
	var glow image.Image
	if l.glowTexture != nil {
		found, err := n.picture(l.glowTexture, 0)
		if err != nil {
			n.file.finder.Missing(err)
		}
		glow = found.Image
	}
	p.pictures = n.light(&s.lighting, p.pictures, glow, s.working(l.albedo))
	if l.sheet != nil {
		p.cutSheet(n, l.sheet)
	}
	s.drawn = n.withAlpha(s, p.pictures, l.albedo[3])
	p.material = n.newMaterial(s.drawn, l.blend, l.nearest)
	p.material.Cull = l.cull
	return p
}

// tiled repeats a picture as the material's scale and offset do.
func (l *look) tiled(source image.Image) artwork.Painting {
	wrapped := func(share float64, axis int) float64 {
		at := fmath.MulAdd(share, l.uvScale[axis], l.uvOffset[axis])
		if l.stopsAtEdge {
			return at
		}
		return at - math.Floor(at)
	}
	return artwork.ByShares(artwork.TiledSize(source, l.uvScale[0], l.uvScale[1]), func(u, v float64) stepped.Color {
		return artwork.Sample(source, wrapped(u, 0), wrapped(v, 1))
	})
}

// withAlpha returns the frames as a material that does not blend shows them: whole, or cut out.
func (n *node) withAlpha(s *surface, pictures []picture, albedoAlpha float64) (frames []picture) {
	if (s.usesAlpha && s.cutoff == 0) || (artwork.IsOpaque(pictures[0].Image) && len(pictures) == 1) {
		return pictures
	}
	const mostVersions, mostPixels = 12, 1 << 23
	if s.cutoff > 0 && s.tinted && pictures[0].Image != nil {
		size := pictures[0].Bounds().Size()
		s.versions = min(max(mostPixels/len(pictures)/size.X/size.Y, 1), mostVersions)
	}
	s.faintest = s.cutoff / max(albedoAlpha, s.cutoff, 1e-9)
	for version := range s.versions {
		least := fmath.Lerp(s.faintest, 1, float64(version)/float64(s.versions))
		frames = append(frames, n.repaint(pictures, func(source image.Image) artwork.Painting { return cutOut(source, least) })...)
	}
	s.frames = len(pictures)
	return frames
}

// cutOut makes the pixels with at least some alpha opaque, and the others clear.
func cutOut(source image.Image, least float64) artwork.Painting {
	return artwork.Painting{Size: source.Bounds().Size(), At: func(x, y int) stepped.Color {
		c := artwork.Texel(source, x, y)
		if c[3] < least {
			return stepped.Color{}
		}
		return stepped.Color{c[0], c[1], c[2], 1}
	}}
}

// shade returns the colour and the frame that draw a particle as the material would.
func (s *surface) shade(albedo, particle stepped.Color, frame int) (stepped.Color, int) {
	color := s.working(albedo)
	if s.tinted && s.tintIsSRGB {
		particle = s.working(particle)
	}
	if s.tinted {
		color = color.Times(particle)
	}
	alpha := fmath.Clamp(color[3], 0, 1)
	switch {
	case s.cutoff > alpha:
		alpha = 0
	case s.cutoff > 0:
		version := fmath.MulAdd((s.cutoff/alpha-s.faintest)/(1-s.faintest), float64(s.versions), 0.5)
		alpha, frame = 1, frame+s.frames*int(fmath.Clamp(version, 0, float64(s.versions-1)))
	case !s.usesAlpha:
		alpha = 1
	}
	color = s.tint(color)
	color[3] = alpha
	return color, frame
}
