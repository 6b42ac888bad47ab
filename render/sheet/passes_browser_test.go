//go:build browser

package sheet_test

import (
	"image"
	"math"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// The light is nearly as far from one side of the ball as from the other, so only normals can tell them apart by this much.
func TestBrowserPhaserLightsByNormals(t *testing.T) {
	ctx, url := engineSite(t, "ball.yaml", "emitters: [{burst: 1, texture: disc}]")
	run(t, "sheet ball.yaml --size 48 --frames 1 --pass normal --format phaser -o sheets/fx.png")
	job := sheetJob{Base: "/sheets/", Format: "phaser", Background: "#000000", Width: 48, Height: 48}
	job.Layers = []sheetJobLayer{{Stem: "fx", Sprites: []sheetJobSprite{{Name: "ball", X: 24, Y: 24}}}}
	sheetBrowse(ctx, t, chromedp.EmulateViewport(48, 48))
	for _, engine := range []string{"phaser3", "phaser"} {
		for _, way := range []image.Point{{1, 0}, {0, -1}} {
			job.Light = []float64{float64(24 + 80*way.X), float64(24 + 80*way.Y)}
			sheetBrowse(ctx, t, chromedp.Navigate(url))
			await(ctx, t, "start('"+engine+"', %s).then(() => (seek(0.01), true))", job)
			shown := screenshot(ctx, t)
			near, far := int(shown.NRGBAAt(24+16*way.X, 24+16*way.Y).G), int(shown.NRGBAAt(24-16*way.X, 24-16*way.Y).G)
			if t.Logf("%s, lit from %v: %d and %d", engine, way, near, far); near < 100 || far > near/4 {
				t.Errorf("%s: the near side is %d, and the far side %d", engine, near, far)
			}
		}
	}
}

// shaderJob is what play.js is asked to shade.
type shaderJob struct {
	Source   string               `json:"source"`
	Side     int                  `json:"side"`
	Textures map[string]string    `json:"textures"`
	Uniforms map[string][]float64 `json:"uniforms"`
}

// greenDistance returns the sum of the differences in green, over that of the second picture's green.
func greenDistance(got, want *image.NRGBA) float64 {
	var off, sum float64
	for i := 1; i < len(want.Pix); i += 4 {
		off, sum = off+math.Abs(float64(got.Pix[i])-float64(want.Pix[i])), sum+float64(want.Pix[i])
	}
	return off / sum
}

func TestBrowserRunsTheManualsShaders(t *testing.T) {
	shaders := regexp.MustCompile("(?s)```glsl\\s+(.*?)```").FindAllStringSubmatch(clitest.ReadFile(t, "../../docs/engines/webgl.md"), -1)
	ctx, url := engineSite(t, "cloud.yaml", `
camera: {view: [64, 64]}
emitters: [{burst: 4000, shape: {sphere: 22}, size: 5, opacity: 0.3, lit: true, sort: depth}]`)
	sheetBrowse(ctx, t, chromedp.EmulateViewport(96, 96))
	sheetBrowse(ctx, t, chromedp.Navigate(url))
	shade := func(job shaderJob) *image.NRGBA {
		job.Side = 96
		await(ctx, t, "shade(%s)", job)
		return screenshot(ctx, t)
	}

	smoke := bakeSheet(t, "smoke --grid 4x4 --size 96 --pass motion -o sheets/smoke.png").Sheets[0].Animations[0]
	smoke.Frames *= 2
	truth := smoke.rendered(t, "smoke", "--background", "black")[31] // between the last frame and the first
	job := shaderJob{
		Source: shaders[0][1], Textures: map[string]string{"color": "/sheets/smoke.png", "motion": "/sheets/smoke_motion.png"},
		Uniforms: map[string][]float64{"grid": {4, 4}, "frame": {15.5}},
	}
	faded := greenDistance(shade(job), truth)
	job.Uniforms["motionScale"] = []float64{sheetJSON[passMeta](t, clitest.ReadFile(t, "sheets/smoke.json")).Meta.MotionScale}
	blended := greenDistance(shade(job), truth)
	if t.Logf("blending has %.2f of a cross-fade's error", blended/faded); !(blended < 0.6*faded) {
		t.Error("want at most 0.6")
	}

	cloud := bakeSheet(t, "cloud.yaml --grid 2x1 --size 96 --pass sixway -o sheets/cloud.png").Sheets[0].Animations[0]
	for direction, way := range map[string][]float64{"[-1,0,0]": {-1, 0, 0}, "[0,1,0]": {0, 1, 0}, "[0,0,-1]": {0, 0, -1}} {
		lit := cloud.rendered(t, "cloud.yaml", "--background", "black", "--set", "light={ambient: black, direction: "+direction+"}")[1]
		off := greenDistance(shade(shaderJob{
			Source: shaders[1][1], Textures: map[string]string{"sixwayA": "/sheets/cloud_sixway_a.png", "sixwayB": "/sheets/cloud_sixway_b.png"},
			Uniforms: map[string][]float64{"grid": {2, 1}, "frame": {1}, "toLight": way, "lightColor": {1, 1, 1}},
		}), lit)
		if t.Logf("lit from %s, it is off by %.1f%%", direction, 100*off); !(off < 0.03) {
			t.Error("want under 3%")
		}
	}
}
