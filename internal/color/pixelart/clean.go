package pixelart

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
)

// around holds the steps to a pixel's neighbours. The first four share a side, and each is followed by its opposite.
var around = [8]image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, 1}, {1, -1}, {-1, 1}}

// rewrite replaces pixels by a function of the frame as it was, in which all outside is clear.
// It passes over those that are like their four neighbours, which most are.
func rewrite(frame *image.NRGBA, pixel func(before *image.NRGBA, at image.Point) color.NRGBA) {
	type change struct {
		at image.Point
		to color.NRGBA
	}
	var changes []change
	width, height, pix, stride := frame.Rect.Dx(), frame.Rect.Dy(), frame.Pix, frame.Stride
	for y := range height {
		for x := 0; x < width; x++ {
			i, inner := y*stride+4*x, x > 0 && y > 0 && x < width-1 && y < height-1
			if inner && x%run == 1 && x+run < width && isFlatRun(pix, i, stride) {
				x += run - 1
				continue
			}
			own := word(pix, i)
			if inner && own == word(pix, i-4) && own == word(pix, i+4) && own == word(pix, i-stride) && own == word(pix, i+stride) {
				continue
			}
			if c := pixel(frame, image.Pt(x, y)); c != frame.NRGBAAt(x, y) {
				changes = append(changes, change{image.Pt(x, y), c})
			}
		}
	}
	for _, c := range changes {
		frame.SetNRGBA(c.at.X, c.at.Y, c.to)
	}
}

// run is how many pixels rewrite tries to pass over at once.
const run = 32

// isFlatRun reports whether each pixel of a run is like its four neighbours.
func isFlatRun(pix []uint8, i, stride int) bool {
	like := func(step int) bool { return bytes.Equal(pix[i:][:4*run], pix[i+step:][:4*run]) }
	return like(-4) && like(4) && like(-stride) && like(stride)
}

// word returns the four bytes of a pixel as one number.
func word(pix []uint8, i int) uint32 { return binary.LittleEndian.Uint32(pix[i : i+4]) }

func colorAt(frame *image.NRGBA, at image.Point) color.NRGBA { return frame.NRGBAAt(at.X, at.Y) }

// Unblend gives the pixels at the edges of shapes the colours from inside them, in the frame that was last cut.
// A blend of two colours might otherwise be nearest to a third in the palette. Pure colours are
// left alone, though they may lie between two others: those that are given, and any that fills a square of four pixels.
func (s *Stencil) Unblend(frame *image.NRGBA, pure []color.NRGBA) {
	const nearlyFull = 240
	coverage := func(at image.Point) uint8 { return s.coverage[(at.Y+border)*s.stride+at.X+border] }
	rewrite(frame, func(before *image.NRGBA, at image.Point) color.NRGBA {
		if colorAt(before, at).A == 0 || coverage(at) >= nearlyFull {
			return colorAt(before, at)
		}
		for _, step := range around {
			if inner := at.Add(step); coverage(inner) >= nearlyFull && colorAt(before, inner).A != 0 {
				return colorAt(before, inner)
			}
		}
		return colorAt(before, at)
	})
	isPure := flatColors(frame)
	for _, c := range pure {
		isPure[c] = true
	}
	rewrite(frame, func(before *image.NRGBA, at image.Point) color.NRGBA {
		if own := colorAt(before, at); isPure[own] {
			return own
		}
		return unblended(before, at)
	})
}

func flatColors(frame *image.NRGBA) map[color.NRGBA]bool {
	flat := map[color.NRGBA]bool{}
	pix, last := frame.Pix, uint32(0)
	for y := range frame.Rect.Dy() - 1 {
		for x := range frame.Rect.Dx() - 1 {
			i := y*frame.Stride + 4*x
			own, below := word(pix, i), i+frame.Stride
			if own != last && own == word(pix, i+4) && own == word(pix, below) && own == word(pix, below+4) {
				flat[frame.NRGBAAt(x, y)], last = true, own
			}
		}
	}
	return flat
}

// unblended returns the nearer of the two most different colours near a pixel of which it is a blend, or else its own.
func unblended(frame *image.NRGBA, at image.Point) color.NRGBA {
	const leastContrast = 32 // levels; a gentler change is a gradient, not an edge
	own := colorAt(frame, at)
	best, widest := own, leastContrast*leastContrast
	for i := 0; i < len(around) && own.A != 0; i += 2 {
		for _, reach := range [...][2]int{{1, 1}, {1, 2}, {2, 1}} { // filtering can blend two pixels in a row
			a, b := colorAt(frame, at.Add(around[i].Mul(reach[0]))), colorAt(frame, at.Add(around[i+1].Mul(reach[1])))
			span, along, off := dotBytes(a, b, b), dotBytes(a, b, own), dotBytes(a, own, own)
			// Within about three levels of the line from a to b, and between them.
			onLine := int64(off-10)*int64(span) <= int64(along)*int64(along) && along > 0 && along < span
			if a.A != 0 && b.A != 0 && span > widest && onLine {
				best, widest = a, span
				if 2*along > span {
					best = b
				}
			}
		}
	}
	return best
}

// dotBytes returns the dot product of the ways from one colour to two others.
func dotBytes(from, a, b color.NRGBA) int {
	part := func(from, a, b uint8) int { return (int(a) - int(from)) * (int(b) - int(from)) }
	return part(from.R, a.R, b.R) + part(from.G, a.G, b.G) + part(from.B, a.B, b.B)
}

// DropLone removes the lone pixels of a frame: specks that touch nothing, holes of one pixel,
// and pixels within a shape whose colour none of their neighbours has.
func DropLone(frame *image.NRGBA) {
	rewrite(frame, func(before *image.NRGBA, at image.Point) color.NRGBA {
		var (
			room  [len(around)]color.NRGBA
			solid = room[:0]
			sides int
		)
		for i, step := range around {
			if c := colorAt(before, at.Add(step)); c.A != 0 {
				solid, sides = append(solid, c), sides+1-i/4
			}
		}
		own := colorAt(before, at)
		switch {
		case len(solid) == 0:
			return color.NRGBA{}
		case own.A == 0 && sides < 4, own.A != 0 && (len(solid) < 3 || slices.Contains(solid, own)):
			return own
		}
		return commonest(solid)
	})
}

// commonest returns the first of the colours that comes most often.
func commonest(colors []color.NRGBA) (best color.NRGBA) {
	most := 0
	for _, c := range colors {
		count := 0
		for _, other := range colors {
			if other == c {
				count++
			}
		}
		if count > most {
			best, most = c, count
		}
	}
	return best
}
