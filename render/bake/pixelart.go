package bake

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"slices"
	"sync"

	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/internal/load/palette"
	"github.com/fxbake/fxbake/render"
)

// applyPixelArt lays the settings over the effect's own pixel art.
func (e *Effect) applyPixelArt() error {
	s, post := &e.Settings, &e.Scene.Post
	if s.PixelArt != nil && !*s.PixelArt {
		post.PixelArt = nil
		return nil
	}
	if post.PixelArt == nil && s.PixelArt == nil && s.Palette == "" && s.Upscale == 0 && (s.Outline == nil || s.Outline.A == 0) {
		return nil
	}
	art := *cmp.Or(post.PixelArt, &render.PixelArt{})
	if s.Palette != "" {
		files := &input.Files{FS: s.FS}
		colors, err := palette.Load(files, "", s.Palette)
		if err != nil {
			return fmt.Errorf("--palette: %w", err)
		}
		art.Palette, art.Colors = colors, 0
		e.adopt(files)
	}
	art.Colors, art.Upscale = cmp.Or(s.Colors, art.Colors), cmp.Or(s.Upscale, art.Upscale)
	art.Dither, art.Outline = *cmp.Or(s.Dither, &art.Dither), *cmp.Or(s.Outline, &art.Outline)
	// These two are now spent. A GIF that applied them again would lose a colour to the background, and dither the dither.
	s.Colors, s.Dither = 0, new(0.0)
	post.PixelArt = &art
	return nil
}

// Upscale returns how many pixels of an image stand for one of pixel art, along a side. It is 1 without pixel art.
// Width, Height and View are those of the images that Frames yields. Multiplying them all by
// a whole number multiplies this too, so that a sheet at twice the scale shows the same art.
func (s *Shot) Upscale() int {
	art := s.Effect.Scene.Post.PixelArt
	if art == nil {
		return 1
	}
	if times := s.Width / max(s.artSize.X, 1); s.artSize.Mul(times) == image.Pt(s.Width, s.Height) {
		return times
	}
	return max(art.Upscale, 1)
}

// A sharedPalette is chosen for some shots when the first of them is drawn.
type sharedPalette struct {
	shots  []*Shot
	guard  sync.Mutex
	colors []color.NRGBA
}

// choose looks at every frame of the shots, so that a still or a shard has the colours of a whole run.
func (p *sharedPalette) choose(ctx context.Context) (_ []color.NRGBA, err error) {
	p.guard.Lock()
	defer p.guard.Unlock()
	if p.colors == nil {
		takes := make([]render.Take, len(p.shots))
		for i, s := range p.shots {
			takes[i] = s.take(s.Times, nil)
		}
		p.colors, err = takes[0].Scene.Post.PixelArt.ChoosePalette(ctx, takes...)
	}
	return p.colors, err
}

// groupPalettes gives one palette to the shots that ask for the same colours.
func groupPalettes(shots []*Shot) (groups []*sharedPalette) {
	for _, s := range shots {
		art := s.Effect.Scene.Post.PixelArt
		if art == nil {
			continue
		}
		i := slices.IndexFunc(groups, func(g *sharedPalette) bool {
			other := g.shots[0].Effect.Scene.Post.PixelArt
			return other.Colors == art.Colors && slices.Equal(other.Palette, art.Palette)
		})
		if i < 0 {
			i, groups = len(groups), append(groups, new(sharedPalette))
		}
		s.palette, groups[i].shots = groups[i], append(groups[i].shots, s)
	}
	return groups
}

// SharePalette chooses one palette for all the shots that are pixel art with the same number of colours, as an atlas needs.
// Call it once their sizes, views and times are final. Without it, the seeds of each effect share one.
func SharePalette(ctx context.Context, shots []*Shot) error {
	for _, group := range groupPalettes(shots) {
		if _, err := group.choose(ctx); err != nil {
			return group.shots[0].Effect.fail(err)
		}
	}
	return nil
}
