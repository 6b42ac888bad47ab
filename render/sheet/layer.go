package sheet

import (
	"encoding/binary"
	"image"

	"github.com/fxbake/fxbake/render"
)

// A Blend is how an engine must draw an image.
type Blend string

// The blends.
const (
	BlendNormal        Blend = "normal"
	BlendPremultiplied Blend = "premultiplied"
	BlendAdd           Blend = "add"
)

// A layer is one image of each page. Only the split form has two, and they share a layout.
type layer struct {
	suffix string // of its files and animations
	alpha  render.Alpha
	blend  Blend
}

func (s *Sheet) layers() []layer {
	switch alpha := s.strips[0].Effect.Settings.Alpha; alpha {
	case render.AlphaSplitBase, render.AlphaSplitLight:
		return []layer{{"", render.AlphaSplitBase, BlendNormal}, {"_light", render.AlphaSplitLight, BlendAdd}}
	case render.AlphaPremultiplied:
		return []layer{{"", alpha, BlendPremultiplied}}
	case render.AlphaAdditive:
		return []layer{{"", alpha, BlendAdd}}
	default:
		return []layer{{"", alpha, BlendNormal}}
	}
}

// Masks of a pixel's four bytes, read as a little-endian number.
const (
	colorBits uint32 = 0x00ffffff
	alphaBits uint32 = 0xff000000
)

// showing returns the bits of which any one makes a pixel change what is behind it.
func (b Blend) showing() uint32 {
	switch b {
	case BlendAdd:
		return colorBits
	case BlendPremultiplied:
		return colorBits | alphaBits
	default:
		return alphaBits
	}
}

// clear fills an area with pixels that change nothing: transparent, or opaque black if they are added.
func (b Blend) clear(picture *image.NRGBA, r image.Rectangle) {
	var blank uint32
	if b == BlendAdd {
		blank = alphaBits
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for pix := row(picture, r, y); len(pix) >= 4; pix = pix[4:] {
			binary.LittleEndian.PutUint32(pix, blank)
		}
	}
}

// visible returns the smallest part of an area that holds all that shows in it.
func (b Blend) visible(picture *image.NRGBA, within image.Rectangle) (box image.Rectangle) {
	mask := b.showing()
	for y := within.Min.Y; y < within.Max.Y; y++ {
		pix := row(picture, within, y)
		left, right := 0, len(pix)
		for left < right && binary.LittleEndian.Uint32(pix[left:])&mask == 0 {
			left += 4
		}
		for left < right && binary.LittleEndian.Uint32(pix[right-4:])&mask == 0 {
			right -= 4
		}
		if left < right {
			box = box.Union(image.Rect(within.Min.X+left/4, y, within.Min.X+right/4, y+1))
		}
	}
	return box
}

// row returns the bytes of one line of an area.
func row(picture *image.NRGBA, r image.Rectangle, y int) []byte {
	return picture.Pix[picture.PixOffset(r.Min.X, y):][:4*r.Dx()]
}

// blit copies an area to a place in another image. image/draw would lose the colour of transparent pixels.
func blit(to *image.NRGBA, at image.Point, from *image.NRGBA, r image.Rectangle) {
	for y := range r.Dy() {
		copy(to.Pix[to.PixOffset(at.X, at.Y+y):], row(from, r, r.Min.Y+y))
	}
}

// bleed gives the transparent pixels of an area the colour of the nearest visible one, up to some
// steps away. Engines that filter straight alpha would otherwise mix black into every edge.
// Colours are copied, not mixed, so that a palette stays whole.
func bleed(picture *image.NRGBA, r image.Rectangle, steps int) {
	// The marks have a border, which saves testing for the edges.
	stride := r.Dx() + 2
	open := make([]bool, stride*(r.Dy()+2))
	for y := range r.Dy() {
		pix := row(picture, r, r.Min.Y+y)
		for x := range r.Dx() {
			open[(y+1)*stride+x+1] = pix[4*x+3] == 0
		}
	}
	type spot struct{ mark, pix int }
	neighbours := [4]spot{{-1, -4}, {1, 4}, {-stride, -picture.Stride}, {stride, picture.Stride}}
	var front, next []spot
	for y := range r.Dy() {
		at := spot{(y+1)*stride + 1, picture.PixOffset(r.Min.X, r.Min.Y+y)}
		for range r.Dx() {
			if m := at.mark; !open[m] && (open[m-1] || open[m+1] || open[m-stride] || open[m+stride]) {
				front = append(front, at)
			}
			at = spot{at.mark + 1, at.pix + 4}
		}
	}
	for range steps {
		for _, from := range front {
			for _, n := range neighbours {
				if to := (spot{from.mark + n.mark, from.pix + n.pix}); open[to.mark] {
					copy(picture.Pix[to.pix:to.pix+3], picture.Pix[from.pix:])
					open[to.mark], next = false, append(next, to)
				}
			}
		}
		front, next = next, front[:0]
	}
}
