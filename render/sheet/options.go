// Package sheet bakes shots into sprite sheets, and writes the metadata that game engines load.
//
// [Plan] sorts shots into sheets, and [Sheet.Bake] returns each one's files in memory: nothing here touches the disk.
// For a grid, [Options.Prepare] must first adjust the settings that the effects are loaded with.
// Shots with [render.AlphaSplitBase] give two images of each page: one to draw normally, and one of light to add.
package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/sheet/internal/pack"
)

// Options say how to lay out and describe a sheet. The zero value is a packed atlas with JSON beside it.
type Options struct {
	// Path is that of the first image, and the other files are named after it.
	// The default is out/{name}.png.
	// A further pass goes to {pass}, or else to NAME_PASS.png.
	// Shots share a sheet if their paths are equal once {name}, {variant} and {seed} are filled in.
	Path string
	// Formats name the metadata to write, from among [Formats]. None means "json".
	Formats []string
	// Grid is the columns and rows of a plain grid, and SheetSize its pixels. Without either, frames are packed.
	Grid, SheetSize image.Point
	// Padding is the pixels between frames. nil means 2.
	Padding *int
	// MaxPage is the largest image, in pixels. Zero means 4096 a side for an atlas.
	MaxPage image.Point
	// PowerOfTwo makes each side of a page one.
	PowerOfTwo bool
	// NoTrim keeps the empty edges of frames.
	NoTrim bool
	// Scales are the resolutions to make, as multiples of the shots' size. None means 1.
	Scales []float64
	// Segments bakes a loop as an intro, the loop and an outro.
	Segments bool
	// Multiple, if not 0, is a number that divides each side of a page.
	Multiple int
}

const (
	defaultPadding = 2
	defaultMaxPage = 4096
)

// Prepare refuses options that contradict each other, and sets the frame count and size that a grid implies.
// Call it before loading the effects.
func (o *Options) Prepare(s *bake.Settings) error {
	isEXR := s.DepthOf(o.Path) == render.DepthFloat
	if isEXR && (s.Alpha == render.AlphaSplitBase || o.writes(cssFormat)) {
		return errors.New("an EXR file holds premultiplied light, which needs no --alpha split and which CSS cannot show")
	}
	if o.Path != "" && !isEXR && !strings.EqualFold(filepath.Ext(o.Path), ".png") {
		return fmt.Errorf("cannot write %s: a sheet's name ends in .png or .exr, and its metadata is written beside it", o.Path)
	}
	if s.Alpha == render.AlphaPremultiplied && o.writes(cssFormat) {
		return errors.New("CSS cannot show premultiplied alpha: use --alpha split, which is as exact")
	}
	if err := o.check(); err != nil {
		return err
	}
	if o.SheetSize != (image.Point{}) {
		if err := o.divideSheet(s); err != nil {
			return err
		}
	}
	if !o.isGrid() {
		return nil
	}
	cells := o.Grid.X * o.Grid.Y
	switch {
	case cells > limit.Frames:
		return limit.Exceeded("frames", float64(cells), limit.Frames)
	case s.Frames > cells:
		return fmt.Errorf("a grid of %s holds exactly %d frames when full, not %d: lower --frames, or change the grid",
			sizeText(o.Grid), cells, s.Frames)
	case s.FPS != 0 && s.Duration != 0:
		return errors.New("a grid fixes the number of frames, so give only one of --duration and --fps")
	}
	s.Frames = cmp.Or(s.Frames, cells)
	return nil
}

func (o *Options) check() error {
	isBadSize := func(p image.Point) bool {
		return p != image.Point{} && (min(p.X, p.Y) < 1 || max(p.X, p.Y) > limit.FrameSide)
	}
	isBadScale := func(scale float64) bool { return scale <= 0 || math.IsNaN(scale) }
	switch most := o.pageLimit(); {
	case slices.ContainsFunc([]image.Point{o.Grid, o.SheetSize, o.MaxPage}, isBadSize):
		return fmt.Errorf("sheet: each side of Grid, SheetSize and MaxPage is from 1 to %d, unless both are 0", limit.FrameSide)
	case min(o.Multiple, o.padding()) < 0 || o.padding() > limit.FrameSide:
		return errors.New("sheet: Multiple or Padding is out of range")
	case slices.ContainsFunc(o.Scales, isBadScale):
		return errors.New("sheet: a scale is not above 0")
	case o.PowerOfTwo && o.multiple() != pack.PowerOfTwoFrom(o.multiple()):
		return fmt.Errorf("no power of two is a multiple of %d: leave out --multiple or --power-of-two", o.Multiple)
	case min(most.X, most.Y) < o.multiple():
		return fmt.Errorf("--multiple %d is more than a side of the largest page: raise --max-page", o.Multiple)
	}
	return nil
}

func (o *Options) multiple() int { return max(o.Multiple, 1) }

// roundedUp returns the least size that holds another, and whose sides are multiples.
func (o *Options) roundedUp(size image.Point) image.Point {
	n := o.multiple()
	return size.Add(image.Pt(n-1, n-1)).Div(n).Mul(n)
}

// divideSheet finds the cell from the grid, or the grid from the cell.
func (o *Options) divideSheet(s *bake.Settings) error {
	upscale := max(s.Upscale, 1)
	cell := image.Pt(s.Width, s.Height).Mul(upscale)
	divisor := cmp.Or(o.Grid, cell)
	if divisor == (image.Point{}) {
		return errors.New("--sheet-size is the size of a grid, so it needs --grid or --size; for a packed atlas use --max-page")
	}
	quotient := image.Pt(o.SheetSize.X/divisor.X, o.SheetSize.Y/divisor.Y)
	switch {
	case times(quotient, divisor) != o.SheetSize:
		return fmt.Errorf("--sheet-size %s does not divide by %s, and engines need cells of whole pixels",
			sizeText(o.SheetSize), sizeText(divisor))
	case !o.isGrid():
		o.Grid = quotient
	case cell != image.Point{} && cell != quotient:
		return fmt.Errorf("a grid of %s in --sheet-size %s has cells of %s, not --size %s",
			sizeText(o.Grid), sizeText(o.SheetSize), sizeText(quotient), sizeText(cell))
	case quotient.Div(upscale).Mul(upscale) != quotient:
		return fmt.Errorf("cells of %s do not divide by --upscale %d", sizeText(quotient), upscale)
	default:
		s.Width, s.Height = quotient.X/upscale, quotient.Y/upscale
	}
	return nil
}

func (o *Options) isGrid() bool { return o.Grid != image.Point{} }

// trims is false where a format has no way to say what was cut, or its loaders pay that no heed.
func (o *Options) trims() bool {
	return !o.NoTrim && !o.isGrid() && !o.writes(cssFormat) && !o.writes(asepriteFormat)
}

func (o *Options) writes(f *format) bool { return slices.Contains(o.Formats, f.name) }

func (o *Options) padding() int {
	if o.Padding == nil {
		return defaultPadding
	}
	return *o.Padding
}

// pageLimit returns the largest image that may be written.
func (o *Options) pageLimit() image.Point {
	if o.isGrid() {
		return cmp.Or(o.MaxPage, image.Pt(limit.FrameSide, limit.FrameSide))
	}
	most := cmp.Or(o.MaxPage, image.Pt(defaultMaxPage, defaultMaxPage))
	if o.PowerOfTwo {
		return image.Pt(pack.PowerOfTwoFrom(most.X+1)/2, pack.PowerOfTwoFrom(most.Y+1)/2)
	}
	return most.Div(o.multiple()).Mul(o.multiple())
}

func times(a, b image.Point) image.Point { return image.Pt(a.X*b.X, a.Y*b.Y) }

func fits(a, within image.Point) bool { return a.X <= within.X && a.Y <= within.Y }

func sizeText(p image.Point) string { return fmt.Sprintf("%dx%d", p.X, p.Y) }
