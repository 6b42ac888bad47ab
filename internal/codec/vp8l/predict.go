package vp8l

import (
	"math/bits"
	"slices"
)

const (
	blockBits = 4
	blockSide = 1 << blockBits
)

// The predictors in use, by their numbers in the format.
const (
	fromLeft     = 1
	fromAbove    = 2
	fromGradient = 12
)

func blocks(pixels int) int { return (pixels + blockSide - 1) / blockSide }

// minus subtracts each byte.
func minus(a, b uint32) uint32 {
	const high = 0x80808080
	return ((a | high) - (b &^ high)) ^ ((a ^ ^b) & high)
}

// gradient returns left + above - corner, clamped in each byte.
func gradient(left, above, corner uint32) uint32 {
	const even, ones = 0x00ff00ff, 0x00010001
	half := func(l, a, c uint32) uint32 {
		sum := l&even + a&even + ones<<8 - c&even // from 1 to 766, so bit 8 means in range and bit 9 too high
		return sum&((sum>>8&ones)*0xff) | (sum>>9&ones)*0xff
	}
	return half(left, above, corner) | half(left>>8, above>>8, corner>>8)<<8
}

// cost roughly says how many bits a residual takes.
func cost(residual uint32) int {
	signs := residual >> 7 & 0x01010101
	sizes := residual ^ signs*0xff + signs
	return bits.Len8(uint8(sizes)) + bits.Len8(uint8(sizes>>8)) + bits.Len8(uint8(sizes>>16)) + bits.Len8(uint8(sizes>>24))
}

// predict replaces pixels by their residuals, and appends an image of each block's predictor to modes.
func predict(pixels []uint32, width int, modes []uint32) []uint32 {
	height := len(pixels) / width
	for top := 0; top < height; top += blockSide {
		for left := 0; left < width; left += blockSide {
			var costs [3]int
			for y := top + 1; y < min(top+blockSide, height); y += 3 {
				for i := y*width + max(left, 1); i < y*width+min(left+blockSide, width); i++ {
					costs[0] += cost(minus(pixels[i], pixels[i-1]))
					costs[1] += cost(minus(pixels[i], pixels[i-width]))
					costs[2] += cost(minus(pixels[i], gradient(pixels[i-1], pixels[i-width], pixels[i-width-1])))
				}
			}
			modes = append(modes, [3]uint32{fromLeft, fromAbove, fromGradient}[slices.Index(costs[:], slices.Min(costs[:]))]<<8)
		}
	}
	// Backwards, so that each pixel's neighbours are still whole.
	for y := height - 1; y > 0; y-- {
		row, above, rowModes := pixels[y*width:][:width], pixels[(y-1)*width:][:width], modes[y/blockSide*blocks(width):]
		for x := width - 1; x > 0; x-- {
			switch rowModes[x/blockSide] >> 8 {
			case fromLeft:
				row[x] = minus(row[x], row[x-1])
			case fromAbove:
				row[x] = minus(row[x], above[x])
			default:
				row[x] = minus(row[x], gradient(row[x-1], above[x], above[x-1]))
			}
		}
		row[0] = minus(row[0], above[0])
	}
	for x := width - 1; x > 0; x-- {
		pixels[x] = minus(pixels[x], pixels[x-1])
	}
	pixels[0] = minus(pixels[0], 0xff000000)
	return modes
}
