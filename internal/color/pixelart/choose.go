package pixelart

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/color/oklab"
)

// A Histogram counts the colours of solid pixels. Its size does not depend on how many it has seen.
type Histogram struct {
	bins [1 << (3 * binBits)]struct{ count, red, green, blue uint64 }
}

const binBits = 5

// Add counts a frame that a Stencil has cut.
func (h *Histogram) Add(frame *image.NRGBA) {
	const drop = 8 - binBits
	for p := range slices.Chunk(frame.Pix, 4) {
		if p[3] != 0 {
			bin := &h.bins[int(p[0]>>drop)<<(2*binBits)|int(p[1]>>drop)<<binBits|int(p[2]>>drop)]
			bin.count, bin.red, bin.green, bin.blue = bin.count+1, bin.red+uint64(p[0]), bin.green+uint64(p[1]), bin.blue+uint64(p[2])
		}
	}
}

type sample struct {
	color.NRGBA
	at     oklab.Color
	weight float64
}

// samples weighs colours by the root of their area, so that a few bright sparks count against a wall of smoke.
func (h *Histogram) samples() (all []sample) {
	for i := range h.bins {
		if bin := &h.bins[i]; bin.count > 0 {
			mean := func(sum uint64) uint8 { return uint8((sum + bin.count/2) / bin.count) }
			c := color.NRGBA{mean(bin.red), mean(bin.green), mean(bin.blue), 255}
			all = append(all, sample{c, place(c), math.Sqrt(float64(bin.count))})
		}
	}
	return all
}

// Choose returns from 1 to count colours that suit what was counted, dark to light. The kept ones are among them.
// If there is a palette to choose from, so are all the others.
func (h *Histogram) Choose(count int, kept, from []color.NRGBA) []color.NRGBA {
	samples := h.samples()
	chosen := slices.Clone(kept[:min(count, len(kept))])
	if len(from) > 0 {
		chosen = pick(samples, chosen, from, count)
	} else {
		chosen = settle(samples, pick(samples, chosen, candidates(samples, count), count), len(chosen))
	}
	if len(chosen) == 0 {
		chosen = append(slices.Clone(from), color.NRGBA{A: 255})[:1]
	}
	slices.SortStableFunc(chosen, func(a, b color.NRGBA) int { return cmp.Compare(place(a).L, place(b).L) })
	return slices.Compact(chosen)
}

// candidates returns some samples that are spread over them all: each is the worst served by those before.
func candidates(samples []sample, count int) (spread []color.NRGBA) {
	gaps := slices.Repeat([]float64{1}, len(samples))
	for range min(max(4*count, 64), 2*MostColors, len(samples)) {
		worst := 0
		for i, s := range samples {
			if gaps[i]*s.weight > gaps[worst]*samples[worst].weight {
				worst = i
			}
		}
		spread = append(spread, samples[worst].NRGBA)
		for i, s := range samples {
			gaps[i] = min(gaps[i], distance(s.at, samples[worst].at))
		}
	}
	return spread
}

// pick adds, one at a time, the candidate that lowers the error most, while any does.
func pick(samples []sample, chosen, candidates []color.NRGBA, count int) []color.NRGBA {
	gaps := slices.Repeat([]float64{4}, len(samples)) // more than any distance
	serve := func(c color.NRGBA) {
		at := place(c)
		for i, s := range samples {
			gaps[i] = min(gaps[i], distance(s.at, at))
		}
	}
	for _, c := range chosen {
		serve(c)
	}
	// A candidate's gain only falls, so an old figure is a bound, and most need not be worked out again.
	gains := slices.Repeat([]float64{math.Inf(1)}, len(candidates))
	fresh := make([]bool, len(candidates))
	for len(chosen) < count && len(candidates) > 0 {
		best := slices.Index(gains, slices.Max(gains))
		switch {
		case gains[best] == 0:
			return chosen
		case fresh[best]:
			chosen, gains[best] = append(chosen, candidates[best]), 0
			serve(candidates[best])
			clear(fresh)
		default:
			at := place(candidates[best])
			gains[best], fresh[best] = 0, true
			for i, s := range samples {
				gains[best] += float64(s.weight * max(0, gaps[i]-distance(s.at, at)))
			}
		}
	}
	return chosen
}

// settle moves each colour but the first few to the middle of the samples that it serves: k-means.
// Means are of sRGB values, so that a flat colour comes back exactly.
func settle(samples []sample, colors []color.NRGBA, fixed int) []color.NRGBA {
	const rounds = 12
	for range rounds {
		at, before := places(colors), slices.Clone(colors)
		sums := make([][4]float64, len(colors))
		for _, s := range samples {
			sum := &sums[nearest(at, s.at)]
			for i, value := range [4]uint8{s.R, s.G, s.B, 1} {
				sum[i] += float64(s.weight * float64(value))
			}
		}
		for i := fixed; i < len(colors); i++ {
			if sum := sums[i]; sum[3] > 0 {
				mean := func(channel int) uint8 { return uint8(math.Round(sum[channel] / sum[3])) }
				colors[i] = color.NRGBA{mean(0), mean(1), mean(2), 255}
			}
		}
		if slices.Equal(colors, before) {
			break
		}
	}
	return colors
}
