package raster

import (
	"math"
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// A level is one frame at one size, laid out for bilinear filtering.
//
// Each word holds the four texels round a point, so one load filters a channel.
// Word (i, j) has texels i-3 and i-2 of rows j-3 and j-2, with signBits flipped. Indices past
// the last are clamped to it, and three more words follow that, for the patches of strips.
// In a soft level the texels outside are clear, so no edge test is needed; a crisp one repeats its border.
//
// The assembly reads the fields, and needs the eight from spanU to drift to stay in order.
type level struct {
	strips strips // in place of words
	// The middles and half widths of u, v, u+v and u-v where there is anything to draw, in 16.16.
	middle, half [4]float32
	words        []uint32 // one for each point if the texture is mono, else four
	field        []uint32
	remains      *remains // of a soft level with a field

	// The words again for the Go kernels, made when they first need them.
	cells    []cell
	expanded sync.Once

	stride        int
	lastU, lastV  int32
	width, height float32
	// The size and the centre in word coordinates, 16.16.
	spanU, spanV, middleU, middleV float32
	// Nothing is drawn further from the centre than these fractions of the size.
	reachU, reachV, reach float32
	drift                 float32 // of stepped coordinates, as a fraction of the size, for each pixel stepped
}

const (
	// texelOffset takes a texel coordinate, 0 at the left edge, to a word coordinate.
	texelOffset = before - 0.5
	// The words before the first texel and after the last.
	before, after = 3, 4
	texelOne      = 1 << 16
	// fullSample is what filtering gives for a byte of 255, as both pairs of weights add up to 255.
	fullSample = 255 * 255 * 255
)

// A layout is how the levels of a table hold their texels.
type layout uint8

const (
	inWords layout = iota
	inWordsWithField
	inStrips
	layouts
)

func newLevel(b *Bitmap, in layout, mono, crisp bool) *level {
	l := &level{stride: before + b.Width + after, width: float32(b.Width), height: float32(b.Height)}
	l.lastU, l.lastV = int32(before+b.Width), int32(before+b.Height)
	l.spanU, l.spanV = l.width*texelOne, l.height*texelOne
	l.middleU, l.middleV = (l.width+2*texelOffset)*(texelOne/2), (l.height+2*texelOffset)*(texelOne/2)
	l.drift = (1/l.width + 1/l.height) / (texelOne / 4)
	l.trim(b, crisp)
	switch {
	case in == inStrips:
		l.layStrips(b, mono)
	case mono:
		l.words = pack(b.Pix, 4, 3, 1, b.Width, b.Height, crisp)
	default:
		l.words = pack(b.Pix, 4, 0, 4, b.Width, b.Height, crisp)
	}
	return l
}

// pack makes the words of some channels of a picture that has `size` bytes a pixel.
func pack(pix []uint8, size, first, channels, width, height int, repeatBorder bool) []uint32 {
	stride, rows := before+width+after, before+height+after
	words := make([]uint32, stride*rows*channels)
	// A row of texels with its border, and then each texel paired with its right-hand neighbour.
	texels, pairs := make([]uint8, (stride+1)*channels), make([]uint16, stride*channels)
	inside := texels[before*channels:][:width*channels]
	for j := -1; j < rows; j++ {
		y := j + 1 - before
		source := pix[min(max(y, 0), height-1)*width*size:][:width*size]
		switch {
		case !repeatBorder && (y < 0 || y >= height):
			clear(inside)
		case channels == size:
			copy(inside, source)
		default:
			for x := range inside {
				inside[x] = source[x*size+first]
			}
		}
		for i := 0; i < (after+1)*channels && repeatBorder; i++ {
			texels[i%(before*channels)], texels[(before+width)*channels+i] = inside[i%channels], inside[len(inside)-channels+i%channels]
		}
		packRow(words[max(j, 0)*len(pairs):], pairs, texels, texels[channels:])
	}
	return words
}

// packRow makes words from the pairs of the row above and the texels of this one, whose pairs it leaves.
func packRow(words []uint32, pairs []uint16, left, right []uint8) {
	words, left, right = words[:len(pairs)], left[:len(pairs)], right[:len(pairs)]
	for i, upper := range pairs {
		lower := uint16(left[i]) | uint16(right[i])<<8
		words[i], pairs[i] = (uint32(upper)|uint32(lower)<<16)^signBits, lower
	}
}

// trim finds the octagon and the circle round all that filtering can make non-zero.
func (l *level) trim(b *Bitmap, crisp bool) {
	far := float32(math.Inf(1))
	low, high := [4]float32{far, far, far, far}, [4]float32{-far, -far, -far, -far}
	spread := float32(1) // a texel shows up to its neighbours' centres
	if crisp {
		spread = 1.5 // or up to half a pixel past the border
	}
	for y := range b.Height {
		first, end := drawnPart(b.Pix[4*y*b.Width:][:4*b.Width])
		if first == end {
			continue
		}
		for _, x := range [2]int{first, end - 1} {
			u, v := float32(x+before), float32(y+before)
			for i, f := range [4]float32{u, v, u + v, u - v} {
				slack := float32(spread * float32(1+i/2))
				low[i], high[i] = min(low[i], f-slack), max(high[i], f+slack)
			}
			du := (float32(fmath.Abs(float32(2*x+1-b.Width))/2) + spread) / l.width
			dv := (float32(fmath.Abs(float32(2*y+1-b.Height))/2) + spread) / l.height
			l.reachU, l.reachV, l.reach = max(l.reachU, du), max(l.reachV, dv), max(l.reach, fmath.Hypot(du, dv))
		}
	}
	for i := 0; i < len(low) && l.reach > 0; i++ {
		// The margin covers float32 rounding in finding spans.
		margin := fmath.MulAdd(l.width+l.height, 2e-4, 1.0/32)
		l.middle[i] = (low[i] + high[i]) * (texelOne / 2)
		l.half[i] = fmath.MulAdd(high[i]-low[i], 0.5, margin) * texelOne
	}
}

// filter returns the bilinear blend of a word's texels, from 0 to fullSample.
func filter(word, u, v uint32) float32 {
	across, down := u>>8&255, v>>8&255
	word ^= signBits
	rows := (word&0x00ff00ff)*(across^255) + (word>>8&0x00ff00ff)*across
	return float32(int32((rows&0xffff)*(down^255) + (rows>>16)*down))
}
