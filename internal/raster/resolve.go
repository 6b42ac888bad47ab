package raster

import (
	"image"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/color/srgb"
)

// A Form is a way to store premultiplied colour C and coverage A in bytes.
type Form uint8

// The forms.
const (
	Straight      Form = iota // alpha is the largest of A and C's channels, and colour is C over it
	Premultiplied             // C and A as they are
	SplitBase                 // the part of C that A can carry, straight
	SplitLight                // the rest of C, opaque
)

// An Output says how a canvas becomes bytes.
type Output struct {
	Form Form
	// Behind is laid under the canvas, unless Backdrop is set. Both are in the canvas's own colour space.
	Behind   RGBA
	Backdrop func(x, y int) RGBA
	// Linear says that the canvas holds linear light.
	Linear bool
}

// Resolve writes the canvas to its place in a frame.
func (c *Canvas) Resolve(frame *image.NRGBA, o *Output) {
	done := c.resolveSIMD(frame, o)
	for y := c.Rect.Min.Y; y < c.Rect.Max.Y; y++ {
		from := 0
		if y-c.Rect.Min.Y < done.Y {
			from = done.X
		}
		c.resolveRow(frame.Pix[frame.PixOffset(c.Rect.Min.X, y):][:4*c.Rect.Dx()], o, from, y)
	}
}

func (c *Canvas) resolveRow(pix []uint8, o *Output, from, y int) {
	row, lanes, behind := c.Row(y), y&1<<2, o.Behind
	plain := o.Form == Premultiplied && !o.Linear
	if plain && o.Backdrop == nil {
		resolvePlain(pix[4*from:], row[from>>2:], lanes, behind)
		return
	}
	for x := from; x < len(pix)/4; x++ {
		if o.Backdrop != nil {
			behind = o.Backdrop(c.Rect.Min.X+x, y)
		}
		p := row[x>>2].At(x&3 | lanes).over(behind)
		if !plain {
			p = o.store(p.Clamped())
		}
		out := (*[4]uint8)(pix[4*x:])
		out[0], out[1], out[2], out[3] = toByte(p.R), toByte(p.G), toByte(p.B), toByte(p.A)
	}
}

// resolvePlain is resolveRow for premultiplied bytes on a colour, which is what most outputs are.
func resolvePlain(pix []uint8, blocks []Block, lanes int, behind RGBA) {
	black := behind == RGBA{A: 1} // as a GIF has by default: the light alone is the picture
	for ; len(pix) >= 16 && black; blocks, pix = blocks[1:], pix[16:] {
		b, out := &blocks[0], (*[16]uint8)(pix)
		r, g, blue := (*[4]float32)(b.R[lanes&4:]), (*[4]float32)(b.G[lanes&4:]), (*[4]float32)(b.B[lanes&4:])
		out[0], out[1], out[2], out[3] = toByte(r[0]), toByte(g[0]), toByte(blue[0]), 255
		out[4], out[5], out[6], out[7] = toByte(r[1]), toByte(g[1]), toByte(blue[1]), 255
		out[8], out[9], out[10], out[11] = toByte(r[2]), toByte(g[2]), toByte(blue[2]), 255
		out[12], out[13], out[14], out[15] = toByte(r[3]), toByte(g[3]), toByte(blue[3]), 255
	}
	for x := 0; len(pix) >= 4; x, pix = x+1, pix[4:] {
		b, lane := &blocks[x>>2], (x&3|lanes)&7
		keep := 1 - b.A[lane]
		pix[0], pix[1] = toByte(b.R[lane]+float32(behind.R*keep)), toByte(b.G[lane]+float32(behind.G*keep))
		pix[2], pix[3] = toByte(b.B[lane]+float32(behind.B*keep)), toByte(b.A[lane]+float32(behind.A*keep))
	}
}

// leastAlpha is the least that does not round to a byte of 0.
const leastAlpha = 0.5 / 255

// store puts a clamped pixel into the output's form.
func (o *Output) store(p RGBA) RGBA {
	switch o.Form {
	case Straight, SplitBase:
		if o.Form == Straight {
			p.A = fmath.Larger(fmath.Larger(p.R, p.G), fmath.Larger(p.B, p.A))
		}
		if p.A < leastAlpha {
			return RGBA{}
		}
		inverse := 1 / p.A
		p = RGBA{p.R * inverse, p.G * inverse, p.B * inverse, p.A}
	case SplitLight:
		p = RGBA{p.R - p.A, p.G - p.A, p.B - p.A, 1}
	case Premultiplied:
	}
	if o.Linear {
		encode := srgb.Encoder()
		p = RGBA{encode.At(p.R), encode.At(p.G), encode.At(p.B), p.A}
	}
	return p
}

func toByte(x float32) uint8 {
	const one = 0x3f800000
	if math.Float32bits(x) > one { // one test finds all that is negative, past 1 or NaN
		x = fmath.Clamp(x, 0, 1)
	}
	return uint8(int32(float32(x*255) + 0.5))
}
