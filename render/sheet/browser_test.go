//go:build browser

package sheet_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/fxbake/fxbake/internal/testkit/browsertest"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// sheetJob is what testdata/engines/play.js is asked to play.
type sheetJob struct {
	Base       string          `json:"base"`
	Format     string          `json:"format"`
	Background string          `json:"background"`
	Width      int             `json:"width"`
	Height     int             `json:"height"`
	Layers     []sheetJobLayer `json:"layers"`
	Light      []float64       `json:"light,omitempty"`
}

type sheetJobLayer struct {
	Stem    string           `json:"stem"`
	Blend   string           `json:"blend"`
	Sprites []sheetJobSprite `json:"sprites"`
}

type sheetJobSprite struct {
	Name  string     `json:"name"`
	X     float64    `json:"x"`
	Y     float64    `json:"y"`
	Pivot [2]float64 `json:"pivot"`
	Loop  bool       `json:"loop"`
	FPS   float64    `json:"fps"`
}

func sheetBrowse[V any](ctx context.Context, t *testing.T, action chromedp.Action[V]) V {
	t.Helper()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// engineSite starts a browser, moves to a new folder with some files, and serves that under /sheets/ beside the engines.
func engineSite(t *testing.T, files ...string) (ctx context.Context, url string) {
	t.Helper()
	ctx = browsertest.Start(t)
	engines := filepath.Dir(browsertest.NodeModules(t, filepath.Join("testdata", "engines")))
	clitest.InFolder(t, files...)
	site := http.NewServeMux()
	site.Handle("/", http.FileServer(http.Dir(engines)))
	site.Handle("/sheets/", http.FileServer(http.Dir(".")))
	site.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><meta charset="utf-8"><body style="margin: 0"><script src="play.js"></script>`)
	})
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	return ctx, server.URL
}

// await calls one of play.js's functions.
func await(ctx context.Context, t *testing.T, format string, job any) {
	t.Helper()
	text, err := json.Marshal(job)
	if err != nil {
		t.Fatal(err)
	}
	sheetBrowse(ctx, t, chromedp.Evaluate[bool](fmt.Sprintf(format, text), chromedp.EvalAwaitPromise))
}

func screenshot(ctx context.Context, t *testing.T) *image.NRGBA {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(sheetBrowse(ctx, t, chromedp.CaptureScreenshot())))
	if err != nil {
		t.Fatal(err)
	}
	return clitest.ToNRGBA(picture)
}

// Each engine plays a loop and a burst side by side, to past their end. Every screenshot must match what `render` draws.
func TestBrowserPlaysSheets(t *testing.T) {
	ctx, url := engineSite(t, sheetEffects...)
	clitest.WriteFile(t, "odd.yaml", fmt.Sprintf("extends: torch.yaml\nname: %q", sheetAwkwardName))

	// Straight alpha is exact only over black, and the additive form holds no shadow.
	const black, blue = "#000000", "#4070a0"
	for n, test := range []struct {
		engine, format, flags, background string
		pages                             bool
		scale                             int
	}{
		{"pixi", "json", "", black, false, 1},
		{"pixi", "json", "--max-page 64", black, true, 1},
		{"pixi", "json", "--max-page 64 --alpha premultiplied", blue, true, 1},
		{"pixi", "json", "--alpha split", blue, false, 1},
		{"pixi", "json", "--max-page 128 --alpha additive --scales 2", black, true, 2},
		{"phaser3", "json", "", black, false, 1},
		{"phaser3", "phaser", "--max-page 64 --alpha split --power-of-two", blue, true, 1},
		{"phaser3", "aseprite", "", black, false, 1},
		{"phaser", "json", "", black, false, 1},
		{"phaser", "phaser", "--max-page 64 --alpha split --power-of-two", blue, true, 1},
		{"phaser", "aseprite", "", black, false, 1},
		{"kaplay", "aseprite", "", black, false, 1},
		{"excalibur", "aseprite", "", black, false, 1},
		{"css", "css", "", black, false, 1},
		{"css", "css", "--max-page 256 --alpha split --scales 2", blue, true, 2},
	} {
		t.Run(strings.Join([]string{test.engine, test.format, test.flags}, " "), func(t *testing.T) {
			const width, height, frames, period = 48, 56, 5, 0.6
			job := sheetJob{Base: fmt.Sprintf("/sheets/%d/", n), Format: test.format, Background: test.background, Width: 2 * width, Height: height}
			report := bakeSheet(t, fmt.Sprintf("odd.yaml pop.yaml --size %dx%d --frames %d --duration %v --fit each -o .%sfx.png --format %s %s",
				width, height, frames, period, job.Base, test.format, test.flags))
			for _, s := range report.Sheets {
				if (len(s.Images) > 1) != test.pages {
					t.Fatalf("the pages are %v", s.Images)
				}
				layer, scale := sheetJobLayer{Stem: strings.TrimSuffix(filepath.Base(s.Images[0]), ".png"), Blend: s.Blend}, float64(test.scale)
				for i, a := range s.Animations {
					layer.Sprites = append(layer.Sprites, sheetJobSprite{a.Name, float64(i*width) + a.Origin[0]/scale, a.Origin[1] / scale, a.Pivot, a.Loop, a.FPS})
				}
				job.Layers = append(job.Layers, layer)
			}
			var want [][]*image.NRGBA
			for i, effect := range []string{"odd.yaml", "pop.yaml"} {
				want = append(want, report.Sheets[0].Animations[i].rendered(t, effect, "--background", test.background, "--duration", fmt.Sprint(period)))
			}
			sheetBrowse(ctx, t, chromedp.EmulateViewport(2*width, height, chromedp.EmulateScale(float64(test.scale))))
			sheetBrowse(ctx, t, chromedp.Navigate(url))
			await(ctx, t, "start('"+test.engine+"', %s)", job)
			worst := 0
			for step := range frames + 2 {
				sheetBrowse(ctx, t, chromedp.Evaluate[bool](fmt.Sprintf("seek(%v), true", (float64(step)+0.5)*period/frames)))
				shown := screenshot(ctx, t)
				for i, expected := range []*image.NRGBA{want[0][step%frames], want[1][min(step, frames-1)]} {
					got, _ := shown.SubImage(expected.Rect.Add(image.Pt(i*expected.Rect.Dx(), 0))).(*image.NRGBA)
					d := sheetDifference(got, expected, "")
					if worst = max(worst, d); d > 2 {
						t.Errorf("at step %d, animation %d is off by %d", step, i, d)
					}
				}
			}
			t.Logf("off by at most %d/255", worst)
		})
	}
}
