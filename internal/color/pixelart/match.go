package pixelart

import (
	"image"
	"image/color"
	"math"
	"sync"
	"sync/atomic"

	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/color/oklab"
	"github.com/fxbake/fxbake/internal/color/srgb"
)

// The limits of pixel art.
const (
	MostColors  = 256
	MostUpscale = 64
)

var lightOfByte = sync.OnceValue(func() *[256]float64 {
	var table [256]float64
	for i := range table {
		table[i] = srgb.ToLinear(float64(i) / 255)
	}
	return &table
})

func place(c color.NRGBA) oklab.Color {
	light := lightOfByte()
	return oklab.FromLinear(light[c.R], light[c.G], light[c.B])
}

func places(colors []color.NRGBA) []oklab.Color {
	all := make([]oklab.Color, len(colors))
	for i, c := range colors {
		all[i] = place(c)
	}
	return all
}

func minus(a, b oklab.Color) oklab.Color {
	return oklab.Color{L: a.L - b.L, A: a.A - b.A, B: a.B - b.B}
}

func dot(a, b oklab.Color) float64 { return float64(a.L*b.L) + float64(a.A*b.A) + float64(a.B*b.B) }

// distance is squared.
func distance(a, b oklab.Color) float64 { return dot(minus(a, b), minus(a, b)) }

func nearest(among []oklab.Color, to oklab.Color) (index int) {
	least := math.Inf(1)
	for i, c := range among {
		if d := distance(c, to); d < least {
			index, least = i, d
		}
	}
	return index
}

// Nearest returns the colour of a palette that is closest to another in OKLab.
func Nearest(palette []color.NRGBA, to color.NRGBA) color.NRGBA {
	return palette[nearest(places(palette), place(to))]
}

// A Matcher gives pixels the colours of a palette.
type Matcher struct {
	colors []color.NRGBA
	places []oklab.Color
	dither float64
	// known holds recent answers: a colour plus one in the upper half, and its mix in the lower.
	known [1 << knownBits]atomic.Uint64
}

const knownBits = 15

// NewMatcher takes 1 to MostColors colours, and a strength of dithering from 0 to 1.
func NewMatcher(palette []color.NRGBA, dither float64) *Matcher {
	return &Matcher{colors: palette, places: places(palette), dither: dither}
}

// Apply recolours the solid pixels of a frame.
func (m *Matcher) Apply(frame *image.NRGBA, threads int) {
	const pixelsPerSpan = 1 << 14
	parallel.Spans(threads, frame.Rect.Dy(), max(pixelsPerSpan/frame.Rect.Dx(), 1), func(from, to int) {
		for y := from; y < to; y++ {
			for x := range frame.Rect.Dx() {
				if p := frame.Pix[y*frame.Stride+4*x:][:4]; p[3] != 0 {
					index, other, share := m.lookUp(color.NRGBA{p[0], p[1], p[2], 255})
					// Both colours of a pair must use the pattern the same way round, or it would break where they meet.
					if turn := bayer[y&3][x&3]; (index < other && turn < share) || (index > other && bayerLevels-1-turn < share) {
						index = other
					}
					p[0], p[1], p[2] = m.colors[index].R, m.colors[index].G, m.colors[index].B
				}
			}
		}
	})
}

func (m *Matcher) lookUp(c color.NRGBA) (index, other, share uint8) {
	key := (uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B)) + 1
	slot := &m.known[key*0x9e3779b1>>(32-knownBits)]
	if known := slot.Load(); uint32(known>>32) == key {
		return uint8(known >> 16), uint8(known >> 8), uint8(known)
	}
	index, other, share = m.mix(place(c))
	slot.Store(uint64(key)<<32 | uint64(index)<<16 | uint64(other)<<8 | uint64(share))
	return index, other, share
}

// contrastCost keeps far-apart colours from being dithered together, which looks like noise, even if they average well.
const contrastCost = 0.2

// mix returns the nearest colour, the best one to dither it with, and how many of a tile's pixels that one takes.
func (m *Matcher) mix(wanted oklab.Color) (index, other, share uint8) {
	near := nearest(m.places, wanted)
	if m.dither == 0 {
		return uint8(near), 0, 0
	}
	miss := minus(wanted, m.places[near])
	least, best := dot(miss, miss), 0.0
	for i, c := range m.places {
		step := minus(c, m.places[near])
		length := dot(step, step)
		if along := dot(miss, step); along > 0 && length > 0 {
			t := along / length
			if cost := dot(miss, miss) - float64(t*along) + float64(contrastCost*t*(1-t)*length); cost < least {
				other, least, best = uint8(i), cost, t
			}
		}
	}
	// A weaker dither keeps to a narrower band round the boundary between the two.
	portion := max(0, 0.5-(0.5-best)/m.dither)
	return uint8(near), other, uint8(math.Round(portion * bayerLevels))
}
