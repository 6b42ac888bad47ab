// Package flatten makes each pixel solid or clear, as a GIF needs.
package flatten

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"

	"github.com/fxbake/fxbake/internal/color/alpha"
	"github.com/fxbake/fxbake/internal/color/quantize"
)

// A Rule says what becomes of pixels that are not opaque.
type Rule struct {
	matte      uint32
	blend      bool
	leastAlpha uint32 // of a pixel that is not clear
}

// NewRule returns the rule that encode.GIFOptions describes. matte may be nil.
func NewRule(transparent bool, matte color.Color) Rule {
	r := Rule{blend: matte != nil || !transparent}
	if matte != nil {
		r.matte = RGB(matte)
	}
	switch {
	case transparent && r.blend:
		r.leastAlpha = 8
	case transparent:
		r.leastAlpha = 128
	}
	return r
}

// RGB returns a colour without its alpha, with red in the low byte.
func RGB(c color.Color) uint32 {
	straight, _ := color.NRGBAModel.Convert(c).(color.NRGBA)
	return uint32(straight.R) | uint32(straight.G)<<8 | uint32(straight.B)<<16
}

// Apply returns a frame's pixels as RGB or quantize.Clear, in the memory of an old picture if it fits.
func (r Rule) Apply(old []uint32, frame *image.NRGBA) []uint32 {
	width, height := frame.Rect.Dx(), frame.Rect.Dy()
	picture := slices.Grow(old[:0], width*height)[:width*height]
	for y := range height {
		from, to := frame.Pix[y*frame.Stride:][:4*width], picture[y*width:][:width]
		for x := range to {
			rgba := binary.LittleEndian.Uint32(from[4*x : 4*x+4 : 4*x+4])
			if rgba < 0xff000000 {
				rgba = r.solid(rgba) ^ 0xff000000
			}
			to[x] = rgba ^ 0xff000000
		}
	}
	return picture
}

func (r Rule) solid(rgba uint32) (rgb uint32) {
	switch {
	case rgba>>24 < r.leastAlpha:
		return quantize.Clear
	case r.blend:
		rgba = alpha.Over(rgba, r.matte|0xff<<24)
	}
	return rgba & 0xffffff
}
