// Package quantize chooses palettes, and finds colours in them. It works in integers, so it is alike on every CPU.
package quantize

import (
	"sync"

	"github.com/fxbake/fxbake/internal/color/srgb"
)

// white is the lightness of white, and so the scale of distances.
const white = 8192

// Clear stands for a transparent pixel among those of 24 bits.
const Clear = 1 << 24

// A Color is an sRGB colour with its place in OKLab.
//
// OKLab is infinitely steep at black, where no screen or eye is, and would spend a
// palette on the darkest few values. So a little flare is added to the light first.
type Color struct {
	L, A, B int16
	RGB     uint32 // red in the low byte, or Clear
}

// Place returns where the colour is in OKLab.
func (c Color) Place() (l, a, b int32) { return int32(c.L), int32(c.A), int32(c.B) }

// Distance returns the squared distance to a place.
func (c Color) Distance(l, a, b int32) int32 {
	l, a, b = l-int32(c.L), a-int32(c.A), b-int32(c.B)
	return l*l + a*a + b*b
}

const (
	lightBits = 16
	coneBits  = 21 // of each of three cone responses in one word, of which the top is spare
	fineBits  = coneBits - 1 - lightBits
)

// flare is in 1/65536 of white.
const flare = 200

// A Space holds the tables that convert colours.
type Space struct {
	cones [3][256]uint64 // what each channel adds to the three cones
	roots [1 << lightBits]int16
}

// OKLab returns the one Space.
var OKLab = sync.OnceValue(func() *Space {
	s := new(Space)
	shares := [3][3]float64{
		{0.4122214708, 0.2119034982, 0.0883024619},
		{0.5363325363, 0.6806995451, 0.2817188376},
		{0.0514459929, 0.1073969566, 0.6299787005},
	}
	for v := range 256 {
		light := srgb.ToLinear(float64(v)/255) * ((1<<lightBits - 1) << fineBits)
		for channel := range shares {
			for cone, share := range shares[channel] {
				s.cones[channel][v] |= uint64(light*share) << (coneBits * cone)
			}
		}
	}
	root := int64(0)
	for light := range s.roots {
		for root*root*root < (int64(light)+flare)*(white*white*white>>lightBits) {
			root++
		}
		s.roots[light] = int16(root)
	}
	return s
})

// Color converts a pixel.
func (s *Space) Color(rgb uint32) Color {
	cones := s.cones[0][uint8(rgb)] + s.cones[1][uint8(rgb>>8)] + s.cones[2][uint8(rgb>>16)]
	long := int32(s.roots[uint16(cones>>fineBits)])
	medium := int32(s.roots[uint16(cones>>(coneBits+fineBits))])
	short := int32(s.roots[uint16(cones>>(2*coneBits+fineBits))])
	// OKLab's second matrix in 4096ths, whose rows sum to 1, 0 and 0.
	long, short = long-medium, short-medium
	return Color{
		L:   int16(medium + (862*long-17*short)>>12),
		A:   int16((8102*long + 1846*short) >> 12),
		B:   int16((106*long - 3312*short) >> 12),
		RGB: rgb,
	}
}
