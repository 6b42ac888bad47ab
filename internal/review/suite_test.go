package review_test

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/review"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/compare"
)

// readBaselines lists the files in the folder of baselines, and joins their bytes.
func readBaselines(t *testing.T) (names, contents string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS("baselines"), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names, contents = names+name+" ", contents+clitest.ReadFile(t, "baselines/"+name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(names), contents
}

func expectBaselines(t *testing.T, want string) {
	t.Helper()
	if got, _ := readBaselines(t); got != want {
		t.Errorf("the baselines are %q, want %q", got, want)
	}
}

func TestTestApprovesAndFindsOrphans(t *testing.T) {
	clitest.InFolder(t, "fx/a.yaml", fireEffect, "fx/a.json", `{"size": 16, "emitters": [{"burst": 1, "life": 0.1}]}`, "old/b.yaml", fireEffect, "ci.yaml", "jobs: []")
	expectExit(t, 1, "test", "3 added", "no baseline")
	expectExit(t, 0, "test --update")
	expectBaselines(t, "fx/a.json.png fx/a.yaml.png old/b.yaml.png")
	expectExit(t, 0, "test", "3 equal")
	expectExit(t, 1, "test --size 24", "--size: (none) → 24")
	expectExit(t, 1, "test --baselines elsewhere", "3 added")

	_, approved := readBaselines(t)
	clitest.WriteFile(t, "fx/a.yaml", fireEffect+"description: The same pixels")
	expectExit(t, 0, "test --update", "3 equal")
	if _, now := readBaselines(t); now != approved {
		t.Error("--update rewrote a baseline that was right")
	}

	removeFile(t, "old/b.yaml")
	clitest.WriteFile(t, "baselines/logo.png", clitest.PNGText(t, image.NewGray(image.Rect(0, 0, 1, 1))))
	expectExit(t, 1, "test", "baselines/old/b.yaml.png is an orphan", "1 removed, 2 equal")
	expectExit(t, 0, "test fx", "2 equal")
	expectExit(t, 0, "test fx/a.yaml --update", "1 equal")
	expectExit(t, 1, "test old/b.yaml", "1 removed")
	expectExit(t, 0, "test --update")
	expectBaselines(t, "fx/a.json.png fx/a.yaml.png logo.png")
	clitest.Refuse(t, "holds no effects", "test", "old")
	clitest.Refuse(t, "holds no effects", "test", "fx", "typo.yaml")

	project, _ := os.Getwd()
	clitest.InFolder(t)
	clitest.Refuse(t, "holds no effects", "test")
	if got := clitest.Succeed(t, "test", project); !strings.Contains(got, "2 equal") {
		t.Errorf("from outside the project: %s", got)
	}
}

func TestTestUpdatesWholeOrNotAtAll(t *testing.T) {
	clitest.InFolder(t, "a.yaml", fireEffect, "b.yaml", fireEffect, "c.yaml", fireEffect)
	clitest.Succeed(t, "test", "--update")
	_, approved := readBaselines(t)
	clitest.WriteFile(t, "a.yaml", editedFire("orange", "red"))
	removeFile(t, "c.yaml")
	for _, broken := range []string{"not: [an effect", fireEffect + "    position: [900, 0]\ncamera: {view: [9, 9]}"} {
		clitest.WriteFile(t, "b.yaml", broken)
		clitest.Refuse(t, "b.yaml", "test", "--update")
		if _, now := readBaselines(t); now != approved {
			t.Error("a failed update changed a baseline")
		}
	}
	clitest.WriteFile(t, "b.yaml", "not: [an effect")
	expectExit(t, 2, "test", "1 error, 1 changed, 1 removed")

	clitest.WriteFile(t, "b.yaml", fireEffect)
	whole := clitest.ReadFile(t, "baselines/b.yaml.png")
	for _, damaged := range []string{"", whole[:len(whole)/2], whole[:900] + "x" + whole[901:], "version https://git-lfs.github.com/spec/v1"} {
		clitest.WriteFile(t, "baselines/b.yaml.png", damaged)
		expectExit(t, 2, "test b.yaml", "cannot read the baseline baselines/b.yaml.png")
	}
	expectExit(t, 0, "test --update")
	if expectExit(t, 0, "test", "2 equal"); clitest.ReadFile(t, "baselines/b.yaml.png") != whole {
		t.Error("the same effect gave another baseline")
	}
	removeFile(t, "baselines/b.yaml.png")
	makeLink(t, "../a.yaml", "baselines/b.yaml.png")
	clitest.Refuse(t, "it is a link", "test", "--update")
}

// forgeBaseline rewrites a baseline as another revision's, with one channel off by some levels.
func forgeBaseline(t *testing.T, original string, revision int, levels byte) {
	t.Helper()
	clitest.WriteFile(t, "baselines/a.yaml.png", review.Forge(t, original, revision, levels))
}

func TestTestAllowsAnotherRevisionTwoLevels(t *testing.T) {
	clitest.InFolder(t, "a.yaml", fireEffect)
	clitest.Succeed(t, "test", "--update")
	original := clitest.ReadFile(t, "baselines/a.yaml.png")
	forgeBaseline(t, original, render.Revision, 1)
	expectExit(t, 1, "test --report none")
	forgeBaseline(t, original, render.Revision+1, 3)
	expectExit(t, 1, "test --report none")
	forgeBaseline(t, original, render.Revision+1, 2)
	expectExit(t, 0, "test", "2 levels are allowed")
	for _, name := range []string{"index.html", "summary.md", "junit.xml", "report.json"} {
		if !strings.Contains(clitest.ReadFile(t, "out/report/"+name), "2 levels are allowed") {
			t.Errorf("%s does not mention the allowance", name)
		}
	}
	if clitest.Succeed(t, "test", "--update"); clitest.ReadFile(t, "baselines/a.yaml.png") != original {
		t.Error("--update kept another revision's baseline")
	}
}

func TestTestFollowsTheProjectFileAndShards(t *testing.T) {
	clitest.InFolder(t, "fx/a.yaml", fireEffect, "fx/b.yaml", fireEffect, "draft.yaml", fireEffect, "fxbake.yaml", `
defaults: {size: 16}
assets:
  - {effect: fx/*.yaml, output: "out/{name}.gif"}
  - {effect: fx/a.yaml, output: out/sheet.png}
  - {effect: fx/a.yaml, output: out/slow.gif, fps: 10}
  - {effect: coin-burst, output: "out/{variant}.gif", frames: 2, variants: {ice: {recolor: cyan}}}
  - {effect: fx/b.yaml, output: "out/{variant}{seed}.gif", variants: {many: {seeds: 4..5}}}
`)
	for shard := range 4 {
		expectExit(t, 0, fmt.Sprintf("test --update --shard %d/4", shard+1), fmt.Sprint(2-shard/2, " added"))
	}
	expectBaselines(t, "coin-burst@ice.png fx/a.yaml.png fx/a.yaml@2.png fx/b.yaml.png fx/b.yaml@many@seed4.png fx/b.yaml@many@seed5.png")
	if width := clitest.ReadPNG(t, "baselines/fx/a.yaml.png").Rect.Dx(); width != 2*16 {
		t.Errorf("the baseline is %d wide", width)
	}
	expectExit(t, 0, "test --report none", "6 equal")
	expectExit(t, 0, "test fx/b.yaml --report none", "3 equal")
	expectExit(t, 0, "test --shard 7/7", "nothing to compare")
	expectExit(t, 1, "test draft.yaml --report none", "1 added")
	expectExit(t, 1, "test coin-burst --seed 9 --report none", "--seed: (none) → 9")
	clitest.WriteFile(t, "baselines/lost.yaml.png", clitest.ReadFile(t, "baselines/fx/a.yaml.png"))
	expectExit(t, 1, "test --shard 1/2 --report none", "1 removed, 3 equal")
	expectExit(t, 0, "test --shard 2/2 --report none", "3 equal")
	clitest.WriteFile(t, "fxbake.yaml", clitest.ReadFile(t, "fxbake.yaml")+"  - {effect: typo/*.yaml, output: out/x.gif}\n")
	expectExit(t, 2, "test --report none", "matches nothing", "6 equal")
	clitest.Refuse(t, "holds no effects", "test", "fx/typo.yaml")
}

func TestTestRefusesAMissingTexture(t *testing.T) {
	clitest.InFolder(t, "a.pex", `<particleEmitterConfig><texture name="gone.png"/><maxParticles value="4"/><particleLifeSpan value="0.2"/><duration value="0.2"/>
<startParticleSize value="20"/><finishParticleSize value="20"/><startColor red="1" green="1" blue="1" alpha="1"/></particleEmitterConfig>`)
	clitest.Refuse(t, "--allow missing-texture", "test", "--update", "--size", "16")
	expectExit(t, 0, "test --update --size 16 --allow missing-texture", "1 added")
	expectExit(t, 0, "diff a.pex a.pex --size 16", "[missing-texture]")
	expectExit(t, 2, "diff a.pex a.pex --size 16 --strict")
}

// The stored baseline is a promise to everyone who has one: see testdata/stored/README.md before changing it.
func TestTestReadsTheStoredBaseline(t *testing.T) {
	stored, err := filepath.Abs("testdata/stored")
	if err != nil {
		t.Fatal(err)
	}
	clitest.InFolder(t)
	if got := clitest.Succeed(t, "test", stored); !strings.Contains(got, "1 equal") {
		t.Error(got)
	}
}

func TestWhatTheCommandStoredIsAGoldenForTheLibrary(t *testing.T) {
	clitest.InFolder(t, "a.yaml", "{size: 24, duration: 0.2, emitters: [{burst: 9, speed: 40, color: orange, blend: additive}]}")
	clitest.Succeed(t, "test", "--update")
	clitest.Succeed(t, "render", "a.yaml", "-o", "a.apng", "-o", "a.webp")
	for _, path := range []string{"baselines/a.yaml.png", "a.apng", "a.webp"} {
		for color, want := range map[string]bool{"": true, "blue": false} {
			golden, errDecode := compare.Decode([]byte(clitest.ReadFile(t, path)))
			shot, errOpen := bake.Open(t.Context(), "a.yaml", bake.Settings{Recolor: color})
			if err := errors.Join(errDecode, errOpen); err != nil {
				t.Fatal(err)
			}
			verdict, err := compare.Judge(t.Context(), golden, compare.Draw(t.Context(), shot, golden), compare.Tolerance{})
			if err != nil || verdict.Same() != want {
				t.Errorf("%s, recoloured %q: %v, %v", path, color, verdict, err)
			}
		}
	}
}
