package preview_test

import (
	"encoding/json"
	"fmt"
	"image/color"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/preview/draft"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// An editPage does what the page of fxbake edit does, with no browser.
type editPage struct {
	Draft draft.Draft `json:"draft"`
	File  draft.State `json:"file"`
	Name  string      `json:"name"`

	t            *testing.T
	address, key string
}

func startEdit(t *testing.T, effect string) *editPage {
	t.Helper()
	p := &editPage{t: t}
	p.address, p.key, _ = strings.Cut(startServing(t, "edit", effect), "?")
	if _, text := previewAsk(t, p.address+"edit/document?"+p.key, ""); json.Unmarshal([]byte(text), p) != nil {
		t.Fatal(text)
	}
	p.Draft.Put("7", "fps")
	return p
}

func (p *editPage) body() string {
	data, _ := json.Marshal(p)
	return string(data)
}

// save expects a status, and some text in the reply.
func (p *editPage) save(name string, status int, part string) {
	p.t.Helper()
	p.Name = name
	got, text := previewAsk(p.t, p.address+"edit/save?"+p.key, p.body())
	if got != status || !strings.Contains(text, part) {
		p.t.Fatalf("saving as %q: %d %s, want %d and %q", name, got, text, status, part)
	}
	_ = json.Unmarshal([]byte(text), &p.File) // a refusal leaves it as it was
}

func TestEditNeedsItsSecret(t *testing.T) {
	clitest.InFolder(t, "a.yaml", previewEffect)
	p := startEdit(t, "a.yaml")
	effect := "effects/" + previewList(t, p.address, "").Effects[0].ID
	tuning, _ := json.Marshal(map[string]any{"draft": p.Draft})
	for path, body := range map[string]string{
		"edit/save": p.body(), "edit/document": "", "edit/textures": "", "edit/texture": "",
		effect + "/clip": string(tuning), effect + "/sheet": string(tuning), effect + "/download/effect": string(tuning),
	} {
		for key, headers := range map[string][]string{"": nil, p.key + "A": nil, p.key: {"Origin", "null"}} {
			if status, text := previewAsk(t, p.address+path+"?"+key, body, headers...); status != http.StatusForbidden || strings.Contains(text, p.key) {
				t.Errorf("%s?%s %v: %d %.80s", path, key, headers, status, text)
			}
		}
	}
	preview := startPreview(t, "a.yaml")
	saved, _ := previewAsk(t, preview+"edit/save", p.body())
	drafted, _ := previewAsk(t, preview+effect+"/clip", string(tuning))
	if saved != http.StatusNotFound || drafted != http.StatusForbidden || clitest.ReadFile(t, "a.yaml") != previewEffect {
		t.Errorf("a preview answers %d to a save and %d to a draft, or the file has changed", saved, drafted)
	}
	clitest.Refuse(t, "is a folder", "edit", ".")
}

func TestEditWritesOnlyItsFileOrANewOneBesideIt(t *testing.T) {
	clitest.InFolder(t, "fx/a.yaml", previewEffect, "fx/b.yaml", "theirs")
	p := startEdit(t, "fx/a.yaml")
	for _, name := range []string{"../c", "sub/c", `..\c`, ".hidden", "fxbake"} {
		p.save(name, http.StatusUnprocessableEntity, "cannot name an effect")
	}
	p.save("b", http.StatusConflict, "already exists")
	p.File.Path = "fx/b.yaml"
	p.save("", http.StatusConflict, "nothing was written")
	p.File.Path = "fx/a.yaml"
	p.save("", http.StatusOK, "fx/a.yaml")
	mine := strings.Replace(previewEffect, "fps: 10", "fps: 7", 1)
	if got := clitest.ReadFile(t, "fx/a.yaml"); got != mine {
		t.Errorf("saved:\n%s", got)
	}
	previewSave(t, "fx/a.yaml", "# meanwhile\n"+mine)
	p.save("", http.StatusConflict, "changed by another program")
	p.save("c.txt", http.StatusOK, "fx/c.txt.yaml")
	if err := os.Chmod("fx/c.txt.yaml", 0o444); err != nil {
		t.Fatal(err)
	}
	p.save("", http.StatusUnprocessableEntity, "read-only")
	files, _ := os.ReadDir("fx")
	if len(files) != 3 || clitest.ReadFile(t, "fx/a.yaml") != "# meanwhile\n"+mine || clitest.ReadFile(t, "fx/b.yaml") != "theirs" {
		t.Errorf("something was lost, or left behind: %v", files)
	}
}

func TestEditExtendsWhatItCannotChange(t *testing.T) {
	clitest.InFolder(t, "torch.yaml", "taken", "fx/e.json", clitest.PixiDot, "fx/dot.png", previewSquare(t, color.NRGBA{R: 255, A: 255}))
	for effect, file := range map[string]string{"torch": "torch-2.yaml", "fx/e.json": "fx/e.yaml"} {
		startEdit(t, effect).save("", http.StatusOK, file)
		got := clitest.Succeed(t, "render", file, "--size", "16", "--strict", "-o", "-")
		if text := clitest.ReadFile(t, file); strings.Count(text, "\n") != 3 || got != clitest.Succeed(t, "render", effect, "--size", "16", "--fps", "7", "-o", "-") {
			t.Errorf("%s is not %s at another rate:\n%s", file, effect, text)
		}
	}
}

func TestPreviewEffectFileHoldsTheFlagsOrSaysSo(t *testing.T) {
	const fixed = "camera: {view: [90, 90]}\nduration: 0.8\n"
	clitest.InFolder(t, "fx/a.yaml", fixed+previewEffect, "fx/slow.yaml", "time_scale: 0.5\n"+previewEffect, "sky.png", previewSquare(t, color.NRGBA{B: 90, A: 255}),
		"fx/ring.yaml", "emitters: [{name: a, burst: 30, size: 2, shape: {circle: 5, edge: true}}]", "fx/child.yaml", "extends: ring.yaml\nsize: 32")
	for _, c := range []struct{ line, tuning, left string }{
		{"fx/a.yaml --pixel-art --frames 3", `{"mute": ["smoke"]}`, ""},
		{"fx/a.yaml --palette red,white --outline blue --upscale 2 --dither 0.5", `{"flags": {"size": "20x30", "frames": "7"}}`, ""},
		{"fx/slow.yaml --frames 4 --fps 8 --loop --pivot 0.5,0.7 --rotate 30", `{}`, ""},
		{"fx/slow.yaml --duration 0.5 --background sky.png", `{}`, ""},
		{"fx/child.yaml --set a.shape.circle=9", `{}`, ""},
		{"fx/a.yaml --pixels-per-unit 2", `{}`, "--pixels-per-unit 2"},
	} {
		t.Run(c.line, func(t *testing.T) {
			effect := startPreviewOfOne(t, strings.Fields(c.line)...)
			response, err := http.Post(effect+"/download/effect", "", strings.NewReader(c.tuning))
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			_, text := previewAsk(t, effect+"/download/effect", c.tuning)
			clitest.WriteFile(t, "fx/tuned.yaml", text)
			args := append([]string{"render", "fx/tuned.yaml", "-o", "-"}, strings.Fields(c.left)...)
			if !strings.Contains(c.line, "--background") {
				args = append(args, "--background", "black")
			}
			if previewWhole(t, effect, c.tuning).raw() != clitest.Succeed(t, args...) {
				t.Errorf("other frames come from:\n%s", text)
			}
			if notes := response.Header.Get("Fxbake-Notes"); strings.Contains(notes, "--") != (c.left != "") {
				t.Errorf("its notes are %s", notes)
			}
		})
	}
}

func TestPreviewFlagsNameNoFile(t *testing.T) {
	clitest.InFolder(t, "a.yaml", previewEffect, "other.png", previewSquare(t, color.NRGBA{R: 255, A: 255}))
	effect := startPreviewOfOne(t, "a.yaml")
	for flags, want := range map[string]string{
		`"vary": "smoke.texture=glow,other.png"`: "cannot name a file", `"background": "other.png"`: "cannot set", `"size": "99999"`: "size: ",
	} {
		if status, text := previewAsk(t, effect+"/sheet", `{"flags": {`+flags+`}}`); status != http.StatusUnprocessableEntity || !strings.Contains(text, want) {
			t.Errorf("%s: %d %.80s", flags, status, text)
		}
	}
}

func TestPreviewSaysThatAFolderIsCutShort(t *testing.T) {
	clitest.InFolder(t, "0.yaml", previewEffect)
	for i := range 2001 {
		if err := os.Mkdir(fmt.Sprint("f", i), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	said := func(folder string) bool {
		_, text := previewAsk(t, startPreview(t, folder)+"effects", "")
		return strings.Contains(text, "stopped at its limit")
	}
	clitest.WriteFile(t, "f0/a.yaml", previewEffect)
	if got := []bool{said("."), said("f0")}; !slices.Equal(got, []bool{true, false}) {
		t.Errorf("the large folder and the small one are cut short: %v", got)
	}
}
