package quantize

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxbake/fxbake/internal/color/oklab"
	"github.com/fxbake/fxbake/internal/color/srgb"
)

func TestFitFindsClustersAndKeepsTheBackdrop(t *testing.T) {
	centres := []uint32{0x102030, 0x2020e0, 0x20e020, 0xe0e0e0}
	var samples []Color
	for _, rgb := range centres[1:] {
		for i := range uint32(5) {
			samples = append(samples, OKLab().Color(rgb+i*0x010101-0x020202))
		}
	}
	var p Palette
	p.Fit(samples, Goal{Colors: 4, Backdrop: centres[0]})
	var got []uint32
	for _, c := range p.Colors {
		got = append(got, c.RGB)
	}
	if !slices.Equal(got, centres) {
		t.Errorf("got %06x, want %06x", got, centres)
	}
}

const glowSide = 96

// glows returns the pixels of soft lights of six hues over a gradient.
func glows() (pixels []Color) {
	hues := [][3]float64{{255, 60, 110}, {255, 200, 30}, {30, 210, 140}, {40, 170, 255}, {160, 90, 255}, {255, 140, 40}}
	for y := range glowSide {
		for x := range glowSide {
			sum := [3]float64{20 + float64(y)/2, 30, 100 - float64(x)/2}
			for i := range 12 {
				away := math.Hypot(float64(x-(i*37+11)%glowSide), float64(y-(i*i*23+i*5)%glowSide)) / 13
				for channel, level := range hues[i%len(hues)] {
					sum[channel] += 0.7 * level * math.Exp(-away*away)
				}
			}
			pixels = append(pixels, colorOf(sum))
		}
	}
	return pixels
}

func colorOf(levels [3]float64) Color {
	var rgb uint32
	for channel, level := range levels {
		rgb |= uint32(min(level+0.5, 255)) << (8 * channel)
	}
	return OKLab().Color(rgb)
}

func rgba(c Color) color.RGBA {
	return color.RGBA{uint8(c.RGB), uint8(c.RGB >> 8), uint8(c.RGB >> 16), 255}
}

// closest tries every colour.
func closest(colors []Color, to Color) (index int) {
	for i, c := range colors {
		if c.Distance(to.Place()) < colors[index].Distance(to.Place()) {
			index = i
		}
	}
	return index
}

// kMeans is Lloyd's algorithm, run for long.
func kMeans(pixels []Color, count int) (means []Color) {
	for i := range count {
		means = append(means, pixels[i*4271%len(pixels)])
	}
	for range 30 {
		sums, counts := make([][3]float64, count), make([]float64, count)
		for _, p := range pixels {
			i, c := closest(means, p), rgba(p)
			sums[i] = [3]float64{sums[i][0] + float64(c.R), sums[i][1] + float64(c.G), sums[i][2] + float64(c.B)}
			counts[i]++
		}
		for i, n := range counts {
			if n > 0 {
				means[i] = colorOf([3]float64{sums[i][0] / n, sums[i][1] / n, sums[i][2] / n})
			}
		}
	}
	return means
}

// ditheredError has image/draw dither the pixels, and returns the mean OKLab distance between blocks' mean light.
func ditheredError(pixels, colors []Color) (mean float64) {
	const block = 4
	source := image.NewRGBA(image.Rect(0, 0, glowSide, glowSide))
	for i, p := range pixels {
		source.SetRGBA(i%glowSide, i/glowSide, rgba(p))
	}
	dithered := image.NewPaletted(source.Rect, nil)
	for _, c := range colors {
		dithered.Palette = append(dithered.Palette, rgba(c))
	}
	draw.FloydSteinberg.Draw(dithered, source.Rect, source, image.Point{})
	light := func(picture image.Image, left, top int) oklab.Color {
		var sum [3]float64
		for i := range block * block {
			r, g, b, _ := picture.At(left+i%block, top+i/block).RGBA()
			for channel, level := range [3]uint32{r, g, b} {
				sum[channel] += srgb.ToLinear(float64(level)/0xffff) / (block * block)
			}
		}
		return oklab.FromLinear(sum[0], sum[1], sum[2])
	}
	for y := 0; y < glowSide; y += block {
		for x := 0; x < glowSide; x += block {
			p, q := light(source, x, y), light(dithered, x, y)
			mean += math.Hypot(p.L-q.L, math.Hypot(p.A-q.A, p.B-q.B)) * block * block / float64(len(pixels))
		}
	}
	return mean
}

func TestFitBeatsKMeansWithDitherAndMatchesItWithout(t *testing.T) {
	const count = 64
	pixels := glows()
	fit := func(dither float64) []Color {
		var p Palette
		p.Fit(slices.Clone(pixels), Goal{Colors: count, Backdrop: Clear, Dither: dither})
		return p.Colors
	}
	plainError := func(colors []Color) (mean float64) {
		for _, p := range pixels {
			mean += math.Sqrt(float64(colors[closest(colors, p)].Distance(p.Place()))) / float64(len(pixels))
		}
		return mean
	}
	means := kMeans(pixels, count)
	if ratio := ditheredError(pixels, fit(1)) / ditheredError(pixels, means); ratio > 0.78 {
		t.Errorf("dithered, the error is %.2f of that of k-means", ratio)
	}
	if ratio := plainError(fit(0)) / plainError(means); ratio > 1.05 {
		t.Errorf("undithered, the error is %.2f of that of k-means", ratio)
	}
}

func TestNearestMatchesSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var p Palette
		p.Set(rapid.SliceOfN(anyColor, 1, MaxColors).Draw(t, "colours"))
		own := rapid.IntRange(0, len(p.Colors)-1).Draw(t, "own")
		var (
			swatches []*swatch
			want     []int32
		)
		for _, c := range p.Colors {
			swatches, want = append(swatches, &swatch{Color: c}), append(want, c.Distance(p.Colors[own].Place()))
		}
		slices.Sort(want)
		for k, i := range nearest(swatches, own) {
			if got := p.Colors[i].Distance(p.Colors[own].Place()); k < len(want) && got != want[k] {
				t.Fatalf("neighbour %d is %d away, want %d", k, got, want[k])
			}
		}
	})
}
