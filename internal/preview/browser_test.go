//go:build browser

package preview_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/fxbake/fxbake/internal/testkit/browsertest"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/presets"
)

// A previewPage is the preview, open in a browser.
type previewPage struct {
	testing.TB
	ctx context.Context
}

func openPreviewPage(t testing.TB, args ...string) previewPage {
	t.Helper()
	return openPage(t, startPreview(t, args...))
}

// pageHelpers run before each page's own scripts.
const pageHelpers = `window.$ = (selector) => document.querySelector(selector); window.failures = [];
	for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
		addEventListener(kind, (e) => failures.push(String(e.error?.stack ?? e.message ?? e.reason?.stack ?? e.reason ?? e.blockedURI)));
	}`

func openPage(t testing.TB, address string) previewPage {
	t.Helper()
	p := previewPage{t, browsertest.Start(t)}
	p.do(chromedp.EmulateViewport(1200, 800))
	_, err := chromedp.Call(p.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: pageHelpers})
	if err != nil {
		t.Fatal(err)
	}
	p.do(chromedp.Navigate(address))
	t.Cleanup(func() {
		if failures := previewEval[[]string](p, `failures`); len(failures) > 0 {
			t.Errorf("the page's script failed: %q", failures)
		}
	})
	return p
}

func (p previewPage) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

func previewEval[T any](p previewPage, expression string) T {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		p.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (p previewPage) text(selector string) string {
	p.Helper()
	return previewEval[string](p, fmt.Sprintf(`$(%q).textContent`, selector))
}

func (p previewPage) await(condition string) {
	p.Helper()
	for start := time.Now(); !previewEval[bool](p, "Boolean("+condition+")"); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > previewPatience || previewEval[bool](p, "failures.length > 0") {
			browsertest.Screenshot(p.ctx, p, "failure")
			p.Fatalf("never true: %s\ncommand: %s\nerror: %s", condition, p.text("#command"), p.text("#error"))
		}
	}
}

// awaitCommand waits until all the frames have come of a clip whose command has some text in it.
func (p previewPage) awaitCommand(part string) {
	p.Helper()
	p.await(fmt.Sprintf(`$("#command").textContent.includes(%q) && $("#status").textContent === "Live"`, part))
}

func (p previewPage) press(keys string) {
	p.Helper()
	p.do(chromedp.KeyEvent(keys))
}

func (p previewPage) click(selector string) {
	p.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

// pixels returns what is on the canvas.
func (p previewPage) pixels() string {
	p.Helper()
	var data []byte
	text := previewEval[string](p, `btoa(Array.from($("#frame").getContext("2d").getImageData(0, 0, $("#frame").width, $("#frame").height).data, (b) => String.fromCharCode(b)).join(""))`)
	if err := json.Unmarshal([]byte(strconv.Quote(text)), &data); err != nil {
		p.Fatal(err)
	}
	return string(data)
}

// shows checks that the page is at a frame, and that its canvas holds that frame of the command that it shows.
func (p previewPage) shows(t *testing.T, frame int) {
	t.Helper()
	command := p.text("#command")
	if at := p.text("#frame-number"); at != strconv.Itoa(frame) || p.pixels() != previewBaked(t, command)[frame*previewFrameBytes:][:previewFrameBytes] {
		t.Fatalf("at frame %s, the canvas is not frame %d of %s", at, frame, command)
	}
}

func TestBrowserPreviewFromTheKeyboard(t *testing.T) {
	clitest.InFolder(t, "a.yaml", previewEffect)
	p := openPreviewPage(t, "a.yaml")
	p.awaitCommand("fxbake render a.yaml --background black -o out/a.apng")
	p.await(`$("#frame-number").textContent === "5"`)
	p.press(" ")
	p.await(`$("#play").ariaLabel === "Play"`)
	p.press(kb.End)
	p.shows(t, 7)
	p.press(kb.Home + kb.ArrowRight + kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
	p.shows(t, 2)
	if alive, peak := p.text("#alive"), p.text("#peak"); alive != "17" || peak != "peak 17 alive" {
		t.Errorf("%s alive and %q, want all 17", alive, peak)
	}
	for _, step := range [][2]string{
		{"n", "--seed 2"}, {"b", "--background '#eeeeee'"}, {"2", `--solo 'it'\''s light'`}, {"@", "--solo smoke"}, {"@", "--seed 2 --background"},
		{kb.Tab + kb.Escape, "--seed 2"},
	} {
		p.press(step[0])
		p.awaitCommand(step[1])
		p.shows(t, 2)
	}

	// Tab reaches a parameter's slider, whose arrows are its own.
	for tabs := 0; previewEval[string](p, `document.activeElement.ariaLabel ?? ""`) != "count"; tabs++ {
		if p.press(kb.Tab); tabs > 50 {
			t.Fatal("Tab does not reach the slider")
		}
	}
	p.press(kb.ArrowRight + kb.ArrowRight)
	p.awaitCommand("--set count=14")
	p.do(chromedp.Focus(chromedp.CSS("#recolor")))
	p.press("blue" + kb.Enter + kb.Escape)
	p.awaitCommand("--recolor blue")
	p.shows(t, 2)

	// The overlays agree with info.
	p.press("op-")
	var info struct {
		Pivot  [2]float64
		Bounds struct{ Left, Right float64 }
		Scale  float64
	}
	if err := json.Unmarshal([]byte(clitest.Succeed(t, "info", "a.yaml", "--seed", "2", "--set", "count=14", "--json")), &info); err != nil {
		t.Fatal(err)
	}
	got := previewEval[[3]float64](p, `{ const [picture, pivot, bounds] = ["#picture", "#pivot", "#bounds"].map((s) => $(s).getBoundingClientRect());
		[(pivot.x + pivot.width / 2 - picture.x) / picture.width, (pivot.y + pivot.height / 2 - picture.y) / picture.height, bounds.width / picture.width] }`)
	for i, want := range []float64{info.Pivot[0], info.Pivot[1], (info.Bounds.Right - info.Bounds.Left) * info.Scale / 48} {
		if math.Abs(got[i]-want) > 0.005 {
			t.Errorf("the pivot and the width of the bounds are %v; number %d should be %v", got, i, want)
		}
	}
	if zoom, width := p.text("#zoom-fit"), previewEval[int](p, `$("#picture").offsetWidth`); zoom != "800%" || width != 8*48 {
		t.Errorf("zoom %s, width %d", zoom, width)
	}

	p.do(chromedp.EmulateViewport(340, 640))
	p.press("0")
	p.await(`$("#picture").offsetWidth < 340`)
	if cut := previewEval[[]string](p, `[...document.querySelectorAll("#editor :is(button, input, canvas, code)")]
		.filter((e) => e.getBoundingClientRect().right > 340).map((e) => e.outerHTML)`); len(cut) > 0 {
		t.Errorf("outside a narrow window: %q", cut)
	}
}

func TestBrowserPreviewAddsLightToItsChecks(t *testing.T) {
	clitest.InFolder(t, "a.yaml", previewEffect)
	p := openPreviewPage(t, "a.yaml")
	p.awaitCommand("a.yaml")
	p.click("[value=checked]")
	p.awaitCommand("--alpha premultiplied")
	p.press(kb.Home + kb.ArrowRight + kb.ArrowRight)
	// Each pixel must be the one that the renderer gives over one of the two greys.
	over := func(grey string) string {
		return clitest.Succeed(t, "render", "a.yaml", "--background", grey, "-o", "-")[2*previewFrameBytes:]
	}
	got, greys, uses := p.pixels(), []string{over("#585858"), over("#707070")}, [2]int{}
	for i := 0; i < len(got); i += 4 {
		match := slices.IndexFunc(greys, func(want string) bool {
			near := func(c int) bool { return math.Abs(float64(got[i+c])-float64(want[i+c])) <= 1 }
			return near(0) && near(1) && near(2) && near(3)
		})
		if match < 0 {
			t.Fatalf("pixel %d is % x, want % x or % x", i/4, got[i:i+4], greys[0][i:i+4], greys[1][i:i+4])
		}
		uses[match]++
	}
	if min(uses[0], uses[1]) < 48*48/3 {
		t.Errorf("the greys are used %v times", uses)
	}
}

func TestBrowserPreviewFollowsEditsAndKeepsTextAsText(t *testing.T) {
	const markup = `<img src=x onerror=failures.push(1)>`
	hostile := strings.NewReplacer("Smoke and light", markup, "name: smoke", "name: "+markup, "count: 12", "note: "+markup+", count: 12").Replace(previewEffect)
	clitest.InFolder(t, "fx/a.yaml", "name: "+markup+"\n"+hostile, "fx/b.yaml", previewEffect)
	p := openPreviewPage(t, "fx")
	p.await(`[...document.querySelectorAll(".card img")].filter((img) => img.naturalWidth === 192).length === 2`)
	previewSave(t, "fx/c.yaml", previewEffect)
	p.await(`$("#gallery-count").textContent === "3 effects"`)
	p.press("/" + kb.Backspace + "a.ya") // chromedp types a key even if the page has taken it
	p.await(`$("#gallery-count").textContent === "1 of 3 effects"`)
	p.press(kb.ArrowDown + kb.Enter)
	p.awaitCommand("fx/a.yaml")
	for _, selector := range []string{".card small", "#name", "#description", "#emitters .path"} {
		if got := p.text(selector); got != markup {
			t.Errorf("%s holds %q", selector, got)
		}
	}
	p.press(kb.Home + kb.ArrowRight)
	good := p.pixels()

	previewSave(t, "fx/a.yaml", strings.Replace(hostile, "burst: 5", "brust: "+markup, 1))
	p.await(`!$("#error").hidden`)
	if place, line := p.text("#error .place"), p.text("#error pre"); place != "fx/a.yaml:8:5" || line != "    brust: "+markup || p.pixels() != good {
		t.Errorf("the error is at %q with the line %q, or the last good picture has gone", place, line)
	}
	previewSave(t, "fx/a.yaml", strings.Replace(previewEffect, "gray", "teal", 1))
	p.await(`$("#error").hidden && $("#status").textContent === "Live"`)
	if p.shows(t, 1); p.pixels() == good {
		t.Error("the edit does not show")
	}

	// A value that is edited in the file wins over its control.
	p.do(chromedp.Focus(chromedp.CSS("#params [type=range]")))
	p.press(kb.ArrowRight + kb.Escape)
	p.awaitCommand("--set count=13")
	previewSave(t, "fx/a.yaml", strings.Replace(previewEffect, "count: 12", "count: 40", 1))
	p.awaitCommand("a.yaml --background")
	p.shows(t, 1)

	folder := t.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	if err != nil {
		t.Fatal(err)
	}
	p.click("#products [value=gif]")
	p.click("#download")
	clitest.Succeed(t, previewWords(t, p.text("#command"))...)
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		if data, _ := os.ReadFile(folder + "/a.gif"); string(data) == clitest.ReadFile(t, "out/a.gif") {
			break
		} else if time.Since(start) > previewPatience {
			t.Fatal("the GIF of the command was not downloaded")
		}
	}
	p.press("g")
	p.await(`!$("#gallery").hidden && document.activeElement.matches(".card")`)
}

// BenchmarkPreviewSaveToFirstFrame times from before a save of explosion until the page has drawn a new frame
// at 256x256, and the browser has begun its next paint. It needs FXBAKE_BROWSER.
func BenchmarkPreviewSaveToFirstFrame(b *testing.B) {
	b.Chdir(b.TempDir())
	text := func(edit int) string {
		return fmt.Sprintf("%s\nseed: %d\n", presets.Text("explosion"), edit)
	}
	previewSave(b, "boom.yaml", text(0))
	p := openPreviewPage(b, "boom.yaml", "--size", "256")
	p.awaitCommand("boom.yaml")
	p.press(kb.Home + strings.Repeat(kb.ArrowRight, 8)) // paused on a full frame, so the next drawing is a new one
	previewEval[bool](p, `{ const context = $("#frame").getContext("2d"), put = context.putImageData.bind(context);
		context.putImageData = (...args) => { put(...args); const at = Date.now(); requestAnimationFrame(() => window.onDrawn(at)); }; true }`)
	var toCanvas, waits []float64
	for b.Loop() {
		before := p.pixels()
		previewEval[bool](p, `window.drawn = new Promise((resolve) => { window.onDrawn = (at) => resolve([at, Date.now()]); }); true`)
		saved := time.Now()
		previewSave(b, "boom.yaml", text(len(waits)+1))
		times := previewEval[[2]float64](p, `drawn`)
		toCanvas, waits = append(toCanvas, times[0]-float64(saved.UnixMilli())), append(waits, times[1]-float64(saved.UnixMilli()))
		if p.awaitCommand("boom.yaml"); p.pixels() == before {
			b.Fatal("the frame is not a new one")
		}
	}
	reportWaits(b, toCanvas, waits)
}

// reportWaits takes the milliseconds until each frame was on the canvas, and until it was painted.
func reportWaits(b *testing.B, toCanvas, waits []float64) {
	slices.Sort(waits)
	slices.Sort(toCanvas)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(toCanvas[len(toCanvas)/2], "to-canvas-median-ms")
	b.ReportMetric(waits[len(waits)/2], "median-ms")
	b.ReportMetric(waits[len(waits)-1], "worst-ms")
}
