package sheet

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/sheet/internal/pack"
)

// A Sheet is the animations that share a path, before they are rendered.
type Sheet struct {
	options Options
	formats []*format
	path    string
	strips  []*strip
	palette *paletteGroup
}

// A paletteGroup is the shots whose pixel art has one palette: those of an atlas, or the three grids of a loop's segments.
type paletteGroup struct {
	shots []*bake.Shot
	once  sync.Once
	err   error
}

func (g *paletteGroup) share(ctx context.Context) error {
	g.once.Do(func() { g.err = bake.SharePalette(ctx, g.shots) })
	return g.err
}

// Plan sorts shots into sheets and frames them. It refuses all that can be foreseen, and renders nothing.
func Plan(shots []*bake.Shot, o Options) ([]*Sheet, error) {
	if len(o.Formats) == 0 {
		o.Formats = []string{jsonFormat.name}
	}
	if len(o.Scales) == 0 {
		o.Scales = []float64{1}
	}
	o.Formats, o.Scales = distinct(o.Formats), distinct(o.Scales)
	formats, err := formatsNamed(o.Formats)
	if err := cmp.Or(err, o.check()); err != nil {
		return nil, err
	}
	var sheets []*Sheet
	byPath := map[string]*Sheet{}
	for _, shot := range shots {
		strips, err := o.strips(shot)
		if err != nil {
			return nil, problem.About(shot.Effect.Argument, err)
		}
		palette := new(paletteGroup)
		for _, t := range strips {
			path := o.pathOf(t.Effect, t.Seed, t.Segment)
			s := byPath[path]
			if s == nil {
				s = &Sheet{options: o, formats: formats, path: path, palette: palette}
				byPath[path], sheets = s, append(sheets, s)
			}
			s.strips, s.palette.shots = append(s.strips, t), append(s.palette.shots, &t.Shot)
		}
	}
	for _, s := range sheets {
		if err := cmp.Or(s.checkNames(), s.frame()); err != nil {
			return nil, err
		}
		if err := s.checkSizes(); err != nil {
			return nil, err
		}
	}
	return sheets, nil
}

func distinct[V comparable](all []V) (kept []V) {
	for _, v := range all {
		if !slices.Contains(kept, v) {
			kept = append(kept, v)
		}
	}
	return kept
}

// checkNames refuses animations that an engine could not tell apart.
func (s *Sheet) checkNames() error {
	if s.options.isGrid() && len(s.strips) > 1 {
		return fmt.Errorf("cannot write %s: a grid holds one animation, so put {name}, {variant} or {seed} in the path", s.path)
	}
	for _, f := range s.formats {
		taken := map[string]*strip{}
		for _, t := range s.strips {
			name := f.spelling(t.name)
			if other := taken[name]; other != nil {
				return fmt.Errorf("cannot write %s: %s and %s would both be called %s in it; give one another name",
					s.path, problem.Quote(other.Effect.Argument), problem.Quote(t.Effect.Argument), problem.Quote(name))
			}
			taken[name] = t
		}
	}
	return nil
}

// checkSizes refuses a page that is too large, where that does not depend on trimming.
func (s *Sheet) checkSizes() error {
	o := &s.options
	if t := s.strips[0]; o.SheetSize != (image.Point{}) && times(t.cell(), o.Grid) != o.SheetSize {
		return problem.About(t.Effect.Argument, fmt.Errorf("its pixel art is upscaled, so --sheet-size needs --upscale %d beside it", t.Upscale()))
	}
	for _, scale := range o.Scales {
		for _, t := range s.strips {
			scaled, err := t.scaled(scale)
			if err != nil {
				return problem.About(t.Effect.Argument, err)
			}
			if o.isGrid() {
				err = o.checkGrid(scaled.cell())
			} else if !o.trims() {
				err = o.checkFrame(t.name, scaled.cell())
			}
			if err != nil {
				return fmt.Errorf("cannot write %s: %w", s.names(scale, layer{}).image(0), err)
			}
		}
	}
	return nil
}

func (o *Options) checkGrid(cell image.Point) error {
	page := times(cell, o.Grid)
	switch side := max(page.X, page.Y); {
	case side > limit.FrameSide:
		return limit.Exceeded("pixels on a sheet's side", float64(side), limit.FrameSide)
	case !fits(page, o.pageLimit()):
		return fmt.Errorf("a grid is one image, and %s is larger than --max-page %s", sizeText(page), sizeText(o.MaxPage))
	case o.PowerOfTwo && page != image.Pt(pack.PowerOfTwoFrom(page.X), pack.PowerOfTwoFrom(page.Y)):
		return fmt.Errorf("a grid cannot be rounded up, and %s is not a power of two: change --grid or --size", sizeText(page))
	case o.roundedUp(page) != page:
		return fmt.Errorf("a grid cannot be rounded up, and %s is not a multiple of %d: change --grid or --size", sizeText(page), o.Multiple)
	}
	return nil
}

func (o *Options) checkFrame(name string, frame image.Point) error {
	if padding := o.padding(); !fits(frame.Add(image.Pt(padding, padding)), o.pageLimit()) {
		return fmt.Errorf("a frame of %s is too large for a page: %s and %d pixels of padding do not fit in %s; raise --max-page or lower --size",
			problem.Quote(name), sizeText(frame), padding, sizeText(o.pageLimit()))
	}
	return nil
}

// FrameCount returns how many frames [Sheet.Bake] renders.
func (s *Sheet) FrameCount() int {
	frames := 0
	for _, t := range s.strips {
		frames += len(t.Times)
	}
	return frames * len(s.options.Scales)
}
