package encode

import (
	"bytes"
	"encoding/binary"
	"image"
)

// A rowFilter stores each row of a PNG as it is, or as differences from the left or from above, whichever
// looks smallest. It works on eight bytes at a time. The other two filters cost more, and were measured to gain nothing.
type rowFilter struct {
	channels, length int // bytes in a pixel, and in a row
	// Rows have a margin of zeros on the left, and room for a word on the right.
	current, above, out []byte
	source              []byte // of the current row
	repeated            bool   // out is for a row that equals the one above
	// lean is how much better the left has lately been than above. Changing filters often would break matches.
	lean int64
}

const (
	filterNone, filterSub, filterUp = 0, 1, 2

	margin   = 8
	highBits = 0x8080808080808080
)

func newRowFilter(width, channels int) *rowFilter {
	f := &rowFilter{channels: channels, length: width * channels}
	f.current, f.above, f.out = make([]byte, f.length+2*margin), make([]byte, f.length+2*margin), make([]byte, f.length+2*margin)
	return f
}

// next returns the filter's number and the bytes for a row of RGBA. They last until the next call.
func (f *rowFilter) next(source []byte) []byte {
	filtered := f.out[margin-1 : margin+f.length]
	same := bytes.Equal(source, f.source)
	if same && f.repeated {
		return filtered
	}
	f.current, f.above, f.source, f.repeated = f.above, f.current, source, same
	if f.channels == 3 {
		dropAlpha(f.current[margin:], source)
	} else {
		copy(f.current[margin:], source)
	}
	current, left, above := f.current[margin:], f.current[margin-f.channels:], f.above[margin:]
	var none, sub, up uint64
	for i := 0; i < f.length; i += 16 { // half of the row tells enough
		x := word(current, i)
		none, sub, up = none+magnitude(x), sub+magnitude(subtract(x, word(left, i))), up+magnitude(subtract(x, word(above, i)))
	}
	f.lean += (int64(up) - int64(sub) - f.lean) / 8
	base := above
	switch filtered[0] = filterUp; {
	case none <= min(sub, up): // which joins blank rows into one run of zeros
		filtered[0] = filterNone
		copy(filtered[1:], current)
		return filtered
	case f.lean > 0 && up > 0:
		filtered[0], base = filterSub, left
	}
	for i, out := 0, f.out[margin:]; i < f.length; i += 8 {
		binary.LittleEndian.PutUint64(out[i:i+8:i+8], subtract(word(current, i), word(base, i)))
	}
	return filtered
}

func word(bytes []byte, at int) uint64 { return binary.LittleEndian.Uint64(bytes[at : at+8 : at+8]) }

// subtract takes each byte of y from that of x.
func subtract(x, y uint64) uint64 { return ((x | highBits) - (y &^ highBits)) ^ ((x ^ ^y) & highBits) }

// magnitude sums the absolute values of signed bytes.
func magnitude(x uint64) uint64 {
	const even = 0x00ff00ff00ff00ff
	signs := x & highBits >> 7
	x = x ^ signs*0xff + signs
	return (x&even + x>>8&even) * 0x0001000100010001 >> 48
}

// dropAlpha packs RGBA as RGB. It writes two bytes of zeros past the end.
func dropAlpha(to, from []byte) {
	for ; len(from) >= 8 && len(to) >= 8; to, from = to[6:], from[8:] {
		pair := binary.LittleEndian.Uint64(from)
		binary.LittleEndian.PutUint64(to, pair&0xffffff|pair>>8&0xffffff000000)
	}
	copy(to, from[:min(len(from), 3)])
}

func isOpaque(picture *image.NRGBA) bool {
	const alphas = 0xff000000ff000000
	for y := range picture.Rect.Dy() {
		rest, all := row(picture, y), uint64(alphas)
		for ; len(rest) >= 16; rest = rest[16:] {
			all &= word(rest, 0) & word(rest, 8)
		}
		for ; len(rest) >= 4; rest = rest[4:] {
			all &= uint64(rest[3])<<24 | 0xff<<56
		}
		if all != alphas {
			return false
		}
	}
	return true
}
