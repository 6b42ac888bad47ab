package sheet_test

import (
	"image"
	"image/png"
	"math"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// bolt crosses a tenth of its view in each of four frames, to the right, and half as much upwards.
var bolt = []string{"bolt.yaml", `
camera: {view: [40, 40]}
emitters:
  - {name: a, burst: 1, position: [-6, -3], velocity: [16, 8], size: 16, texture: disc, color: gray}
  - {name: haze, burst: 1, size: 10, texture: disc, distort: 2}`}

func run(t *testing.T, args string) string {
	t.Helper()
	return clitest.Succeed(t, strings.Fields(args)...)
}

type passMeta struct {
	Meta struct {
		Passes       map[string]string
		MotionScale  float64 `json:"motion_scale"`
		DistortScale float64 `json:"distort_scale"`
	}
}

func TestSheetPassesShareALayout(t *testing.T) {
	clitest.InFolder(t, bolt...)
	for _, layout := range []string{"--grid 2x2", "--frames 4", "--frames 4 --pixel-art --upscale 2"} {
		said := run(t, "sheet bolt.yaml --size 40 --pass normal,motion,sixway,emissive -o fx.png "+layout)
		meta := sheetJSON[passMeta](t, clitest.ReadFile(t, "fx.json")).Meta
		if math.Abs(meta.MotionScale-0.1) > 1e-4 || !strings.Contains(said, "motion_scale of fx_motion.png is 0.1") || len(meta.Passes) != 5 {
			t.Fatalf("%s: the metadata has %+v, and the command said:\n%s", layout, meta, said)
		}
		colors, pages := clitest.ReadPNG(t, "fx.png"), map[string]*image.NRGBA{}
		for pass, path := range meta.Passes {
			if pages[pass] = clitest.ReadPNG(t, path); path != "fx_"+pass+".png" || pages[pass].Rect != colors.Rect {
				t.Fatalf("%s: %s is %s, of %v", layout, pass, path, pages[pass].Rect)
			}
		}
		for _, f := range readSheetHash(t, "fx")["bolt"].frames {
			// Filtering reads one pixel past a frame.
			reach := f.rect.Inset(-1).Intersect(colors.Rect)
			for n := range reach.Dx() * reach.Dy() {
				x, y := reach.Min.X+n%reach.Dx(), reach.Min.Y+n/reach.Dx()
				if p := pages["motion"].NRGBAAt(x, y); p.R != 255 || p.G != 191 {
					t.Fatalf("%s: the motion at %d,%d is %v", layout, x, y, p)
				}
				if want, got := int(colors.NRGBAAt(x, y).A), int(pages["sixway_a"].NRGBAAt(x, y).A); max(got-want, want-got) > 1 {
					t.Fatalf("%s: the coverage at %d,%d is %d, want %d", layout, x, y, got, want)
				}
			}
		}
	}
}

func TestSheetPassesReachEngines(t *testing.T) {
	clitest.InFolder(t, bolt...)
	run(t, "sheet bolt.yaml --size 40 --frames 4 --pass normal,distort --flip-y --format json,phaser,godot -o {pass}/fx.png")
	if meta := sheetJSON[passMeta](t, clitest.ReadFile(t, "color/fx.json")).Meta; meta.Passes["distort"] != "../distort/fx.png" || meta.DistortScale < 0.045 || meta.DistortScale > 0.05 {
		t.Errorf("got %+v", meta)
	}
	for path, want := range map[string]string{
		"color/fx.phaser.json": `"normalMap":"../normal/fx.png"`,
		"color/fx.tres":        "diffuse_texture = ExtResource(\"1\")\nnormal_texture = ExtResource(\"normal_1\")",
	} {
		if !strings.Contains(clitest.ReadFile(t, path), want) {
			t.Errorf("%s lacks %s", path, want)
		}
	}
	top := readSheetHash(t, "color/fx")["bolt"].frames[0].rect.Min.Add(image.Pt(13, 17))
	if p := clitest.ReadPNG(t, "normal/fx.png").NRGBAAt(top.X, top.Y); p.G > 64 {
		t.Errorf("with --flip-y, the top of a ball is %v", p)
	}
}

func TestShardsOfAPassShareItsScale(t *testing.T) {
	clitest.InFolder(t, bolt...)
	const render = "render bolt.yaml --size 16 --frames 4 --set a.forces.gravity=[0,-90] --pass motion -o "
	run(t, render+"whole/")
	run(t, render+"parts/ --shard 1/2")
	run(t, render+"parts/ --shard 2/2")
	for _, name := range []string{"0000_motion.png", "0001_motion.png", "0002_motion.png", "0003_motion.png"} {
		if clitest.ReadFile(t, "whole/"+name) != clitest.ReadFile(t, "parts/"+name) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestSixteenBits(t *testing.T) {
	clitest.InFolder(t, sheetEffects...)
	for _, command := range []string{"render torch.yaml --at 0.1 --set blend_space=linear", "sheet torch.yaml --grid 2x2"} {
		run(t, command+" --size 24 -o a.png")
		run(t, command+" --size 24 -o b.png --bits 16")
		decoded, err := png.Decode(strings.NewReader(clitest.ReadFile(t, "b.png")))
		deep, ok := decoded.(*image.NRGBA64)
		if err != nil || !ok {
			t.Fatalf("%s: got %T, %v", command, decoded, err)
		}
		finer, plain := 0, clitest.ReadPNG(t, "a.png")
		for i, want := range plain.Pix {
			got := int(deep.Pix[2*i])<<8 | int(deep.Pix[2*i+1])
			if plain.Pix[i|3] > 0 && math.Abs(float64(got)/257-float64(want)) > 1 {
				t.Fatalf("%s: value %d is %d, want about %d", command, i, got, 257*int(want))
			}
			finer += min(got%257, 1)
		}
		if finer < 100 {
			t.Errorf("%s: only %d values lie between those of 8 bits", command, finer)
		}
	}
}

func TestOpenImageIOReadsEXR(t *testing.T) {
	if _, err := exec.LookPath("oiiotool"); err != nil {
		t.Skip("oiiotool is not installed")
	}
	clitest.InFolder(t, "e.yaml", `
blend_space: linear
camera: {view: [40, 40]}
post: {tonemap: aces}
emitters:
  - {burst: 1, size: 10, texture: square, position: [0, 12], color: red, intensity: 300, blend: additive}
  - {burst: 1, size: 10, texture: square, position: [0, -12], color: lime, intensity: 5, opacity: 0.5}`)
	for _, command := range []string{"render e.yaml --at 0", "sheet e.yaml --grid 1x1"} {
		run(t, command+" --size 40 -o a.exr")
		dump, err := exec.CommandContext(t.Context(), "oiiotool", "--dumpdata", "a.exr").CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, dump)
		}
		for place, want := range map[string][4]float64{"20, 8": {300, 0, 0, 0}, "20, 32": {0, 2.5, 0, 0.5}, "3, 39": {}} {
			got := regexp.MustCompile(`Pixel \(` + place + `\): (\S+) (\S+) (\S+) (\S+)`).FindStringSubmatch(string(dump))
			for c := range want {
				if value, _ := strconv.ParseFloat(got[c+1], 64); math.Abs(value-want[c]) > want[c]/500 {
					t.Errorf("%s: %s, want %v", command, got[0], want)
				}
			}
		}
	}
}

func TestPassRefusals(t *testing.T) {
	clitest.InFolder(t, append(bolt, sheetEffects...)...)
	for args, want := range map[string]string{
		"sheet torch.yaml --pass distort":                                     "no emitter has the key distort",
		"sheet torch.yaml --pass norml":                                       `did you mean "normal"`,
		"render torch.yaml --pass normal -o a.gif":                            "passes need files that keep every value",
		"render torch.yaml --pass normal --contact":                           "colour alone",
		"render torch.yaml --bits 16 -o a.gif":                                "is for PNG files",
		"render torch.yaml --pixel-art -o a.exr":                              "pixel art has 8 bits",
		"sheet torch.yaml --alpha split -o a.exr":                             "needs no --alpha split",
		"render torch.yaml --supersample 8 --size 4000":                       "past the limit of 16,384",
		"render torch.yaml --set camera.wrap=x":                               "wrap needs view",
		"render bolt.yaml --solo haze":                                        "shows only over a --background image",
		"render torch.yaml --pass normal -o a/ --size 2000 --max-memory 50MB": "memory limit",
	} {
		clitest.Refuse(t, want, strings.Fields(args)...)
	}
}
