package native_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/compare"
)

func TestAnimationsPlayOrWarn(t *testing.T) {
	// As an optimiser saves it: the first frame is a patch of red on the right, and the second adds green on the left.
	red, green, none := color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}, color.NRGBA{}
	patch := func(x int, c color.Color) *image.Paletted {
		return image.NewPaletted(image.Rect(x, 0, x+8, 16), color.Palette{c})
	}
	var file bytes.Buffer
	err := gif.EncodeAll(&file, &gif.GIF{Image: []*image.Paletted{patch(8, red), patch(0, green)}, Delay: []int{5, 5}, Config: image.Config{Width: 16, Height: 16}})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		keys     string
		settings bake.Settings
		warns    bool
		left     []color.NRGBA // of each frame, if it is to be looked at
	}{
		{keys: "texture: a.gif", warns: true, left: []color.NRGBA{none, none}},
		{keys: "texture: {image: a.gif}", left: []color.NRGBA{none, green}},
		{keys: "texture: {image: a.gif, frames: 1}", left: []color.NRGBA{none, none}},
		{keys: "texture: {image: a.gif, grid: [1, 2]}", warns: true},
		{keys: "shape: {image: a.gif}", warns: true},
		{settings: bake.Settings{Textures: []string{"a.gif"}}, warns: true},
		{settings: bake.Settings{Background: "a.gif"}, warns: true},
		{settings: bake.Settings{Palette: "a.gif"}, warns: true},
	} {
		text := "{size: 16, fps: 4, duration: 0.5, camera: {view: [16, 16], fill: true}, emitters: [{burst: 1, size: 16, life: 0.4, " + c.keys + "}]}"
		c.settings.FS = fstest.MapFS{"a.yaml": {Data: []byte(text)}, "a.gif": {Data: file.Bytes()}}
		effect, err := bake.Load("a.yaml", c.settings)
		if err != nil {
			t.Fatal(err)
		}
		if slices.ContainsFunc(effect.Warnings, func(w presets.Warning) bool { return w.Name == problem.FirstFrameOnly }) != c.warns {
			t.Errorf("%+v: the warnings are %v", c, effect.Warnings)
		}
		if c.left == nil {
			continue
		}
		shots, err := effect.Shots(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for step, err := range compare.Steps(t.Context(), compare.Draw(t.Context(), shots[0], nil), nil, compare.Tolerance{}) {
			if err != nil {
				t.Fatal(err)
			}
			if left, right := step.Before.NRGBAAt(3, 8), step.Before.NRGBAAt(12, 8); left != c.left[step.Index] || right != red {
				t.Errorf("%s: frame %d has %v and %v", c.keys, step.Index, left, right)
			}
		}
	}
}
