// Package vp8l writes WebP's lossless bitstream (RFC 9649). It is quick rather than thorough:
// green is subtracted, each block takes the best of three predictors, and matches have three candidates.
//
// nativewebp would do this job, but panics on frames that animations are full of, such as one black pixel.
package vp8l

import (
	"image"
	"math/bits"
	"slices"

	"github.com/fxbake/fxbake/internal/codec/bitstream"
)

// MaxSide is the most pixels on an image's side.
const MaxSide = 1 << 14

const (
	cacheBits    = 8
	hashBits     = 14
	lengthCodes  = 24
	shortestCopy = 4 // pixels
	longestCopy  = 4096
	nearCodes    = 120 // distance codes that stand for neighbours in two dimensions
	farthestCopy = 1<<20 - nearCodes
)

// The five prefix codes of an image. The first also holds lengths and places in the colour cache.
const (
	green = iota
	red
	blue
	alpha
	distance
)

// An Encoder keeps its memory from one image to the next. The zero value works.
type Encoder struct {
	out           bitstream.Writer
	pixels, modes []uint32 // ARGB
	tokens        []token
}

// A token is a literal pixel, a place in the colour cache, or a copy.
type token struct {
	value  uint32 // the pixel, the place, or the distance code
	length int32  // of a copy; or literal or cached
}

const literal, cached = 0, -1

// Encode returns the body of a VP8L chunk, which lasts until the next call. Every byte of the picture is kept.
func (e *Encoder) Encode(picture *image.NRGBA) []byte {
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	e.pixels = slices.Grow(e.pixels[:0], width*height)
	for y := range height {
		for p := range slices.Chunk(picture.Pix[y*picture.Stride:][:4*width], 4) {
			e.pixels = append(e.pixels, uint32(p[3])<<24|uint32(p[0]-p[1])<<16|uint32(p[1])<<8|uint32(p[2]-p[1]))
		}
	}
	e.modes = predict(e.pixels, width, e.modes[:0])

	const signature, present, predictor, subtractGreen = 0x2f, 1, 0, 2
	e.out.Reset()
	e.out.Put(signature, 8)
	e.out.Put(uint32(width-1)|uint32(height-1)<<14, 28)
	if picture.Opaque() {
		e.out.Put(0, 4) // whether alpha is used, and the version
	} else {
		e.out.Put(1, 4)
	}
	e.out.Put(present|subtractGreen<<1, 3)
	e.out.Put(present|predictor<<1|(blockBits-2)<<3, 6)
	e.out.Put(present|cacheBits<<1, 5)
	e.writePixels(e.modes, blocks(width))
	e.out.Put(0, 1) // no more transforms
	e.out.Put(present|cacheBits<<1, 5)
	e.out.Put(0, 1) // one set of codes serves the whole image
	e.writePixels(e.pixels, width)
	return e.out.Finish()
}

func colorHash(argb uint32) uint32 { return argb * 0x1e35a7bd >> (32 - cacheBits) }

// tokenize parses greedily.
func (e *Encoder) tokenize(pixels []uint32, width int) {
	var (
		cache [1 << cacheBits]uint32
		seen  [1 << hashBits]int32 // where some pixels last were
	)
	e.tokens = e.tokens[:0]
	for at := 0; at < len(pixels); {
		rest := pixels[at:min(at+longestCopy, len(pixels))]
		var best token
		try := func(back, code, least int) {
			if back > 0 && back <= min(at, farthestCopy) {
				if length := common(rest, pixels[at-back:]); length >= least && length > int(best.length) {
					best = token{uint32(code), int32(length)}
				}
			}
		}
		try(1, 2, shortestCopy)
		try(width, 1, shortestCopy)
		if len(rest) >= 4 {
			slot := &seen[(((rest[0]*0x9e3779b1+rest[1])*0x85ebca6b+rest[2])*0xc2b2ae35+rest[3])*0x9e3779b1>>(32-hashBits)]
			back := at - int(*slot)
			try(back, back+nearCodes, int(best.length)+2*shortestCopy) // its distance is dear
			*slot = int32(at)
		}
		if best.length == 0 {
			best = (token{rest[0], literal})
			if cache[colorHash(rest[0])] == rest[0] {
				best = token{colorHash(rest[0]), cached}
			}
		}
		for _, argb := range rest[:max(best.length, 1)] {
			cache[colorHash(argb)] = argb
			at++
		}
		e.tokens = append(e.tokens, best)
	}
}

func common(a, b []uint32) int {
	for i, v := range a {
		if b[i] != v {
			return i
		}
	}
	return len(a)
}

// prefix splits a length or a distance code into a symbol and extra bits.
func prefix(value uint32) (symbol, extra uint32, extraBits uint) {
	value--
	if value < 4 {
		return value, 0, 0
	}
	extraBits = uint(bits.Len32(value)) - 2
	return 2*uint32(extraBits) + value>>extraBits, value & (1<<extraBits - 1), extraBits
}

func (e *Encoder) writePixels(pixels []uint32, width int) {
	e.tokenize(pixels, width)
	var codes [5]prefixCode
	for i, symbols := range [5]int{256 + lengthCodes + 1<<cacheBits, 256, 256, 256, 40} {
		codes[i] = make(prefixCode, symbols)
	}
	for _, t := range e.tokens {
		switch t.length {
		case literal:
			codes[green][uint8(t.value>>8)].count++
			codes[red][uint8(t.value>>16)].count++
			codes[blue][uint8(t.value)].count++
			codes[alpha][t.value>>24].count++
		case cached:
			codes[green][256+lengthCodes+t.value].count++
		default:
			length, _, _ := prefix(uint32(t.length))
			back, _, _ := prefix(t.value)
			codes[green][256+length].count++
			codes[distance][back].count++
		}
	}
	for _, code := range codes {
		e.writeCode(code)
	}
	for _, t := range e.tokens {
		switch t.length {
		case literal:
			e.putSymbol(codes[green][uint8(t.value>>8)])
			e.putSymbol(codes[red][uint8(t.value>>16)])
			e.putSymbol(codes[blue][uint8(t.value)])
			e.putSymbol(codes[alpha][t.value>>24])
		case cached:
			e.putSymbol(codes[green][256+lengthCodes+t.value])
		default:
			length, extra, extraBits := prefix(uint32(t.length))
			e.putSymbol(codes[green][256+length])
			e.out.Put(extra, extraBits)
			back, extra, extraBits := prefix(t.value)
			e.putSymbol(codes[distance][back])
			e.out.Put(extra, extraBits)
		}
	}
}
