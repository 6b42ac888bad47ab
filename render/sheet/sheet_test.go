package sheet_test

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// sheetEffects has smoke under a glow, a fixed camera that clips, and empty frames, in a loop and in a burst.
var sheetEffects = []string{
	"torch.yaml", `
loop: true
duration: 0.4
emitters:
  - {name: smoke, rate: 20, life: 0.7, speed: 60, spread: 25, size: 24, color: "#405060", over_life: {opacity: [0, 1, 0]}}
  - {name: flame, rate: 40, life: 0.4, speed: 50, spread: 40, size: 16, color: orange, blend: additive, over_life: {opacity: [0, 1, 0]}}
`,
	"pop.yaml", `
duration: 0.6
camera: {view: [60, 60]}
emitters:
  - {name: bits, burst: 12, delay: 0.15, life: 0.5, speed: 30..110, spread: 180, size: 9, texture: square, rotation: 0..90, color: red..cyan}
`}

type sheetAnimation struct {
	Name, Effect          string
	Seed                  uint64
	Frames, Width, Height int
	FPS                   float64
	Loop                  bool
	PixelsPerUnit         float64 `json:"pixels_per_unit"`
	Origin, Pivot, Offset [2]float64
}

type sheetReport struct {
	Outputs []struct{ Path string }
	Sheets  []struct {
		Images     []string
		Blend      string
		Animations []sheetAnimation
	}
}

func bakeSheet(t *testing.T, args string, more ...string) sheetReport {
	t.Helper()
	return sheetJSON[sheetReport](t, clitest.Succeed(t, slices.Concat([]string{"sheet", "--json"}, strings.Fields(args), more)...))
}

// rendered returns the frames that `render` makes of an effect, with the camera that a sheet reported.
func (a sheetAnimation) rendered(t *testing.T, effect string, flags ...string) []*image.NRGBA {
	t.Helper()
	raw := []byte(clitest.Succeed(t, append([]string{
		"render", effect, "-o", "-", "--size", fmt.Sprintf("%dx%d", a.Width, a.Height), "--frames", fmt.Sprint(a.Frames), "--seed", fmt.Sprint(a.Seed),
		"--pivot", fmt.Sprintf("%v,%v", a.Pivot[0], a.Pivot[1]), "--pixels-per-unit", fmt.Sprint(a.PixelsPerUnit),
	}, flags...)...))
	var frames []*image.NRGBA
	for pix := range slices.Chunk(raw, 4*a.Width*a.Height) {
		frames = append(frames, &image.NRGBA{Pix: pix, Stride: 4 * a.Width, Rect: image.Rect(0, 0, a.Width, a.Height)})
	}
	return frames
}

// sheetDifference returns the largest difference in a channel, apart from what a blend ignores.
func sheetDifference(got, want *image.NRGBA, blend string) (worst int) {
	if got.Rect.Size() != want.Rect.Size() {
		return 255
	}
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			g, w := got.Pix[y*got.Stride+4*x:][:4], want.Pix[y*want.Stride+4*x:][:4]
			if blend == "add" {
				g = g[:3]
			} else if blend == "normal" && g[3] == 0 && w[3] == 0 {
				continue
			}
			for c := range g {
				worst = max(worst, int(g[c])-int(w[c]), int(w[c])-int(g[c]))
			}
		}
	}
	return worst
}

func sheetFrames(t *testing.T, stem, animation string) (frames []*image.NRGBA) {
	t.Helper()
	pages := sheetPages{}
	for _, f := range readSheetHash(t, stem).named(animation).frames {
		frames = append(frames, pages.rebuild(t, f))
	}
	return frames
}

func TestSheetFormatsGiveBackTheRenderedFrames(t *testing.T) {
	const trimming = "json,phaser,godot,libgdx,starling"
	for _, test := range []struct {
		name, formats, args, alpha string
		pages                      bool
	}{
		{"trimmed", trimming, "torch.yaml pop.yaml --seeds 3..4", "straight", false},
		{"pages", trimming, "torch.yaml pop.yaml --max-page 64", "straight", true},
		{"premultiplied", trimming, "torch.yaml --power-of-two --padding 3", "premultiplied", false},
		{"additive", trimming + ",aseprite", "torch.yaml pop.yaml --padding 0", "additive", false},
		{"untrimmed", trimming + ",css", "torch.yaml pop.yaml --max-page 128", "straight", true},
		{"grid", trimming + ",aseprite,css", "torch.yaml --grid 4x3", "straight", false},
	} {
		t.Run(test.name, func(t *testing.T) {
			clitest.InFolder(t, sheetEffects...)
			report := bakeSheet(t, test.args, "-o", "art/fx.png", "--size", "40x48", "--frames", "12", "--format", test.formats, "--alpha", test.alpha)
			sheet, pages := report.Sheets[0], sheetPages{}
			if written, _ := filepath.Glob("art/*"); len(written) != len(report.Outputs) || (len(sheet.Images) > 1) != test.pages {
				t.Fatalf("wrote %v, and reported %+v", written, report)
			}
			want := map[string][]*image.NRGBA{}
			for _, a := range sheet.Animations {
				want[a.Name] = a.rendered(t, a.Effect+".yaml", "--alpha", test.alpha)
				if a.Origin[0]+a.Offset[0] != 20 || a.Origin[1]+a.Offset[1] != 24 || a.PixelsPerUnit != sheet.Animations[0].PixelsPerUnit {
					t.Errorf("%+v has a wrong offset, or a scale of its own", a)
				}
			}
			for format := range strings.SplitSeq(test.formats, ",") {
				clips := sheetReaders[format](t, "art/fx")
				for _, a := range sheet.Animations {
					c := clips.named(a.Name)
					if len(c.frames) != 12 || len(clips) != len(want) {
						t.Fatalf("%s: %s has %d frames, among %d animations", format, a.Name, len(c.frames), len(clips))
					}
					for i, f := range c.frames {
						if d := sheetDifference(pages.rebuild(t, f), want[a.Name][i], sheet.Blend); d != 0 {
							t.Errorf("%s: frame %d of %s is off by %d", format, i, a.Name, d)
						}
					}
					if c.origin != nil && !(math.Abs(c.origin[0]-math.Round(a.Origin[0]))+math.Abs(c.origin[1]-math.Round(a.Origin[1])) < 1e-9) {
						t.Errorf("%s: the origin of %s is %v, want %v", format, a.Name, *c.origin, a.Origin)
					}
					period := map[string]float64{"torch": 0.4, "pop": 0.6}[a.Effect]
					if c.loop != nil && (*c.loop != (a.Effect == "torch") || math.Abs(12/c.fps-period) > 0.0005) {
						t.Errorf("%s: %s plays at %v fps, with loop %v", format, a.Name, c.fps, *c.loop)
					}
				}
			}
		})
	}
}

func TestSheetEndsWithAdvice(t *testing.T) {
	clitest.InFolder(t, sheetEffects...)
	got := clitest.Succeed(t, "sheet", "pop.yaml", "--size", "64", "--frames", "6", "--pivot", "0.5,0.75", "--alpha", "additive", "--format", "godot")
	want := filepath.FromSlash("out/pop.png\nout/pop.tres\n\nDraw out/pop.png with blend mode additive (ONE, ONE).\n") +
		"  pop: 6 frames of 64x64 at 10 fps, once. The origin is pixel 32,48 (pivot 0.5,0.75): offset a centred sprite by 0,-16.\n"
	if filepath.FromSlash(got) != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func TestSheetStoresEqualFramesOnce(t *testing.T) {
	clitest.InFolder(t, "still.yaml", "duration: 1\nemitters: [{name: a, burst: 1, delay: 0.45, life: 9, texture: square}]")
	bakeSheet(t, "still.yaml --size 16 --frames 10")
	frames, stored := readSheetHash(t, "out/still")["still"].frames, map[image.Rectangle]int{}
	for _, f := range frames {
		stored[f.rect]++
	}
	if empty := frames[0].rect; len(stored) != 2 || stored[empty] != 5 || empty.Size() != image.Pt(1, 1) {
		t.Errorf("want five empty frames of 1x1 and five equal ones, got %v", stored)
	}
}

// Bilinear filtering reads one pixel past a frame, and that pixel may wrap round the page.
func TestSheetFramesDoNotBleed(t *testing.T) {
	clitest.InFolder(t, sheetEffects...)
	bakeSheet(t, "torch.yaml pop.yaml --size 48 --frames 12 --max-page 128 --fit each -o fx.png")
	pages, owners := sheetPages{}, map[string]image.Rectangle{}
	for _, c := range readSheetHash(t, "fx") {
		for _, f := range c.frames {
			pages.rebuild(t, f)
			page, reach := pages[f.page], f.rect.Inset(-1)
			if !reach.In(page.Rect) {
				t.Fatalf("%v touches the edge of its page", f.rect)
			}
			for y := reach.Min.Y; y < reach.Max.Y; y++ {
				for x := reach.Min.X; x < reach.Max.X; x++ {
					at, p := fmt.Sprint(f.page, x, y), page.NRGBAAt(x, y)
					if other, taken := owners[at]; (taken && other != f.rect) || (p.A > 0 && !image.Pt(x, y).In(f.rect)) {
						t.Fatalf("filtering %v reads %s, which is %v and belongs to %v", f.rect, at, p, other)
					}
					owners[at] = f.rect
				}
			}
		}
	}
}

func TestSheetColorReachesTransparentPixels(t *testing.T) {
	clitest.InFolder(t, "dots.yaml", `emitters: [{name: a, burst: 5, speed: 40, spread: 180, texture: square, rotation: 0..90, color: "#ff00ff"}]`)
	for _, layout := range []string{"--frames 6", "--grid 3x2"} {
		bakeSheet(t, "dots.yaml --size 32 "+layout)
		page, edges := clitest.ReadPNG(t, "out/dots.png"), 0
		for y := range page.Rect.Dy() {
			for x := range page.Rect.Dx() {
				for n := range 9 {
					if p := page.NRGBAAt(x, y); p.A == 0 && page.NRGBAAt(x+n%3-1, y+n/3-1).A > 0 {
						if edges++; p != (color.NRGBA{R: 255, B: 255}) {
							t.Fatalf("%s: pixel %d,%d is %v, which filtering would mix into its neighbour", layout, x, y, p)
						}
					}
				}
			}
		}
		if edges == 0 {
			t.Error("no transparent pixel is beside a visible one")
		}
	}
}

func TestSheetGrid(t *testing.T) {
	clitest.InFolder(t, sheetEffects...)
	for _, args := range []string{"torch.yaml --grid 4x2", "torch.yaml --size 32x40", "torch.yaml --grid 4x2 --pivot 0.5,0.8", "pop.yaml --grid 4x2 --set bits.delay=0 --set bits.life=1"} {
		a := bakeSheet(t, args+" --sheet-size 128x80 --padding 8 -o g.png").Sheets[0].Animations[0]
		page, seen := clitest.ReadPNG(t, "g.png"), map[string]bool{}
		if page.Rect.Size() != image.Pt(128, 80) || a.Frames != 8 {
			t.Fatalf("%s: %d frames in %v", args, a.Frames, page.Rect)
		}
		for i, f := range readSheetHash(t, "g")[a.Name].frames {
			cell := sheetPages{"g.png": page}.rebuild(t, f)
			if f.rect != image.Rect(0, 0, 32, 40).Add(image.Pt(i%4*32, i/4*40)) || seen[string(cell.Pix)] {
				t.Errorf("%s: frame %d is at %v, or repeats another", args, i, f.rect)
			}
			seen[string(cell.Pix)] = true
			for n := range 32 * 40 {
				if at := image.Pt(n%32, n/32); cell.Pix[4*n+3] > 0 && !at.In(cell.Rect.Inset(4)) {
					t.Fatalf("%s: frame %d shows at %v, in its gutter", args, i, at)
				}
			}
			// A fitted effect shrinks to clear the gutter, and is not cut by it.
			if a.Effect == "torch" && sheetDifference(cell, a.rendered(t, "torch.yaml")[i], "normal") > 1 {
				t.Errorf("%s: frame %d is cut", args, i)
			}
		}
	}
}

func TestSheetSplitIsExactOverABackground(t *testing.T) {
	clitest.InFolder(t, sheetEffects...)
	report := bakeSheet(t, "torch.yaml --size 48 --frames 4 --alpha split")
	if len(report.Sheets) != 2 || report.Sheets[0].Blend != "normal" || report.Sheets[1].Blend != "add" {
		t.Fatalf("got %+v", report.Sheets)
	}
	bases, lights := sheetFrames(t, "out/torch", "torch"), sheetFrames(t, "out/torch_light", "torch_light")
	for i, want := range report.Sheets[0].Animations[0].rendered(t, "torch.yaml", "--background", "#808080") {
		got := image.NewNRGBA(want.Rect)
		for n := range got.Pix {
			alpha := float64(bases[i].Pix[n|3]) / 255
			got.Pix[n] = uint8(min(255, math.Round(float64(bases[i].Pix[n])*alpha+128*(1-alpha)+float64(lights[i].Pix[n]))))
		}
		if d := sheetDifference(got, want, "add"); d > 1 {
			t.Errorf("frame %d is off by %d", i, d)
		}
	}
}

func TestSheetScales(t *testing.T) {
	clitest.InFolder(t, sheetEffects...)
	report := bakeSheet(t, "torch.yaml --size 32 --frames 3 --scales 1,2,0.5")
	one, two := report.Sheets[0].Animations[0], report.Sheets[1].Animations[0]
	if two.Width != 64 || two.Pivot != one.Pivot || two.PixelsPerUnit != 2*one.PixelsPerUnit || !strings.Contains(clitest.ReadFile(t, "out/torch@2x.json"), `"scale":"2"`) {
		t.Errorf("%+v is not twice %+v", two, one)
	}
	for n, stem := range []string{"out/torch", "out/torch@2x", "out/torch@0.5x"} {
		got := sheetFrames(t, stem, "torch")
		for i, want := range report.Sheets[n].Animations[0].rendered(t, "torch.yaml") {
			if d := sheetDifference(got[i], want, "normal"); d != 0 {
				t.Errorf("%s: frame %d is off by %d", stem, i, d)
			}
		}
	}
}

// Light adds up, and the intro and the outro divide the loop's particles between them. So if they sum to
// the loop in every frame, and the outro dies away, each join is the step that the loop itself would take.
func TestSheetSegmentsJoin(t *testing.T) {
	clitest.InFolder(t, "aura.yaml", `
loop: true
duration: 0.35
emitters: [{name: a, rate: 20, life: 0.75, speed: 40, spread: 180, size: 20, opacity: 0.1, blend: additive}]`)
	animations := bakeSheet(t, "aura.yaml --size 32 --fps 10 --segments --alpha additive").Sheets[0].Animations
	for i, a := range animations {
		if a.Name != "aura_"+[]string{"intro", "loop", "outro"}[i] || a.Loop != (i == 1) || a.Origin != animations[0].Origin || math.Abs(a.FPS-4/0.35) > 1e-9 {
			t.Errorf("animation %d is %+v", i, a)
		}
	}
	intro, loop, outro := sheetFrames(t, "out/aura", "aura_intro"), sheetFrames(t, "out/aura", "aura_loop"), sheetFrames(t, "out/aura", "aura_outro")
	black := image.NewNRGBA(loop[0].Rect)
	isEmpty := func(frame *image.NRGBA) bool { return sheetDifference(frame, black, "add") == 0 }
	if n := len(outro); len(loop) != 4 || len(intro)%4 != 0 || n >= len(intro) || !isEmpty(outro[n-1]) || isEmpty(outro[n-2]) || isEmpty(intro[1]) {
		t.Fatalf("%d, %d and %d frames, or the outro does not end in one empty frame", len(intro), len(loop), n)
	}
	checkSums := func(intro, outro []*image.NRGBA, stride int) {
		for i, sum := range intro {
			for n := range sum.Pix {
				sum.Pix[n] += outro[min(i, len(outro)-1)].Pix[n]
			}
			if d := sheetDifference(sum, loop[i*stride%4], "add"); d > 1 {
				t.Errorf("with a stride of %d, frame %d of the intro and the outro is off the loop by %d", stride, i, d)
			}
		}
	}
	checkSums(intro, outro, 1)
	bakeSheet(t, "aura.yaml --size 32 --fps 10 --segments --alpha additive --set a.life=0.7 -o full.png")
	if full := sheetFrames(t, "full", "aura_outro"); len(full) != 9 || !isEmpty(full[8]) {
		t.Errorf("an outro that fills two periods has %d frames, want 8 and an empty one", len(full))
	}
	// As grids, the intro and the outro have as many frames as the loop, further apart.
	bakeSheet(t, "aura.yaml --size 32 --segments --alpha additive --grid 2x2 -o g.png", "--padding", "0", "--pixels-per-unit", fmt.Sprint(animations[0].PixelsPerUnit))
	checkSums(sheetFrames(t, "g_intro", "aura_intro")[:4], sheetFrames(t, "g_outro", "aura_outro")[:4], len(intro)/4)
}

func TestSheetPixelArt(t *testing.T) {
	clitest.InFolder(t, sheetEffects...)
	colorsOf := func(paths ...string) map[color.NRGBA]bool {
		colors := map[color.NRGBA]bool{}
		for _, path := range paths {
			for p := range slices.Chunk(clitest.ReadPNG(t, path).Pix, 4) {
				if p[3] > 0 {
					colors[color.NRGBA{p[0], p[1], p[2], p[3]}] = true
				}
			}
		}
		return colors
	}
	bakeSheet(t, "torch.yaml pop.yaml --size 24 --frames 6 --pixel-art --colors 4 --upscale 2 --scales 1,2 -o a.png")
	if colors := colorsOf("a.png", "a@2x.png"); len(colors) != 4 {
		t.Errorf("--colors 4 gave %v", colors)
	}
	small, large := sheetFrames(t, "a", "torch")[2], sheetFrames(t, "a@2x", "torch")[2]
	for n := range 96 * 96 {
		if got, want := large.NRGBAAt(n%96, n/96), small.NRGBAAt(n%96/4*2, n/96/4*2); got != want && got.A|want.A != 0 {
			t.Fatalf("pixel %d,%d at twice the scale is %v, want %v", n%96, n/96, got, want)
		}
	}
	bakeSheet(t, "torch.yaml --grid 2x2 --sheet-size 144 --upscale 3 --palette red,blue -o g.png")
	if want := map[color.NRGBA]bool{{R: 255, A: 255}: true, {B: 255, A: 255}: true}; !maps.Equal(colorsOf("g.png"), want) || clitest.ReadPNG(t, "g.png").Rect.Dx() != 144 {
		t.Errorf("got %v in %v", colorsOf("g.png"), clitest.ReadPNG(t, "g.png").Rect)
	}
}

const sheetAwkwardName = `../é "a" <b> & 'c' \ #1 100%: }`

func TestSheetNamesStayText(t *testing.T) {
	clitest.InFolder(t, sheetEffects...)
	clitest.WriteFile(t, "odd.yaml", fmt.Sprintf("extends: torch.yaml\nname: %q", sheetAwkwardName))
	report := bakeSheet(t, "odd.yaml --size 16 --frames 2 -o deep/{name}.png --format", strings.Join(slices.Collect(maps.Keys(sheetReaders)), ","))
	for _, o := range report.Outputs {
		if filepath.Dir(o.Path) != "deep" {
			t.Errorf("the name steered a file to %s", o.Path)
		}
	}
	for format, read := range sheetReaders {
		want := sheetAwkwardName
		switch format {
		case "libgdx":
			want = strings.ReplaceAll(want, ":", "_")
		case "css":
			want = strings.ReplaceAll(want, " ", "-")
		}
		clips := read(t, strings.TrimSuffix(report.Sheets[0].Images[0], ".png"))
		if len(clips) != 1 || clips[want] == nil || len(clips[want].frames) != 2 {
			t.Fatalf("%s has the animations %q, want %q", format, slices.Collect(maps.Keys(clips)), want)
		}
		sheetPages{}.rebuild(t, clips[want].frames[1])
	}
}

func TestSheetIsTheSameOnAnyThreads(t *testing.T) {
	clitest.InFolder(t, sheetEffects...)
	const args = "torch.yaml pop.yaml --size 32 --frames 8 --max-page 64 --alpha split --format json,godot"
	bakeSheet(t, args+" --threads 5 -o b/fx.png")
	for _, o := range bakeSheet(t, args+" --threads 1 -o a/fx.png").Outputs {
		if clitest.ReadFile(t, o.Path) != clitest.ReadFile(t, "b"+o.Path[1:]) {
			t.Errorf("%s differs", o.Path)
		}
	}
}

func TestSheetFillsItsPage(t *testing.T) {
	if testing.Short() {
		t.Skip("renders ten presets")
	}
	clitest.InFolder(t)
	const presets = "coin-burst confetti explosion fire heal hit magic-cast shockwave smoke splash"
	report := bakeSheet(t, presets+" --size 128 --frames 24 -o fx.png")
	stored, covered := map[image.Rectangle]bool{}, 0
	for _, c := range readSheetHash(t, "fx") {
		for _, f := range c.frames {
			if !stored[f.rect] {
				stored[f.rect], covered = true, covered+f.rect.Dx()*f.rect.Dy()
			}
		}
	}
	page := clitest.ReadPNG(t, "fx.png").Rect
	fill := float64(covered) / float64(page.Dx()*page.Dy())
	t.Logf("frames cover %.1f%% of %v", 100*fill, page.Size())
	if fill < 0.85 || len(report.Sheets[0].Images) != 1 {
		t.Error("want at least 85% of one page")
	}
}

func TestSheetRefusals(t *testing.T) {
	clitest.InFolder(t, sheetEffects...)
	clitest.WriteFile(t, "pop.json", `{"emitters": [{"name": "a", "burst": 1}]}`)
	clitest.WriteFile(t, "fx-1.json", `{"emitters": [{"name": "a", "burst": 1}]}`)
	if err := os.Mkdir("taken-1.png", 0o777); err != nil {
		t.Fatal(err)
	}
	for args, want := range map[string]string{
		"pop.yaml --max-page 24":                            "too large for a page",
		"pop.yaml --max-page 33 --no-trim":                  "32x32 and 2 pixels of padding do not fit in 33x33",
		"pop.yaml --max-page 64 --format aseprite":          "describes one image",
		"pop.yaml --format gdot":                            `did you mean "godot"`,
		"pop.yaml -o x.gif":                                 "ends in .png",
		"pop.yaml -o a:b.png --format libgdx":               "colon",
		"pop.yaml --grid 2x2 --frames 5":                    "holds exactly 4 frames",
		"pop.yaml --grid 2x2 --fps 9 --duration 1":          "only one of --duration and --fps",
		"pop.yaml --grid 3x3 --sheet-size 128":              "does not divide by 3x3",
		"pop.yaml --grid 2x2 --sheet-size 128":              "has cells of 64x64",
		"pop.yaml --grid 3x3 --power-of-two":                "not a power of two",
		"pop.yaml --grid 3x3 --max-page 64":                 "a grid is one image",
		"pop.yaml --grid 600x1":                             "limit of 16,384",
		"pop.yaml --grid 400x400":                           "limit of 100,000",
		"pop.yaml --grid 2x2 --padding 40":                  "leaves no room",
		"pop.yaml torch.yaml --grid 2x2 -o x.png":           "a grid holds one animation",
		"pop.yaml pop.json":                                 "would both be called",
		"pop.json -o pop.png":                               "also an input",
		"pop.yaml fx-1.json --max-page 64 -o fx.png":        "also an input",
		"pop.yaml --max-page 64 -o taken.png":               "it is a folder",
		"pop.yaml --segments":                               "add --loop",
		"pop.yaml --format css --alpha premultiplied":       "CSS cannot show",
		"pop.yaml --pixel-art --scales 1.5":                 "whole pixels",
		"pop.yaml --set bits.opacity=0":                     "nothing is visible",
		"pop.yaml --frames 900 --no-trim --max-memory 1MiB": "memory limit",
	} {
		clitest.Refuse(t, want, append([]string{"sheet", "--size", "32"}, strings.Fields(args)...)...)
	}
}
