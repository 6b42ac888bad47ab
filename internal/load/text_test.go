package load_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/presets"
)

func filesOf(texts ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i := 0; i < len(texts); i += 2 {
		files[texts[i]] = &fstest.MapFile{Data: []byte(texts[i+1])}
	}
	return files
}

func fixture(t *testing.T, name, old, replacement string) string {
	text, err := os.ReadFile("importers/testdata/" + name)
	if err != nil || !strings.Contains(string(text), old) {
		t.Fatalf("%s lacks %q: %v", name, old, err)
	}
	return strings.Replace(string(text), old, replacement, 1)
}

// unmarked is ASCII as UTF-16 with no byte-order mark.
func unmarked(text string) string { return strings.Join(strings.Split(text, ""), "\x00") + "\x00" }

const (
	withModel = "emitters: [{burst: 1, model: m.obj}]"
	triangle  = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
)

func TestBadByteInCommentLeavesTheRestAlone(t *testing.T) {
	for _, mark := range []string{"", "\ufeff"} {
		e, err := presets.Load("a.yaml", presets.Options{FS: filesOf("a.yaml", mark+"# caf\xe9\nname: 火花 # \xb0\nemitters: [{burst: 1}]")})
		if err != nil || e.Name != "火花" || len(e.Warnings) > 0 {
			t.Errorf("got %+v, %v", e, err)
		}
	}
}

func TestBadBytesWarnWhereTheTextIsUsed(t *testing.T) {
	for _, c := range []struct {
		place string // of the warning, or "" for none
		files []string
	}{
		{"a.yaml:3:", []string{"a.yaml", "# \xe9\nemitters: [{burst: 1}]\ndescription: caf\xe9"}},
		{"a.yaml:3:", []string{"a.yaml", "description: |\n  one\n  caf\xe9\nemitters: [{burst: 1}]"}},
		{"a.yaml:1:", []string{"a.yaml", "params: {dur\xe9e: 2}\nemitters: [{burst: 1, life: $dur\xe9e}]"}},
		{"a.yaml:2:", []string{"a.yaml", "extends: explosion\nsize: 64\xd732"}},
		{"a.yaml:1:", []string{"a.yaml", "extends: \xe9t\xe9/f\xeate.yaml", "été/fête.yaml", "extends: fire"}},
		{"b.json:2:", []string{"a.yaml", "include: b.json", "b.json", "{\"emitters\":\n[{\"name\": \"\xe9\", \"burst\": 1}]}"}},
		{"", []string{"a.yaml", "description: \ufffd is valid\nemitters: [{burst: 1}]"}},
		{"", []string{"a.yaml", withModel, "m.obj", "# \xa9\no W\xfcrfel\n" + triangle}},
		{"", []string{"a.yaml", "emitters: [{burst: 1, texture: a.svg}]", "a.svg", "<svg width='4' height='4'><title>\xe9</title></svg>"}},
		{"m.obj:2:", []string{"a.yaml", withModel, "m.obj", "\nusemtl gr\xfcn\n" + triangle}},
		{"m.mtl:2:", []string{"a.yaml", withModel, "m.obj", "mtllib m.mtl\n" + triangle, "m.mtl", "# \xa9\nnewmtl gr\xfcn\nKd 0 1 0"}},
		{"", []string{"a.yaml", "extends: explosion\npost: {pixel_art: {palette: p.gpl}}", "p.gpl", "GIMP Palette\n# \xa9\n0 255 0 gr\xfcn"}},
		{"", []string{"a", fixture(t, "dot.plist", "<dict>", "<dict><!-- \xa9 --><key>configName</key><string>\xe9</string>")}},
		{"a:18:", []string{"a", fixture(t, "dot.plist", "dot.png", "d\xf6t.png")}},
		{"a:3:", []string{"a", fixture(t, "dot.pex", "dot.png", "d\xf6t.png")}},
		{"a:12:", []string{"a", fixture(t, "dot.json", "dot.png", "d\xf6t.png")}},
		{"a:1:", []string{"a", fixture(t, "dot.p", "Dots", "D\xf6ts")}},
		{"a:14:", []string{"a", fixture(t, "dot.tscn", `"Dots"`, "\"D\xf6ts\"")}},
		{"", []string{"a", fixture(t, "dot.tscn", "amount = 1", "; \xa9\neditor_description = \"\xe9\"\namount = 1")}},
	} {
		e, err := presets.Load(c.files[0], presets.Options{FS: filesOf(c.files...)})
		if err != nil {
			t.Errorf("%.60q: %v", c.files, err)
			continue
		}
		var got string
		for _, w := range e.Warnings {
			if w.Name == "not-utf8" {
				got += w.Message
			}
		}
		if (got == "") != (c.place == "") || !strings.HasPrefix(got, c.place) || strings.Count(got, "save the file as UTF-8") != min(len(got), 1) {
			t.Errorf("%.60q warns %q, want one warning at %q", c.files, got, c.place)
		}
	}
}

func TestImportedPathWithBadByteFindsItsFile(t *testing.T) {
	dot := clitest.PNGText(t, clitest.Sketch("RG"))
	e, err := presets.Load("a", presets.Options{FS: filesOf("a", fixture(t, "dot.pex", "dot.png", "d\xf6t.png"), "döt.png", dot)})
	if err != nil || len(e.Warnings) != 1 || !slices.Contains(e.Files, "döt.png") {
		t.Errorf("got %+v, %v", e, err)
	}
}

func TestProjectFileWarnsOfBadBytes(t *testing.T) {
	clitest.InFolder(t, "fête.yaml", "size: 8\nemitters: [{burst: 1}]",
		"fxbake.yaml", "# \xa9\nassets: [{effect: f\xeate.yaml, output: \"{name}.gif\"}]")
	for _, args := range [][]string{{"build"}, {"test", "--update"}} {
		if got := clitest.Run(t, args...); got.Code != 0 || !strings.Contains(got.Stderr, "fxbake.yaml:2: ") {
			t.Errorf("%v: %+v", args, got)
		}
	}
	clitest.ReadFile(t, "fête.gif")
	clitest.Refuse(t, "--allow not-utf8", "build", "--strict")
}

func TestErrorsNameTheEncoding(t *testing.T) {
	for _, files := range [][]string{
		{"a.yaml", "emitters: [{burst: 1, texture: \xe9.png}]", "é.png", "", "è.png", ""},
		{"a.yaml", "extends: \xe9.yaml", "e.yaml", "extends: fire"},
		{"a.yaml", "emitters: [{burst: 1, life:\xa02}]"},
		{"a.yaml", unmarked("extends: fire\n")},
		{"a.plist", unmarked(fixture(t, "dot.plist", "", ""))},
		{"a.yaml", "emitters: [{burst: 1, texture: a.svg}]", "a.svg", unmarked(`<svg width="4" height="4"/>`)},
		{"a.yaml", withModel, "m.obj", unmarked(triangle)},
		{"a.yaml", withModel, "m.obj", "mtllib m.mtl\n" + triangle, "m.mtl", unmarked("newmtl a\nKd 0 1 0")},
		{"a.yaml", "extends: explosion\npost: {pixel_art: {palette: p.hex}}", "p.hex", unmarked("ff0000\n")},
	} {
		if _, err := presets.Load(files[0], presets.Options{FS: filesOf(files...)}); err == nil || !strings.Contains(err.Error(), "as UTF-8") {
			t.Errorf("%.60q: %v", files, err)
		}
	}
}
