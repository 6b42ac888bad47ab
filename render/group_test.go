package render_test

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// still draws an effect at time 0.5 on black, with a unit for each pixel and the origin in the middle.
func still(t *testing.T, size image.Point, text string, flags ...string) *image.NRGBA {
	t.Helper()
	clitest.WriteFile(t, "e.yaml", fmt.Sprintf("size: %dx%d\ncamera: {view: [%[1]d, %[2]d]}\nbackground: black\n%s", size.X, size.Y, text))
	clitest.Succeed(t, append([]string{"render", "e.yaml", "--at", "0.5", "-o", "e.png"}, flags...)...)
	return clitest.ReadPNG(t, "e.png")
}

func TestGroupsGiveExactPictures(t *testing.T) {
	bar := func(x, width float64, keys string) string {
		return fmt.Sprintf("{burst: 1, texture: square, position: [%g, 0], size: %g, aspect: %g, %s},", x, width, width/40, keys)
	}
	const steps = "ramp: {stops: {0: blue, 0.5: lime, 1: red}, ease: step}"
	left, right := bar(-1, 4, "group: a, opacity: 0.3, color: red"), bar(1, 4, "group: a, opacity: 0.3, color: lime")
	whole, grey := bar(0, 6, "group: a"), bar(0, 6, "opacity: 0.5")
	for name, c := range map[string]struct{ keys, emitters, top, flags, want string }{
		"threshold of the sum": {"threshold: 0.45, ramp: white", left + right, "", "", "..WW.."},
		"mean colour":          {"threshold: 0.1", bar(-1, 4, "group: a, color: red") + bar(1, 4, "group: a, color: black"), "", "", "RRrr.."},
		"ramp by density":      {"threshold: 0.1, " + steps, bar(-1, 4, "group: a, opacity: 0.25") + bar(1, 4, "group: a, opacity: 0.75"), "", "--pixel-art --palette red,lime,blue", "BBRRGG"},
		"ramp by brightness": {"threshold: 0.5, ramp_by: brightness, ramp: {stops: {0: blue, 0.5: lime}, ease: step}",
			bar(-1, 4, "group: a") + bar(1, 2, "group: a, color: black"), "", "", "GGGBB."},
		"outline":                  {"threshold: 0.5, outline: {width: 1.5, color: red}", bar(0, 2, "group: a"), "", "", ".rRWWRr."},
		"outline from off screen":  {"threshold: 0.5, outline: {width: 3, color: red}", bar(5, 2, "group: a"), "", "", "....RR"},
		"holes":                    {"threshold: 0.5, outline: {width: 1, color: red}", whole + bar(0, 4, "group: a, blend: erase"), "", "", "WR..RW"},
		"holes stay in the group":  {"", bar(0, 6, "color: blue") + whole + bar(0, 2, "group: a, blend: erase"), "", "", "WWBBWW"},
		"place of the first":       {"", bar(-2, 2, "group: a") + bar(0, 4, "color: red") + bar(2, 2, "group: a"), "", "", "WRRRRW"},
		"opacity of the whole":     {"opacity: 0.5", whole + bar(0, 2, "group: a, color: red"), "", "", "wwrrww"},
		"additive":                 {"blend: additive", bar(0, 6, "color: red") + bar(0, 2, "group: a, color: lime"), "", "", "RRYYRR"},
		"multiply":                 {"blend: multiply", grey + bar(0, 2, "group: a, color: red"), "", "", "wwrrww"},
		"screen":                   {"blend: screen", bar(0, 6, "color: red") + bar(0, 2, "group: a, color: lime"), "", "", "RRYYRR"},
		"erase":                    {"blend: erase", grey + bar(0, 2, "group: a"), "", "", "ww..ww"},
		"mask":                     {"mask: b}, {name: b, visible: false", whole + bar(1, 2, "group: b, color: red"), "", "", "...WW."},
		"mask of a solo":           {"mask: b}, {name: b", bar(0, 6, "group: a, name: x") + bar(1, 2, "group: b, color: red"), "", "--solo x", "...WW."},
		"bevel":                    {"threshold: 0.5, bevel: {depth: 2, bands: 2, light: [-1, 0, 1], shadow: red}", whole, "", "--pixel-art --palette white,red", "WWWWRR"},
		"motion blur":              {"threshold: 0.5", bar(-30.5, 1, "group: a, velocity: [60, 0]"), "post: {motion_blur: {shutter: 360, samples: 2}}", "", ".ww."},
		"loop":                     {"threshold: 0.45, ramp: white", bar(0, 2, "group: a, opacity: 0.3"), "loop: true\nduration: 0.5", "--pixel-art", ".WW."},
		"include has its own":      {"opacity: 0.5", bar(-3.5, 1, "group: a"), "include: {effect: part.yaml, scale: 2}", "", "wRRWWRR."},
		"extends merges by name":   {"opacity: 0.5", "", "extends: part.yaml", "", "rwr"},
		"recolor keeps steps flat": {"threshold: 0.5, ramp: white", whole, "recolor: red", "", "RRRRRR"},
	} {
		clitest.InFolder(t, "part.yaml", "groups: [{name: a, threshold: 0.5, outline: {width: 1, color: red}}]\nemitters: ["+bar(0, 1, "group: a")+"]")
		text := fmt.Sprintf("groups: [{name: a, %s}]\nemitters: [%s]\n%s", c.keys, c.emitters, c.top)
		if got := clitest.AsSketch(still(t, image.Pt(len(c.want), 1), text, strings.Fields(c.flags)...)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestGroupEdgesAreAntialiasedCircles(t *testing.T) {
	// The density of a dot falls evenly from 1 to 0 at a radius of 48, less half a texel of 128, so every level is a circle.
	const outer, inner = 0.75 * 47.625, 0.5 * 47.625
	clitest.InFolder(t)
	picture := still(t, image.Pt(100, 100), `
groups: [{name: a, threshold: 0.25, ramp: {stops: {0: red, 0.5: yellow}, ease: step}, outline: {width: 12.3, color: blue}}]
emitters: [{group: a, burst: 1, size: 96, texture: dot}]`)
	within := func(radius, r float64) float64 { return 255 * min(max(radius-r+0.5, 0), 1) }
	var sum, count float64
	for y := range 100 {
		for x := range 100 {
			r, got := math.Hypot(float64(x)-49.5, float64(y)-49.5), picture.NRGBAAt(x, y)
			miss := max(math.Abs(float64(got.R)-within(outer, r)), math.Abs(float64(got.G)-within(inner, r)),
				math.Abs(float64(got.B)-within(outer+12.3, r)+within(outer, r)))
			if near := min(math.Abs(r-inner), math.Abs(r-outer), math.Abs(r-outer-12.3)); near < 0.5 {
				sum, count = sum+miss, count+1
			} else if near > 1.2 && miss > 0 {
				t.Fatalf("pixel %d,%d is %v, and not flat", x, y, got)
			}
		}
	}
	// Hard edges would be out by 64 on average.
	if t.Logf("edges are out by %.1f levels", sum/count); sum/count > 16 {
		t.Fail()
	}
}

func TestGroupBlurIsABellCurve(t *testing.T) {
	clitest.InFolder(t)
	picture := still(t, image.Pt(40, 1), "groups: [{name: a, blur: 4.6}]\nemitters: [{group: a, burst: 1, size: 200, position: [100, 0], texture: square}]")
	for x := range 40 {
		if got, want := float64(picture.NRGBAAt(x, 0).R), 255*(1+math.Erf((float64(x)-19.5)/4.6/math.Sqrt2))/2; math.Abs(got-want) > 3 {
			t.Errorf("pixel %d is %g, want %.1f", x, got, want)
		}
	}
}

func TestFittingFollowsAGroupsShape(t *testing.T) {
	// The dot's radius is 100, the threshold leaves 20 of that, and the outline adds 10. The hole and the mask do not count.
	clitest.InFolder(t, "e.yaml", `
groups: [{name: a, threshold: 0.8, outline: {width: 10, color: red}}, {name: b, visible: false}]
emitters: [{group: a, burst: 1, size: 200, texture: dot}, {group: a, burst: 1, position: [500, 0], blend: erase}, {group: b, burst: 1, size: 900}]`)
	var left float64
	_, bounds, _ := strings.Cut(clitest.Succeed(t, "info", "e.yaml", "--size", "8"), "bounds:")
	if _, err := fmt.Sscanf(bounds, " x %g", &left); err != nil || left > -30 || left < -52 {
		t.Errorf("the bounds are%.40s", bounds)
	}
}

func TestMistakesInGroupsAreNamed(t *testing.T) {
	const member = "\nemitters: [{burst: 1, group: a}]"
	for text, want := range map[string]string{
		"groups: [{name: a, mask: b}, {name: b, mask: a}]":         `e.yaml:1:46: masks form a cycle: "b" is masked by "a" is masked by "b"`,
		"groups: [{name: a, mask: a}]":                             "masks form a cycle",
		"groups: [{name: a, blur: 1e9}]":                           "e.yaml:1:26: blur: 1e9 is out of range",
		"groups: [{name: a, blur: 900}]\ncamera: {view: [20, 20]}": `group "a": its blur, bevel and outline reach`,
		"groups: [{name: aa}]":                                     `there is no group called "a"`,
		"groups: [{name: a}, {name: a}]":                           "already a group",
	} {
		clitest.InFolder(t, "e.yaml", text+member)
		clitest.Refuse(t, want, "render", "e.yaml")
	}
}

func TestCleanPixelArtHasNoBlendsOrLonePixels(t *testing.T) {
	const effect = "post: {pixel_art: {palette: [red, yellow, '#ff8000', blue], clean: %t}}\nemitters: [{burst: 1, size: 8, texture: art.png}]"
	const art = "RRROYYY. RRROYYY. RBROY.Y. RRROYYY. ........ ....B..."
	picture := clitest.Sketch(art)
	for i := 0; i < len(picture.Pix); i += 4 {
		picture.Pix[i+3] = max(picture.Pix[i], picture.Pix[i+2])
	}
	clitest.InFolder(t, "art.png", clitest.PNGText(t, picture))
	for clean, want := range map[bool]string{false: art, true: strings.Repeat("RRRYYYY. ", 4) + "........ ........"} {
		if got := clitest.AsSketch(still(t, image.Pt(8, 6), fmt.Sprintf(effect, clean))); got != want {
			t.Errorf("clean: %t gives %s, want %s", clean, got, want)
		}
	}
}
