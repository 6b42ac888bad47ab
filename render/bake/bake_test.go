package bake_test

import (
	"errors"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/encode"
)

func TestAnImageAtItsOwnScaleKeepsItsTexels(t *testing.T) {
	const checks = "RBRB BRBR RBRB BRBR"
	for _, c := range []struct{ position, flags string }{
		{"[0, 0]", ""}, {"[3, -8]", ""}, {"[3, 2]", "--size 17"}, {"[0, 0]", "--pivot 0.5,0.5"},
	} {
		clitest.InFolder(t, "t.png", clitest.PNGText(t, clitest.Sketch(checks)),
			"e.yaml", "background: black\nemitters: [{burst: 1, life: 1, size: 4, texture: t.png, position: "+c.position+"}]")
		clitest.Succeed(t, strings.Fields("render e.yaml --pixels-per-unit 1 --at 0 -o x.png "+c.flags)...)
		got := clitest.AsSketch(clitest.ReadPNG(t, "x.png"))
		if strings.Join(strings.Fields(strings.ReplaceAll(got, ".", "")), " ") != checks {
			t.Errorf("%+v gave %s", c, got)
		}
	}
}

func TestAGIFHasTheCommandsBytes(t *testing.T) {
	clitest.InFolder(t)
	for flags, settings := range map[string]bake.Settings{
		"":                                   {},
		"--size 32 --background transparent": {Width: 32, Height: 32, Background: "transparent"},
		"--size 32 --pixel-art --colors 5":   {Width: 32, Height: 32, PixelArt: new(true), Colors: 5},
	} {
		shot, err := bake.Open(t.Context(), "coin-burst", settings)
		if err != nil {
			t.Fatal(err)
		}
		var file strings.Builder
		finish, options := shot.GIF()
		gif := encode.NewGIF(&file, options)
		for frame, err := range shot.Frames(t.Context(), finish) {
			if err != nil || gif.Add(frame.Images[0]) != nil {
				t.Fatal("a frame was lost", err)
			}
		}
		clitest.Succeed(t, strings.Fields("render coin-burst -o x.gif "+flags)...)
		if err := gif.Close(); err != nil || file.String() != clitest.ReadFile(t, "x.gif") {
			t.Errorf("%q: the bytes differ, %v", flags, err)
		}
	}
}

func TestFramesStopWhenAsked(t *testing.T) {
	shot, err := bake.Open(t.Context(), "coin-burst", bake.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	for frame, err := range shot.Frames(t.Context()) {
		if err != nil || frame.Index > 0 {
			t.Fatal(frame, err)
		}
		break
	}
}

func TestErrorsCanBeToldApart(t *testing.T) {
	files := fstest.MapFS{
		"none.yaml": {Data: []byte("emitters: [{burst: 1, opacity: 0}]")},
		"many.yaml": {Data: []byte("emitters: [{burst: 5000000}]")},
	}
	for name, want := range map[string]error{"none.yaml": bake.ErrInvisible, "many.yaml": bake.ErrMemory} {
		_, err := bake.Open(t.Context(), name, bake.Settings{FS: files, Resources: render.Resources{MaxMemory: 50e6}})
		if !errors.Is(err, want) {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, s := range []bake.Settings{
		{Width: 8}, {Width: 1 << 30, Height: 8}, {FPS: -1}, {Frames: -1}, {FPS: math.NaN()}, {PixelsPerUnit: math.Inf(1)}, {Upscale: 1 << 30},
		{Supersample: -1}, {Colors: 1}, {Dither: new(2.0)}, {Pivot: &[2]float64{0, math.NaN()}}, {Rotate: new(math.NaN())}, {Mirror: "z"},
	} {
		if _, err := bake.Load("fire", s); err == nil {
			t.Errorf("%+v was taken", s)
		}
	}
}
