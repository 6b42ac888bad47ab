package quantize

import (
	"cmp"
	"math"
	"slices"
)

// MaxColors is the most that a palette holds.
const MaxColors = 256

// A Palette is colours in order of lightness.
type Palette struct {
	Colors []Color
	start  [White>>startShift + 1]uint8 // where to begin the search for each lightness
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
	start := int(p.start[min(max(l, 0), White)>>startShift])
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
	i := int(p.start[max(min(c.L, White)>>startShift-1, 0)])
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

// Fit chooses up to some colours for samples, which it reorders. The backdrop is one,
// unless it is Clear. No colour is spent on a cluster whose squared errors sum to less than worth.
func (p *Palette) Fit(samples []Color, backdrop uint32, most int, worth int64) {
	var pinned []Color
	if backdrop != Clear || len(samples) == 0 {
		pinned = append(pinned, OKLab().Color(backdrop&^Clear))
	}
	colors := slices.Clone(pinned)
	for _, c := range split(samples, most-len(pinned), worth) {
		var m mean
		for _, sample := range c.samples {
			m.add(sample)
		}
		colors = append(colors, m.color())
	}
	p.Set(colors)

	// One round of k-means rounds off the boxes.
	var means [MaxColors]mean
	for _, s := range samples {
		i, _ := p.Nearest(int32(s.L), int32(s.A), int32(s.B), math.MaxInt32)
		means[i].add(s)
	}
	colors = colors[:len(pinned)]
	for i, c := range p.Colors {
		if means[i].count > 0 && !slices.Contains(pinned, c) {
			colors = append(colors, means[i].color())
		}
	}
	p.Set(colors)
}

// A mean averages in sRGB, which needs no way back from OKLab, and within a cluster is nearly the same.
// A colour that dominates the cluster is taken as it is, so that flat areas need no dithering.
type mean struct {
	red, green, blue, count uint32
	leader, lead            uint32 // Boyer and Moore's majority vote
}

func (m *mean) add(c Color) {
	m.red, m.green, m.blue, m.count = m.red+c.RGB&0xff, m.green+c.RGB>>8&0xff, m.blue+c.RGB>>16&0xff, m.count+1
	if m.lead == 0 {
		m.leader = c.RGB
	}
	if m.lead--; m.leader == c.RGB {
		m.lead += 2
	}
}

func (m *mean) color() Color {
	if m.count >= 8 && m.lead*4 > m.count {
		return OKLab().Color(m.leader)
	}
	of := func(sum uint32) uint32 { return (sum + m.count/2) / m.count }
	return OKLab().Color(of(m.red) | of(m.green)<<8 | of(m.blue)<<16)
}
