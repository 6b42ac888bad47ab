package raster

import (
	"slices"
	"sync"
)

// A pyramid is a channel of one frame, at every pair of a width and a height that halving gives.
// So a texture that is seen at a slant stays sharp along its length.
//
// The sizes lie in one table of words, which are as in a level: width after width, and within that height after height.
// Word (i, j) of a
// size has texels i-1 and i of rows j-1 and j, wrapped or clamped, for i and j up to the size and one more.
type pyramid struct {
	u, v    pyramidAxis
	words   []uint32        // four for each point of a colour
	strides [halvings]int32 // by width
}

// halvings is how many sizes an axis has. The first suits the whole surface, so the rest need only cover its slants.
const halvings = 8

type pyramidAxis struct {
	spans   [halvings]float32 // the sizes, in 16.16
	starts  [halvings]int32   // in words for u, and in rows for v
	squared float32           // four times the square of the first size
}

// A channel is what a pyramid holds of its picture.
type channel uint8

const (
	colors     channel = iota // only alpha, if the texture is white
	brightness                // of the premultiplied colour
	red
	green      // of a grey picture: that upside down, so that it differs from red
	erosion    // the picture's own order of erosion
	givenOrder // its brightness, or if it tiles its own order, which erodes evenly
)

type pyramidKey struct {
	frame, width, height int
	channel              channel
	wraps                [2]bool
	nearest              bool
}

// pyramid returns that of a frame which is drawn at about this size in pixels.
func (s *sampler) pyramid(frame int, width, height float32, budget *Budget) *pyramid {
	const leastTop = 16 // fewer tops to make
	picture := &s.Texture.pictures[frame]
	exact := s.Nearest && picture.Probe >= picture.Width // it has pixels of its own
	top := func(full int, wanted float32) int {
		for !exact && full >= 2*leastTop && float32(full/2) >= wanted {
			full = (full + 1) / 2
		}
		return full
	}
	key := pyramidKey{frame, top(picture.Width, width), top(picture.Height, height), s.channel, s.Wraps, s.Nearest}
	if known, ok := s.pyramids.Load(key); ok {
		return known.(*pyramid)
	}
	s.Texture.locks[frame].Lock()
	defer s.Texture.locks[frame].Unlock()
	if known, ok := s.pyramids.Load(key); ok {
		return known.(*pyramid)
	}
	p, points := refusedPyramid(), int64(2*key.width+3*halvings)*int64(2*key.height+3*halvings)
	if key.channel == colors && !s.Texture.mono {
		points *= 4
	}
	budget.pay(4*points, 2*points+picture.PixelBytes*picture.Pixels(key.width, key.height), func() {
		p = newPyramid(s.Texture.planes(key), key)
		s.pyramids.Store(key, p)
	})
	return p
}

var refusedPyramid = sync.OnceValue(func() *pyramid {
	return newPyramid(slices.Repeat([][]uint8{{0}}, 4), pyramidKey{width: 1, height: 1})
})

// planes returns the one or four pictures of bytes that a channel has.
func (t *Texture) planes(key pyramidKey) [][]uint8 {
	picture := &t.pictures[key.frame]
	b := picture.Draw(key.width, key.height).Resized(key.width, key.height)
	plane := func(r, g, blue, a uint32) []uint8 { // the weights add up to 256
		bytes := make([]uint8, b.Width*b.Height)
		for i := range bytes {
			p := b.Pix[4*i:][:4]
			bytes[i] = uint8((uint32(p[0])*r + uint32(p[1])*g + uint32(p[2])*blue + uint32(p[3])*a + 128) >> 8)
		}
		return bytes
	}
	switch {
	case key.channel == colors && !t.mono:
		return [][]uint8{plane(256, 0, 0, 0), plane(0, 256, 0, 0), plane(0, 0, 256, 0), plane(0, 0, 0, 256)}
	case key.channel == red:
		return [][]uint8{plane(256, 0, 0, 0)}
	case key.channel == green:
		greens := plane(0, 256, 0, 0)
		if slices.Equal(greens, plane(256, 0, 0, 0)) {
			slices.Reverse(greens)
		}
		return [][]uint8{greens}
	case b.Field != nil && (key.channel == erosion || key.channel == givenOrder && picture.Tiles != [2]bool{}):
		return [][]uint8{b.Field}
	case key.channel == erosion: // noise would have a seam where the picture wraps, so that erodes by its brightness
		if key.wraps == [2]bool{} {
			return [][]uint8{b.noiseField(key.frame)}
		}
	}
	return [][]uint8{plane(54, 183, 19, 0)}
}

// newAxis returns an axis, its sizes without repeats, and its length in words.
func newAxis(size int, single bool) (a pyramidAxis, sizes []int, length int32) {
	a.squared = 4 * float32(size) * float32(size)
	for i := range halvings {
		if i > 0 && (single || size == 1) {
			a.spans[i], a.starts[i] = a.spans[i-1], a.starts[i-1]
			continue
		}
		if i > 0 {
			size = (size + 1) / 2
		}
		a.spans[i], a.starts[i] = float32(size)*texelOne, length
		sizes, length = append(sizes, size), length+int32(size)+2
	}
	return a, sizes, length
}

func newPyramid(planes [][]uint8, key pyramidKey) *pyramid {
	u, widths, columns := newAxis(key.width, key.nearest)
	v, heights, rows := newAxis(key.height, key.nearest)
	p := &pyramid{u: u, v: v, words: make([]uint32, int(columns)*int(rows)*len(planes))}
	for i := range halvings {
		p.u.starts[i], p.strides[i] = u.starts[i]*rows, int32(widths[min(i, len(widths)-1)]+2)
	}
	for c, tall := range planes {
		for i, width := range widths {
			if i > 0 {
				tall = shrinkBytes(tall, widths[i-1], footprints(widths[i-1], width), footprints(key.height, key.height))
			}
			pix := tall
			for j, height := range heights {
				if j > 0 {
					pix = shrinkBytes(pix, width, footprints(width, width), footprints(heights[j-1], height))
				}
				first := int(p.u.starts[i]+v.starts[j]*p.strides[i]) * len(planes)
				packSize(p.words[first+c:], len(planes), pix, width, key.wraps)
			}
		}
	}
	return p
}

// packSize makes one size's words, which are step apart.
func packSize(words []uint32, step int, pix []uint8, width int, wraps [2]bool) {
	bounded := func(i, size int, wraps bool) int {
		if wraps {
			return (i + size) % size
		}
		return min(max(i, 0), size-1)
	}
	height := len(pix) / width
	texels, pairs := make([]uint8, width+3), make([]uint32, width+2)
	for j := -1; j < height+2; j++ {
		source := pix[bounded(j, height, wraps[1])*width:][:width]
		copy(texels[1:], source)
		for _, i := range [3]int{-1, width, width + 1} {
			texels[i+1] = source[bounded(i, width, wraps[0])]
		}
		row := words[max(j, 0)*len(pairs)*step:]
		for i, upper := range pairs {
			pairs[i] = uint32(texels[i]) | uint32(texels[i+1])<<8
			row[i*step] = (upper | pairs[i]<<16) ^ signBits
		}
	}
}
