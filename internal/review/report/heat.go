package report

import (
	"encoding/binary"
	"image"
	"math"
	"slices"
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/color/alpha"
	"github.com/fxbake/fxbake/internal/color/oklab"
	"github.com/fxbake/fxbake/internal/color/srgb"
)

// A backdrop is a set of the backgrounds that differences are seen over.
type backdrop uint8

// Light shows best over black, and shadow over white.
const (
	overBlack backdrop = 1 << iota
	overWhite
	overBoth = overBlack | overWhite
)

// A meter measures how different frames look. The zero value is ready, and is for one goroutine.
type meter struct {
	// recent holds converted colours by a hash, since frames repeat them.
	recent [1 << 14]struct {
		key     uint32 // the colour with a bit set above it
		l, a, b float32
	}
}

var linearLight = sync.OnceValue(func() (table *[256]float64) {
	table = new([256]float64)
	for i := range table {
		table[i] = srgb.ToLinear(float64(i) / 255)
	}
	return table
})

func (m *meter) lab(rgb uint32) (l, a, b float32) {
	key := rgb | 0xff<<24
	slot := &m.recent[key*2654435761>>18]
	if slot.key != key {
		light := linearLight()
		c := oklab.FromLinear(light[rgb&0xff], light[rgb>>8&0xff], light[rgb>>16&0xff])
		slot.key, slot.l, slot.a, slot.b = key, float32(c.L), float32(c.A), float32(c.B)
	}
	return slot.l, slot.a, slot.b
}

func (m *meter) between(p, q uint32) float64 {
	if (p^q)<<8 == 0 {
		return 0
	}
	l1, a1, b1 := m.lab(p)
	l2, a2, b2 := m.lab(q)
	l, a, b := l1-l2, a1-a2, b1-b2
	return math.Sqrt(float64(float32(l*l) + float32(a*a) + float32(b*b)))
}

// distance is the OKLab distance between two pixels over whichever backdrop shows more of it. Black to white is 1.
func (m *meter) distance(p, q uint32, over backdrop) (d float64) {
	if over&overBlack != 0 {
		d = m.between(p, q)
	}
	if over&overWhite != 0 {
		d = max(d, m.between(alpha.OverGrey(p, 255), alpha.OverGrey(q, 255)))
	}
	return d
}

// paint shows where two frames differ by more than some levels, over a faint
// grey copy of the second. It returns the mean distance, in which other pixels count as 0.
func (m *meter) paint(heat, before, after *image.NRGBA, levels int, over backdrop) float64 {
	sum, colors := 0.0, heatColors()
	for i := 0; i+4 <= len(heat.Pix); i += 4 {
		a, b := before.Pix[i:i+4:i+4], after.Pix[i:i+4:i+4]
		color := (uint32(max(b[0], b[1], b[2], b[3]))/6+8)*0x010101 | 0xff<<24
		p, q := binary.LittleEndian.Uint32(a), binary.LittleEndian.Uint32(b)
		if p != q && alpha.Apart((*[4]byte)(a), (*[4]byte)(b)) > levels {
			// A pixel that counts is always marked, even if the two look alike over both backdrops.
			if d := m.distance(p, q, over); d > 0 || over == overBoth {
				sum += d
				color = colors[int(min(math.Sqrt(d), 1)*float64(len(colors)-1))]
			}
		}
		binary.LittleEndian.PutUint32(heat.Pix[i:], color)
	}
	return sum / float64(len(heat.Pix)/4)
}

// heatStops are the heat map's colours, evenly spaced by the square root of the distance from 0 to 1.
// The scale is fixed, so that maps can be compared, and starts bright, so that one level shows.
var heatStops = [][3]uint8{{60, 80, 255}, {190, 60, 220}, {255, 70, 90}, {255, 160, 30}, {255, 240, 80}, {255, 255, 255}}

var heatColors = sync.OnceValue(func() []uint32 {
	const shades = 24 // between stops: few enough for a GIF's palette
	colors := slices.Repeat([]uint32{0xff << 24}, shades*(len(heatStops)-1)+1)
	for i := range colors {
		from, to := heatStops[i/shades], heatStops[min(i/shades+1, len(heatStops)-1)]
		for c := range 3 {
			colors[i] |= uint32(fmath.Lerp(float64(from[c]), float64(to[c]), float64(i%shades)/shades)) << (8 * c)
		}
	}
	return colors
})
