package render_test

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// twoPlates has a red plate in front of a larger green one that comes later in the file.
const twoPlates = `mtllib m.mtl
v -1 -1 1
v 0.25 -1 1
v 0.25 1 1
v -1 1 1
v -2 -1 0
v 2 -1 0
v 2 1 0
v -2 1 0
usemtl red
f 1 2 3 4
usemtl green
f -4 -3 -2 -1
`

func TestDrawingFeaturesGiveExactPictures(t *testing.T) {
	const solid, quarters = "burst: 1, texture: square, ", "burst: 1, texture: quarters.png, size: 2, "
	const wall = "{" + solid + "size: 2, color: red, sort: depth}, "
	const orb = "burst: 1, size: 0, sort: depth, color: lime, trail: {life: 0.5, width: 2, taper: 1, opacity: 1, texture: square}, "
	// One unit is one pixel, the origin is in the middle, and each picture is of time 0.5.
	for name, c := range map[string]struct{ emitters, top, want string }{
		"edge":            {"{" + solid + "size: 3, aspect: 1.5}", "", "wWWw wWWw"},
		"rotation":        {"{" + quarters + "rotation: 45, spin: 90}", "", "GW RB"},
		"anchor":          {"{" + quarters + "anchor: [0, 1]}", "", "..RG ..BW .... ...."},
		"turned anchor":   {"{" + quarters + "anchor: [0, 1], rotation: 180}", "", ".... .... WB.. GR.."},
		"facing velocity": {"{" + quarters + "facing: velocity, position: [0, 1], velocity: [0, -2]}", "", "BR WG"},
		"stretch":         {"{" + solid + "size: 2, stretch: 0.5, position: [0, -2], velocity: [0, 4]}", "", ".WW. .WW. .WW. .WW."},
		"flipbook by age": {"{burst: 1, size: 2, life: 0.9, texture: {image: quarters.png, grid: [2, 2]}}", "", "BB BB"},
		"flipbook rate":   {"{burst: 1, size: 2, texture: {image: quarters.png, grid: [2, 2], frames: 3, fps: 8}}", "", "GG GG"},
		"ramp":            {"{burst: 1, size: 3, texture: greys.png, ramp: {stops: {0: blue, 0.3: lime, 0.8: red}, ease: step}}", "", "BGR"},
		"heat":            {"{burst: 1, size: 3, texture: greys.png, ramp: {stops: {0: blue, 0.3: lime, 0.8: red}, ease: step}, over_life: {heat: [1, 0]}}", "", "BBG"},
		"additive slide":  {"{" + solid + "color: red}, {" + solid + "color: lime, over_life: {additive: [0, 1, 1]}}", "", "Y"},
		"plane":           {"{" + quarters + "facing: {normal: [0, 0, -1]}}", "", "BW RG"},
		"tilted plane":    {"{" + solid + "size: 4, facing: {normal: [0, 1.7320508, 1]}}", "", ".... WWWW WWWW ...."},
		"trail": {"{burst: 1, size: 0, position: [-14, 0], velocity: [32, 0], trail: {life: 0.125, width: 2, taper: 1, opacity: 0.5, texture: square}}",
			"", "...... .wwww. .wwww. ......"},
		"trail behind a wall": {wall + "{" + orb + "position: [-8, 0, -9], velocity: [32, 0]}", "", "GGRRGG GGRRGG"},
		"trail before a wall": {"{" + orb + "position: [-8, 0, 9], velocity: [32, 0]}, " + wall, "", "GGGGGG GGGGGG"},
		"trail through a wall": {"{" + solid + "size: 16, color: red, sort: depth}, {" + orb + "position: [-7, 0, -7], velocity: [30, 0, 30]}",
			"", "RRRGGG RRRGGG"},
		"trail under its particle": {"{burst: 1, size: 2, texture: square, sort: depth, position: [-16, 0], velocity: [32, 0], " +
			"trail: {width: 2, taper: 1, opacity: 1, texture: square, color: blue}}", "", "BBWW.. BBWW.."},
		"model":        {"{burst: 1, size: 4, model: {file: m.obj, tumble: 0, ambient: 1, angles: [0, 180, 0]}}", "", "GGGG GGGG"},
		"concave face": {"{burst: 1, size: 2, model: {file: l.obj, tumble: 0, ambient: 1}}", "", "W. WW"},
		"speck":        {"{" + solid + "size: 0.0001, position: [0.3, 0.3]}, {" + solid + "size: 1, position: [-1.5, -0.5]}", "", ".... W..."},
		"model front":  {"{burst: 1, size: 8, model: {file: m.obj, tumble: 0, ambient: 1}}", "", "GGRR?GGG"},
		"model light":  {"{burst: 1, size: 4, model: {file: m.obj, tumble: 0, ambient: 0, light: [0, 1.7320508, 1]}, color: red}", "", ".r?. .r?."},
		"pitch":        {"{" + solid + "size: 1, position: [0.5, 0, -1]}, {" + solid + "size: 4, facing: xz, color: red, position: [-3, 0]}", "pitch: 30", ".... R.W. R... ...."},
		"yaw":          {"{" + solid + "size: 1, position: [9, 0, -1]}", "yaw: 90", "..W"},
		"ribbon":       {"{burst: 3, texture: square, ribbon: true, size: 2, shape: {line: 4, order: even}}", "", "...... .WWWW. .WWWW. ......"},
		"ribbon for each burst": {"{burst: {count: 2, every: 0.25, times: 2}, texture: square, ribbon: true, size: 2, position: [0, -6], velocity: [0, 16], " +
			"shape: {line: 2, order: even}}", "", ".WW. .WW. .... .... .WW. .WW."},
		"ribbon across a loop's seam": {"{rate: 10, texture: square, ribbon: true, size: 2, position: [-5, 0], velocity: [20, 0]}", "loop: true\nduration: 0.3", "WWWWWWWW WWWWWWWW"},
		"text":                        {"{burst: 1, size: 20, aspect: 1, texture: {text: l, font: regular}, anchor: [0.25, 0.5]}", "", "WW WW"},
		"exposure":                    {"{" + solid + "}", "post: {exposure: -2.2}", "w"},
		"tone map":                    {"{" + solid + "intensity: 0.57735}", "post: {tonemap: reinhard}", "w"},
		"motion blur":                 {"{" + solid + "size: 1, position: [-30.5, 0], velocity: [60, 0]}", "post: {motion_blur: {shutter: 360, samples: 2}}", ".ww."},
		"include":                     {"{" + solid + "size: 2, color: blue}", "include: {effect: dot.yaml, at: 0.4, position: [2, 0], scale: 2, set: {tint: red}}", "..BBRR ..BBRR"},
	} {
		size, camera := clitest.Sketch(c.want).Rect.Size(), ""
		if name == "pitch" || name == "yaw" {
			camera, c.top = c.top, ""
		}
		clitest.InFolder(t, "quarters.png", clitest.PNGText(t, clitest.Sketch("RG BW")), "greys.png", clitest.PNGText(t, clitest.Sketch(".wW")),
			"m.obj", twoPlates, "m.mtl", "newmtl red\nKd 1 0 0\nnewmtl green\nKd 0 1 0\n",
			"l.obj", "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n",
			"dot.yaml", "params: {tint: white}\nemitters: [{"+solid+"size: 1, life: 0.2, color: $tint}]",
			"e.yaml", fmt.Sprintf("size: %dx%d\ncamera: {view: [%[1]d, %[2]d], %s}\nbackground: black\nemitters: [%s]\n%s", size.X, size.Y, camera, c.emitters, c.top))
		clitest.Succeed(t, "render", "e.yaml", "--at", "0.5", "-o", "e.png")
		if got := clitest.AsSketch(clitest.ReadPNG(t, "e.png")); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestRandomFlipsAndFramesTakeEveryValue(t *testing.T) {
	clitest.InFolder(t, "q.png", clitest.PNGText(t, clitest.Sketch("RG BW")), "e.yaml", "size: 2\ncamera: {view: [2, 2]}\nemitters: [{name: a, burst: 1, size: 2, texture: q.png}]")
	for setting, want := range map[string][]string{
		"a.flip=xy": {"RG BW", "GR WB", "BW RG", "WB GR"},
		"a.texture={image: q.png, grid: [2, 2], play: random}": {"RR RR", "GG GG", "BB BB", "WW WW"},
	} {
		frames, seen := clitest.RawFrames(t, "e.yaml", "--frames", "1", "--seeds", "1..40", "--set", setting), map[string]int{}
		for i := range 40 {
			seen[clitest.AsSketch(&image.NRGBA{Pix: []byte(frames[16*i:][:16]), Rect: image.Rect(0, 0, 2, 2)})]++
		}
		for _, picture := range want {
			if seen[picture] < 3 || len(seen) != len(want) {
				t.Errorf("%s gives %v", setting, seen)
			}
		}
	}
}

func TestImageShapeFollowsItsPixels(t *testing.T) {
	clitest.InFolder(t, "s.png", clitest.PNGText(t, clitest.Sketch("W. .w")), "e.yaml", "emitters: [{name: a, burst: 900, shape: {image: s.png, width: 20}}]")
	quarters := map[[2]bool]int{}
	for _, row := range clitest.Dump(t, "e.yaml", "--at", "0") {
		quarters[[2]bool{row.Value["x"] > 0, row.Value["y"] > 0}]++
	}
	if topLeft := quarters[[2]bool{false, true}]; len(quarters) != 2 || topLeft < 550 || topLeft > 650 {
		t.Errorf("births by right and top: %v", quarters)
	}
	for _, row := range clitest.Dump(t, "e.yaml", "--at", "0", "--set", "a.shape.colors=true") {
		if v := row.Value; (v["r"] == 1) != (v["x"] < 0 && v["y"] > 0) || math.Abs(v["x"]) > 10 {
			t.Fatalf("%v has the wrong pixel's colour", v)
		}
	}
}

func TestErosionRemovesItsShare(t *testing.T) {
	clitest.InFolder(t, "e.yaml", "size: 96\nfps: 4\nduration: 1.1\ncamera: {view: [9, 9]}\n"+
		"emitters: [{burst: 1, life: 1.0001, texture: square, softness: 0.02, over_life: {erode: [0, 1]}}]")
	frames := clitest.RawFrames(t, "e.yaml")
	for frame := range 5 {
		left := 0.0
		for i := range 96 * 96 {
			left += float64(frames[4*(frame*96*96+i)+3]) / (255 * 96 * 96)
		}
		if want := 1 - float64(frame)/4; math.Abs(left-want) > 0.04 || (frame%4 == 0 && math.Abs(left-want) > 1e-4) {
			t.Errorf("frame %d: %.3f is left, want %.2f", frame, left, want)
		}
	}
}

func TestPlanesHaveCorrectPerspective(t *testing.T) {
	// A floor runs from behind the eye into the distance. Its halves meet at z = 0, which is 20 pixels under the horizon.
	clitest.InFolder(t, "t.png", clitest.PNGText(t, clitest.Sketch(strings.Repeat("RR ", 64)+strings.Repeat("BB ", 64))), "e.yaml",
		"size: 200\nbackground: black\ncamera: {position: [0, 0, 100], fov: 90}\nemitters: [{burst: 1, size: 600, aspect: 1, position: [0, -20], facing: xz, texture: t.png}]")
	clitest.Succeed(t, "render", "e.yaml", "--at", "0", "-o", "e.png")
	picture := clitest.ReadPNG(t, "e.png")
	for y, want := range map[int]byte{104: '.', 105: 'R', 117: 'R', 122: 'B', 199: 'B'} {
		if got := picture.NRGBAAt(100, y); got != clitest.Inks[want] {
			t.Errorf("row %d is %v, want %c", y, got, want)
		}
	}
}

func TestCurvedTrailsHaveNoGapsOrDoubledJoints(t *testing.T) {
	clitest.InFolder(t, "e.yaml", "size: 128\ncamera: {view: [128, 128]}\nemitters: [{burst: 1, size: 0, shape: {line: [[40, 0], [40, 0]]}, "+
		"forces: {vortex: {speed: 360}}, trail: {life: 0.75, width: 16, taper: 1, opacity: 0.5, texture: square}}]")
	clitest.Succeed(t, "render", "e.yaml", "--at", "0.75", "-o", "e.png")
	picture := clitest.ReadPNG(t, "e.png")
	for i := range 128 * 128 {
		x, y, alpha := float64(i%128)-63.5, 63.5-float64(i/128), picture.Pix[4*i+3]
		off := math.Abs(math.Hypot(x, y) - 40)
		if inside := off < 7 && (x < -2 || y > 2); alpha > 128 || (inside && alpha < 127) || (off > 9 && alpha > 0) {
			t.Fatalf("alpha %d at %v, %v", alpha, x, y)
		}
	}
}

// The frame ends in the middle of a block, and at the end of a cell.
func TestBloomIsTheSameAtBothBorders(t *testing.T) {
	const side = 98
	clitest.InFolder(t, "e.yaml", "size: 98\ncamera: {view: [98, 98], fill: true}\npost: {bloom: {strength: 1, radius: 0.07, threshold: 0}}\n"+
		"emitters: [{burst: 1, size: 900, texture: square, color: red, intensity: 0.3}]")
	row := clitest.RawFrames(t, "e.yaml", "--frames", "1", "--alpha", "premultiplied")[4*side*side/2:]
	for x := range 4 {
		if left, right := row[4*x], row[4*(side-1-x)]; left != right || left >= row[4*side/2] {
			t.Errorf("%d pixels in, red is %d on the left, %d on the right, and %d in the middle", x, left, right, row[4*side/2])
		}
	}
}

func TestBloomAddsItsLightAndNoCoverage(t *testing.T) {
	clitest.InFolder(t, "e.yaml", "size: 300\nblend_space: srgb\npost: {bloom: {strength: 1.5, radius: 0.05, threshold: 0.5}}\n"+
		"emitters: [{burst: 1, size: 100, texture: square, color: red, intensity: 0.6}]")
	frame := clitest.RawFrames(t, "e.yaml", "--frames", "1", "--alpha", "premultiplied")
	var light, covered float64
	for i := 0; i < len(frame); i += 4 {
		light, covered = light+float64(frame[i]), covered+float64(frame[i+3])
		if x, y := i/4%300, i/4/300; (x%299 == 0 || y%299 == 0) && frame[i] != 0 {
			t.Fatalf("the halo is clipped at %d, %d", x, y)
		}
	}
	if got, want := light/covered, 0.6+1.5*0.1; math.Abs(got-want) > 0.005 || frame[4*(150*300+20)] == 0 || frame[4*(150*300+20)+3] != 0 {
		t.Errorf("light is %.4f of the coverage, want %.4f, with a halo that hides nothing", got, want)
	}
}
