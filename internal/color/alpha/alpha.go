// Package alpha composites 8-bit pixels. One pixel is a uint32 with red in its low byte.
package alpha

import "encoding/binary"

// Over lays one pixel over another. Both, and the result, have straight alpha.
func Over(top, under uint32) uint32 {
	switch {
	case top>>24 == 0:
		return under
	case top>>24 == 255 || under>>24 == 0:
		return top
	}
	topWeight, underWeight := 255*(top>>24), (under>>24)*(255-top>>24)
	total := topWeight + underWeight
	mixed := (total + 127) / 255 << 24
	for shift := 0; shift < 24; shift += 8 {
		mixed |= (top>>shift&0xff*topWeight + under>>shift&0xff*underWeight + total/2) / total << shift
	}
	return mixed
}

// OverGrey returns the opaque pixel that a premultiplied one makes over a grey. Its light may pass its coverage.
func OverGrey(top uint32, grey uint8) uint32 {
	through := (uint32(grey)*(255-top>>24) + 127) / 255
	return min(top&0xff+through, 255) | min(top>>8&0xff+through, 255)<<8 | min(top>>16&0xff+through, 255)<<16 | 0xff<<24
}

// Premultiply converts pixels with straight alpha. out may be in.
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

// Apart returns the largest difference between two pixels in any channel.
func Apart(p, q *[4]byte) int {
	r, g, b, a := int(p[0])-int(q[0]), int(p[1])-int(q[1]), int(p[2])-int(q[2]), int(p[3])-int(q[3])
	return max(r, g, b, a, -min(r, g, b, a))
}
