package project_test

import (
	"encoding/json"
	"image"
	"image/color"
	"image/draw"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxbake/fxbake/internal/cli"
	"github.com/fxbake/fxbake/internal/project"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

func plainTexture(t *testing.T, c color.Color) string {
	t.Helper()
	picture := image.NewNRGBA(image.Rect(0, 0, 4, 4))
	draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return clitest.PNGText(t, picture)
}

const dotEffect = "emitters: [{burst: 3, life: 0.3, speed: 30, spread: 180}]"

func inProject(t *testing.T) {
	t.Helper()
	clitest.InFolder(t, "fxbake.yaml", `
defaults: {size: 16, frames: 3, format: json}
assets:
  - {effect: fx/*.yaml, output: "game/{name}.png"}
  - effect: coin-burst
    output: "gif/{variant}.gif"
    variants: {plain: {}, retro: {palette: p.hex}}
  - {effect: hit-sparks, output: frames/}
`,
		"fx/textured.yaml", "emitters: [{burst: 1, texture: ../art/t.png}]", "art/t.png", plainTexture(t, color.White),
		"fx/outer.yaml", "include: {effect: ../parts/inner.yaml}", "parts/inner.yaml", dotEffect,
		"p.hex", "ff0000\nffff00\n")
}

// allContents returns the bytes of every file under the working folder.
func allContents(t *testing.T) map[string]string {
	t.Helper()
	contents := map[string]string{}
	for _, path := range clitest.Tree(t) {
		if data, err := os.ReadFile(path); err == nil {
			contents[path] = string(data)
		}
	}
	return contents
}

func replaceIn(t *testing.T, path, old, with string) {
	t.Helper()
	clitest.WriteFile(t, path, strings.Replace(clitest.ReadFile(t, path), old, with, 1))
}

// expectBuilt runs a build, and checks which entries it baked, by the first file of each.
func expectBuilt(t *testing.T, want string, flags ...string) {
	t.Helper()
	var result struct {
		Entries []struct {
			Status  string
			Outputs []string
		}
	}
	if err := json.Unmarshal([]byte(clitest.Succeed(t, append([]string{"build", "--json"}, flags...)...)), &result); err != nil {
		t.Fatal(err)
	}
	var built []string
	for _, e := range result.Entries {
		if e.Status == "built" {
			built = append(built, e.Outputs[0])
		}
	}
	if got := strings.Join(built, " "); got != want {
		t.Errorf("built %q, want %q", got, want)
	}
}

const everyEntry = "game/outer.json game/textured.json gif/plain.gif gif/retro.gif frames/0000.png"

func TestBuildMakesWhatTheCommandsMake(t *testing.T) {
	inProject(t)
	expectBuilt(t, everyEntry)
	built := allContents(t)
	clitest.Succeed(t, strings.Fields("sheet fx/*.yaml -o game/{name}.png --size 16 --frames 3")...)
	clitest.Succeed(t, strings.Fields("render coin-burst -o gif/retro.gif --palette p.hex --size 16 --frames 3")...)
	clitest.Succeed(t, strings.Fields("render hit-sparks -o frames/ --size 16 --frames 3")...)
	if !maps.Equal(built, allContents(t)) {
		t.Error("the commands wrote other bytes")
	}
	here, _ := os.Getwd()
	for path, text := range built {
		if strings.Contains(text, here) || strings.Contains(text, ".fxbake") {
			t.Errorf("%s holds a path of this machine", path)
		}
	}
}

func TestSecondBuildWritesNothing(t *testing.T) {
	inProject(t)
	clitest.Succeed(t, "build")
	longAgo, paths := time.Unix(1e9, 0), append(clitest.Tree(t), ".")
	for _, path := range paths {
		if err := os.Chtimes(path, longAgo, longAgo); err != nil {
			t.Fatal(err)
		}
	}
	if got := clitest.Run(t, "build"); got != (clitest.Outcome{Stderr: "0 built, 5 up to date\n"}) {
		t.Errorf("got %+v", got)
	}
	for _, path := range append(clitest.Tree(t), ".") {
		if info, err := os.Stat(path); err != nil || !info.ModTime().Equal(longAgo) {
			t.Errorf("%s was touched", path)
		}
	}
}

func TestBuildBakesOnlyWhatChanged(t *testing.T) {
	inProject(t)
	expectBuilt(t, everyEntry)
	clitest.WriteFile(t, "art/t.png", plainTexture(t, color.Black))
	expectBuilt(t, "game/textured.json")
	replaceIn(t, "parts/inner.yaml", "3", "4")
	expectBuilt(t, "game/outer.json")
	replaceIn(t, "fx/textured.yaml", "1", "2")
	expectBuilt(t, "game/textured.json")
	replaceIn(t, "p.hex", "ff0000", "00ff00")
	expectBuilt(t, "gif/retro.gif")
	replaceIn(t, "fxbake.yaml", "plain: {}", "plain: {seed: 2}")
	expectBuilt(t, "gif/plain.gif")
	replaceIn(t, "fxbake.yaml", "size: 16, frames: 3", "frames: 3, size: 16")
	clitest.WriteFile(t, "fx/new.yaml", dotEffect)
	expectBuilt(t, "game/new.json")
	if err := os.Remove("fx/new.yaml"); err != nil {
		t.Fatal(err)
	}
	clitest.WriteFile(t, "game/outer.png", "altered")
	if err := os.Remove("frames/0001.png"); err != nil {
		t.Fatal(err)
	}
	expectBuilt(t, "game/outer.json frames/0000.png")
	expectBuilt(t, everyEntry, "--force")

	program := *project.ProgramDigest
	defer func() { *project.ProgramDigest = program }()
	*project.ProgramDigest = func() string { return "another renderer" }
	expectBuilt(t, everyEntry)
}

func TestBuildRemovesWhatWouldDisagree(t *testing.T) {
	clitest.InFolder(t, "fxbake.yaml", `
defaults: {size: 16, frames: 3}
assets: [{effect: coin-burst, output: o/a.png, format: [json, css, godot]}, {effect: coin-burst, output: f/}]`, "o/mine.txt", "")
	clitest.Succeed(t, "render", "coin-burst", "--size", "16", "--frames", "5", "-o", "f/")
	clitest.Succeed(t, "build")
	clitest.WriteFile(t, "o/a.css", "edited by hand")
	replaceIn(t, "fxbake.yaml", "coin-burst, output: o/a.png, format: [json, css, godot]", "hit-sparks, output: o/a.png, format: godot")
	replaceIn(t, "fxbake.yaml", "frames: 3", "frames: 2")
	clitest.Succeed(t, "build")
	got := slices.DeleteFunc(clitest.Tree(t), func(path string) bool { return strings.HasPrefix(path, ".fxbake") })
	if want := "f f/0000.png f/0001.png fxbake.yaml o o/a.css o/a.png o/a.tres o/mine.txt"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func expectBuildFailures(t *testing.T, wants ...string) {
	t.Helper()
	got := clitest.Run(t, "build")
	for _, want := range wants {
		if got.Code != 2 || !strings.Contains(got.Stderr, want) {
			t.Errorf("exit %d; want 2, and %q in:\n%s", got.Code, want, got.Stderr)
		}
	}
}

func TestBuildGoesOnPastFailures(t *testing.T) {
	clitest.InFolder(t, "fxbake.yaml", `defaults: {size: 16, frames: 2}
assets:
  - {effect: broken.yaml, output: o/a.gif}
  - {effect: none/*.yaml, output: o/b.gif}
  - {effect: coin-burst, output: o/c.gif, sise: 3, fps: -1, grid: 2x2, shard: 1/2}
  - {effect: coin-burst, output: o/twice.gif}
  - {effect: hit-sparks, output: o/TWICE.gif}
  - {effect: blank.yaml, output: o/d.png}
  - {effect: textured.yaml, output: t.png}
  - {effect: coin-burst, output: .git/x.gif}
  - {effect: coin-burst, output: o/good.gif}
`, "broken.yaml", "emitters: [{brust: 1}]", "blank.yaml", "emitters: [{burst: 1, opacity: 0}]",
		"textured.yaml", "emitters: [{burst: 1, texture: t.png}]", "t.png", plainTexture(t, color.White))
	expectBuildFailures(t, `broken.yaml:1:13: unknown key "brust"`, "fxbake.yaml:4:14: the pattern", `fxbake.yaml:5:43: unknown key "sise"; did you mean "size"?`,
		"fxbake.yaml:5:57: fps: expected a number", "grid is a flag of sheet", "--shard belongs on the command line",
		"two entries write o/TWICE.gif: coin-burst at fxbake.yaml:6:5, and hit-sparks at fxbake.yaml:7:5",
		"nothing is visible", "cannot write t.png: it is also an input", "not for outputs", "8 failed, 1 built")
	if made, _ := os.ReadDir("o"); len(made) != 1 || made[0].Name() != "good.gif" {
		t.Errorf("o holds %v", made)
	}
}

func TestBuildFindsAClashOfSidecars(t *testing.T) {
	clitest.InFolder(t, "fxbake.yaml", `defaults: {size: 16, frames: 2}
assets: [{effect: coin-burst, output: a.png, scales: [1, 2]}, {effect: hit-sparks, output: a@2x.png}]`)
	expectBuildFailures(t, "two entries write a@2x.")
}

func TestBuildStaysInsideTheProject(t *testing.T) {
	clitest.InFolder(t, "outside/t.png", plainTexture(t, color.White), "outside/kept.json", "kept", "p/fxbake.yaml", `defaults: {size: 16, frames: 2}
assets:
  - {effect: up.yaml, output: up.gif}
  - {effect: linked.yaml, output: linked.gif}
  - {effect: coin-burst, output: away/x.gif}
  - {effect: coin-burst, output: side.png}
  - {effect: coin-burst, output: near/ok.gif}
`, "p/up.yaml", "emitters: [{burst: 1, texture: ../outside/t.png}]", "p/linked.yaml", "emitters: [{burst: 1, texture: away/t.png}]", "p/real/keep", "")
	for link, target := range map[string]string{"p/away": "../outside", "p/side.json": "../outside/kept.json", "p/near": "real"} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip("no links here:", err)
		}
	}
	got := clitest.Run(t, "build", "p")
	if got.Stdout != "p/near/ok.gif\n" || strings.Count(got.Stderr, "outside the project's folder") != 4 {
		t.Errorf("got %s%s", got.Stdout, got.Stderr)
	}
	if left, _ := os.ReadDir("outside"); len(left) != 2 || clitest.ReadFile(t, "outside/kept.json") != "kept" || clitest.ReadFile(t, "p/real/ok.gif") == "" {
		t.Errorf("outside holds %v", left)
	}
}

func TestBuildJudgesWarningsEvenWhenUpToDate(t *testing.T) {
	clitest.InFolder(t, "fxbake.yaml", "assets: [{effect: e.yaml, output: e.png, size: 16, frames: 2}]", "e.yaml", "emitters: [{burst: 1, blend: screen}]")
	if got := clitest.Run(t, "build"); got.Code != 0 || !strings.Contains(got.Stderr, "[needs-background]") {
		t.Errorf("got %+v", got)
	}
	clitest.Refuse(t, `"allow: needs-background" lets this pass`, "build", "--strict")
	clitest.Succeed(t, "build", "--strict", "--allow", "needs-background")
}

func TestBuildCheckComparesWithoutState(t *testing.T) {
	inProject(t)
	clitest.Succeed(t, "build")
	if err := os.RemoveAll(".fxbake"); err != nil {
		t.Fatal(err)
	}
	clitest.Succeed(t, "build", "--check")
	before := clitest.ReadFile(t, "gif/retro.gif")
	clitest.WriteFile(t, "p.hex", "00ffff\n")
	if got := clitest.Run(t, "build", "--check"); got.Code != 1 || got.Stdout != "gif/retro.gif\n" || clitest.ReadFile(t, "gif/retro.gif") != before {
		t.Errorf("got %+v", got)
	}
}

func TestBuildRunsAloneWhatDoesNotFitBesideOthers(t *testing.T) {
	clitest.InFolder(t, "fxbake.yaml", `defaults: {size: 400, at: 0.1}
assets: [{effect: dot.yaml, output: a.png}, {effect: dot.yaml, output: b.png}]`, "dot.yaml", dotEffect)
	expectBuilt(t, "a.png b.png", "--threads", "2", "--max-memory", "2MB")
}

func TestBuildRunsAloneWhatHasLargeTextures(t *testing.T) {
	clitest.InFolder(t, "fxbake.yaml", `defaults: {size: 8, at: 0}
assets: [{effect: e.yaml, output: a.png}, {effect: e.yaml, output: b.png}]`,
		"e.yaml", "emitters: [{burst: 1, texture: t.png}]", "t.png", clitest.PNGText(t, image.NewGray(image.Rect(0, 0, 400, 400))))
	expectBuilt(t, "a.png b.png", "--threads", "2", "--max-memory", "2MB")
}

func TestBuildSeesNoClashWhereThereIsNone(t *testing.T) {
	clitest.InFolder(t, "dot.yaml", dotEffect, "fxbake.yaml", `defaults: {size: 8, max-size: 1MB, pot: true}
assets: [{effect: dot.yaml, output: a.png, loop: true, grid: 2x1, segments: true}, {effect: dot.yaml, output: a.png, at: 0}]`)
	expectBuilt(t, "a_intro.json a.png")
}

func TestBuildRefusesAMissingTextureUnlessAllowed(t *testing.T) {
	clitest.InFolder(t, "fxbake.yaml", "assets: [{effect: e.yaml, output: e.gif, size: 16, frames: 2}]", "e.yaml", "emitters: [{burst: 1, model: m.obj}]",
		"m.obj", "mtllib m.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 3 2 1\n")
	expectBuildFailures(t, `"allow: missing-texture" lets this pass`)
	expectBuilt(t, "e.gif", "--allow", "missing-texture")
	expectBuildFailures(t, `"allow: missing-texture" lets this pass`)
	clitest.WriteFile(t, "m.mtl", "newmtl a\nKd 1 0 0\n")
	expectBuilt(t, "e.gif")
}

// BenchmarkBuild builds a sheet of every preset, and then finds nothing to do.
func BenchmarkBuild(b *testing.B) {
	b.Chdir(b.TempDir())
	if err := os.WriteFile("fxbake.yaml", []byte(`assets: [{effect: "preset:*", output: "o/{name}.png", size: 128, frames: 24}]`), 0o666); err != nil {
		b.Fatal(err)
	}
	for _, line := range []string{"build --force", "build"} {
		b.Run(line, func(b *testing.B) {
			for b.Loop() {
				if code := cli.Run(b.Context(), strings.Fields(line), io.Discard, os.Stderr); code != 0 {
					b.Fatalf("exit %d", code)
				}
			}
		})
	}
}

func TestBuildKeepsEffectsOutOfGit(t *testing.T) {
	clitest.InFolder(t, "fxbake.yaml", "assets: [{effect: e.yaml, output: e.gif}]", "e.yaml", "include: .git/config", ".git/config", "token: secret")
	if got := clitest.Run(t, "build"); got.Code != 2 || !strings.Contains(got.Stderr, "git's own") || strings.Contains(got.Stderr, "secret") {
		t.Errorf("got %+v", got)
	}
}
