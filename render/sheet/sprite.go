package sheet

import (
	"context"
	"fmt"
	"hash/maphash"
	"image"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/sheet/internal/pack"
)

// A sprite is the pixels that are stored for one frame, or for several equal ones.
type sprite struct {
	size       image.Point
	images     []picture       // one for each layer
	inside     image.Rectangle // the part that is not gutter
	hash       uint64          // of its visible colour
	pack.Place                 // once it is laid out
}

// A frame is a sprite, and where it sat in the full frame.
type frame struct {
	*sprite
	offset image.Point
	empty  bool
}

// A cutter turns rendered frames into sprites.
type cutter struct {
	options *Options
	layers  []layer
	budget  *budget
	step    func()

	sprites []*sprite
	seed    maphash.Seed
	byHash  map[uint64][]*sprite
	scales  map[render.Pass]float64 // that the displacements so far need
}

func newCutter(o *Options, layers []layer, memory *budget, step func()) *cutter {
	return &cutter{
		options: o, layers: layers, budget: memory, step: step,
		seed: maphash.MakeSeed(), byHash: map[uint64][]*sprite{}, scales: map[render.Pass]float64{},
	}
}

// film renders a strip, and returns its frames.
func (c *cutter) film(ctx context.Context, t *strip) ([]frame, error) {
	finishes := make([]render.Finish, len(c.layers))
	for i, l := range c.layers {
		finishes[i] = l.finish(t)
	}
	inside := image.Rectangle{Max: t.cell()}
	if t.Effect.Background == nil { // a background must reach the edges of its cell
		inside = inside.Inset(t.wholePixels(float64(t.gutter(c.options)) * t.scale))
	}
	var frames []frame
	stream := t.Frames(ctx, finishes...)
	if t.Segment != particles.SegmentLoop {
		stream = t.FramesAt(ctx, t.Times, finishes...)
	}
	for rendered, err := range stream {
		if err != nil {
			return nil, err
		}
		f := c.cut(rendered, inside)
		c.step()
		if !c.options.isGrid() {
			if err := c.options.checkFrame(t.name, f.size); err != nil {
				return nil, err
			}
		}
		if err := c.store(&f); err != nil {
			return nil, err
		}
		frames = append(frames, f)
	}
	if t.Segment == particles.SegmentOutro && !c.options.isGrid() {
		// An outro lasts whole periods, and a game that waits for its end should not wait for nothing.
		for n := len(frames); n > 1 && frames[n-1].empty && frames[n-2].empty; n-- {
			frames = frames[:n-1]
		}
	}
	return frames, nil
}

// cut copies what is to be stored of a frame. Pixels outside the given area are dropped.
func (c *cutter) cut(rendered *render.Frame, inside image.Rectangle) frame {
	var visible image.Rectangle
	for i, l := range c.layers {
		switch {
		case l.pass == render.PassDistort:
			visible = inside // it reaches past all that shows
		case l.blend != "":
			visible = visible.Union(l.blend.visible(rendered.Images[i], inside))
		}
	}
	kept := rendered.Images[0].Rect
	switch {
	case c.options.trims() && visible.Empty():
		kept = image.Rect(0, 0, 1, 1) // loaders take a size of 0 for the whole page
	case c.options.trims():
		kept = visible
	}
	inside = inside.Intersect(kept)
	s := &sprite{size: kept.Size(), inside: inside.Sub(kept.Min)}
	for i, l := range c.layers {
		source, copied := pictureOf(rendered, i), visible
		if l.blend == "" || l.depth != render.Depth8 {
			copied = inside
		}
		s.images = append(s.images, source.blank(s.size, l.blank()))
		s.images[i].blit(copied.Min.Sub(kept.Min), source, copied)
		if l.pass.HasScale() {
			c.scales[l.pass] = max(c.scales[l.pass], floatsOf(s.images[i]).FitScale())
		}
	}
	for y := visible.Min.Y; y < visible.Max.Y && !c.options.isGrid(); y++ {
		s.hash = 31*s.hash + maphash.Bytes(c.seed, (*pixels[uint8])(rendered.Images[0]).row(visible, y))
	}
	return frame{s, kept.Min, visible.Empty()}
}

// store keeps a frame's sprite, or swaps it for an equal one. A grid has a cell for every frame.
func (c *cutter) store(f *frame) error {
	if !c.options.isGrid() {
		if i := slices.IndexFunc(c.byHash[f.hash], f.equals); i >= 0 {
			f.sprite = c.byHash[f.hash][i]
			return nil
		}
		c.byHash[f.hash] = append(c.byHash[f.hash], f.sprite)
	}
	c.sprites = append(c.sprites, f.sprite)
	var pixelBytes int64
	for _, p := range f.images {
		pixelBytes += p.pixelBytes()
	}
	return c.budget.spend(pixelBytes * pack.Area(f.size))
}

func (s *sprite) equals(other *sprite) bool {
	return slices.EqualFunc(s.images, other.images, picture.equals)
}

// A budget counts memory, in bytes. Unlike an animation, a sheet holds all of its frames at once.
type budget struct{ spent, most int64 }

func (b *budget) spend(amount int64) error {
	b.spent += amount
	if b.spent > b.most {
		return fmt.Errorf("its frames and pages are %w of %d MiB: lower --size or --frames, or raise --max-memory", limit.ErrMemory, b.most>>20)
	}
	return limit.Reserve("its frames and pages", amount)
}
