package sheet_test

import (
	"image"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/sheet"
)

func (r sheetReport) names() (names []string) {
	for _, a := range r.Sheets[0].Animations {
		names = append(names, a.Name)
	}
	return names
}

func TestSheetKeepsAnAnimationOnOnePage(t *testing.T) {
	clitest.InFolder(t, "e.yaml", "duration: 1\nemitters: [{name: a, burst: 1, delay: 0.1, texture: square, over_life: {size: [1, 0.8]}}]")
	report := bakeSheet(t, "e.yaml --vary a.color=red,lime,blue --size 32 --frames 7 --max-page 104 -o fx.png")
	if len(report.Sheets[0].Images) < 2 {
		t.Fatal("it all fits one page")
	}
	for name, c := range readSheetHash(t, "fx") {
		for i, f := range c.frames {
			middle := sheetPages{}.rebuild(t, f).NRGBAAt(16, 16)
			if f.page != c.frames[0].page || (middle.A == 0) != (i == 0) || (i > 0 && (middle.R > 0) != (name == "e_red")) {
				t.Errorf("frame %d of %s is on %s, and shows %v", i, name, f.page, middle)
			}
		}
	}
}

func TestSheetRemovesThePagesOfALargerRun(t *testing.T) {
	clitest.InFolder(t, sheetEffects...)
	bakeSheet(t, "torch.yaml --size 32 --frames 12 --max-page 40 --format json,starling --alpha split -o a/fx.png")
	bakeSheet(t, "torch.yaml --size 32 --frames 2 --alpha split -o a/fx.png")
	want := "fx.json fx.png fx.xml fx_light.json fx_light.png fx_light.xml"
	if got, _ := filepath.Glob("a/*"); strings.ReplaceAll(strings.Join(got, " "), "a"+string(filepath.Separator), "") != want {
		t.Errorf("left %v", got)
	}
	// A sheet of its own is no page of another, whatever its name.
	bakeSheet(t, "torch.yaml --size 32 --frames 2 -o b/fx-1.png")
	bakeSheet(t, "torch.yaml --size 32 --frames 2 -o b/fx.png")
	if got, _ := filepath.Glob("b/*"); len(got) != 4 {
		t.Errorf("left %v", got)
	}
}

func TestSheetSidesAndSpareCells(t *testing.T) {
	clitest.InFolder(t, sheetEffects...)
	for _, path := range bakeSheet(t, "torch.yaml --size 32 --frames 12 --max-page 70 --multiple 12").Sheets[0].Images {
		if size := clitest.ReadPNG(t, path).Rect.Max; size.X%12+size.Y%12 != 0 || max(size.X, size.Y) > 70 {
			t.Errorf("%s is %v", path, size)
		}
	}
	a := bakeSheet(t, "torch.yaml --size 16 --grid 5x3 --frames 13 -o g.png").Sheets[0].Animations[0]
	page := clitest.ReadPNG(t, "g.png")
	if a.Frames != 13 || page.Rect.Max != image.Pt(80, 48) || page.NRGBAAt(40, 42).A == 0 || page.NRGBAAt(56, 42).A != 0 {
		t.Errorf("%d frames in %v", a.Frames, page.Rect)
	}
	if got := bakeSheet(t, "torch.yaml --size 16 --frames 2 --seeds 9,1..2").names(); !slices.Equal(got, []string{"torch_s9", "torch_s1", "torch_s2"}) {
		t.Errorf("got %v", got)
	}
	clitest.Refuse(t, "not a multiple of 7", "sheet", "torch.yaml", "--grid", "2x2", "--multiple", "7")
	clitest.Refuse(t, "given twice", "sheet", "torch.yaml", "--seeds", "1..3,2")
}

func TestSheetSharesAdvice(t *testing.T) {
	clitest.InFolder(t, sheetEffects...)
	got := clitest.Succeed(t, strings.Fields("sheet torch.yaml --grid 2x1 --size 16 --vary rotate=0,90,180")...)
	if strings.Count(got, "blend mode") != 1 || !strings.Contains(got, "  torch_0, torch_90, torch_180: 2 frames") {
		t.Errorf("got:\n%s", got)
	}
}

func TestProjectVariantsShareASheet(t *testing.T) {
	const project = "assets: [{effect: torch.yaml, output: fx.png, size: 16, frames: 2, variants: {up: {}, left: {rotate: 90%s}}}]"
	clitest.InFolder(t, append(sheetEffects, "fxbake.yaml", strings.Replace(project, "%s", "", 1))...)
	clitest.Succeed(t, "build")
	if clips := readSheetHash(t, "fx"); len(clips) != 2 || clips["torch_up"] == nil || clips["torch_left"] == nil {
		t.Errorf("got %v", clips)
	}
	clitest.WriteFile(t, "fxbake.yaml", strings.Replace(project, "%s", ", seed: 2", 1))
	if got := clitest.Run(t, "build", "--check"); got.Code != 1 {
		t.Errorf("a change to the second variant went unseen: %+v", got)
	}
	clitest.WriteFile(t, "fxbake.yaml", strings.Replace(project, "%s", ", padding: 9", 1))
	clitest.Refuse(t, "must agree on its layout", "build")
}

func TestSheetDuring(t *testing.T) {
	clitest.InFolder(t, "e.yaml", `
loop: true
duration: 0.4
emitters:
  - {during: intro, burst: 1, life: 0.55, position: [-20, 0], texture: square, color: red, blend: additive}
  - {during: [intro, loop, outro], burst: 1, life: forever, texture: square, color: lime, blend: additive}
  - {during: outro, rate: 5, life: 0.05, position: [20, 0], texture: square, color: blue, blend: additive}`)
	bakeSheet(t, "e.yaml --size 32 --fps 10 --segments --alpha additive")
	for name, want := range map[string][][3]uint8{
		"intro": {{255, 0, 0}, {255, 64, 0}, {255, 128, 0}, {255, 191, 0}, {255, 255, 0}, {255, 255, 0}, {0, 255, 0}, {0, 255, 0}},
		"loop":  {{0, 255, 0}, {0, 255, 0}, {0, 255, 0}, {0, 255, 0}},
		"outro": {{0, 255, 255}, {0, 191, 0}, {0, 128, 255}, {0, 64, 0}, {0, 0, 0}},
	} {
		var got [][3]uint8
		for _, frame := range sheetFrames(t, "out/e", "e_"+name) {
			got = append(got, [3]uint8{frame.NRGBAAt(4, 16).R, frame.NRGBAAt(16, 16).G, frame.NRGBAAt(28, 16).B})
		}
		if !slices.Equal(got, want) {
			t.Errorf("the %s shows %v, want %v", name, got, want)
		}
	}
}

func TestPlanRefusesOptionsThatNoFlagCouldGive(t *testing.T) {
	shot, err := bake.Open(t.Context(), "hit", bake.Settings{Width: 8, Height: 8, Frames: 2})
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range []sheet.Options{
		{Grid: image.Pt(2, 0)}, {Grid: image.Pt(-2, -1)}, {MaxPage: image.Pt(0, 64)}, {SheetSize: image.Pt(8, 8), Grid: image.Pt(0, 2)},
		{Padding: new(-1)}, {Multiple: -4}, {Scales: []float64{1, 0}}, {Scales: []float64{math.NaN()}},
	} {
		if _, err := sheet.Plan([]*bake.Shot{shot}, o); err == nil || o.Prepare(new(bake.Settings)) == nil {
			t.Errorf("%+v was taken", o)
		}
	}
}
