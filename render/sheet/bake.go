package sheet

import (
	"cmp"
	"context"
	"fmt"
	"image"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/render"
)

// A File is an image or its metadata. The files of a sheet are all in one folder, unless {pass} names one.
type File struct {
	// Path is made from [Options.Path].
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
	Files []File `json:"-"`
	// Images are the paths of the pages that hold colour.
	Images []string `json:"images"`
	// Scale is the one of [Options.Scales] that it was made at.
	Scale      float64     `json:"scale"`
	Blend      Blend       `json:"blend"`
	Animations []Animation `json:"animations"`
	// Fill is the share of the pages that frames cover, from 0 to 1, not counting padding.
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
	// Name is what the metadata calls it: the effect's name, and then what tells it from the others.
	Name   string  `json:"name"`
	Effect string  `json:"effect"`
	Seed   uint64  `json:"seed"`
	Frames int     `json:"frames"`
	FPS    float64 `json:"fps"`
	Loop   bool    `json:"loop"`
	// Width and Height are those of a full frame, before trimming.
	Width         int     `json:"width"`
	Height        int     `json:"height"`
	PixelsPerUnit float64 `json:"pixels_per_unit"`
	// Origin is the effect's, from the top left of the full frame, and Pivot the same in fractions of the frame.
	Origin [2]int     `json:"origin"`
	Pivot  [2]float64 `json:"pivot"`
	// Offset moves a centred sprite so that the origin is where its centre was.
	Offset [2]float64 `json:"offset"`
	// Variant is that of the effect's settings.
	Variant string `json:"variant,omitempty"`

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
	c := newCutter(&s.options, s.layers(), memory, step)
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
		names, files := s.names(scale, l), images[i*len(pages):]
		if l.pass != render.PassColor {
			atlases[0].addImages(names, files)
			continue
		}
		a := &atlas{Baked: Baked{Scale: scale, Blend: l.blend, Fill: fill(pages), Notes: s.noteEmptyStart(animations)}, pages: pages}
		for _, animation := range animations {
			animation.Name += l.suffix
			a.Animations = append(a.Animations, animation)
		}
		a.addImages(names, files)
		atlases = append(atlases, a)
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
	for i, t := range s.strips {
		if animations[i].frames[0].empty && !t.Effect.Scene.Loop && t.Effect.Settings.Start == nil && t.Start == 0 {
			return []string{"the first frame of an animation is empty; --start auto begins at its first visible instant"}
		}
	}
	return nil
}
