//go:build browser

package preview_test

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/fxbake/fxbake/internal/testkit/browsertest"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/presets"
)

func (p previewPage) screenshot(name string) {
	p.Helper()
	browsertest.Screenshot(p.ctx, p, name)
}

// drag moves the middle of an element by some pixels, with the mouse.
func (p previewPage) drag(selector string, right, down float64) {
	p.Helper()
	at := previewEval[[2]float64](p, fmt.Sprintf(`{ const e = $(%q); e.scrollIntoView({block: "center"});
		const box = e.getBoundingClientRect(); [box.x + box.width / 2, box.y + box.height / 2] }`, selector))
	p.do(chromedp.DragAndDropXY(at[0], at[1], at[0]+right, at[1]+down, 3))
}

// enter types a value into a field, as one change.
func (p previewPage) enter(selector, text string) {
	p.Helper()
	previewEval[bool](p, fmt.Sprintf(`$(%q).value = %q; $(%[1]q).dispatchEvent(new Event("change"))`, selector, text))
}

func (p previewPage) control(key string) {
	p.Helper()
	previewEval[bool](p, fmt.Sprintf(`document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: %q, ctrlKey: true, bubbles: true}))`, key))
}

// awaitText waits until the file that would be saved has some text in it, and all its frames have come.
func (p previewPage) awaitText(part string) {
	p.Helper()
	p.await(fmt.Sprintf(`$("#yaml").textContent.includes(%q) && $("#status").textContent === "Live"`, part))
}

func (p previewPage) save() {
	p.Helper()
	p.control("s")
	p.await(`$("#save").textContent === "Saved"`)
}

func (p previewPage) fitsIn(width int) {
	p.Helper()
	if got := previewEval[int](p, `document.documentElement.scrollWidth`); got > width {
		p.Errorf("the page is %d pixels wide in a window of %d", got, width)
	}
}

func keyAt(path string) string { return fmt.Sprintf(`[data-path=%q] `, path) }

func TestBrowserEditTorch(t *testing.T) {
	source := string(presets.Text("torch"))
	clitest.InFolder(t, "my.yaml", source, "art/<b>.png", previewSquare(t, color.NRGBA{G: 255, A: 255}))
	p := openPage(t, startServing(t, "edit", "my.yaml"))
	p.awaitText("name: embers")
	p.press(kb.Home + kb.ArrowRight + kb.ArrowRight + "j")
	p.screenshot("edit-emitter")

	// A change and its reverse, with a save between them. The value is under an anchor.
	const drag = `[id="key-emitters.1.forces.drag"]`
	p.enter(drag, "2.5")
	p.save()
	if got := clitest.ReadFile(t, "my.yaml"); got != strings.Replace(source, "drag: 1,", "drag: 2.5,", 1) {
		t.Fatalf("saved:\n%s", got)
	}
	p.enter(drag, "1")
	p.save()
	if got := clitest.ReadFile(t, "my.yaml"); got != source {
		t.Fatalf("changed back:\n%s", got)
	}

	p.drag(keyAt("emitters.1.over_life.size")+".handle[value='1']", 0, 14)
	p.awaitText("size: {0: 0.6, 0.25: 0.6")
	p.screenshot("edit-curves")
	p.drag(keyAt("emitters.1.ramp")+".handle[value='1']", 30, 0)
	p.awaitText(`0.4: "#e03a0a"`)
	p.click("#add-emitter")
	p.awaitText("name: new")
	edited := p.text("#yaml")
	p.control("z")
	p.control("z")
	p.await(`$("#yaml").textContent.includes('0.3: "#e03a0a"') && !$("#yaml").textContent.includes("name: new")`)
	p.control("y")
	p.control("y")
	p.awaitText(edited)
	p.save()
	saved, old := strings.Split(clitest.ReadFile(t, "my.yaml"), "\n"), strings.Split(source, "\n")
	var changed []string
	for i, line := range old[:len(old)-1] {
		if saved[i] != line {
			changed = append(changed, strings.Fields(saved[i])[0])
		}
	}
	if !slices.Equal(changed, []string{"ramp:", "size:"}) || saved[len(old)-1] != "  - name: new" || strings.Join(saved, "\n") != edited {
		t.Errorf("the lines of %q changed in:\n%s", changed, strings.Join(saved, "\n"))
	}
	const frame = 256 * 256 * 4
	if p.pixels() != clitest.Succeed(t, "render", "my.yaml", "--background", "black", "-o", "-")[2*frame:][:frame] {
		t.Error("the screen is not what the saved file renders")
	}

	// From the keyboard: a new key, a stop, a bar, and the order of emitters.
	p.do(chromedp.Focus(chromedp.CSS("#inspector > .rows > .add")))
	p.press(kb.Enter + "texture")
	p.screenshot("edit-menu")
	p.press(kb.Enter)
	p.awaitText("texture: glow")
	p.click(keyAt("emitters.4.texture") + ".swatch")
	p.await(`$("#file-textures img")?.naturalWidth > 0`)
	p.screenshot("edit-textures")
	p.click("#file-textures button")
	p.awaitText(`texture: "art/<b>.png"`)
	p.do(chromedp.Focus(chromedp.CSS(keyAt("emitters.4.over_life.size") + ".handle")))
	p.press(kb.ArrowDown + "+")
	p.awaitText("size: {0: 0.98, 0.5: 0.49, 1: 0}")
	p.do(chromedp.Focus(chromedp.CSS("#tracks li:last-child .emission")))
	p.press(kb.ArrowRight + kb.ArrowRight + kb.Escape)
	p.enter("#emitter-name", "<img src=x>")
	p.click("#raise-emitter")
	p.click("#copy-emitter")
	p.awaitText("delay: 0.02\n  - name: \"<img src=x>-2\"")
	p.click("#remove-emitter")
	p.await(`!$("#yaml").textContent.includes("x>-2")`)
	p.awaitText("delay: 0.02\n  - name: embers")

	// Another program saves meanwhile.
	theirs := edited + "# theirs\n"
	previewSave(t, "my.yaml", theirs)
	p.await(`$("#notes").textContent.includes("another program")`)
	p.control("s")
	p.await(`$("#save-dialog").open`)
	p.screenshot("edit-conflict")
	p.press(kb.Enter)
	p.await(`$("#save").textContent === "Saved" && $("#path").textContent === "my-copy.yaml"`)
	if clitest.ReadFile(t, "my.yaml") != theirs || !strings.Contains(clitest.ReadFile(t, "my-copy.yaml"), "<img src=x>") {
		t.Error("an edit was lost")
	}
	previewSave(t, "my-copy.yaml", source+"# later\n")
	p.awaitText("# later")

	p.click("#tabs [value=effect]")
	p.press("v")
	p.enter(`[id="key-params.wind"]`, "300")
	p.awaitText("wind: 300")
	p.screenshot("edit-effect")
	p.press("vkkkkkj")
	p.do(chromedp.EmulateViewport(400, 860))
	previewEval[bool](p, `scrollTo(0, 0); true`)
	p.fitsIn(400)
	p.screenshot("edit-400")
	previewEval[bool](p, `$(".gradient").scrollIntoView(); true`)
	p.screenshot("edit-400-keys")
	p.save()
}

// Every key of the reader's tables is added and given a control, whatever the tables hold by now.
func TestBrowserEditOffersEveryKey(t *testing.T) {
	clitest.InFolder(t)
	p := openPage(t, startServing(t, "edit", "torch", "--size", "32"))
	p.awaitText("extends: torch")
	p.enter(`[id="key-emitters.0.size"]`, "90")
	p.save()
	if got := clitest.ReadFile(t, "torch.yaml"); got != "version: 1\nextends: torch\nemitters:\n  - name: light\n    size: 90\n" {
		t.Errorf("saved:\n%s", got)
	}
	lacking := previewEval[[]string](p, `(async () => {
		const [store, form, rows, { print, parse }, server] = await Promise.all(
			["edit/store", "edit/form", "edit/rows", "edit/value", "server"].map((name) => import("/page/" + name + ".js")));
		const lacking = [];
		const visit = (key, depth) => {
			store.set(["probe"], form.startOf(key));
			const built = rows.build(rows.planOf(["probe"], key, new Set()), () => {}), text = print(store.get(["probe"]));
			for (const part of built.querySelectorAll("*")) part.sync?.(false);
			if (!built.querySelector("input, select, .add") || print(parse(text)) !== text) lacking.push(key.name);
			if (depth < 5) for (const inner of [key.form.maps ?? [], key.form.item?.maps ?? []].flat(2)) visit(inner, depth + 1);
		};
		for (const key of (await server.readForm()).maps[0]) visit(key, 0);
		store.remove(["probe"]);
		return lacking;
	})()`)
	if len(lacking) > 0 {
		t.Errorf("no control for %q", lacking)
	}
}

func TestBrowserPreviewKeepsItsTuningAndItsPlace(t *testing.T) {
	clitest.InFolder(t, "fx/a-blast.yaml", strings.Replace(previewEffect, "Smoke and", "Fire and", 1), "fx/deep/fire.yaml", previewEffect)
	p := openPreviewPage(t, "fx")
	p.await(`$("#gallery-count").textContent === "2 effects"`)
	p.do(chromedp.Focus(chromedp.CSS("#filter")))
	p.press("fire" + kb.Enter)
	p.awaitCommand("fx/deep/fire.yaml")
	p.press(kb.Home + "n1")
	p.click("#hues [value=cyan]")
	p.click("#params [type=range]")
	p.press(kb.ArrowRight)
	const tuned = "--set count=18 --seed 2 --solo smoke --recolor cyan"
	p.awaitCommand(tuned)
	p.shows(t, 1)
	p.do(chromedp.Reload())
	p.awaitCommand(tuned)
	p.press("g")
	p.await(`!$("#gallery").hidden`)
	previewEval[bool](p, `history.back(); true`)
	p.awaitCommand(tuned)
	previewSave(t, "fx/deep/fire.yaml", previewEffect+"seed: 9\nrecolor: red\n")
	p.awaitCommand("--set count=18 --solo smoke --background")

	// A range, and a pinned version beside a close-up.
	p.press(kb.Home + kb.ArrowRight + "[" + kb.ArrowRight + "]v")
	wide := p.pixels()
	p.press("12f")
	p.awaitCommand("--solo 'it")
	if p.pixels() == wide || previewEval[bool](p, `$("#pinned").hidden`) {
		t.Error("the close-up or the pinned version does not show")
	}
	previewEval[bool](p, `window.seen = []; new MutationObserver(() => seen.push($("#frame-number").textContent)).observe($("#frame-number"), {childList: true}); true`)
	p.press("s ")
	p.await(`seen.length > 4`)
	if seen := previewEval[string](p, `[...new Set(seen)].sort().join()`); seen != "1,2" {
		t.Errorf("the range played the frames %s", seen)
	}

	// The sheet is shown first, and a download's notes after it.
	p.press("2")
	p.enter("#flag-vary", "rotate=0,90")
	p.enter("#flag-format", "godot")
	p.click("#products [value=sheet]")
	p.awaitCommand("--format godot")
	p.click("#download")
	p.await(`$("#sheet img")?.naturalWidth > 0 && $("#sheet-files").textContent.includes("fire.tres")`)
	p.screenshot("preview-sheet")
	p.press(kb.Escape + "1")
	p.click("#download-effect")
	p.await(`$("#notes").textContent.includes("disables")`)
	p.screenshot("preview")
	p.click("#notes .close")
	p.await(`$("#notes").children.length === 0`)

	// A typo comes while a long clip is still rendering.
	p.press(`\sss`)
	previewSave(t, "fx/deep/fire.yaml", "size: 16\nfps: 1000\nduration: 90\ncamera: {view: [40, 40]}\nemitters: [{rate: 50, speed: 9}]\n")
	p.await(`$("#facts").textContent.includes("90000 frames")`)
	previewSave(t, "fx/deep/fire.yaml", "emitters: [{brust: 1}]")
	p.await(`!$("#error").hidden && $("#facts").textContent.includes("8 frames")`)
	previewEval[bool](p, `seen.length = 0; true`)
	p.await(`new Set(seen).size > 3`)
	p.do(chromedp.EmulateViewport(400, 860))
	p.fitsIn(400)
	p.screenshot("preview-400")
}

// BenchmarkEditDragToFrame times from a move of a slider on explosion until the page has drawn
// the new frame at 256x256, and the browser has begun its next paint. It needs FXBAKE_BROWSER.
func BenchmarkEditDragToFrame(b *testing.B) {
	b.Chdir(b.TempDir())
	p := openPage(b, startServing(b, "edit", "explosion", "--size", "256"))
	p.awaitText("explosion")
	p.press(kb.Home + strings.Repeat(kb.ArrowRight, 8) + "j") // the smoke, which shows in that frame
	previewEval[bool](p, `{ const context = $("#frame").getContext("2d"), put = context.putImageData.bind(context);
		context.putImageData = (...args) => { put(...args); const at = performance.now(); requestAnimationFrame(() => window.onDrawn?.(at)); }; true }`)
	var toCanvas, waits []float64
	for b.Loop() {
		before := p.pixels()
		times := previewEval[[2]float64](p, `new Promise((resolve) => {
			const slider = [...document.querySelectorAll('[data-path="emitters.1.size"] [type=range]')].at(-1), start = performance.now();
			window.onDrawn = (at) => resolve([at - start, performance.now() - start]);
			slider.valueAsNumber += (window.way = -(window.way ?? -1)) * 20 * slider.step;
			slider.dispatchEvent(new Event("input"));
		})`)
		toCanvas, waits = append(toCanvas, times[0]), append(waits, times[1])
		if p.awaitText("explosion"); p.pixels() == before {
			b.Fatal("the frame is not a new one")
		}
	}
	reportWaits(b, toCanvas, waits)
}

func TestBrowserPreviewLightsItsPasses(t *testing.T) {
	clitest.InFolder(t, "a.yaml", "size: 48\nfps: 2\nemitters: [{burst: 1, texture: disc, color: gray}]")
	p := openPreviewPage(t, "a.yaml")
	p.awaitCommand("a.yaml")
	p.press(kb.Home)
	const (
		redAt   = `$("#frame").getContext("2d").getImageData(%d, 24, 1, 1).data[0]`
		toRight = 40
	)
	left, right := fmt.Sprintf(redAt, 48-toRight), fmt.Sprintf(redAt, toRight)
	p.enter("#pass", "normal lit")
	p.await(left + " > " + right + " + 20")
	p.drag("#lamp", 220, 0)
	p.await(right + " > " + left + " + 20")
	p.enter("#pass", "normal")
	clitest.Succeed(t, "render", "a.yaml", "--pass", "normal", "--at", "0", "-o", "a.png")
	p.await(fmt.Sprint(right, " === ", clitest.ReadPNG(t, "a_normal.png").NRGBAAt(toRight, 24).R))
	p.enter("#pass", "sixway lit")
	p.await(`$("#status").textContent === "Live" && !$("#lamp").hidden`)
	p.do(chromedp.Focus(chromedp.CSS("#lamp")))
	p.press(strings.Repeat(kb.ArrowLeft, 11))
	p.await(left + " > " + right + " + 20")
	p.screenshot("preview-lit")
	p.enter("#flag-pass", "normal")
	p.click("#products [value=sheet]")
	p.awaitCommand("--pass normal")
	p.click("#download")
	p.await(`$("#sheet-files").textContent.includes("a_normal.png")`)
}
