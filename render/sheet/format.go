package sheet

import (
	"fmt"
	"image"
	"iter"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/render"
)

// A format is a way to describe a sheet to an engine.
type format struct {
	name      string
	documents []document
	// opening is near the start of the files that it writes for each page.
	opening string
	// spell, if set, changes what the format cannot hold in a name.
	spell func(name string) string
	// check, if set, refuses a sheet that the format cannot describe, or adds notes to it.
	check func(*atlas) error
}

// A document is one kind of file that a format writes.
type document struct {
	extension string
	eachPage  bool // or else one for them all
	write     func(a *atlas, page int) ([]byte, error)
}

var formats = []*format{jsonFormat, phaserFormat, asepriteFormat, godotFormat, libgdxFormat, starlingFormat, cssFormat}

// Formats returns the name of every form of metadata, the default first.
func Formats() (names []string) {
	for _, f := range formats {
		names = append(names, f.name)
	}
	return names
}

func formatsNamed(names []string) (named []*format, err error) {
	for _, name := range names {
		i := slices.Index(Formats(), name)
		if i < 0 {
			return nil, fmt.Errorf("sheet: %s is not a format%s", problem.Quote(name), problem.Suggest(name, Formats()))
		}
		named = append(named, formats[i])
	}
	return named, nil
}

func (f *format) spelling(name string) string {
	if f.spell == nil {
		return name
	}
	return f.spell(name)
}

// An atlas is a sheet that is laid out, and is being described.
type atlas struct {
	Baked
	pages []page
}

// describe adds a format's files.
func (a *atlas) describe(f *format) error {
	if f.check != nil {
		if err := f.check(a); err != nil {
			return err
		}
	}
	for _, d := range f.documents {
		for n, p := range a.pages {
			if n > 0 && !d.eachPage {
				break
			}
			data, err := d.write(a, n)
			if err != nil {
				return err
			}
			a.Files = append(a.Files, File{Path: a.names.path(n, d.extension), Data: data, Size: p.size})
		}
	}
	return nil
}

// imageName returns how metadata refers to a page, which lies beside it.
func (a *atlas) imageName(page int) string { return filepath.Base(a.names.image(page)) }

// passImage returns how metadata refers to a page of a further pass, or "" if the sheet has no such pass.
func (a *atlas) passImage(pass render.Pass, page int) string {
	pages := a.Passes[pass.String()]
	if pages == nil {
		return ""
	}
	path, _ := filepath.Rel(filepath.Dir(a.Images[page]), pages[page]) // both come of one pattern
	return filepath.ToSlash(path)
}

// A region is a frame with its place in an animation.
type region struct {
	frame
	animation *Animation
	index     int
}

// regions yields every frame of every animation, in order.
func (a *atlas) regions() iter.Seq[region] {
	return func(yield func(region) bool) {
		for n := range a.Animations {
			for i, f := range a.Animations[n].frames {
				if !yield(region{f, &a.Animations[n], i}) {
					return
				}
			}
		}
	}
}

// regionsOn is regions for one page.
func (a *atlas) regionsOn(page int) iter.Seq[region] {
	return func(yield func(region) bool) {
		for r := range a.regions() {
			if r.Page == page && !yield(r) {
				return
			}
		}
	}
}

func (r region) name() string { return r.animation.frameName(r.index) }

func (r region) cell() image.Point { return image.Pt(r.animation.Width, r.animation.Height) }

// frameName holds the animation's name, as PixiJS keeps the frames of all sheets together.
// Its number is padded, as Starling sorts names as text.
func (a *Animation) frameName(index int) string {
	return fmt.Sprintf("%s_%0*d", a.Name, max(3, len(strconv.Itoa(a.Frames-1))), index)
}

// notePremultipliedTwice is the check of an engine that multiplies every image by its alpha as it loads.
func (a *atlas) notePremultipliedTwice(engine string) {
	if a.Blend == BlendPremultiplied {
		a.Notes = append(a.Notes, engine+" multiplies images by their alpha as it loads them, which darkens a premultiplied sheet; "+
			"--alpha split is exact there")
	}
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
