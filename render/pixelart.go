package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/color/css"
	"github.com/fxbake/fxbake/internal/color/pixelart"
	"github.com/fxbake/fxbake/particles"
)

// PixelArt gives frames hard alpha and few colours. The background goes behind afterwards, unchanged.
// The zero value has 16 colours that suit the frames, and neither dither nor outline.
type PixelArt struct {
	// Palette, if not empty, holds up to 256 colours, whose alpha is not used. Each pixel takes the nearest in OKLab.
	Palette []color.NRGBA
	// Colors is how many colours to choose for the frames, up to 256: from Palette, if there is one.
	// 0 means all of Palette, or else 16.
	Colors int
	// Threshold is the opacity or the light, up to 1, at which a pixel is drawn. 0 means 0.3.
	Threshold float64
	// Dither is the strength, from 0 to 1, of an ordered pattern that stays fixed to the frame.
	Dither float64
	// Outline, unless its alpha is 0, is drawn one pixel wide round the effect. It counts as one of the colours.
	Outline color.NRGBA
	// Upscale makes each pixel a square with this side. The size and the view in [Options]
	// are those of the enlarged images. 0 means 1.
	Upscale int
	// Clean removes lone pixels, with most of a dither, and takes each pixel's colour from inside its shape.
	Clean bool
}

const (
	defaultColors    = 16
	defaultThreshold = 0.3
)

// A Take is some frames of a scene.
type Take struct {
	Scene   *Scene
	Options Options
	Times   []particles.Time // ascending
}

// Render draws the frames as [Renderer.Render] does, as pixel art if the scene asks for that.
// Colours that are left to be chosen are chosen for these frames alone; see [PixelArt.ChoosePalette].
func (t Take) Render(ctx context.Context, deliver func(*Frame) error) error {
	art := t.Scene.Post.PixelArt
	if art == nil {
		renderer, err := NewRenderer(ctx, t.Scene, t.Options)
		if err != nil {
			return err
		}
		return renderer.Render(ctx, t.Times, deliver)
	}
	if slices.ContainsFunc(t.Options.Finishes, func(f Finish) bool { return f.Pass == PassColor && f.Depth != Depth8 }) {
		return errors.New("pixel art has 8 bits a channel, so it cannot be written as EXR or with 16")
	}
	palette, err := art.ChoosePalette(ctx, t)
	if err != nil {
		return err
	}
	backdrops, err := t.backdrops(ctx)
	if err != nil {
		return err
	}
	matcher := pixelart.NewMatcher(palette, fmath.Clamp(art.Dither, 0, 1))
	if err := limit.Reserve("the frames of pixel art", 4*t.Options.pixels()*int64(len(backdrops))); err != nil {
		return err
	}
	images := make([]*image.NRGBA, len(backdrops))
	for i, backdrop := range backdrops {
		images[i] = image.NewNRGBA(backdrop.Rect)
	}
	passes, floats, err := t.passesOfArt()
	if err != nil {
		return err
	}
	return t.cut(ctx, passes, func(frame *Frame) error {
		small := frame.Images[0]
		matcher.Apply(small, t.Options.Threads)
		if art.Clean {
			pixelart.DropLone(small)
		}
		if art.Outline.A > 0 {
			pixelart.Outline(small, pixelart.Nearest(palette, art.Outline))
		}
		drawn := frame.Floats[min(len(passes), 1):]
		for i, picture := range images {
			if i < len(floats) && floats[i] != nil {
				floats[i].enlarge(drawn[0], small, max(art.Upscale, 1), t.Options.Finishes[i].Pass)
				floats[i].Quantize(picture)
				drawn = drawn[1:]
				continue
			}
			copy(picture.Pix, backdrops[i].Pix)
			// An opaque pixel is the same in every form of alpha, and leaves no light over.
			pixelart.Enlarge(picture, small, max(art.Upscale, 1), i < len(t.Options.Finishes) && t.Options.Finishes[i].Alpha == AlphaSplitLight)
		}
		finished := *frame
		finished.Images, finished.Floats = images, slices.Clone(floats)
		for i, f := range t.Options.Finishes {
			if f.Depth == Depth8 {
				finished.Floats[i] = nil
			}
		}
		return deliver(&finished)
	})
}

// ChoosePalette returns the colours for some takes to share, drawing them if there is a choice to make.
// To use it, make it their Palette, with Colors 0.
func (p *PixelArt) ChoosePalette(ctx context.Context, takes ...Take) ([]color.NRGBA, error) {
	if max(len(p.Palette), p.Colors) > pixelart.MostColors || p.Colors < 0 {
		return nil, fmt.Errorf("render: pixel art has from 1 to %d colours", pixelart.MostColors)
	}
	if len(p.Palette) > 0 && (p.Colors == 0 || p.Colors >= len(p.Palette)) {
		return p.Palette, nil
	}
	var (
		seen = new(pixelart.Histogram)
		kept []color.NRGBA
	)
	for _, t := range takes {
		art := t.Scene.Post.PixelArt
		if art == nil {
			return nil, errors.New("render: a palette is chosen only for scenes that have Post.PixelArt")
		}
		if outline := (color.NRGBA{art.Outline.R, art.Outline.G, art.Outline.B, 255}); art.Outline.A > 0 {
			if len(p.Palette) > 0 {
				outline = pixelart.Nearest(p.Palette, outline)
			}
			if !slices.Contains(kept, outline) {
				kept = append(kept, outline)
			}
		}
		if err := t.cut(ctx, nil, func(frame *Frame) error { seen.Add(frame.Images[0]); return nil }); err != nil {
			return nil, err
		}
	}
	return seen.Choose(cmp.Or(p.Colors, defaultColors), kept, p.Palette), nil
}

// cut delivers the effect alone, before upscaling, with hard alpha. Where no pixel is left, nothing counts as drawn.
// The images of some further passes follow, as they are.
func (t Take) cut(ctx context.Context, passes []Finish, deliver func(*Frame) error) error {
	art, smooth := t.Scene.Post.PixelArt, *t.Scene
	smooth.Post.PixelArt = nil
	o, scale := &t.Options, max(art.Upscale, 1)
	o.Width, o.Height = (o.Width+scale-1)/scale, (o.Height+scale-1)/scale
	o.View.Scale, o.View.OriginX, o.View.OriginY = o.View.Scale/float64(scale), o.View.OriginX/float64(scale), o.View.OriginY/float64(scale)
	o.Finishes, t.Scene = append([]Finish{{Alpha: AlphaPremultiplied}}, passes...), &smooth
	o.hardEdges = true
	pure := t.Scene.groupColors()
	stencil := pixelart.Stencil{Threshold: fmath.Clamp(cmp.Or(art.Threshold, defaultThreshold), 0, 1)}
	if art.Outline.A == 0 { // an outline round every speck of a dithered edge would be a blot
		stencil.Dither = fmath.Clamp(art.Dither, 0, 1)
	}
	return t.Render(ctx, func(frame *Frame) error {
		if !stencil.Cut(frame.Images[0]) {
			frame.Drawn = 0
		}
		if art.Clean {
			stencil.Unblend(frame.Images[0], pure)
		}
		return deliver(frame)
	})
}

// backdrops returns each finish of a frame with nothing in it.
func (t Take) backdrops(ctx context.Context) (images []*image.NRGBA, err error) {
	empty := Take{&Scene{LinearBlend: t.Scene.LinearBlend}, t.Options, []particles.Time{0}}
	empty.Options.View, empty.Options.Supersample = View{Scale: 1}, 0
	err = empty.Render(ctx, func(frame *Frame) error {
		images = frame.Images // safe to keep, as there is no later frame
		return nil
	})
	return images, err
}

// groupColors returns the colours that the scene's groups paint with. Of a smooth ramp, it gives some.
func (s *Scene) groupColors() (colors []color.NRGBA) {
	const samples = 100
	add := func(c particles.Color) {
		if bytes := css.Bytes(css.Color(c)); !slices.Contains(colors, bytes) {
			colors = append(colors, bytes)
		}
	}
	groups, _ := s.groups() // drawing reports a cycle
	for _, g := range groups {
		add(g.OutlineColor)
		for i := 0; i <= samples && g.Ramp != nil; i++ {
			add(g.Ramp.At(float64(i) / samples))
		}
	}
	return colors
}
