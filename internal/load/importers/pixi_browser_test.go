//go:build browser

package importers_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/fxbake/fxbake/internal/testkit/browsertest"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// A pixiCase is played by both sides, over one second, with the emitter in the middle of the picture.
type pixiCase struct {
	folder, config string
	assets         []string // images and sheets; a flat config is given these as its textures
	scale          float64  // pixels a unit
	runs           int
}

const (
	pixiSide  = 128
	pixiBlock = 4 // pixels a side that are compared as one, to even out sampling noise
	pixiGrey  = 0x40
)

func TestBrowserPixiDrawsTheSame(t *testing.T) {
	ctx := browsertest.Start(t)
	page := filepath.Join(importFixtures, "pixi")
	browsertest.NodeModules(t, page)
	corpus, _ := filepath.Abs(cmp.Or(os.Getenv("FXBAKE_CORPUS"), "../../../../shared/corpus") + "/pixi")

	arrow := importPicture(16, 8, color.NRGBA{255, 255, 255, 200})
	draw.Draw(arrow, image.Rect(8, 0, 16, 4), image.Black, image.Point{}, draw.Src)
	clitest.InFolder(t, "dot.png", clitest.PNGText(t, arrow))
	here, _ := os.Getwd()
	cases := []pixiCase{{here, importFile(t, "flat.json", `"end": 60`, `"end": 30`), []string{"dot.png"}, 0.9, 1}}
	for _, blend := range []string{"normal", "add", "multiply", "screen"} {
		clitest.WriteFile(t, blend+".json", clitest.ReadFile(t, importFile(t, "dot.json", "normal", blend, `"min": 270, "max": 270`, `"min": 300, "max": 300`)))
		cases = append(cases, pixiCase{here, blend + ".json", []string{"dot.png"}, 1, 1})
	}
	clitest.WriteFile(t, "sheet.json", `{"meta": {"image": "dot.png"}, "frames": {"turned": {"frame": {"x": 4, "y": 0, "w": 8, "h": 10}, "rotated": true},
		"trimmed": {"frame": {"x": 6, "y": 1, "w": 8, "h": 6}, "trimmed": true, "spriteSourceSize": {"x": 7, "y": 0}, "sourceSize": {"w": 16, "h": 12}}}}`)
	importFile(t, "dot.json", "textureSingle", "animatedSingle", `"texture": "dot.png"`, `"anim": {"framerate": 7, "loop": true, "textures": ["turned", "trimmed"]}`)
	cases = append(cases, pixiCase{here, "dot.json", []string{"sheet.json"}, 1, 1})
	if _, err := os.Stat(corpus); err == nil {
		cases = append(cases,
			pixiCase{corpus + "/editor", "config/flame.json", []string{"images/particle.png", "images/Fire.png"}, 0.25, 10},
			pixiCase{corpus + "/editor", "config/megamanDeath.json", []string{"images/particle.png"}, 0.4, 1},
			pixiCase{corpus + "/examples", "fountain.json", []string{"images/Sparks.png"}, 0.3, 20},
			pixiCase{corpus + "/examples", "coins.json", []string{"images/gold_anim.json"}, 0.25, 1000},
			pixiCase{corpus + "/examples", "bubbleStreamPath.json", []string{"images/Bubbles99.png"}, 0.5, 60})
	}
	for _, c := range cases {
		routes := http.NewServeMux()
		routes.Handle("/page/", http.StripPrefix("/page", http.FileServer(http.Dir(page))))
		routes.Handle("/effect/", http.StripPrefix("/effect", http.FileServer(http.Dir(c.folder))))
		server := httptest.NewServer(routes)
		if err := chromedp.Do(ctx, chromedp.Navigate(server.URL+"/page/")); err != nil {
			t.Fatal(err)
		}
		theirs, err := chromedp.Run(ctx, chromedp.Evaluate[[]float64](c.call(t), chromedp.EvalAwaitPromise))
		if server.Close(); err != nil {
			t.Fatal(c.config, err)
		}
		difference := pixiDifference(c.average(t), theirs)
		if t.Logf("%s: %.1f%%", c.config, 100*difference); !(difference < 0.1) {
			t.Errorf("%s differs by %.0f%% of what it draws", c.config, 100*difference)
		}
	}
}

// call returns the script that asks the page for its average picture.
func (c pixiCase) call(t *testing.T) string {
	var assets [][2]string
	for _, name := range c.assets {
		assets = append(assets, [2]string{name, "/effect/" + name})
	}
	arguments, err := json.Marshal(map[string]any{
		"config": json.RawMessage(clitest.ReadFile(t, filepath.Join(c.folder, c.config))), "flatTextures": c.assets, "assets": assets,
		"side": pixiSide, "scale": c.scale, "runs": c.runs, "steps": 60, "every": 6,
	})
	if err != nil {
		t.Fatal(err)
	}
	return "average(" + string(arguments) + ")"
}

func (c pixiCase) average(t *testing.T) []float64 {
	config, view := filepath.Join(c.folder, c.config), pixiSide/c.scale
	clitest.WriteFile(t, "view.yaml", fmt.Sprintf("extends: %q\ncamera: {view: [%g, %g]}", config, view, view))
	args := []string{"render", "view.yaml", "--size", fmt.Sprint(pixiSide), "--duration", "1", "--fps", "10", "--background", "#404040", "-o", "-"}
	for _, name := range c.assets {
		if !strings.Contains(clitest.ReadFile(t, config), "behaviors") {
			args = append(args, "--texture", filepath.Join(c.folder, name))
		}
	}
	mean := make([]float64, 4*pixiSide*pixiSide)
	for seed := range c.runs {
		for i, value := range []byte(clitest.Succeed(t, append(args, "--seed", fmt.Sprint(seed+1))...)) {
			mean[i%len(mean)] += float64(value) / float64(10*c.runs)
		}
	}
	return mean
}

// pixiDifference returns how far two pictures are apart, as a share of how far the second is from its background.
func pixiDifference(ours, theirs []float64) float64 {
	apart, drawn := map[[3]int]float64{}, 0.0
	for i := range theirs {
		if pixel, channel := i/4, i%4; channel < 3 {
			apart[[3]int{pixel % pixiSide / pixiBlock, pixel / pixiSide / pixiBlock, channel}] += ours[i] - theirs[i]
			drawn += math.Abs(theirs[i] - pixiGrey)
		}
	}
	total := 0.0
	for _, difference := range apart {
		total += math.Abs(difference)
	}
	return total / drawn
}
