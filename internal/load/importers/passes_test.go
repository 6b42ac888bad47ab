package importers_test

import (
	"encoding/json"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// A passCase is an effect of some engine whose particles do not turn, and move along y at 60 a second.
type passCase struct {
	file     string
	changes  []string
	additive []string // further changes, which make it add its light
	up       float64
}

var passCases = []passCase{
	{"dot.plist", []string{"<key>rotationEnd</key><real>90</real>", ""}, []string{"771", "1"}, 1},
	{"dot.pex", []string{`<rotationEnd value="90"/>`, ""}, []string{"771", "1"}, -1},
	{"dot.p", nil, []string{"additive: false", "additive: true"}, 1},
	{"dot.json", nil, []string{"normal", "add"}, 1},
	{"dot.tscn", nil, []string{"blend_mode = 0", "blend_mode = 1"}, 1},
	{"dot.prefab", nil, []string{"10308, guid: 0000000000000000f000000000000000", "2100000, guid: abc"}, 1},
}

const additiveMaterial = `%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!21 &2100000
Material:
  m_Shader: {fileID: 10720, guid: 0000000000000000f000000000000000}
`

// importPasses draws an effect at 0.5 s, at one pixel a unit and 10 frames a second. It returns its images by their suffixes.
func importPasses(t *testing.T, effect, passes string, flags ...string) (images func(suffix string) *image.NRGBA, said string) {
	t.Helper()
	clitest.WriteFile(t, "view.yaml", "extends: "+effect+"\ncamera: {view: [128, 128]}\nduration: 2\nloop: false\nblend_space: srgb")
	args := append(strings.Fields("render view.yaml --size 128 --fps 10 --at 0.5 -o view.png --json --pass "+passes), flags...)
	said = clitest.Succeed(t, args...)
	return func(suffix string) *image.NRGBA { return clitest.ReadPNG(t, "view"+suffix+".png") }, said
}

func TestImportedMotionIsTheVelocity(t *testing.T) {
	importFolder(t)
	for _, c := range passCases {
		images, said := importPasses(t, importFile(t, c.file, c.changes...), "motion")
		var report struct {
			Outputs []struct {
				Scale float64 `json:"motion_scale"`
			}
		}
		if err := json.Unmarshal([]byte(said), &report); err != nil {
			t.Fatal(err)
		}
		var scale float64
		for _, o := range report.Outputs {
			scale = max(scale, o.Scale)
		}
		got := images("_motion").NRGBAAt(64, 64-int(28*c.up))
		x, y := (float64(got.R)/127.5-1)*scale*128, (float64(got.G)/127.5-1)*scale*128
		if math.Hypot(x, y-6*c.up) > 0.05 {
			t.Errorf("%s moves by %.2f, %.2f pixels in a frame, want 0, %g", c.file, x, y, 6*c.up)
		}
	}
}

func TestImportedLightIsEmittedIfItIsAdded(t *testing.T) {
	importFolder(t, "add.mat", additiveMaterial, "add.mat.meta", "guid: abc")
	for _, c := range passCases {
		images, _ := importPasses(t, importFile(t, c.file, c.changes...), "emissive")
		if light := redOf(images("_emissive")); light != 0 {
			t.Errorf("%s emits %g, though it is only blended", c.file, light)
		}
		images, _ = importPasses(t, importFile(t, c.file, slices.Concat(c.changes, c.additive)...), "emissive", "--background", "black")
		if off := redDistance(images("_emissive"), images(""), same); !(off < 0.001) {
			t.Errorf("%s, when it is additive, emits %.1f%% more or less than it shows", c.file, 100*off)
		}
	}
}

func TestImportedShapesHaveNormalsAndSixWayLight(t *testing.T) {
	importFolder(t)
	for _, c := range passCases {
		images, _ := importPasses(t, importFile(t, c.file, c.changes...), "normal,sixway")
		shown, normals, fromRight, fromLeft := images(""), images("_normal"), images("_sixway_a"), images("_sixway_b")
		for i := 3; i < len(shown.Pix); i += 4 {
			if want := float64(shown.Pix[i]); math.Abs(float64(normals.Pix[i])-want) > 1 || math.Abs(float64(fromRight.Pix[i])-want) > 1 {
				t.Fatalf("%s: the coverage is %d in normal and %d in sixway, but %g in colour", c.file, normals.Pix[i], fromRight.Pix[i], want)
			}
		}
		y := 64 - int(28*c.up)
		left, right := image.Pt(57, y), image.Pt(70, y)
		red := func(p *image.NRGBA, at image.Point) int { return int(p.NRGBAAt(at.X, at.Y).R) }
		if red(normals, left) > 100 || red(normals, right) < 155 {
			t.Errorf("%s: across a particle, the normal's x goes from %d to %d", c.file, red(normals, left), red(normals, right))
		}
		if red(fromRight, right) <= 2*red(fromRight, left) || red(fromLeft, left) <= 2*red(fromLeft, right) {
			t.Errorf("%s: a side is not much brighter when it is lit from there", c.file)
		}
	}
}

func TestImportsTurnAsTheirPictures(t *testing.T) {
	importFolder(t)
	for _, c := range passCases {
		effect := importFile(t, c.file) // with its spin
		images, _ := importPasses(t, effect, "color", "--background", "black")
		upright := images("")
		images, _ = importPasses(t, effect, "color", "--background", "black", "--rotate", "90")
		if off := redDistance(images(""), upright, func(x, y int) (int, int) { return 127 - y, x }); !(off < 0.02) {
			t.Errorf("%s, turned by 90 degrees, differs by %.1f%% from its picture turned", c.file, 100*off)
		}
	}
}

func same(x, y int) (int, int) { return x, y }

func redOf(picture *image.NRGBA) (sum float64) {
	for i := 0; i < len(picture.Pix); i += 4 {
		sum += float64(picture.Pix[i])
	}
	return sum
}

// redDistance returns how far a picture is from another, whose pixels are at other places, as a share of its red.
func redDistance(got, want *image.NRGBA, place func(x, y int) (int, int)) (off float64) {
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			off += math.Abs(float64(got.NRGBAAt(x, y).R) - float64(want.NRGBAAt(place(x, y)).R))
		}
	}
	return off / redOf(want)
}
