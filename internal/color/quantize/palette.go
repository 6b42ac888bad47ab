package quantize

import (
	"cmp"
	"slices"
)

// MaxColors is the most that a palette holds.
const MaxColors = 256

// A Palette is colours in order of lightness.
type Palette struct {
	Colors []Color
	start  [white>>startShift + 1]uint8 // where to begin the search for each lightness
}

const startShift = 4

// Set makes the palette of 1 to MaxColors colours, leaving out repeats.
func (p *Palette) Set(colors []Color) {
	p.Colors = append(p.Colors[:0], colors...)
	slices.SortFunc(p.Colors, func(a, b Color) int { return cmp.Or(int(a.L)-int(b.L), cmp.Compare(a.RGB, b.RGB)) })
	p.Colors = slices.Compact(p.Colors)
	i := 0
	for step := range p.start {
		for i+1 < len(p.Colors) && int(p.Colors[i].L) < step<<startShift+1<<startShift/2 {
			i++
		}
		p.start[step] = uint8(i)
	}
}

// Nearest returns the index of the colour nearest to a place, and its squared distance.
// If none is nearer than within, it returns that as the distance, with no useful index.
// It looks outward from that lightness, until lightness alone rules the rest out.
func (p *Palette) Nearest(l, a, b, within int32) (index int, distance int32) {
	colors := p.Colors
	start := int(p.start[min(max(l, 0), white)>>startShift])
	// The index rides in the low byte, so that one comparison keeps both.
	best := int64(within) << 8
	for i := start; i < len(colors); i++ {
		c := &colors[i]
		if gap := int32(c.L) - l; gap > 0 && int64(gap*gap)<<8 > best {
			break
		}
		best = min(best, int64(c.Distance(l, a, b))<<8|int64(i))
	}
	for i := start - 1; i >= 0; i-- {
		c := &colors[i]
		if gap := l - int32(c.L); gap > 0 && int64(gap*gap)<<8 > best {
			break
		}
		best = min(best, int64(c.Distance(l, a, b))<<8|int64(i))
	}
	return int(uint8(best)), int32(best >> 8)
}

// Index returns the index of exactly this colour, or -1.
func (p *Palette) Index(c Color) int {
	i := int(p.start[max(min(c.L, white)>>startShift-1, 0)])
	for i > 0 && p.Colors[i-1].L >= c.L {
		i--
	}
	for ; i < len(p.Colors) && p.Colors[i].L <= c.L; i++ {
		if p.Colors[i].RGB == c.RGB {
			return i
		}
	}
	return -1
}
