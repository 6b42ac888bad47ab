package imagefile

import (
	"encoding/binary"
	"image"
)

// Premultiply converts pixels with straight alpha.
func Premultiply(out, in []byte) {
	// Eight at a time, since most are among others that are clear, or opaque.
	const block, alphas = 32, 0xff000000_ff000000
	for ; len(in) >= block && len(out) >= block; out, in = out[block:], in[block:] {
		a, b := binary.LittleEndian.Uint64(in), binary.LittleEndian.Uint64(in[8:])
		c, d := binary.LittleEndian.Uint64(in[16:]), binary.LittleEndian.Uint64(in[24:])
		switch {
		case (a|b|c|d)&alphas == 0:
			*(*[block]byte)(out) = [block]byte{}
		case a&b&c&d&alphas == alphas:
			*(*[block]byte)(out) = [block]byte(in)
		default:
			premultiplyEach(out[:block], in[:block])
		}
	}
	premultiplyEach(out, in)
}

func premultiplyEach(out, in []byte) {
	for ; len(in) >= 4 && len(out) >= 4; out, in = out[4:], in[4:] {
		// Red, blue and green each get 16 bits, and are divided by 255 with rounding.
		const lowBytes, halves = 0xff_00ff_00ff, 0x80_0080_0080
		pixel := uint64(binary.LittleEndian.Uint32(in))
		wide := (pixel|pixel<<24)&lowBytes*(pixel>>24) + halves
		wide = (wide + wide>>8&lowBytes) >> 8 & lowBytes
		binary.LittleEndian.PutUint32(out, uint32(wide|wide>>24|pixel&(0xff<<24)))
	}
}

// Unfold fills an opaque picture that is twice as wide as a premultiplied frame:
// its colour on the left, and its coverage as grey on the right. No viewer or optimiser can harm that.
func Unfold(wide, frame *image.NRGBA) {
	for y := range frame.Rect.Dy() {
		in, row := frame.Pix[y*frame.Stride:][:frame.Stride], wide.Pix[y*wide.Stride:]
		for i := 0; i < len(in); i += 4 {
			pixel := binary.LittleEndian.Uint32(in[i:])
			binary.LittleEndian.PutUint32(row[i:], pixel|0xff<<24)
			binary.LittleEndian.PutUint32(row[len(in)+i:], pixel>>24*0x010101|0xff<<24)
		}
	}
}

// Fold is the reverse of Unfold.
func Fold(frame, wide *image.NRGBA) {
	for y := range frame.Rect.Dy() {
		out, row := frame.Pix[y*frame.Stride:][:frame.Stride], wide.Pix[y*wide.Stride:]
		copy(out, row)
		for i := 0; i < len(out); i += 4 {
			out[i+3] = row[len(out)+i]
		}
	}
}
