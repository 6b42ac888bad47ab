package encode

import (
	"math"
	"math/bits"

	"github.com/fxbake/fxbake/internal/color/quantize"
)

// A painter chooses each pixel's index and compresses it in the same step. That way it can prefer
// an index that extends the current LZW string, and diffuse the error of doing so like any other.
type painter struct {
	lzw
	code      int // the current string
	space     *quantize.Space
	palette   *quantize.Palette
	table     [quantize.MaxColors]quantize.Color // the palette, after keepIndex
	tolerance int32
	dither    int64 // in 256ths

	backdrop      uint32 // Clear if the palette lacks it
	backdropIndex int
	residuals     []residual // of the row above, and one more
}

// These were chosen on rendered effects, photographs and test patterns together.
const (
	// carried is the share of error, in 256ths, that goes on to the next pixels. All of it would make worms and grain.
	carried = 240
	// settling is the share of the tolerance, in 16ths, for a pixel whose error will last.
	settling = 8
	// scenic is that share for scenery, which is painted seldom and seen for long.
	scenic = 3
	// keepBonus favours strings of keepIndex, in 16ths of the tolerance. They match any picture, so they grow long.
	keepBonus = 12
)

func (p *painter) begin(style *gifStyle, palette *quantize.Palette, backdrop uint32, width int) {
	p.space, p.palette, p.code = quantize.OKLab(), palette, noString
	p.tolerance, p.dither = style.tolerance, int64(style.dither*carried)
	copy(p.table[1:], palette.Colors)
	p.backdrop, p.backdropIndex = backdrop, palette.Index(p.space.Color(backdrop))+1
	if p.backdropIndex == keepIndex {
		p.backdrop = quantize.Clear
	}
	p.residuals = resized(p.residuals, width+1)
	clear(p.residuals)
	p.lzw.begin(uint(max(2, bits.Len(uint(len(palette.Colors))))))
}

// hold leaves a pixel as it is on the screen: by the transparent index, or by painting the same colour again.
func (p *painter) hold(code int, rgb uint32) int {
	if kept := p.nodes[code].kept; kept != 0 {
		return int(kept)
	}
	return p.repaint(code, rgb)
}

func (p *painter) repaint(code int, rgb uint32) int {
	for child := p.nodes[code].child; child != 0; child = p.nodes[child].sibling {
		if p.table[p.nodes[child].index].RGB == rgb {
			return int(child)
		}
	}
	return p.turn(code, keepIndex)
}

// holdRight holds the first pixels of a row for as long as the screen has them exactly, and returns how many.
func (p *painter) holdRight(is []uint32, screen []quantize.Color) int {
	code, x := p.code, 0
	for screen = screen[:len(is)]; x < len(is) && is[x] == screen[x].RGB; x++ {
		if kept := p.nodes[code].kept; kept != 0 {
			code = int(kept)
		} else {
			code = p.repaint(code, is[x])
		}
	}
	p.code = code
	return x
}

// copyRow paints pixels whose colours are all in the palette.
func (p *painter) copyRow(is []uint32, screen []quantize.Color) {
	last, index := uint32(quantize.Clear), keepIndex
	for x := 0; x < len(is); x++ {
		if x += p.holdRight(is[x:], screen[x:]); x == len(is) {
			return
		}
		if is[x] != last {
			last, index = is[x], p.palette.Index(p.space.Color(is[x]))+1
		}
		p.code, screen[x] = p.push(p.code, index), p.table[index]
	}
}

// paintRow paints a row with the colours that the palette and the screen have.
// A pixel whose source has not changed stays as it is, so nothing flickers.
// The backdrop is always exact, so nothing leaves a trail on it.
func (p *painter) paintRow(r *sourceRow, screen []quantize.Color) {
	is := r.is
	was, will, screen := r.was[:len(is)], r.will[:len(is)], screen[:len(is)]
	residuals := p.residuals[:len(is)+1]
	var left residual
	for x := 0; x < len(is); x++ {
		rgb, shown := is[x], &screen[x]
		if rgb == shown.RGB && (rgb == was[x] || rgb == p.backdrop) {
			run := 1
			if x+1 < len(is) && is[x+1] == rgb {
				run = p.holdRight(is[x:], screen[x:])
			} else {
				p.code = p.hold(p.code, rgb)
			}
			left = 0
			clear(residuals[x : x+run])
			x += run - 1
			continue
		}
		if rgb == p.backdrop && rgb != was[x] {
			p.code, *shown = p.push(p.code, p.backdropIndex), p.table[p.backdropIndex]
			left, residuals[x] = 0, 0
			continue
		}
		// Floyd and Steinberg's weights, gathered, but with the 1 of the corner added to the 3.
		owed := (7*left + 5*residuals[x] + 4*residuals[x+1]).scaled(p.dither)
		source := placeOf(p.space.Color(rgb))
		if rgb == was[x] {
			p.code = p.hold(p.code, shown.RGB)
		} else {
			tolerance := p.tolerance
			switch {
			case r.isScenery(x):
				tolerance = tolerance >> 4 * scenic
			case rgb == will[x], x+1 < len(is) && is[x+1] == p.backdrop:
				// Error cannot be made up for later in a pixel that goes still, or in the backdrop beside it.
				tolerance = tolerance >> 4 * settling
			}
			// Aiming at half of what is owed weighs the pixel's own error equally with that of its surroundings.
			p.choose(2*source+owed, shown, tolerance)
		}
		left = (source + owed - placeOf(*shown)).limited()
		residuals[x] = left
	}
}

// choose paints one pixel, with half of a place as its aim.
func (p *painter) choose(twice residual, shown *quantize.Color, tolerance int32) {
	l, a, b := twice.halves()
	// Where strings are long, one more index saves few bits, and so is worth less error.
	tolerance = int32(int64(tolerance) * int64(paceShares[min(p.pace>>2, 255)]) >> 8)
	stay := int32(math.MaxInt32)
	if shown.RGB != quantize.Clear {
		stay = shown.Distance(l, a, b)
	}
	// The best child's distance, with its code in the low bits so that one comparison keeps both.
	node, best := p.nodes[p.code], int64(math.MaxInt64)
	if node.kept != 0 {
		best = int64(stay-tolerance>>4*keepBonus)<<32 | int64(node.kept)
	}
	for child := node.child; child != 0; {
		next := &p.nodes[child%lzwCodes]
		best = min(best, int64(p.table[next.index].Distance(l, a, b))<<32|int64(child))
		child = next.sibling
	}
	if loss := int32(best >> 32); loss > tolerance {
		index, distance := p.palette.Nearest(l, a, b, min(stay, loss-tolerance))
		if index++; stay <= distance {
			index, distance = keepIndex, stay
		}
		if loss-distance > tolerance {
			if p.code = p.turn(p.code, index); index != keepIndex {
				*shown = p.table[index]
			}
			return
		}
	}
	p.code = int(best & (lzwCodes - 1))
	if index := p.nodes[p.code].index; index != keepIndex {
		*shown = p.table[index]
	}
}

// paceShares is the share of the tolerance, in 256ths, by the pace in quarters. It is whole for strings of five.
var paceShares = func() (shares [256]uint16) {
	for quarters := range shares {
		shares[quarters] = uint16(256 * 60 / (40 + quarters))
	}
	return shares
}()
