package bake

import (
	"cmp"
	"image"
	"math"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/render"
)

const defaultSide = 256

// frame chooses the shot's size and view.
func (s *Shot) frame() error {
	e, framing, scale := s.Effect, s.Survey.Framing, s.Effect.Settings.PixelsPerUnit
	s.Width, s.Height = cmp.Or(e.Settings.Width, e.Width), cmp.Or(e.Settings.Height, e.Height)
	// At a fixed scale, an image's texels stay sharp only if the origin is on a pixel's corner.
	snaps := scale > 0 && e.hasImages && !framing.Fixed
	sizeIsFinal := false
	switch {
	case s.Width > 0:
		snaps = snaps && framing.Pivot == nil
	case e.Background != nil && e.Background.Image != nil:
		s.Width, s.Height = e.Background.Image.Bounds().Dx(), e.Background.Image.Bounds().Dy()
		sizeIsFinal = true
	case scale > 0:
		width, height := fittedSize(framing, scale, snaps)
		if side := max(width, height); side > limit.FrameSide {
			return limit.Exceeded("pixels on a frame's side", side, limit.FrameSide)
		}
		s.Width, s.Height = max(int(width), 1), max(int(height), 1)
	default:
		s.Width, s.Height = defaultSide, defaultSide
	}
	if art := e.Scene.Post.PixelArt; art != nil {
		return s.enlarge(art, sizeIsFinal)
	}
	s.View = framing.View(s.Width, s.Height)
	if scale > 0 {
		s.View = framing.ViewAt(scale, s.Width, s.Height)
	}
	if snaps {
		s.View.OriginX, s.View.OriginY = math.Round(s.View.OriginX), math.Round(s.View.OriginY)
	}
	return nil
}

// fittedSize returns the pixels that a framing needs at a scale. If the origin snaps, each side of it has whole ones.
func fittedSize(f render.Framing, scale float64, snaps bool) (width, height float64) {
	pixels := func(units float64) float64 { return math.Ceil(units * scale) }
	across, up := f.Size()
	switch p := f.Pivot; {
	case p != nil && !f.Fixed:
		across, up = spanRound(-f.Left, f.Right, p[0]), spanRound(f.Top, -f.Bottom, p[1])
	case snaps:
		return pixels(-f.Left) + pixels(f.Right), pixels(-f.Bottom) + pixels(f.Top)
	}
	return pixels(cmp.Or(across, up)), pixels(up)
}

// spanRound returns the length that has room for what lies before and after a pivot at some fraction of it.
func spanRound(before, after, pivot float64) float64 {
	span := before + after
	if pivot > 0 {
		span = max(span, before/pivot)
	}
	if pivot < 1 {
		span = max(span, after/(1-pivot))
	}
	return span
}

// enlarge turns a size and a view in pixels of art into those of the images.
func (s *Shot) enlarge(art *render.PixelArt, sizeIsFinal bool) error {
	scale, framing := max(art.Upscale, 1), s.Survey.Framing
	width, height := s.Width*scale, s.Height*scale
	if sizeIsFinal {
		width, height = s.Width, s.Height
		s.Width, s.Height = (width+scale-1)/scale, (height+scale-1)/scale
	}
	if side := max(width, height); side > limit.FrameSide {
		return limit.Exceeded("pixels on a frame's side, once upscaled,", float64(side), limit.FrameSide)
	}
	perUnit := framing.View(s.Width, s.Height).Scale
	if art.Outline.A > 0 && !framing.Fixed && min(s.Width, s.Height) > 2 {
		perUnit = framing.View(s.Width-2, s.Height-2).Scale // room for the outline
	}
	s.View = framing.ViewAt(cmp.Or(s.Effect.Settings.PixelsPerUnit, perUnit), s.Width, s.Height)
	// With the origin on a pixel's corner, what is symmetrical stays so.
	s.View.OriginX, s.View.OriginY = math.Round(s.View.OriginX)*float64(scale), math.Round(s.View.OriginY)*float64(scale)
	s.View.Scale *= float64(scale)
	s.artSize, s.Width, s.Height = image.Pt(s.Width, s.Height), width, height
	return nil
}
