package presets_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"testing"

	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
)

var update = flag.Bool("update", false, "write the pinned files that are missing; it never replaces one")

var pinnedTimes = []particles.Time{particles.Seconds(0.15), particles.Seconds(0.4321), particles.Seconds(0.9)}

// TestVersion1EffectsKeepTheirParticlesAndPixels guards the promise that stored effects keep their meaning.
// The pictures are named by the renderer's revision, so pixels can change only together with it.
func TestVersion1EffectsKeepTheirParticlesAndPixels(t *testing.T) {
	for _, name := range []string{"births", "forces", "look"} {
		path := "testdata/version1/" + name
		e, err := presets.Load(path+".yaml", presets.Options{})
		if err != nil {
			t.Fatal(err)
		}
		listing := listParticles(t, e.Scene)
		if !bytes.Equal(listing, pinned(t, path+".txt", listing)) {
			t.Errorf("the particles of %s have changed:\n%s", name, listing)
		}
		strip := drawStrip(t, e.Scene)
		var file bytes.Buffer
		if err := png.Encode(&file, strip); err != nil {
			t.Fatal(err)
		}
		want, err := png.Decode(bytes.NewReader(pinned(t, fmt.Sprintf("%s-r%d.png", path, render.Revision), file.Bytes())))
		if picture, ok := want.(*image.RGBA); !ok || !bytes.Equal(picture.Pix, strip.Pix) {
			t.Errorf("the pixels of %s have changed (%v): if that is meant, raise render.Revision", name, err)
		}
	}
}

func pinned(t *testing.T, path string, current []byte) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && *update {
		data, err = current, os.WriteFile(path, current, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func listParticles(t *testing.T, scene *render.Scene) (listing []byte) {
	t.Helper()
	player, err := scene.Play(t.Context(), 1, particles.SegmentLoop, render.Resources{})
	for i := 0; i < len(pinnedTimes) && err == nil; i++ {
		err = player.Advance(pinnedTimes[i])
		for layer := range scene.Layers {
			for _, b := range player.Batches(layer) {
				for n := 0; n < b.Len() && !b.Strips; n++ {
					listing = fmt.Appendln(listing, pinnedTimes[i].Seconds(), b.Emitter, b.ID[n], b.X[n], b.Y[n], b.Z[n],
						b.Age[n], b.Life[n], b.Width[n], b.Height[n], b.Rotation[n], b.R[n], b.G[n], b.B[n], b.A[n])
				}
			}
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return listing
}

func drawStrip(t *testing.T, scene *render.Scene) *image.RGBA {
	t.Helper()
	const side = 128
	strip := image.NewRGBA(image.Rect(0, 0, side*len(pinnedTimes), side))
	options := render.Options{Width: side, Height: side, Seed: 1, Finishes: []render.Finish{{Alpha: render.AlphaAdditive}}}
	err := render.Take{Scene: scene, Options: options, Times: pinnedTimes}.Render(t.Context(), func(frame *render.Frame) error {
		draw.Draw(strip, strip.Rect.Add(image.Pt(side*frame.Index, 0)), frame.Images[0], image.Point{}, draw.Src)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return strip
}
