package importers_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"image"
	"image/color"
	"image/draw"
	"io"
	"os"
	"strings"
	"testing"

	"golang.org/x/image/tiff"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

func TestImportFindsTextures(t *testing.T) {
	const sheet = `{"meta": {"image": "page.png", "scale": "0.5"}, "frames": [{"filename": "dot.png", "frame": {"x": 1, "y": 0, "w": 3, "h": 2},
		"trimmed": true, "spriteSourceSize": {"x": 1, "y": 1}, "sourceSize": {"w": 5, "h": 3}}]}`
	picture := clitest.PNGText(t, importPicture(10, 6, color.White))
	for name, c := range map[string]struct {
		fixture string
		changes []string
		files   []string // beside game/fx/, where the effect is
		height  float64
	}{
		"another machine's path":  {"dot.p", nil, []string{"game/fx/dot.png", picture}, 9.6},
		"another letter case":     {"dot.pex", nil, []string{"game/fx/DOT.PNG", picture}, 9.6},
		"from the page's folder":  {"dot.json", []string{"dot.png", "art/dot.png?v=2"}, []string{"game/Art/dot.png", picture}, 12},
		"high resolution":         {"dot.json", []string{"dot.png", "dot@2x.png"}, []string{"game/fx/dot@2x.png", picture}, 6},
		"under res":               {"dot.tscn", []string{"dot.png", "art/dot.png"}, []string{"game/project.godot", "", "game/art/dot.png", picture}, 12},
		"under res, no project":   {"dot.tscn", []string{"dot.png", "art/dot.png"}, []string{"game/art/dot.png", picture}, 12},
		"SVG":                     {"dot.tscn", []string{"dot.png", "dot.svg"}, []string{"game/fx/dot.svg", `<svg viewBox="0 0 10 6"><circle r="4"/></svg>`}, 12},
		"a trimmed, scaled frame": {"dot.json", nil, []string{"game/fx/art/a.json", sheet, "game/fx/art/page.png", picture}, 12},
		"a libGDX atlas":          {"dot.p", nil, []string{"game/fx/a.atlas", "\npage.png\nsize: 10,6\ndot\n  xy: 1, 1\n  size: 5, 3\n  index: -1\n", "game/fx/page.png", picture}, 9.6},
	} {
		t.Run(name, func(t *testing.T) {
			clitest.InFolder(t, c.files...)
			clitest.WriteFile(t, "game/fx/effect", clitest.ReadFile(t, importFile(t, c.fixture, c.changes...)))
			importOldest(t, "game/fx/effect", "--at", "0.5", "--strict").expect(t, importColumns{"height": c.height})
			t.Chdir("game/fx")
			importOldest(t, "effect", "--at", "0.5", "--strict").expect(t, importColumns{"height": c.height})
		})
	}
}

func TestImportTurnsPackedFramesUpright(t *testing.T) {
	page := importPicture(8, 8, color.White)
	draw.Draw(page, image.Rect(4, 0, 8, 8), image.Black, image.Point{}, draw.Src)
	// The page's black right half is the frame's top if it was turned clockwise, and else its bottom.
	for sheet, c := range map[string]struct {
		text  string
		black int
	}{
		"a.json":  {`{"meta": {"image": "page.png"}, "frames": {"dot.png": {"frame": {"w": 8, "h": 8}, "rotated": true}}}`, 4},
		"a.atlas": {"page.png\ndot\nbounds: 0,0,8,8\nrotate: 90", -4},
	} {
		clitest.InFolder(t, "page.png", clitest.PNGText(t, page), sheet, c.text)
		importFile(t, "dot.json", `"min": 270, "max": 270`, `"min": 0, "max": 0`)
		if dark, light := importPixel(t, "dot.json", "0.1", 6, c.black), importPixel(t, "dot.json", "0.1", 6, -c.black); dark.R > 40 || light.R < 150 {
			t.Errorf("%s: the halves are %v and %v", sheet, dark, light)
		}
	}
}

func TestImportEmbeddedTextures(t *testing.T) {
	var plain bytes.Buffer
	if err := tiff.Encode(&plain, importPicture(4, 8, color.White), nil); err != nil {
		t.Fatal(err)
	}
	pack := func(data []byte, wrap func(io.Writer) io.WriteCloser) []byte {
		var packed bytes.Buffer
		w := wrap(&packed)
		if _, err := w.Write(data); err != nil || w.Close() != nil {
			t.Fatal(err)
		}
		return packed.Bytes()
	}
	asGzip := func(w io.Writer) io.WriteCloser { quick, _ := gzip.NewWriterLevel(w, gzip.BestSpeed); return quick }
	asZlib := func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) }
	embed := func(payload []byte) string {
		return importFile(t, "dot.pex", `"dot.png"`, `"dot.png" data="`+base64.StdEncoding.EncodeToString(payload)+`"`)
	}
	clitest.InFolder(t)
	for _, payload := range [][]byte{plain.Bytes(), pack(plain.Bytes(), asGzip), pack(plain.Bytes(), asZlib)} {
		importOldest(t, embed(payload), "--at", "0.5", "--strict").expect(t, importColumns{"height": 32})
	}
	clitest.Refuse(t, "the embedded texture is damaged", "render", embed(pack(plain.Bytes(), asGzip)[:30]), "--strict")
	clitest.Refuse(t, "inflates past the limit", "render", embed(pack(make([]byte, 66<<20), asGzip)), "--strict")

	importFolder(t)
	importOldest(t, embed(plain.Bytes()), "--at", "0.5").expect(t, importColumns{"height": 8}) // the file comes first
}

func TestImportMissingAndSuppliedTextures(t *testing.T) {
	for _, name := range importDots {
		clitest.InFolder(t, "art/mine.png", clitest.PNGText(t, importPicture(8, 4, color.White)), "fxbake.yaml", "assets: [{effect: "+name+", output: out/a.png, size: 16}]")
		got := clitest.Run(t, "render", importFile(t, name), "--size", "16", "-o", "a.png")
		if got.Code != 0 || !strings.Contains(got.Stderr, "dot.png") || !strings.Contains(got.Stderr, "[missing-texture]") {
			t.Errorf("%s: exit %d\n%s", name, got.Code, got.Stderr)
		}
		if got := clitest.Run(t, "build"); got.Code != 2 || !strings.Contains(got.Stderr, "missing-texture") {
			t.Errorf("%s: build exits %d\n%s", name, got.Code, got.Stderr)
		}
		clitest.Refuse(t, "--texture: cannot read", "render", name, "--texture", "gone.png")
		supplied := clitest.Succeed(t, "dump", name, "--at", "0.5", "--strict", "--texture", "art/mine.png")
		if err := os.Rename("art/mine.png", "dot.png"); err != nil || clitest.Succeed(t, "dump", name, "--at", "0.5") != supplied {
			t.Errorf("%s: a supplied texture differs from a found one (%v)", name, err)
		}
	}
}

func TestImportSuppliedTextureReplacesItsNamesake(t *testing.T) {
	importFolder(t, "art/other.png", clitest.PNGText(t, importPicture(20, 4, color.White)))
	importFile(t, "dot.json", "textureSingle", "textureOrdered", `"texture": "dot.png"`, `"textures": ["dot.png", "other.jpg"]`)
	rows := clitest.Dump(t, "dot.json", "--at", "0.5", "--strict", "--texture", "art/other.png")
	if len(rows) != 2 || rows[0].Value["width"] != 16 || rows[1].Value["width"] != 40 {
		t.Errorf("the particles are %v", rows)
	}
}
