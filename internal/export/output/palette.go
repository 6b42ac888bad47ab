package output

import (
	"image"
	"image/color"
	"math/rand/v2"

	"github.com/fxbake/fxbake/internal/color/flatten"
	"github.com/fxbake/fxbake/internal/color/quantize"
)

// A paletteSurvey looks through a GIF's frames for the one palette that --colors asks for.
type paletteSurvey struct {
	picture  []uint32
	census   quantize.Census
	backdrop uint32 // of the first frame
	samples  []quantize.Color
	seen     uint64
	random   rand.PCG
}

const surveySamples = 1 << 16

func (s *paletteSurvey) add(frame *image.NRGBA, a *animation) {
	first := s.picture == nil
	s.picture = flatten.NewRule(a.transparent, a.Matte).Apply(s.picture, frame)
	s.census.Count(s.picture)
	if first {
		s.backdrop = quantize.Backdrop(s.picture)
	}
	for _, rgb := range s.picture {
		if rgb == s.backdrop || rgb == quantize.Clear {
			continue
		}
		// A reservoir: every pixel so far has the same chance to be in it.
		s.seen++
		if s.seen <= surveySamples {
			s.samples = append(s.samples, quantize.OKLab().Color(rgb))
		} else if slot := s.random.Uint64() % s.seen; slot < surveySamples {
			s.samples[slot] = quantize.OKLab().Color(rgb)
		}
	}
}

// palette returns nil if the frames have no more colours than that anyway.
func (s *paletteSurvey) palette(colors int, dither *float64) (palette color.Palette) {
	colors = min(colors, quantize.MaxColors-1) // one index is transparent
	if len(s.census.Colors) <= colors {
		return nil
	}
	goal := quantize.Goal{Colors: colors, Backdrop: s.backdrop, Dither: 1}
	if dither != nil {
		goal.Dither = *dither
	}
	var fitted quantize.Palette
	fitted.Fit(s.samples, goal)
	for _, c := range fitted.Colors {
		palette = append(palette, color.NRGBA{uint8(c.RGB), uint8(c.RGB >> 8), uint8(c.RGB >> 16), 255})
	}
	return palette
}
