package sheet

import (
	"image"
	"slices"

	"github.com/fxbake/fxbake/render/sheet/internal/pack"
)

// A page is the layout of one image.
type page struct {
	size    image.Point
	sprites []*sprite
}

// layOut gives each sprite its place. An animation that fits a page is kept on one, as some loaders look no further.
func (o *Options) layOut(sprites []*sprite, animations []Animation) []page {
	if o.isGrid() {
		for i, s := range sprites {
			s.At = times(image.Pt(i%o.Grid.X, i/o.Grid.X), s.size)
		}
		return []page{{times(o.Grid, sprites[0].size), sprites}}
	}
	pages := o.addPages(nil, sprites)
	if len(animations) == 1 || !slices.ContainsFunc(animations, Animation.isSplit) {
		return pages
	}
	pages = nil
	for _, b := range o.sortIntoBins(animations) {
		pages = o.addPages(pages, b.ownSprites())
	}
	return pages
}

func (a Animation) isSplit() bool {
	return slices.ContainsFunc(a.frames, func(f frame) bool { return f.Page != a.frames[0].Page })
}

// addPages packs sprites on pages of their own, after some others.
func (o *Options) addPages(pages []page, sprites []*sprite) []page {
	places, sizes := pack.Boxes(o.boxes(sprites), o.pageLimit(), o.PowerOfTwo)
	first := len(pages)
	for _, size := range sizes {
		pages = append(pages, page{size: o.roundedUp(size)})
	}
	for i, s := range sprites {
		s.Place = pack.Place{Page: first + places[i].Page, At: places[i].At.Add(s.At.Sub(o.territory(s).Min))}
		pages[s.Page].sprites = append(pages[s.Page].sprites, s)
	}
	return pages
}

func (o *Options) boxes(sprites []*sprite) []image.Point {
	boxes := make([]image.Point, len(sprites))
	for i, s := range sprites {
		boxes[i] = o.territory(s).Size()
	}
	return boxes
}

// A bin is the frames of animations that fit a page together, or of one that does not.
type bin []*frame

// openBins is how many of the latest bins an animation is tried in. Each try packs a page.
const openBins = 4

func (o *Options) sortIntoBins(animations []Animation) (bins []bin) {
	for _, a := range animations {
		var own bin
		for i := range a.frames {
			own = append(own, &a.frames[i])
		}
		open := bins[max(len(bins)-openBins, 0):]
		i := slices.IndexFunc(open, func(b bin) bool { return pack.FitPage(o.boxes(slices.Concat(b, own).sprites()), o.pageLimit()) })
		if i < 0 {
			bins = append(bins, own)
		} else {
			open[i] = append(open[i], own...)
		}
	}
	return bins
}

func (b bin) sprites() (sprites []*sprite) {
	seen := map[*sprite]bool{}
	for _, f := range b {
		if !seen[f.sprite] {
			sprites, seen[f.sprite] = append(sprites, f.sprite), true
		}
	}
	return sprites
}

// ownSprites gives the bin's frames copies of their sprites, since an equal frame in another bin needs another place.
func (b bin) ownSprites() []*sprite {
	copies := map[*sprite]*sprite{}
	for _, f := range b {
		if copies[f.sprite] == nil {
			copies[f.sprite] = new(*f.sprite)
		}
		f.sprite = copies[f.sprite]
	}
	return b.sprites()
}

// territory returns a sprite's area with its half of the padding. That goes round the
// edges of a page too, since an engine may wrap the texture.
func (o *Options) territory(s *sprite) image.Rectangle {
	r := image.Rectangle{s.At, s.At.Add(s.size)}
	if o.isGrid() {
		return r
	}
	before, after := o.padding()/2, (o.padding()+1)/2
	return image.Rect(r.Min.X-before, r.Min.Y-before, r.Max.X+after, r.Max.Y+after)
}

func fill(pages []page) float64 {
	var covered, total int64
	for _, p := range pages {
		total += pack.Area(p.size)
		for _, s := range p.sprites {
			covered += pack.Area(s.size)
		}
	}
	return float64(covered) / float64(total)
}
