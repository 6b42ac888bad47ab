package raster

import (
	"encoding/binary"
	"image"

	"github.com/fxbake/fxbake/internal/fmath"
	"github.com/fxbake/fxbake/internal/srgb"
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
	for x := 0; len(pix) >= 4 && black; x, pix = x+1, pix[4:] {
		b, lane := &blocks[x>>2], (x&3|lanes)&7
		binary.LittleEndian.PutUint32(pix, uint32(toByte(b.R[lane]))|uint32(toByte(b.G[lane]))<<8|uint32(toByte(b.B[lane]))<<16|255<<24)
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
			p.A = larger(larger(p.R, p.G), larger(p.B, p.A))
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

func toByte(x float32) uint8 { return uint8(int32(fmath.MulAdd(fmath.Clamp(x, 0, 1), 255, 0.5))) }
