package sheet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/naming"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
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

// A strip is one animation of a sheet, before it is rendered. Its shot is a copy, which the sheet may change.
type strip struct {
	name  string
	loop  bool
	scale float64
	bake.Shot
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
	if err := cmp.Or(err, o.checkMultiple()); err != nil {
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
		for _, c := range strips {
			path := o.pathOf(c.Effect, c.Seed, c.Segment)
			s := byPath[path]
			if s == nil {
				s = &Sheet{options: o, formats: formats, path: path, palette: palette}
				byPath[path], sheets = s, append(sheets, s)
			}
			s.strips, s.palette.shots = append(s.strips, c), append(s.palette.shots, &c.Shot)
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

var segmentSuffixes = [...]string{particles.SegmentIntro: "_intro", particles.SegmentLoop: "_loop", particles.SegmentOutro: "_outro"}

// urlSafe replaces what would end or escape a URL: web engines use an image's name as one, unencoded.
var urlSafe = strings.NewReplacer("#", "_", "%", "_")

// PathOf returns the first image of the sheet that holds a seed of an effect. It is known before the effect is played.
func (o *Options) PathOf(e *bake.Effect, seed uint64) string {
	return naming.WithPass(o.pathOf(e, seed, particles.SegmentLoop), naming.Color)
}

func (o *Options) pathOf(e *bake.Effect, seed uint64, segment particles.Segment) string {
	stem := "out/{name}"
	if o.isGrid() && e.Settings.Variant != "" {
		stem += "_{variant}"
	}
	if o.isGrid() && len(e.Seeds) > 1 {
		stem += "_s{seed}"
	}
	path := naming.Fill(cmp.Or(o.Path, stem+".png"), urlSafe.Replace(e.Name), e.Settings.Variant, seed)
	if o.isGrid() && o.Segments {
		extension := filepath.Ext(path)
		return strings.TrimSuffix(path, extension) + segmentSuffixes[segment] + extension
	}
	return path
}

// strips returns the animations of one shot.
func (o *Options) strips(shot *bake.Shot) ([]*strip, error) {
	name, scene := problem.Printable(shot.Effect.Label()), shot.Effect.Scene
	if len(shot.Effect.Seeds) > 1 {
		name += "_s" + strconv.FormatUint(shot.Seed, 10)
	}
	if (o.isGrid() || o.SheetSize != image.Point{}) && (shot.Effect.Settings.Frames == 0 || len(shot.Times) > o.Grid.X*o.Grid.Y) {
		return nil, errors.New("sheet: for a grid, call Options.Prepare on the settings before loading the effect")
	}
	if !o.Segments {
		return []*strip{{name, scene.Loop, 1, *shot}}, nil
	}
	if !scene.Loop {
		return nil, errors.New("--segments is for effects that loop, and this one does not: add --loop, and --duration for its period")
	}
	if shot.Start > 0 {
		return nil, errors.New("--segments joins its parts where the period begins, so it cannot take a start")
	}
	var strips []*strip
	period, perPeriod := scene.Duration, len(shot.Times)
	for _, segment := range []particles.Segment{particles.SegmentIntro, particles.SegmentLoop, particles.SegmentOutro} {
		c := &strip{name + segmentSuffixes[segment], segment == particles.SegmentLoop, 1, *shot}
		periods := int64(1)
		if !c.loop {
			periods = max(int64(scene.Lead()/period), 1)
		}
		count := periods * int64(perPeriod)
		if o.isGrid() {
			count = int64(perPeriod)
		}
		if count > limit.Frames {
			return nil, limit.Exceeded("frames in an intro", float64(count), limit.Frames)
		}
		// The frames divide the period exactly, or each join would stumble.
		c.Segment, c.Duration = segment, particles.Time(periods)*period
		c.FPS, c.Times = float64(count)/c.Duration.Seconds(), make([]particles.Time, count)
		for i := range c.Times {
			c.Times[i] = c.Duration * particles.Time(i) / particles.Time(count)
		}
		if segment == particles.SegmentOutro && !o.isGrid() {
			c.Times = append(c.Times, c.Duration) // all is gone by then, and engines hold the last frame
		}
		strips = append(strips, c)
	}
	return strips, nil
}

// checkNames refuses animations that an engine could not tell apart.
func (s *Sheet) checkNames() error {
	if s.options.isGrid() && len(s.strips) > 1 {
		return fmt.Errorf("cannot write %s: a grid holds one animation, so use {name} or {seed} in the path to give each its own, or {variant}", s.path)
	}
	for _, f := range s.formats {
		taken := map[string]*strip{}
		for _, c := range s.strips {
			name := f.spelling(c.name)
			if other := taken[name]; other != nil {
				return fmt.Errorf("cannot write %s: %s and %s would both be called %s in it; give one another name",
					s.path, problem.Quote(other.Effect.Argument), problem.Quote(c.Effect.Argument), problem.Quote(name))
			}
			taken[name] = c
		}
	}
	return nil
}

// checkSizes refuses a page that is too large, where that does not depend on trimming.
func (s *Sheet) checkSizes() error {
	o := &s.options
	if c := s.strips[0]; o.SheetSize != (image.Point{}) && times(c.cell(), o.Grid) != o.SheetSize {
		return problem.About(c.Effect.Argument, fmt.Errorf("its pixel art is upscaled, so --sheet-size needs --upscale %d beside it", c.Upscale()))
	}
	for _, scale := range o.Scales {
		for _, c := range s.strips {
			scaled, err := c.scaled(scale)
			if err != nil {
				return problem.About(c.Effect.Argument, err)
			}
			if o.isGrid() {
				err = o.checkGrid(scaled.cell())
			} else if !o.trims() {
				err = o.checkFrame(c.name, scaled.cell())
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
		return fmt.Errorf("a grid is one image, and %s is larger than --max-page %s", size(page), size(o.MaxPage))
	case o.PowerOfTwo && page != image.Pt(powerOfTwoFrom(page.X), powerOfTwoFrom(page.Y)):
		return fmt.Errorf("a grid cannot be rounded up, and %s is not a power of two: change --grid or --size", size(page))
	case o.roundedUp(page) != page:
		return fmt.Errorf("a grid cannot be rounded up, and %s is not a multiple of %d: change --grid or --size", size(page), o.Multiple)
	}
	return nil
}

func (o *Options) checkFrame(name string, frame image.Point) error {
	if padding := o.padding(); !fits(frame.Add(image.Pt(padding, padding)), o.pageLimit()) {
		return fmt.Errorf("a frame of %s is too large for a page: %s and %d pixels of padding do not fit in %s; raise --max-page or lower --size",
			problem.Quote(name), size(frame), padding, size(o.pageLimit()))
	}
	return nil
}

// Frames returns how many frames Bake renders.
func (s *Sheet) Frames() int {
	frames := 0
	for _, c := range s.strips {
		frames += len(c.Times)
	}
	return frames * len(s.options.Scales)
}

// FirstPaths returns the files that the sheet has if it fits one page. Further pages are known only once it is baked.
func (s *Sheet) FirstPaths() []string {
	var paths []string
	for _, scale := range s.options.Scales {
		for _, l := range s.layers() {
			n := s.names(scale, l)
			paths = append(paths, n.image(0))
			if l.pass != render.PassColor {
				continue
			}
			for _, f := range s.formats {
				for _, d := range f.documents {
					paths = append(paths, n.path(0, d.extension))
				}
			}
		}
	}
	return paths
}

// fileNames names the files of one scale and layer: fire.png, then fire-1.png, or fire_light-1@2x.png.
type fileNames struct {
	stem, scale, imageExtension string
	pass                        render.Pass
}

func (s *Sheet) names(scale float64, l layer) fileNames {
	path, extension := naming.WithPass(s.path, l.pass.String()), filepath.Ext(s.path)
	n := fileNames{stem: strings.TrimSuffix(path, extension) + l.suffix, imageExtension: extension, pass: l.pass}
	if scale != 1 {
		n.scale = "@" + decimal(scale) + "x"
	}
	return n
}

func (n fileNames) path(page int, extension string) string {
	if page == 0 {
		return n.stem + n.scale + extension
	}
	return fmt.Sprintf("%s-%d%s%s", n.stem, page, n.scale, extension)
}

func (n fileNames) image(page int) string { return n.path(page, n.imageExtension) }
