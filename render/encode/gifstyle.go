package encode

import (
	"github.com/fxbake/fxbake/internal/color/flatten"
	"github.com/fxbake/fxbake/internal/color/quantize"
)

// gifColors is the most in a table, beside the transparent index.
const gifColors = quantize.MaxColors - 1

// A gifStyle is the options in the form that the encoder uses.
type gifStyle struct {
	colors  int
	palette *quantize.Palette // nil gives each frame its own
	exact   bool              // no colour may change
	// tolerance is the squared error that is worth one LZW code.
	tolerance   int32
	dither      float64
	transparent bool
}

func newGIFStyle(o GIFOptions) gifStyle {
	s := gifStyle{colors: min(o.Colors, gifColors), exact: o.Quality >= DefaultGIFQuality, dither: 1, transparent: o.Transparent}
	// At the default quality this is 0.017 in OKLab, under the least difference that an eye can tell.
	loss := int32(100 - o.Quality)
	reach := loss * (130 + loss) / 10
	s.tolerance = reach * reach
	if o.Dither != nil {
		s.dither = *o.Dither
	}
	if len(o.Palette) > 0 {
		var colors []quantize.Color
		for _, c := range o.Palette {
			colors = append(colors, quantize.OKLab().Color(flatten.RGB(c)))
		}
		s.palette = new(quantize.Palette)
		s.palette.Set(colors)
	}
	return s
}

// holds reports whether one palette can have all these colours.
func (s *gifStyle) holds(colors []uint32) bool {
	if s.palette == nil {
		return len(colors) <= s.colors
	}
	for _, rgb := range colors {
		if s.palette.Index(quantize.OKLab().Color(rgb)) < 0 {
			return false
		}
	}
	return true
}
