package render_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
)

// Only the used part of a tile is drawn, unless the background is an image. One of a single colour must give the same.
func TestPassingOverBlankPixelsChangesNothing(t *testing.T) {
	navy, plain := color.NRGBA{R: 20, G: 30, B: 90, A: 255}, image.NewNRGBA(image.Rect(0, 0, 2, 2))
	draw.Draw(plain, plain.Rect, image.NewUniform(navy), image.Point{}, draw.Src)
	for name, post := range map[string]render.Post{
		"hit-sparks": {Bloom: &render.Bloom{Strength: 3, Radius: 0.05, Threshold: 0.1}, MotionBlur: &render.MotionBlur{Shutter: 360, Samples: 2}},
		"coin-burst": {Bloom: &render.Bloom{Strength: 2, Radius: 0.01, Threshold: 0.1}},
		"toon-hit":   {},
	} {
		effect, err := presets.Load(name, presets.Options{})
		if err != nil {
			t.Fatal(err)
		}
		effect.Scene.Post = post
		over := func(b render.Background) (frames []byte) {
			options := render.Options{Width: 531, Height: 277, Finishes: []render.Finish{{Background: b}}}
			take := render.Take{Scene: effect.Scene, Options: options, Times: []particles.Time{particles.Second / 20, particles.Second / 6}}
			err := take.Render(t.Context(), func(f *render.Frame) error {
				frames = append(frames, f.Images[0].Pix...)
				return nil
			})
			if err != nil {
				t.Fatal(err)
			}
			return frames
		}
		got, want := over(render.Background{Color: navy}), over(render.Background{Image: plain})
		if !bytes.Equal(got, want) || bytes.Count(got, got[:4]) == len(got)/4 {
			t.Errorf("%s is blank, or differs over an image", name)
		}
	}
}
