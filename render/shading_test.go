package render_test

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// shaded draws emitters at time 0.5, on black, with one unit to a pixel and the origin in the middle.
func shaded(t *testing.T, size image.Point, camera, emitters string) *image.NRGBA {
	t.Helper()
	picture := func(sketch string) string { return clitest.PNGText(t, clitest.Sketch(sketch)) }
	clitest.InFolder(t, "q.png", picture("RG BW"), "row.png", picture("RGBW"), "greys.png", picture(".wW"), "red.png", picture("R"),
		"plate.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n",
		"e.yaml", fmt.Sprintf("size: %dx%d\ncamera: {view: [%[1]d, %[2]d], %s}\nbackground: black\nemitters: [%s]", size.X, size.Y, camera, emitters))
	clitest.Succeed(t, "render", "e.yaml", "--at", "0.5", "-o", "e.png")
	return clitest.ReadPNG(t, "e.png")
}

func TestShadingKeysGiveExactPictures(t *testing.T) {
	const (
		row, block = "burst: 1, size: 4, texture: {image: row.png, filter: nearest", "burst: 1, size: 4, texture: square, "
		eaten      = block + "softness: 0.001, over_life: {erode: 0.5}, "
		strip      = "burst: 1, size: 0, position: [-14, 0], velocity: [32, 0], trail: {life: 0.125, width: 1, taper: 1, opacity: 1, "
	)
	for name, c := range map[string]struct{ emitters, want string }{
		"nearest":         {"{burst: 1, size: 4, texture: {image: q.png, filter: nearest}}", "RRGG RRGG BBWW BBWW"},
		"hard outline":    {"{burst: 1, size: 2, position: [0.3, 0.3], texture: {image: q.png, filter: nearest}}", ".RG. .BW."},
		"repeat":          {"{burst: 1, size: 4, texture: {image: q.png, repeat: 2}}", "RGRG BWBW RGRG BWBW"},
		"mirror":          {"{" + row + ", repeat: [-1, 1]}}", "WBGR"},
		"scroll":          {"{" + row + ", scroll: [0.5, 0]}}", "WRGB"},
		"scroll up":       {"{burst: 1, size: 4, aspect: 1, texture: {image: q.png, filter: nearest, scroll: [0, 0.5]}}", "RRGG BBWW BBWW RRGG"},
		"scroll a plane":  {"{" + row + ", scroll: [1, 0]}, facing: xy}", "BWRG"},
		"scroll a trail":  {"{" + strip + "texture: {image: row.png, filter: nearest, scroll: [0.5, 0]}}}", "WRGB"},
		"polar":           {"{burst: 1, size: 20, aspect: 1, texture: {image: row.png, filter: nearest, mapping: polar}}", "WWRR WWRR BBGG BBGG"},
		"mask":            {"{burst: 1, size: 3, aspect: 3, texture: square, mask: greys.png}", ".wW"},
		"solidity":        {"{burst: 1, size: 3, aspect: 3, texture: square, mask: greys.png, solidity: 2}", ".WW"},
		"masked ramp":     {"{burst: 1, size: 3, aspect: 3, texture: square, mask: greys.png, solidity: 2, ramp: {stops: {0: lime, 0.8: red}, ease: step}}", ".GR"},
		"warp":            {"{" + row + "}, warp: {image: red.png, amount: [0.25, 0]}}", "GBWW"},
		"erode linear":    {"{" + eaten + "erode_map: linear}", ".... .... WWWW WWWW"},
		"erode backwards": {"{" + eaten + "erode_map: {image: linear, repeat: -1}}", "WWWW WWWW .... ...."},
		"erode radial":    {"{" + eaten + "erode_map: radial}", ".... .WW. .WW. ...."},
		"erode sweep":     {"{" + eaten + "erode_map: sweep}", "WW.. WW.. WW.. WW.."},
		"erode by a map":  {"{" + eaten + "erode_map: {image: q.png, filter: nearest}}", "..WW ..WW ..WW ..WW"},
		"erode a mask":    {"{" + eaten + "erode_map: linear, mask: {image: greys.png, filter: nearest}}", ".... .... ...W ...W"},
		"erode edge":      {"{" + block + "softness: 0.001, over_life: {erode: 0.5}, erode_map: linear, erode_edge: {color: red, width: 0.4}}", ".... RRRR ???? WWWW"},
		"no edge at 0":    {"{" + block + "over_life: {erode: 0}, erode_map: linear, erode_edge: {color: red, width: 0.4}}", "WWWW WWWW WWWW WWWW"},
		"erase":           {"{" + block + "}, {burst: 1, size: 2, texture: square, blend: erase}", "WWWW W..W W..W WWWW"},
		"textured model":  {"{burst: 1, size: 40, texture: {image: q.png, filter: nearest}, model: {file: plate.obj, tumble: 0, ambient: 1}}", "RRGG BBWW"},
		"near side last":  {"{burst: 1, size: 40, texture: {image: row.png, filter: nearest}, surface: sphere}", "GGBB GGBB"},
		"inside":          {"{burst: 1, size: 40, texture: {image: row.png, filter: nearest}, surface: {shape: sphere, side: inside}}", "RRWW RRWW"},
		"turned surface":  {"{burst: 1, size: 40, rotation: 90, texture: {image: row.png, filter: nearest}, surface: sphere}", "RRGG RRGG"},
		"twist":           {"{burst: 1, size: 40, texture: {image: row.png, filter: nearest}, position: [0, -20], surface: {shape: cylinder, twist: 270}}", "RRRR RRRR"},
		"upright texture": {"{burst: 1, size: 40, texture: {image: q.png, filter: nearest}, position: [0, -20], surface: cylinder}", "RRGG BBWW"},
	} {
		if got := clitest.AsSketch(shaded(t, clitest.Sketch(c.want).Rect.Size(), "", c.emitters)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestErasingSparesTheBackground(t *testing.T) {
	clitest.InFolder(t, "e.yaml", "size: 3x1\ncamera: {view: [3, 1]}\nbackground: blue\nemitters: "+
		"[{burst: 1, size: 3, texture: square, color: red, blend: screen}, {burst: 1, size: 1, texture: square, blend: erase}]")
	clitest.Succeed(t, "render", "e.yaml", "--at", "0", "-o", "e.png")
	if p := clitest.ReadPNG(t, "e.png"); p.NRGBAAt(1, 0) != clitest.Inks['B'] || p.NRGBAAt(0, 0).R != 255 {
		t.Errorf("got %v", p.Pix)
	}
}

// light returns the sum of a picture's red, and how many pixels are neither black nor as bright as the brightest.
func light(p *image.NRGBA) (sum float64, partial int) {
	var counts [256]int
	brightest := uint8(0)
	for i := 0; i < len(p.Pix); i += 4 {
		counts[p.Pix[i]]++
		sum, brightest = sum+float64(p.Pix[i])/255, max(brightest, p.Pix[i])
	}
	return sum, len(p.Pix)/4 - counts[0] - counts[brightest]
}

func TestSurfacesCoverTheirAreas(t *testing.T) {
	const r, disc = 50, math.Pi * 50 * 50
	for keys, c := range map[string]struct {
		pitch int
		area  float64 // of all sides that show
	}{
		"sphere":                         {25, 2 * disc},
		"{shape: sphere, side: outside}": {25, disc},
		"{shape: sphere, rim: 1}":        {0, 2 * disc / 3},
		"{shape: sphere, rim: -2}":       {0, disc},
		"{shape: sphere, tilt: 90}":      {0, 2 * disc},
		"dome":                           {0, disc},
		"cylinder":                       {0, 2 * 2 * r * 2 * r},
		"{shape: cylinder, arc: 60}":     {0, r * 2 * r},
		"cone":                           {0, 2 * r * 2 * r},
		"ring":                           {90, disc * 0.75},
		"{shape: ring, inner: 0}":        {30, disc / 2},
		"{shape: ring, inner: 0, axis: [0, 0, 1]}": {0, disc},
		"torus": {90, 2 * disc * 0.75},
		"{profile: [[0, -1], [1, 0], [0, 1]], smooth: true}": {0, 2 * r * 4 * r * (1 - 1.0/16 - 3.0/128)},
		"{profile: [[0, -1], [1, 0], [0, 1]]}":               {0, 2 * r * 4 * r},
	} {
		p := shaded(t, image.Pt(110, 210), fmt.Sprint("pitch: ", c.pitch), "{burst: 1, size: 100, position: [0.3, 0.3], blend: additive, opacity: 0.4, surface: "+keys+"}")
		sum, partial := light(p)
		tolerance := 0.03
		if strings.Contains(keys, "rim: 1") {
			tolerance = 0.06 // it is steepest at the outline, where it is interpolated between vertices
		}
		if math.Abs(sum/0.4/c.area-1) > tolerance {
			t.Errorf("%s covers %.0f pixels, want %.0f", keys, sum/0.4, c.area)
		}
		// Only the outline is grey: it is antialiased, and the faces within it meet exactly.
		if !strings.Contains(keys, "rim") && (partial < 80 || partial > 700) {
			t.Errorf("%s has %d grey pixels", keys, partial)
		}
	}
}

func TestRibbonsHaveAntialiasedEnds(t *testing.T) {
	p := shaded(t, image.Pt(30, 10), "", "{burst: 2, size: 3.5, texture: square, ribbon: true, position: [0.3, 0], shape: {line: 20.5, order: even}}")
	if sum, _ := light(p); math.Abs(sum-20.5*3.5) > 0.2 {
		t.Errorf("it covers %.2f pixels", sum)
	}
}

func TestRandomStartShiftsEachParticle(t *testing.T) {
	clitest.InFolder(t, "row.png", clitest.PNGText(t, clitest.Sketch("RGBW")), "e.yaml",
		"size: 4x1\ncamera: {view: [4, 1]}\nemitters: [{burst: 1, size: 4, texture: {image: row.png, filter: nearest, scroll: [1, 0], random_start: true}}]")
	frames, seen := clitest.RawFrames(t, "e.yaml", "--frames", "1", "--seeds", "1..40"), map[string]int{}
	for i := range 40 {
		seen[clitest.AsSketch(&image.NRGBA{Pix: []byte(frames[16*i:][:16]), Rect: image.Rect(0, 0, 4, 1)})]++
	}
	if len(seen) != 4 || min(seen["RGBW"], seen["WRGB"], seen["BWRG"], seen["GBWR"]) < 3 {
		t.Errorf("got %v", seen)
	}
}
