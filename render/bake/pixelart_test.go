package bake_test

import (
	"image"
	"image/color"
	"image/gif"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// artColors returns the visible colours of some PNG files, which must have hard alpha.
func artColors(t *testing.T, pattern string) map[color.NRGBA]bool {
	t.Helper()
	colors := map[color.NRGBA]bool{}
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		for p := range slices.Chunk(clitest.ReadPNG(t, path).Pix, 4) {
			if p[3] == 255 {
				colors[color.NRGBA{p[0], p[1], p[2], 255}] = true
			} else if p[3] != 0 {
				t.Fatalf("%s has a pixel with alpha %d", path, p[3])
			}
		}
	}
	return colors
}

func TestPixelArtKeepsToItsPalette(t *testing.T) {
	clitest.InFolder(t, "p.hex", "1d2b53\nab5236\nffa300\nfff1e8\n",
		"fx/e.yaml", "extends: explosion\npost: {pixel_art: {palette: ../p.hex, dither: 0.5}}")
	want := map[color.NRGBA]bool{{0x1d, 0x2b, 0x53, 255}: true, {0xab, 0x52, 0x36, 255}: true, {255, 0xa3, 0, 255}: true, {255, 0xf1, 0xe8, 255}: true}
	for _, line := range []string{
		"render explosion --palette p.hex -o o/",
		"render explosion --palette p.hex --dither 1 --outline black --upscale 3 --alpha premultiplied -o o/",
		"render fx/e.yaml -o o/",
		"sheet explosion hit-sparks --palette #1d2b53,#ab5236,#ffa300,#fff1e8 --scales 1,2 -o o/s.png",
	} {
		out := t.TempDir()
		clitest.Succeed(t, append(strings.Fields(strings.Replace(line, " o/", " "+out+"/", 1)), "--size", "32", "--frames", "6")...)
		if got := artColors(t, out+"/*.png"); !maps.Equal(got, want) {
			t.Errorf("%s: the colours are %v", line, got)
		}
	}
}

func TestPixelArtChoosesColoursForTheWhole(t *testing.T) {
	clitest.InFolder(t)
	common := []string{"--pixel-art", "--colors", "5", "--size", "32", "--frames", "6", "--fps", "10", "--dither", "1", "--outline", "navy"}
	clitest.Succeed(t, append([]string{"render", "explosion", "--seeds", "1..2", "-o", "o/{seed}-%d.png", "-o", "{seed}.gif"}, common...)...)
	colors := artColors(t, "o/*.png")
	if len(colors) != 5 || !colors[color.NRGBA{0, 0, 128, 255}] {
		t.Errorf("two seeds have the colours %v; want 5, with the outline's", colors)
	}

	clitest.Succeed(t, append([]string{"sheet", "explosion", "coin-burst", "-o", "atlas.png"}, common...)...)
	if colors := artColors(t, "atlas.png"); len(colors) != 5 {
		t.Errorf("an atlas of two effects has the colours %v; want 5", colors)
	}

	// A GIF has the same pixels over black: it neither counts the background nor dithers again.
	animation, err := gif.DecodeAll(strings.NewReader(clitest.ReadFile(t, "1.gif")))
	if err != nil {
		t.Fatal(err)
	}
	first := clitest.ReadPNG(t, "o/1-0.png")
	for i := range 32 * 32 {
		want := first.NRGBAAt(i%32, i/32)
		want.A = 255
		if got := color.NRGBAModel.Convert(animation.Image[0].At(i%32, i/32)); got != want {
			t.Fatalf("pixel %d of the GIF is %v, and of the PNG %v", i, got, want)
		}
	}

	clitest.Succeed(t, append([]string{"render", "explosion", "--seeds", "1..2", "--at", "0.3", "-o", "still{seed}.png"}, common...)...)
	if !slices.Equal(clitest.ReadPNG(t, "still2.png").Pix, clitest.ReadPNG(t, "o/2-3.png").Pix) {
		t.Error("a still differs from the same frame of the animation")
	}
}

func TestPixelArtUpscalesByWholePixelsOverTheBackground(t *testing.T) {
	clitest.InFolder(t)
	common := []string{"render", "explosion", "--pixel-art", "--size", "20x15", "--frames", "4", "--at", "0.2", "-o"}
	clitest.Succeed(t, append(common, "small.png")...)
	clitest.Succeed(t, append(common, "large.png", "--upscale", "3", "--background", "#123456")...)
	small, large := clitest.ReadPNG(t, "small.png"), clitest.ReadPNG(t, "large.png")
	if large.Rect.Size() != image.Pt(60, 45) {
		t.Fatalf("the size is %v", large.Rect.Size())
	}
	for i := range 60 * 45 {
		want := small.NRGBAAt(i%60/3, i/60/3)
		if want.A == 0 {
			want = color.NRGBA{0x12, 0x34, 0x56, 255}
		}
		if got := large.NRGBAAt(i%60, i/60); got != want {
			t.Fatalf("pixel %d,%d is %v, want %v", i%60, i/60, got, want)
		}
	}
}

func TestPixelArtDitherStaysStillWhileOtherThingsMove(t *testing.T) {
	clitest.InFolder(t, "e.yaml", `
camera: {view: [64, 32]}
duration: 1
post: {pixel_art: {colors: 4, dither: 1}}
emitters:
  - {burst: 1, life: 2, size: 30, position: [-16, 0], blend: additive, color: orange}
  - {burst: 1, life: 2, size: 8, position: [8, 0], velocity: [16, 3], color: red..blue}`)
	clitest.Succeed(t, "render", "e.yaml", "--size", "64x32", "--frames", "4", "-o", "o/")
	first, last := clitest.ReadPNG(t, "o/0000.png"), clitest.ReadPNG(t, "o/0003.png")
	if slices.Equal(first.Pix, last.Pix) {
		t.Fatal("nothing moved")
	}
	for y := range 32 {
		if !slices.Equal(first.Pix[y*first.Stride:][:4*32], last.Pix[y*last.Stride:][:4*32]) {
			t.Fatalf("row %d of the still glow changed", y)
		}
	}
}

func TestPixelArtRefusals(t *testing.T) {
	clitest.InFolder(t, "faint.yaml", "emitters: [{burst: 1, opacity: 0.02}]", "bad.yaml", "extends: coin-burst\npost: {pixel_art: {palette: p.hex}}", "p.hex", "ffffff\nnonsense\n")
	clitest.Refuse(t, "lower post.pixel_art.threshold", "render", "faint.yaml", "--pixel-art", "--size", "16")
	clitest.Refuse(t, "bad.yaml:2:29: palette: p.hex:2:1", "render", "bad.yaml")
	clitest.Refuse(t, `did you mean "p.hex"?`, "render", "coin-burst", "--palette", "q.hex")
	clitest.Refuse(t, "once upscaled", "render", "coin-burst", "--size", "1000", "--upscale", "64")
	clitest.Refuse(t, "opaque", "render", "coin-burst", "--outline", "#0008")
}
