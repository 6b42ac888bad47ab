package raster

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// strips are a level's texels as the vector kernels for plain quads want them.
//
// Each channel has a plane of words, numbered as a level's are. But a word here is a texel and the three below it,
// so one load of 16 bytes brings a patch of 4x4. That serves all the pixels of a block, or at least those of a half.
type strips struct {
	// The last word, and the bytes from one word to the next, with those for v in the high half.
	last, steps repeated
	// The extent of what there is to draw, in 16.16. Nor is there any where the distances along u and v add up to more than diagonalReach.
	centerU, centerV, reachU, reachV, diagonalReach repeated
	planes                                          [4][]uint32
}

// repeated is a number in every lane.
type repeated [8]int32

func repeat(n int32) repeated { return repeated{n, n, n, n, n, n, n, n} }

// widestStrips is the most texels in a row whose bytes the kernels can multiply by, as a signed half word.
const widestStrips = math.MaxInt16/4 - before - after

// patchReach is how far apart the coordinates may be that one patch serves.
const patchReach = 2 * texelOne

func (l *level) layStrips(b *Bitmap, mono bool) {
	channels := []int{0, 1, 2, 3}
	if mono {
		channels = channels[3:]
	}
	size := l.stride * int(l.lastV+1)
	all := make([]uint32, size*len(channels))
	for i, channel := range channels {
		l.strips.planes[i] = all[i*size:][:size]
		fillStrips(l.strips.planes[i], l.stride, b, channel)
	}
	s := &l.strips
	s.last, s.steps = repeat(l.lastU|l.lastV<<16), repeat(4|int32(4*l.stride)<<16)
	s.centerU, s.reachU = repeat(int32(l.middle[0])), repeat(int32(l.half[0]))
	s.centerV, s.reachV = repeat(int32(l.middle[1])), repeat(int32(l.half[1]))
	offSum, offDifference := l.middle[2]-(l.middle[0]+l.middle[1]), l.middle[3]-(l.middle[0]-l.middle[1])
	s.diagonalReach = repeat(int32(max(fmath.Abs(offSum)+l.half[2], fmath.Abs(offDifference)+l.half[3])))
}

// fillStrips makes each row of words from the one above, and the texels that come into it.
func fillStrips(plane []uint32, stride int, b *Bitmap, channel int) {
	const clearTexel = signBits & 0xff000000
	above := plane[:stride]
	for i := range above {
		above[i] = signBits
	}
	for y := range len(plane) / stride {
		row := plane[y*stride:][:len(above)]
		for i, word := range above {
			row[i] = word>>8 | clearTexel
		}
		if y < b.Height {
			inside, source := row[before:][:b.Width], b.Pix[4*y*b.Width+channel:]
			for x := range inside {
				inside[x] ^= uint32(source[4*x]) << 24
			}
		}
		above = row
	}
}

// fitsPatches reports that a patch serves each half of a block. It does for every sprite, whose texels are at most 1.4 to a pixel.
func (q *quad) fitsPatches() bool {
	size := func(step uint32) int32 { return max(int32(step), -int32(step)) }
	return max(size(q.uPerX)+size(q.uPerY), size(q.vPerX)+size(q.vPerY)) <= patchReach
}
