//go:build browser

package review_test

import (
	"context"
	"fmt"
	"image/color"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/fxbake/fxbake/internal/testkit/browsertest"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// pageHelpers are what the test's expressions use. `at` reads a canvas at fractions of its size.
const pageHelpers = `
window.failures = [];
addEventListener("error", event => failures.push(event.message));
addEventListener("unhandledrejection", event => failures.push(String(event.reason)));
window.at = (id, x, y) => $(id).getContext("2d").getImageData(x * $(id).width, y * $(id).height, 1, 1).data.slice(0, 3).join();
window.press = value => document.querySelector("button[value='" + value + "']").click();
window.slide = (id, value) => { $(id).value = value; $(id).dispatchEvent(new Event("input")); };
window.step = () => $("viewer").dataset.step;
window.visible = () => [...document.querySelectorAll("figure")].filter(f => f.offsetWidth).map(f => f.id).join();
"ready"`

// openReport returns a function that runs an action in the page, and waits for an expression to have some value.
func openReport(browser context.Context, t *testing.T, hash string) (expect func(action, expression, want string)) {
	page, _ := filepath.Abs("out/report/index.html")
	if err := chromedp.Do(browser, chromedp.EmulateViewport(1280, 800), chromedp.Navigate("file://"+filepath.ToSlash(page)+hash)); err != nil {
		t.Fatal(err)
	}
	expect = func(action, expression, want string) {
		t.Helper()
		got, err := chromedp.Run(browser, chromedp.Evaluate[string](fmt.Sprintf(`(async () => {
			%s;
			for (let i = 0; i < 1000 && String(%s) !== %q; i++) await new Promise(done => setTimeout(done, 10));
			return String(%[2]s);
		})()`, action, expression, want), chromedp.EvalAwaitPromise))
		if err != nil || got != want {
			t.Fatalf("after %s, %s is %q, want %q (%v)", action, expression, got, want, err)
		}
	}
	expect(pageHelpers, "failures", "")
	return expect
}

func TestBrowserReportOverviewAndKeyboard(t *testing.T) {
	browser := browsertest.Start(t)
	const textured = "size: 64\nemitters: [{burst: 9, speed: 50, spread: 180, life: 0.3, size: 12, texture: t.png}]"
	fire := editedFire("size: 32", "size: 96")
	clitest.InFolder(t, "fx/far.yaml", fire, "fx/old.yaml", fire, "fx/same.yaml", fire, "fx/textured.yaml", textured, "fx/t.png", dot(t, "R"),
		"e.json", clitest.PixiDot, "dot.png", dot(t, "R"))
	gitCommit(t)
	removeFile(t, "fx/old.yaml")
	removeFile(t, "dot.png")
	clitest.WriteFile(t, "fx/new.yaml", strings.Replace(fire, "orange", "cyan", 1))
	clitest.WriteFile(t, "fx/far.yaml", fire+farDisc)
	clitest.WriteFile(t, "fx/t.png", dot(t, "B"))
	expectExit(t, 1, "diff --git HEAD --frames 6")
	expect := openReport(browser, t, "")
	do := func(steps ...chromedp.Action[chromedp.Void]) {
		if err := chromedp.Do(browser, steps...); err != nil {
			t.Fatal(err)
		}
	}
	const cards = "[...document.querySelectorAll('.card strong')].map(e => e.textContent)"
	expect("", "[...document.querySelectorAll('.cover img')].filter(e => e.naturalWidth).length", "4")
	browsertest.Screenshot(browser, t, "report-overview")
	expect("press('warnings')", cards, "e.json")
	expect("press('renamed')", cards, "fx/new.yaml")
	expect("press('all'); slide('search', 't.png textured')", cards, "fx/textured.yaml")
	expect("document.querySelector('.card').click(); slide('search', '')", "[$('keys').querySelectorAll('img').length, Boolean(step())]", "2,true")
	browsertest.Screenshot(browser, t, "report-texture")

	expect("location.hash = 'name=fx/far.yaml&frame=1'", "[step(), $('framing').hidden, at('after', .75, .5)]", "1,false,255,255,255")
	expect("press('12'); window.scrolls = () => panes.filter(p => p.offsetWidth).map(p => p.scrollLeft + ' ' + p.scrollTop); panes[0].focus()", "new Set(scrolls()).size", "1")
	expect("window.first = scrolls()[0]", "failures", "")
	do(chromedp.KeyEvent(strings.Repeat(kb.ArrowLeft, 3) + kb.Escape))
	expect("", "[new Set(scrolls()).size, scrolls()[0] !== first, /before: RGB .*after: RGB/.test($('probe').textContent)]", "1,true,true")
	expect("first = scrolls()[0]; press('checked')", "scrolls()[0] === first", "true")
	expect("panes[1].scrollBy(-40, 0)", "[new Set(scrolls()).size, scrolls()[0] !== first]", "1,true")
	expect("probeAt(48, 48); first = $('probe').textContent", "failures", "")
	do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight))
	expect("", "[step(), $('probe').textContent !== first, location.hash]", "4,true,#name=fx%2Ffar.yaml&frame=4&view=baked")
	expect("press('fit'); press('dark')", "failures", "")
	browsertest.Screenshot(browser, t, "report-baked")

	do(chromedp.EmulateViewport(400, 900))
	expect("press('aligned')", "[wanted.name, Boolean(step()), document.documentElement.scrollWidth <= 400]", "aligned,true,true")
	browsertest.Screenshot(browser, t, "report-400")
	do(chromedp.KeyEvent("o"))
	expect("", "[$('overview').hidden, document.documentElement.scrollWidth <= 400, failures]", "false,true,")
}

func TestBrowserDiffReport(t *testing.T) {
	browser := browsertest.Start(t)
	// A square fills the view. After the change it is light instead of paint, and from 0.2 to 0.3 s a black one covers it.
	const square = "size: 16\nfps: 10\ncamera: {view: [8, 8], fill: true}\nemitters:\n  - {burst: 1, life: 0.5, size: 20, texture: square, color: '#909060'"
	clitest.InFolder(t, "a/square.yaml", square+"}", "b/square.yaml", square+", blend: additive}\n  - {burst: 1, delay: 0.2, life: 0.1, size: 20, texture: square, color: black}\ndescription: \"</script><b>x\"",
		"b/"+markupName+".png", spottedPNG(t, color.NRGBA{A: 51}, color.NRGBA{}))
	expectExit(t, 1, "diff a b")
	expect := openReport(browser, t, "#1")
	expect("", "step()", "2")
	expect("", "[visible(), at('before', .5, .5), at('after', .5, .5), at('heat', .5, .5).startsWith('255')]", "pane-before,pane-after,pane-heat,144,144,96,0,0,0,true")
	expect("", "$('description').textContent + $('keys').innerText.includes('emitters.1.blend')", "</script><b>xtrue")
	expect("slide('scrubber', 0.45)", "[step(), at('after', .5, .5)]", "4,144,144,96")
	expect("press('light')", "[at('before', .5, .5), at('after', .5, .5)]", "144,144,96,255,255,255")
	expect("press('checked')", "[at('after', 0, 0), at('after', 1/16, 0)]", "246,246,198,255,255,249")
	expect("press('light'); press('wipe'); slide('wipe', 0.25)", "[visible(), at('both', .2, .5), at('both', .3, .5)]", "pane-both,pane-heat,144,144,96,255,255,255")
	expect("press('flip')", "at('both', .9, .5)", "144,144,96")
	expect("$('both').click()", "at('both', .1, .5)", "255,255,255")
	expect("$('plot').dispatchEvent(new PointerEvent('pointerdown', {buttons: 1, clientX: $('plot').getBoundingClientRect().left + 12}))", "step()", "0")
	// While it plays, the black square must show in the third frame, and in no other.
	expect(`press('dark'); window.seen = new Set(); $('play').click();
		new MutationObserver(() => seen.add(step() + (at('after', .5, .5) === '0,0,0' ? 'black' : ''))).observe($('viewer'), {attributeFilter: ['data-step']})`,
		"[...seen].sort()", "0,1,2black,3,4")
	if err := chromedp.Do(browser, chromedp.KeyEvent("wj")); err != nil {
		t.Fatal(err)
	}
	expect("", "[$('status').textContent, step()]", "added,0") // its buttons are hidden until then
	expect("press('light')", "[visible(), at('after', 0, 0)]", "pane-after,204,204,204")
	expect("", "$('name').textContent.slice(0, 60)", markupName[:60])
	expect("", "[document.title, document.querySelectorAll('img:not(.cover img), b').length, failures]", "fxbake: 1 changed, 1 added,0,")
	if text := clitest.ReadFile(t, "out/report/index.html"); strings.Contains(text, "http:") || strings.Contains(text, "https:") {
		t.Error("the page refers to the network")
	}
}
