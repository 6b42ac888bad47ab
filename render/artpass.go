package render

import (
	"image"

	"github.com/fxbake/fxbake/internal/base/limit"
)

// passesOfArt returns the finishes of the passes that pixel art needs drawn, and an image for each of the take's finishes that is one.
func (t Take) passesOfArt() (passes []Finish, floats []*FloatImage, err error) {
	floats = make([]*FloatImage, len(t.Options.Finishes))
	for i, f := range t.Options.Finishes {
		if f.Pass == PassColor {
			continue
		}
		if err := limit.Reserve("the passes of pixel art", plateBytes*t.Options.pixels()); err != nil {
			return nil, nil, err
		}
		f.Depth = max(f.Depth, Depth16)
		passes, floats[i] = append(passes, f), NewFloatImage(image.Rect(0, 0, t.Options.Width, t.Options.Height))
	}
	return passes, floats, nil
}

// enlarge fills an image with a pass that was drawn for pixel art. Where it has coverage, that becomes the art's.
func (f *FloatImage) enlarge(small *FloatImage, art *image.NRGBA, scale int, pass Pass) {
	for y := range f.Rect.Dy() {
		from, to := small.Row(y/scale), f.Row(y)
		for x := range f.Rect.Dx() {
			out, solid := to[4*x:][:4], float32(art.NRGBAAt(x/scale, y/scale).A)/255
			copy(out, from[4*(x/scale):])
			switch {
			case pass.hasCoverage():
				out[3] = solid
			case pass == PassSixWayB:
				out[3] *= solid
			case pass == PassEmissive && solid == 0:
				clear(out[:3])
			}
		}
	}
}
