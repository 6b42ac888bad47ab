package cel

import (
	"image"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

// A Picture is a shaded group, in premultiplied colours. All outside its Rect is clear.
type Picture struct {
	Rect image.Rectangle
	Pix  []raster.RGBA
}

func (p *Picture) row(y, from, to int) []raster.RGBA {
	return p.Pix[(y-p.Rect.Min.Y)*p.Rect.Dx()+from-p.Rect.Min.X:][:to-from]
}

// Mask multiplies the picture by the coverage, or the light, of another.
func (p *Picture) Mask(by *Picture) {
	kept := p.Rect.Intersect(by.Rect)
	// The kept rows move towards the start, so none is overwritten before it is read.
	masked := Picture{kept, p.Pix[:kept.Dx()*kept.Dy()]}
	for y := kept.Min.Y; y < kept.Max.Y; y++ {
		from, to := p.row(y, kept.Min.X, kept.Max.X), masked.row(y, kept.Min.X, kept.Max.X)
		for x, m := range by.row(y, kept.Min.X, kept.Max.X) {
			to[x] = from[x].Times(fmath.Smaller(fmath.Larger(fmath.Larger(m.R, m.G), fmath.Larger(m.B, m.A)), 1))
		}
	}
	*p = masked
}

// A Blend returns what a premultiplied colour leaves on a canvas.
type Blend func(src, dst raster.RGBA) raster.RGBA

// Over is the ordinary blend.
func Over(src, dst raster.RGBA) raster.RGBA { return src.Plus(dst, 1-src.A) }

// Add adds light, and hides nothing.
func Add(src, dst raster.RGBA) raster.RGBA {
	src.A = 0
	return dst.Plus(src, 1)
}

// Erase takes away light and coverage.
func Erase(src, dst raster.RGBA) raster.RGBA { return dst.Times(1 - src.A) }

// Multiply darkens what is behind.
func Multiply(src, dst raster.RGBA) raster.RGBA {
	clearness := 1 - src.A
	return filter(raster.RGBA{}, dst, raster.RGBA{R: src.R + clearness, G: src.G + clearness, B: src.B + clearness})
}

// Screen lightens it.
func Screen(src, dst raster.RGBA) raster.RGBA {
	return filter(src, dst, raster.RGBA{R: 1 - src.R, G: 1 - src.G, B: 1 - src.B}.Clamped())
}

// filter returns added + dst·kept. Alpha records how much of what lay behind is lost, as it does for particles.
func filter(added, dst, kept raster.RGBA) raster.RGBA {
	through := fmath.Smaller((kept.R+kept.G+kept.B)/3, 1)
	return raster.RGBA{
		R: fmath.MulAdd(dst.R, kept.R, added.R), G: fmath.MulAdd(dst.G, kept.G, added.G), B: fmath.MulAdd(dst.B, kept.B, added.B),
		A: fmath.MulAdd(dst.A, through, 1-through),
	}
}

// DrawOn blends the picture into a tile.
func (p *Picture) DrawOn(tile *raster.Canvas, blend Blend) {
	part := p.Rect.Intersect(tile.Rect)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for i, c := range p.row(y, part.Min.X, part.Max.X) {
			if c != (raster.RGBA{}) {
				block, lane := tile.Pixel(part.Min.X+i, y)
				block.Set(lane, blend(c, block.At(lane)))
			}
		}
	}
}
