package review_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/review/report"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

const fireEffect = `size: 32
emitters:
  - name: fire
    burst: 12
    life: 0.3
    speed: 20..60
    spread: 180
    size: 16
    color: orange
    blend: additive
`

// editedFire returns fireEffect with some replacements.
func editedFire(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(fireEffect) }

// expectExit runs a command line that must end with some code, and print some phrases.
func expectExit(t *testing.T, code int, line string, phrases ...string) string {
	t.Helper()
	got := clitest.Run(t, strings.Fields(line)...)
	said := got.Stdout + got.Stderr
	if got.Code != code || slices.ContainsFunc(phrases, func(p string) bool { return !strings.Contains(said, p) }) {
		t.Errorf("fxbake %s: exit %d, want %d and %q in:\n%s", line, got.Code, code, phrases, said)
	}
	return said
}

func readReport(t *testing.T) (r report.Report, outline string) {
	t.Helper()
	if err := json.Unmarshal([]byte(clitest.ReadFile(t, "out/report/report.json")), &r); err != nil {
		t.Fatal(err)
	}
	var parts []string
	for _, e := range r.Entries {
		parts = append(parts, string(e.Status)+" "+e.Name)
	}
	return r, strings.Join(parts, ", ")
}

// spottedPNG is 8x8 of one colour, but for one pixel.
func spottedPNG(t *testing.T, all, one color.NRGBA) string {
	picture := &image.NRGBA{Pix: bytes.Repeat([]byte{all.R, all.G, all.B, all.A}, 64), Stride: 32, Rect: image.Rect(0, 0, 8, 8)}
	picture.SetNRGBA(5, 2, one)
	return clitest.PNGText(t, picture)
}

func makeLink(t *testing.T, target, path string) {
	t.Helper()
	if err := os.Symlink(target, path); err != nil {
		t.Skip("cannot make links: ", err)
	}
}

func removeFile(t *testing.T, path string) {
	t.Helper()
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
}

func TestDiffAndTestJudgeEffectsAlike(t *testing.T) {
	for _, c := range []struct {
		why, after string
		code       int
		says       []string
		saysNot    string
	}{
		{"1% dimmer", fireEffect + "    intensity: 0.99\n", 1, []string{"emitters.fire.intensity: (none) → 0.99", "9 of 9 frames"}, "length"},
		{"one frame late", fireEffect + "    delay: 0.0333333\n", 1, []string{"length 0.3 s → 0.333 s", "9 of 9 frames"}, "rate 30"},
		{"one particle gone", editedFire("burst: 12", "burst: 11"), 1, []string{"emitters.fire.burst: 12 → 11", "frames, with"}, "length"},
		{"additive to alpha", editedFire("additive", "alpha"), 1, []string{"9 of 9 frames"}, "length"},
		{"twice as large", editedFire("20..60", "40..120", "size: 16", "size: 32"), 1, []string{"framing ", "9 of 9 frames"}, "length"},
		{"another size", editedFire("size: 32", "size: 48"), 1, []string{"size 32x32 → 48x48"}, "framing 4"},
		{"another rate", fireEffect + "fps: 60\n", 1, []string{"rate 30 fps → 60 fps", "otherwise the same pixels"}, "length"},
		{"a background", fireEffect + "background: black\n", 1, []string{"background: (none) → black"}, "length"},
		{"keys and comments", "# hot\n" + editedFire("size: 32\n", "", "    burst: 12\n", "") + "    burst: 12 # many\nsize: 32\ndescription: Fire\n", 0, []string{"1 equal"}, "→"},
	} {
		t.Run(c.why, func(t *testing.T) {
			clitest.InFolder(t, "a.yaml", fireEffect, "b.yaml", c.after)
			said := expectExit(t, c.code, "diff a.yaml b.yaml --report none", c.says...)
			clitest.Succeed(t, "test", "a.yaml", "--update")
			clitest.WriteFile(t, "a.yaml", c.after)
			if said += expectExit(t, c.code, "test a.yaml --report none", c.says...); strings.Contains(said, c.saysNot) {
				t.Errorf("%q is in:\n%s", c.saysNot, said)
			}
			if slices.Contains(clitest.Tree(t), "out") {
				t.Error("--report none wrote a report")
			}
		})
	}
}

func TestDiffPictures(t *testing.T) {
	grey, white := color.NRGBA{90, 90, 90, 255}, color.NRGBA{255, 255, 255, 255}
	var indexed bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&indexed, image.NewPaletted(image.Rect(0, 0, 8, 8), color.Palette{grey})); err != nil {
		t.Fatal(err)
	}
	clitest.InFolder(t, "grey.png", spottedPNG(t, grey, grey), "indexed.png", indexed.String(),
		"off.png", spottedPNG(t, grey, color.NRGBA{90, 91, 90, 255}),
		"clear.png", spottedPNG(t, color.NRGBA{}, color.NRGBA{}), "hidden.png", spottedPNG(t, color.NRGBA{R: 70}, color.NRGBA{B: 9}),
		"shade.png", spottedPNG(t, color.NRGBA{}, color.NRGBA{A: 1}), "white.png", spottedPNG(t, color.NRGBA{}, white),
		"wide.png", clitest.PNGText(t, image.NewNRGBA(image.Rect(0, 0, 9, 8))), "cut.png", indexed.String()[:60])
	expectExit(t, 0, "diff grey.png indexed.png")
	expectExit(t, 0, "diff clear.png hidden.png")
	expectExit(t, 1, "diff clear.png hidden.png --alpha premultiplied", "64 pixels")
	expectExit(t, 1, "diff grey.png off.png", "1 pixel off by up to 1 level")
	expectExit(t, 0, "diff grey.png off.png --threshold 1")
	expectExit(t, 1, "diff clear.png shade.png")
	expectExit(t, 1, "diff clear.png white.png --max-pixels 1.5%")
	expectExit(t, 0, "diff clear.png white.png --max-pixels 1.6%")
	expectExit(t, 0, "diff clear.png white.png --max-pixels 1")
	expectExit(t, 1, "diff clear.png wide.png --threshold 255", "size 8x8 → 9x8")
	clitest.Refuse(t, "cannot read cut.png: the PNG image is damaged", "diff", "cut.png", "cut.png")
	clitest.Refuse(t, "cannot read nowhere.png", "diff", "grey.png", "nowhere.png")
	clitest.Refuse(t, "two folders, or two files", "diff", "grey.png", "out")
	clitest.Refuse(t, "usage", "diff", "grey.png")
	clitest.Refuse(t, "percentage", "diff", "grey.png", "off.png", "--max-pixels", "0.5")
	clitest.Refuse(t, "--max-memory", "diff", "grey.png", "off.png", "--max-memory", "1kB")
}

func TestDiffAnEffectWithItsRenderings(t *testing.T) {
	clitest.InFolder(t, "a.yaml", fireEffect, "b.yaml", "extends: a.yaml\nemitters: [{name: fire, burst: 11}]")
	clitest.Succeed(t, "render", "a.yaml", "-o", "a.apng", "-o", "a.webp", "-o", "a.gif")
	clitest.Succeed(t, "render", "a.yaml", "-o", "fast.apng", "--fps", "60")
	clitest.Succeed(t, "test", "a.yaml", "--update")
	expectExit(t, 0, "diff a.yaml a.apng")
	expectExit(t, 0, "diff a.webp a.apng")
	expectExit(t, 0, "diff a.gif a.yaml --threshold 40")
	expectExit(t, 0, "diff a.yaml baselines/a.yaml.png")
	expectExit(t, 1, "diff a.apng b.yaml")
	expectExit(t, 1, "diff a.apng fast.apng", "rate 30 fps → 60 fps", "only those between them differ")
	expectExit(t, 1, "diff a.yaml b.yaml --seeds 1..2", "b.yaml@seed2", "2 changed")
	if r, _ := readReport(t); len(r.Entries[0].Keys) != 2 {
		t.Errorf("want only extends and burst among %v", r.Entries[0].Keys)
	}
}

func TestDiffFoldersAndTheirReport(t *testing.T) {
	grey := color.NRGBA{90, 90, 90, 255}
	plain := spottedPNG(t, grey, grey)
	clitest.InFolder(t, "a/same.png", plain, "b/same.png", plain, "a/gone.png", plain, "b/in/new.yaml", fireEffect,
		"a/1-slight.png", plain, "b/1-slight.png", spottedPNG(t, grey, color.NRGBA{99, 90, 90, 255}),
		"a/2-stark.yaml", fireEffect, "b/2-stark.yaml", editedFire("orange", "blue"),
		"a/broken.yaml", fireEffect, "b/broken.yaml", "{{{", "b/config.yaml", "port: 80", "b/.hidden/x.png", plain, "empty/notes.txt", "")
	expectExit(t, 2, "diff a b", "b/broken.yaml:", "1 error, 2 changed, 1 added, 1 removed, 1 equal")
	r, outline := readReport(t)
	if want := "error broken.yaml, changed 2-stark.yaml, changed 1-slight.png, added in/new.yaml, removed gone.png, equal same.png"; outline != want {
		t.Fatalf("got %s, want %s", outline, want)
	}
	files := r.Entries[1].Files
	animation, err := gif.DecodeAll(strings.NewReader(clitest.ReadFile(t, "out/report/"+files.GIF)))
	if err != nil || len(animation.Image) != 9 || animation.Config.Width < 3*160 {
		t.Errorf("the GIF is not three panels of 9 frames: %v", err)
	}
	// The first frame has every particle in the middle.
	worst, middle := clitest.ReadPNG(t, "out/report/"+files.PNG), 24+80
	if before, after := worst.NRGBAAt(6+80, middle), worst.NRGBAAt(172+80, middle); before.R <= before.B || after.B <= after.R {
		t.Errorf("the worst frame shows %v before and %v after", before, after)
	}
	var junit struct {
		Cases []struct {
			Failure, Error *struct{} `xml:",omitempty"`
		} `xml:"testsuite>testcase"`
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr"`
	}
	text := clitest.ReadFile(t, "out/report/junit.xml")
	if err := xml.Unmarshal([]byte(text), &junit); err != nil || len(junit.Cases) != 6 || junit.Failures != 4 || junit.Errors != 1 || strings.Count(text, "<failure ") != 4 {
		t.Errorf("%v in:\n%s", err, text)
	}
	if summary := clitest.ReadFile(t, "out/report/summary.md"); !strings.Contains(summary, "| `emitters.fire.color` | `orange` | `blue` |") {
		t.Errorf("no key in:\n%s", summary)
	}

	clitest.WriteFile(t, "out/report/changes/000-mine.png", "kept")
	expectExit(t, 0, "diff a a")
	if left, _ := os.ReadDir("out/report/changes"); len(left) != 1 {
		t.Errorf("want only the user's file among %v", left)
	}
	clitest.Refuse(t, "hold no effects", "diff", "empty", "empty")
	clitest.WriteFile(t, "site/index.html", "mine")
	clitest.Refuse(t, "not part of an earlier report", "diff", "a", "b", "--report", "site")
	removeFile(t, "out/report/summary.md")
	makeLink(t, "../../site/index.html", "out/report/summary.md")
	clitest.Refuse(t, "it is a link", "diff", "a", "b")
}

// markupName is markup in HTML, Markdown and XML, and an escape code.
const markupName = "<img src=x onerror=document.title='ran'>|`[a](b) @all &amp; ]]>\x1b[31m"

func diffWithMarkup(t *testing.T) string {
	description, _ := json.Marshal("</script>\n# " + markupName)
	clitest.InFolder(t, "a/"+markupName+".yaml", fireEffect, "b/"+markupName+".yaml", editedFire("orange", "blue")+"description: "+string(description))
	return expectExit(t, 1, "diff a b")
}

func TestDiffKeepsNamesAsText(t *testing.T) {
	if said := diffWithMarkup(t); strings.Contains(said, "\x1b") {
		t.Errorf("an escape code reached the terminal: %q", said)
	}
	for name, markup := range map[string][]string{"index.html": {"<img", "</script>\\n"}, "summary.md": {"<img", "|`", "[a]", "@all", "&amp;", "\n# "}, "junit.xml": {"<img", "]]>"}} {
		for _, piece := range append(markup, "\x1b") {
			if strings.Contains(clitest.ReadFile(t, "out/report/"+name), piece) {
				t.Errorf("%s holds %q", name, piece)
			}
		}
	}
	var junit struct {
		Case struct {
			Name string `xml:"name,attr"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal([]byte(clitest.ReadFile(t, "out/report/junit.xml")), &junit); err != nil || !strings.HasPrefix(junit.Case.Name, markupName[:60]) {
		t.Errorf("junit.xml names %q, %v", junit.Case.Name, err)
	}
}

func runGit(t *testing.T, line string) string {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	out, err := exec.Command("git", strings.Fields("-c user.name=test -c user.email=test@example.com "+line)...).CombinedOutput()
	if err != nil {
		t.Fatalf("git %s: %s", line, out)
	}
	return string(out)
}

func TestDiffGit(t *testing.T) {
	red, blue := color.NRGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 255}
	clitest.InFolder(t, ".gitignore", "out\nignored.yaml", "art/dot.png", spottedPNG(t, red, red), "parts/spark.yaml", fireEffect,
		"fx/textured.yaml", fireEffect+"    texture: ../art/dot.png\n", "fx/whole.yaml", "size: 32\ninclude: [{effect: ../parts/spark.yaml}]",
		"fx/same.yaml", fireEffect, "fx/noted.yaml", fireEffect, "fx/gone.yaml", fireEffect, "fx/mended.yaml", fireEffect+"oops: 1",
		"fx/shown.yaml", fireEffect+"    opacity: 0\ncamera: {view: [50, 50]}")
	clitest.Refuse(t, "git", "diff", "--git", "HEAD")
	for _, line := range []string{"init -q", "add -A", "commit -qm first"} {
		runGit(t, line)
	}
	expectExit(t, 0, "diff --git HEAD parts fx/same.yaml", "2 equal")
	clitest.WriteFile(t, "art/dot.png", spottedPNG(t, red, blue))
	clitest.WriteFile(t, "parts/spark.yaml", editedFire("orange", "blue"))
	clitest.WriteFile(t, "fx/noted.yaml", "# a comment\n"+fireEffect)
	for _, name := range []string{"new", "ignored", "mended"} {
		clitest.WriteFile(t, "fx/"+name+".yaml", fireEffect)
	}
	clitest.WriteFile(t, "fx/shown.yaml", fireEffect+"camera: {view: [50, 50]}")
	removeFile(t, "fx/gone.yaml")
	status, index := runGit(t, "status --short"), clitest.ReadFile(t, ".git/index")

	t.Chdir("fx")
	expectExit(t, 1, "diff --git HEAD", "../art/dot.png: sha256:", "../parts/spark.yaml: emitters.fire.color: orange → blue", "could not be read before")
	const want = "changed fx/whole.yaml, changed fx/textured.yaml, changed fx/mended.yaml, changed fx/shown.yaml, added fx/new.yaml, removed fx/gone.yaml, equal fx/noted.yaml, equal fx/same.yaml"
	if _, outline := readReport(t); outline != want {
		t.Errorf("got %s, want %s", outline, want)
	}
	t.Chdir("..")
	if clitest.ReadFile(t, ".git/index") != index || runGit(t, "status --short") != status {
		t.Error("the work tree or the index was changed")
	}
	clitest.Refuse(t, "none starts with a dash", "diff", "--git", "--output=stolen")
	clitest.Refuse(t, "knows no revision", "diff", "--git", "nowhere")
	clitest.Refuse(t, "holds no effects", "diff", "--git", "HEAD", "art")
	clitest.Refuse(t, "outside the repository", "diff", "--git", "HEAD", "..")
}

func TestDiffGitAndTestConfineEffects(t *testing.T) {
	const secret = "emitters: [{swordfish: 1}]"
	include := func(path string) string { return "include: [{effect: " + path + "}]" }
	clitest.InFolder(t, "secret.yaml", secret, "p/good.yaml", fireEffect, "p/up.yaml", include("../secret.yaml"), "p/linked.yaml", include("door/secret.yaml"),
		"p/token.yaml", include(".git/token.yaml"), "p/linked-token.yaml", include("inner/token.yaml"), "p/folder.yaml", fireEffect+"    texture: art.png", "p/art.png/x", "")
	here, _ := os.Getwd()
	t.Chdir("p")
	clitest.WriteFile(t, "absolute.yaml", include(here+"/secret.yaml"))
	runGit(t, "init -q")
	clitest.WriteFile(t, ".git/token.yaml", secret)
	makeLink(t, "..", "door")
	makeLink(t, ".git", "inner")
	makeLink(t, "../secret.yaml", "itself.yaml")
	runGit(t, "add -A")
	runGit(t, "commit -qm first")
	for _, line := range []string{"diff --git HEAD", "test"} {
		if said := expectExit(t, 2, line, "7 errors, 1 ", "outside the project", "git's own", "it is a folder"); strings.Contains(said, "swordfish") {
			t.Errorf("%s read a file that it must not:\n%s", line, said)
		}
	}
}
