// Package pixelart turns smooth frames into ones with hard alpha and few colours.
// A pixel depends only on its place and its near neighbours, so what stands still does not shimmer.
package pixelart

import (
	"image"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// A Stencil decides which pixels of a frame are solid, and what colour each would be with no palette.
type Stencil struct {
	// Threshold is the coverage, from 0 to 1, at which a pixel is solid. Dither is how far the pattern moves it.
	Threshold, Dither float64

	coverage []uint8 // with a clear border
	stride   int
}

// border is how far a pixel looks to see whether it is a thin line.
const border = 2

// bayer is the order in which the pixels of a 4x4 tile turn over.
var bayer = [4][4]uint8{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}

const bayerLevels = 16

// Cut rewrites a premultiplied frame so that each pixel is opaque or all zero, and reports whether any is opaque.
func (s *Stencil) Cut(frame *image.NRGBA) (visible bool) {
	width, height := frame.Rect.Dx(), frame.Rect.Dy()
	if size := (width + 2*border) * (height + 2*border); len(s.coverage) != size || s.stride != width+2*border {
		s.coverage, s.stride = make([]uint8, size), width+2*border
	}
	for y := range height {
		row, coverage := frame.Pix[y*frame.Stride:], s.coverage[(y+border)*s.stride+border:]
		for x := range width {
			coverage[x] = max(row[4*x], row[4*x+1], row[4*x+2], row[4*x+3])
		}
	}
	level := max(1, int(math.Round(s.Threshold*255)))
	var levels [bayerLevels]int
	for i := range levels {
		swing := float64(s.Dither*float64(min(level, 255-level))) * float64(2*i+1-bayerLevels) / bayerLevels
		levels[i] = max(1, level+int(math.Round(swing)))
	}
	for y := range height {
		for x := range width {
			at, pixel := (y+border)*s.stride+x+border, frame.Pix[y*frame.Stride+4*x:][:4]
			switch coverage := int(s.coverage[at]); {
			case coverage == 0:
			case coverage >= levels[bayer[y&3][x&3]] || s.isThin(at, level):
				solidify(pixel, coverage, level)
				visible = true
			default:
				clear(pixel)
			}
		}
	}
	return visible
}

// isThin reports whether a pixel is the crest of a spark or a line that is narrower than a pixel.
// Smooth drawing spreads such a thing over its neighbours, so that none of them reaches the level.
func (s *Stencil) isThin(at, level int) bool {
	c := s.coverage
	peak := int(c[at])
	if 8*peak < level {
		return false
	}
	// crest returns what a cut along one axis holds, or 0 if the pixel is not its one sharp top.
	crest := func(step int) int {
		before, after := int(c[at-step]), int(c[at+step])
		if before >= peak || after > peak || 2*int(max(c[at-2*step], c[at+2*step])) > peak {
			return 0
		}
		return before + peak + after
	}
	across, down := crest(1), crest(s.stride)
	// The product of the two cuts, over the peak, is about all that a spot holds. Half a pixel's worth earns a pixel.
	return max(across, down) >= level || 2*across*down >= level*peak
}

// solidify gives a pixel its own colour at full opacity. Paint keeps its colour out to the edge, with no dark
// fringe. Light dims towards its edge, though less than it does over black, which gives glows their bands.
func solidify(pixel []uint8, coverage, level int) {
	light := 1 - float64(pixel[3])/float64(coverage)
	gain := 255 / float64(coverage)
	if light > 0 {
		gain *= fmath.Lerp(1, math.Sqrt(float64(max(coverage, level))/255), light)
	}
	for i := range 3 {
		pixel[i] = uint8(min(float64(float64(pixel[i])*gain)+0.5, 255))
	}
	pixel[3] = 255
}
