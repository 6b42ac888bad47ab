package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/HugoSmits86/nativewebp"
	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"github.com/fxbake/fxbake/internal/base/simd"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// busy uses the common kernels, both kinds of motion, and more particles than one thread takes.
const busy = `
size: 300x130
duration: 0.5
emitters:
  - {rate: 30000, life: 0.2..0.4, speed: 0..300, spread: 180, size: 0.5..5, spin: -900..900, color: red..cyan, blend: additive, opacity: 0.2}
  - {burst: 30, life: 1, speed: 0..200, spread: 180, size: 20..60, spin: -99..99, texture: square, color: navy..gold, opacity: 0.4,
     forces: {tangential: 300, drag: 1}}
  - {burst: 40, delay: 0.013, life: 1, speed: 200, spread: 180, size: 30, stretch: 0.1, texture: streak, blend: additive, intensity: 2}
`

func TestSamePixelsForAnyThreadsAndKernels(t *testing.T) {
	// Seen from within, some particles are behind the eye and some are huge.
	clitest.InFolder(t, "flat.yaml", busy, "deep.yaml", "extends: flat.yaml\ncamera: {position: [30, 20, 40], fov: 80}")
	want := clitest.RawFrames(t, "flat.yaml", "deep.yaml", "--threads", "1")
	for _, threads := range []string{"2", "7"} {
		if clitest.RawFrames(t, "flat.yaml", "deep.yaml", "--threads", threads) != want {
			t.Errorf("%s threads give other pixels", threads)
		}
	}
	defer func(was bool) { simd.On = was }(simd.On)
	if simd.On = false; clitest.RawFrames(t, "flat.yaml", "deep.yaml") != want {
		t.Error("the pure-Go kernels give other pixels")
	}
}

func TestFrameRatesAgreeAtSharedTimes(t *testing.T) {
	clitest.InFolder(t, "e.yaml", busy)
	const frame = 300 * 130 * 4
	slow, fast := clitest.RawFrames(t, "e.yaml", "--fps", "12"), clitest.RawFrames(t, "e.yaml", "--fps", "60")
	if len(slow) != 6*frame || len(fast) != 30*frame {
		t.Fatalf("%d and %d frames", len(slow)/frame, len(fast)/frame)
	}
	for i := range 6 {
		if slow[i*frame:][:frame] != fast[5*i*frame:][:frame] {
			t.Errorf("frame %d differs", i)
		}
	}
}

func TestBlendsMatchTheirEquations(t *testing.T) {
	const alpha = 0.6
	colour, behind := [3]float64{1, 0.4, 0.2}, [3]float64{0.2, 0.6, 0.4}
	decode := func(v float64) float64 { return math.Pow((v+0.055)/1.055, 2.4) }
	for blend, equation := range map[string]func(src, dst float64) float64{
		"alpha":    func(src, dst float64) float64 { return src + dst*(1-alpha) },
		"additive": func(src, dst float64) float64 { return src + dst },
		"multiply": func(src, dst float64) float64 { return src*dst + dst*(1-alpha) },
		"screen":   func(src, dst float64) float64 { return src + dst*(1-src) },
	} {
		clitest.InFolder(t, "e.yaml", "size: 8\ncamera: {view: [4, 4]}\nbackground: '#339966'\n"+
			"emitters: [{burst: 1, texture: square, color: '#ff6633', opacity: 0.6, blend: "+blend+"}]")
		plain, linear := clitest.RawFrames(t, "e.yaml"), clitest.RawFrames(t, "e.yaml", "--set", "blend_space=linear")
		for c := range 3 {
			if want := 255 * min(equation(colour[c]*alpha, behind[c]), 1); math.Abs(float64(plain[c])-want) > 1 {
				t.Errorf("%s: channel %d is %d, want %.1f", blend, c, plain[c], want)
			}
			light := min(equation(decode(colour[c])*alpha, decode(behind[c])), 1)
			if want := 255 * (1.055*math.Pow(light, 1/2.4) - 0.055); math.Abs(float64(linear[c])-want) > 1 {
				t.Errorf("linear %s: channel %d is %d, want %.1f", blend, c, linear[c], want)
			}
		}
	}
}

func TestAlphaFormsCompositeToTheOpaqueRender(t *testing.T) {
	clitest.InFolder(t, "e.yaml", busy)
	frames := func(args ...string) string { return clitest.RawFrames(t, append(args, "e.yaml", "--frames", "3")...) }
	straight, premultiplied, additive := frames(), frames("--alpha", "premultiplied"), frames("--alpha", "additive")
	onBlack, onColor, behind := frames("--background", "black"), frames("--background", "#c08020"), [3]float64{0xc0, 0x80, 0x20}
	if additive != onBlack {
		t.Error("the additive form is not the render on black")
	}
	for i := range len(straight) {
		if c, alpha := i%4, i|3; c < 3 {
			if got := float64(straight[i]) * float64(straight[alpha]) / 255; math.Abs(got-float64(onBlack[i])) > 2 {
				t.Fatalf("straight over black: byte %d is %.1f, want %d", i, got, onBlack[i])
			}
			if got := min(float64(premultiplied[i])+behind[c]*(1-float64(premultiplied[alpha])/255), 255); math.Abs(got-float64(onColor[i])) > 2 {
				t.Fatalf("premultiplied over a colour: byte %d is %.1f, want %d", i, got, onColor[i])
			}
		}
	}
}

func TestTexturesOfEveryFormatAreDrawnUpright(t *testing.T) {
	picture := image.NewPaletted(image.Rect(0, 0, 32, 16), color.Palette{color.NRGBA{0, 0, 255, 255}, color.NRGBA{255, 0, 0, 255}})
	for i := range 16 * 8 {
		picture.SetColorIndex(i%16, i/16, 1) // the top left quarter
	}
	for name, write := range map[string]func(*bytes.Buffer) error{
		"t.png":  func(b *bytes.Buffer) error { _, err := b.WriteString(clitest.PNGText(t, picture)); return err },
		"t.jpg":  func(b *bytes.Buffer) error { return jpeg.Encode(b, picture, &jpeg.Options{Quality: 100}) },
		"t.gif":  func(b *bytes.Buffer) error { return gif.Encode(b, picture, nil) },
		"t.bmp":  func(b *bytes.Buffer) error { return bmp.Encode(b, picture) },
		"t.tiff": func(b *bytes.Buffer) error { return tiff.Encode(b, picture, nil) },
		"t.webp": func(b *bytes.Buffer) error { return nativewebp.Encode(b, clitest.ToNRGBA(picture), nil) },
	} {
		var file bytes.Buffer
		if err := write(&file); err != nil {
			t.Fatal(err)
		}
		clitest.InFolder(t, "fx/art/"+name, file.String(), "fx/e.yaml", "size: 32\ncamera: {view: [32, 32]}\nemitters: [{burst: 1, size: 32, texture: art/"+name+"}]")
		clitest.Succeed(t, "render", "fx/e.yaml", "-o", "e.png")
		got := clitest.ReadPNG(t, "e.png")
		if got.NRGBAAt(4, 10).R < 245 || got.NRGBAAt(28, 10).B < 245 || got.NRGBAAt(4, 22).B < 245 || got.NRGBAAt(4, 7).A != 0 || got.NRGBAAt(4, 8).A != 255 {
			t.Errorf("%s is drawn wrongly", name)
		}
	}
}

func TestPerspectiveSortsAndFades(t *testing.T) {
	const square = "{burst: 1, texture: square, sort: depth, depth_fade: {near: 100, far: 200, opacity: 0.5}, "
	clitest.InFolder(t, "e.yaml", "size: 100\ncamera: {position: [0, 0, 100], fov: 90}\nemitters: ["+
		square+"color: red, size: 20, position: [0, 0, 50]}, "+square+"color: blue, size: 160, position: [0, 0, -100]}, "+square+"position: [0, 0, 150]}]")
	clitest.Succeed(t, "render", "e.yaml", "-o", "e.png")
	got := clitest.ReadPNG(t, "e.png")
	// The view is 200 units wide at the target: the near square is 20 pixels wide, the far one 40, and the third is behind the eye.
	for x, want := range map[int]color.NRGBA{40: {255, 0, 0, 255}, 39: {0, 0, 255, 128}, 30: {0, 0, 255, 128}, 29: {}} {
		if c := got.NRGBAAt(x, 50); c.R != want.R || c.B != want.B || math.Abs(float64(c.A)-float64(want.A)) > 1 {
			t.Errorf("pixel %d is %v, want %v", x, c, want)
		}
	}
}

func TestFittedCameraHoldsEverythingAndDoesNotDependOnSettings(t *testing.T) {
	clitest.InFolder(t, "e.yaml", busy)
	var framings []string
	for _, flags := range [][]string{{"--fps", "7"}, {"--frames", "2"}, {"--frames", "2", "--fps", "30"}, {"--solo", "emitter-2"}} {
		lines := strings.Split(clitest.Succeed(t, append([]string{"info", "e.yaml"}, flags...)...), "\n")
		framings = append(framings, fmt.Sprint(slices.DeleteFunc(lines, func(l string) bool { return !strings.HasPrefix(l, "scale") && !strings.HasPrefix(l, "pivot") })))
	}
	if len(slices.Compact(framings)) != 1 || !strings.Contains(framings[0], "scale") {
		t.Errorf("the framing varies: %q", framings)
	}
	frames := clitest.RawFrames(t, "e.yaml", "--size", "64", "--fps", "47")
	for i := 3; i < len(frames); i += 4 {
		if x, y := i/4%64, i/4/64%64; (x%63 == 0 || y%63 == 0) && frames[i] != 0 {
			t.Fatalf("frame %d is clipped at %d,%d", i/4/64/64, x, y)
		}
	}
}
