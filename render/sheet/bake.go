package sheet

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"image"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/render"
)

// A File is an image or its metadata. The files of a sheet are all in one folder, unless {pass} names one.
type File struct {
	Path string
	Data []byte
	// Size is the pixels of the image, or of the first that it describes.
	Size image.Point
	// Pass is what an image holds.
	Pass render.Pass
}

// Baked is a sheet at one scale, and one of its two layers if it is split.
type Baked struct {
	// Files has the images, then their metadata.
	Files      []File      `json:"-"`
	Images     []string    `json:"images"`
	Scale      float64     `json:"scale"`
	Blend      Blend       `json:"blend"`
	Animations []Animation `json:"animations"`
	// Fill is the share of the pages that frames cover, not counting padding.
	Fill float64 `json:"fill"`
	// Notes are remarks for the user.
	Notes []string `json:"-"`
	// Passes has the pages of each further pass, by its name. They are laid out as Images are.
	Passes map[string][]string `json:"passes,omitempty"`
	// MotionScale and DistortScale are the displacements that those passes store as 1, in fractions of a frame.
	MotionScale  float64 `json:"motion_scale,omitempty"`
	DistortScale float64 `json:"distort_scale,omitempty"`

	names     fileNames
	passNames []fileNames
}

// An Animation says how to play and place one in a sheet. Lengths are in the sheet's pixels, with y down.
type Animation struct {
	Name          string  `json:"name"`
	Effect        string  `json:"effect"`
	Seed          uint64  `json:"seed"`
	Frames        int     `json:"frames"`
	FPS           float64 `json:"fps"`
	Loop          bool    `json:"loop"`
	Width         int     `json:"width"`
	Height        int     `json:"height"`
	PixelsPerUnit float64 `json:"pixels_per_unit"`
	// Origin is the effect's, from the top left of the full frame, and Pivot the same in fractions of the frame.
	Origin [2]int     `json:"origin"`
	Pivot  [2]float64 `json:"pivot"`
	// Offset moves a centred sprite so that the origin is where its centre was.
	Offset  [2]float64 `json:"offset"`
	Variant string     `json:"variant,omitempty"`

	frames   []frame
	pixelArt bool
}

// Bake renders the sheet, and returns its files for each scale and layer. It calls step, if set, after each frame.
func (s *Sheet) Bake(ctx context.Context, step func()) ([]Baked, error) {
	if step == nil {
		step = func() {}
	}
	if err := s.palette.share(ctx); err != nil {
		return nil, err
	}
	var all []Baked
	for _, scale := range s.options.Scales {
		baked, err := s.bakeScale(ctx, scale, step)
		if err != nil {
			return nil, fmt.Errorf("cannot make %s: %w", s.names(scale, layer{}).image(0), err)
		}
		all = append(all, baked...)
	}
	return all, nil
}

func (s *Sheet) bakeScale(ctx context.Context, scale float64, step func()) ([]Baked, error) {
	resources := s.strips[0].Effect.Settings.Resources
	memory := &budget{most: cmp.Or(resources.MaxMemory, limit.DefaultMemory)}
	c := &cutter{options: &s.options, layers: s.layers(), budget: memory, step: step, seed: maphash.MakeSeed()}
	c.byHash, c.scales = map[uint64][]*sprite{}, map[render.Pass]float64{}
	var animations []Animation
	for _, strip := range s.strips {
		t, err := strip.scaled(scale)
		if err != nil {
			return nil, err
		}
		frames, err := c.film(ctx, t)
		if err != nil {
			return nil, err
		}
		animations = append(animations, t.animation(frames))
	}
	pages := s.options.layOut(c.sprites, animations)
	images, err := s.paint(ctx, pages, c, resources.Threads)
	if err != nil {
		return nil, err
	}
	var atlases []*atlas
	for i, l := range c.layers {
		if l.pass == render.PassColor {
			a := &atlas{Baked: Baked{Scale: scale, Blend: l.blend, Fill: fill(pages), Animations: slices.Clone(animations)}, pages: pages}
			for n := range a.Animations {
				a.Animations[n].Name += l.suffix
			}
			a.Notes, atlases = s.noteEmptyStart(animations), append(atlases, a)
			a.addImages(s.names(scale, l), images[i*len(pages):])
		} else {
			atlases[0].addImages(s.names(scale, l), images[i*len(pages):])
		}
	}
	atlases[0].MotionScale, atlases[0].DistortScale = c.scales[render.PassMotion], c.scales[render.PassDistort]
	var all []Baked
	for _, a := range atlases {
		for _, f := range s.formats {
			if err := a.describe(f); err != nil {
				return nil, err
			}
		}
		all = append(all, a.Baked)
	}
	return all, nil
}

// addImages adds the files of one layer. Colour must be the first.
func (a *atlas) addImages(names fileNames, files [][]byte) {
	var paths []string
	for n, p := range a.pages {
		paths = append(paths, names.image(n))
		a.Files = append(a.Files, File{Path: paths[n], Data: files[n], Size: p.size, Pass: names.pass})
	}
	if names.pass == render.PassColor {
		a.names, a.Images = names, paths
		return
	}
	if a.Passes == nil {
		a.Passes = map[string][]string{}
	}
	a.passNames, a.Passes[names.pass.String()] = append(a.passNames, names), paths
}

// noteEmptyStart tells of animations that waste their first frame.
func (s *Sheet) noteEmptyStart(animations []Animation) []string {
	for i, c := range s.strips {
		if animations[i].frames[0].empty && !c.Effect.Scene.Loop && c.Effect.Settings.Start == nil && c.Start == 0 {
			return []string{"the first frame of an animation is empty; --start auto begins at its first visible instant"}
		}
	}
	return nil
}

func (c *strip) animation(frames []frame) Animation {
	cell, origin := c.cell(), c.origin()
	return Animation{
		Name: c.name, Effect: c.Effect.Name, Seed: c.Seed, Frames: len(frames), FPS: c.FPS, Loop: c.loop,
		Width: cell.X, Height: cell.Y, PixelsPerUnit: c.View.Scale,
		Origin:  [2]int{origin.X, origin.Y},
		Pivot:   [2]float64{float64(origin.X) / float64(cell.X), float64(origin.Y) / float64(cell.Y)},
		Offset:  [2]float64{float64(cell.X-2*origin.X) / 2, float64(cell.Y-2*origin.Y) / 2},
		Variant: c.Effect.Settings.Variant, frames: frames, pixelArt: c.isPixelArt(),
	}
}

// leastBleed is how far colour spreads at least, in steps along the axes. It covers the first mip level.
const leastBleed = 4

// paint returns a file for each page of each layer in turn.
func (s *Sheet) paint(ctx context.Context, pages []page, c *cutter, threads int) ([][]byte, error) {
	largest := slices.MaxFunc(pages, func(a, b page) int { return cmp.Compare(area(a.size), area(b.size)) })
	var each int64
	for _, p := range largest.sprites[0].images {
		each = max(each, p.pixelBytes()*3/2*area(largest.size)) // its pixels, and half as much for its file
	}
	if err := c.budget.spend(each); err != nil {
		return nil, err
	}
	atOnce := int(min(int64(parallel.Threads(threads)), max(limit.Free(c.budget.most-c.budget.spent+each)/each, 1)))
	files, failures := make([][]byte, len(c.layers)*len(pages)), make([]error, len(c.layers)*len(pages))
	parallel.For(atOnce, len(files), func(i int) {
		if failures[i] = ctx.Err(); failures[i] != nil {
			return
		}
		layer, page := i/len(pages), i%len(pages)
		var file bytes.Buffer
		failures[i] = writePicture(&file, c.compose(pages[page], layer, threads), c.layers[layer].depth, markOf(page))
		files[i] = file.Bytes()
	})
	return files, cmp.Or(failures...)
}

// compose puts one layer of a page's sprites in their places.
func (c *cutter) compose(p page, layer, threads int) picture {
	o, l := c.options, &c.layers[layer]
	whole := p.sprites[0].images[layer].blank(p.size, l.blank())
	parallel.For(threads, len(p.sprites), func(n int) {
		s := p.sprites[n]
		whole.blit(s.at, s.images[layer], image.Rectangle{Max: s.size})
		switch {
		case l.blend == BlendNormal:
			whole.bleed(o.territory(s), max(leastBleed, 2*o.padding()))
		case l.spreads():
			whole.extend(s.inside.Add(s.at), o.territory(s))
		}
	})
	if l.pass.HasScale() {
		floatsOf(whole).Rescale(c.scales[l.pass])
	}
	return whole
}
