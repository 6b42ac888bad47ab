package project_test

import (
	"image/color"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

func TestBuildIsStaleWhenASearchEndsElsewhere(t *testing.T) {
	const (
		atlas = `{"frames": {"dot.png": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}}, "meta": {"image": "page.png"}}`
		scene = `[gd_scene format=3]
[ext_resource type="Texture2D" path="res://dot.png" id="1"]
[node name="A" type="CPUParticles2D"]
texture = ExtResource("1")
`
	)
	white, black := plainTexture(t, color.White), plainTexture(t, color.Black)
	for _, c := range []struct {
		effect        string
		files         []string
		arrives, text string
	}{
		{"fx/e.json", []string{"fx/images/dot.png", white}, "fx/dot.png", black},
		{"fx/e.json", []string{"images/dot.png", white}, "fx/Images/DOT.png", black},
		{"fx/e.json", []string{"fx/b/s.json", atlas, "fx/b/page.png", white, "fx/page.png", black}, "fx/s.json", atlas},
		{"fx/e.json", []string{"fx/b/s.json", atlas, "fx/b/page.png", white, "fx/page.png", black, "fx/s.json", "{}"}, "fx/s.json", atlas},
		{"fx/e.tscn", []string{"fx/dot.png", white, "dot.png", black}, "project.godot", ""},
	} {
		// The outputs are among the files that a search for sheets looks at.
		project := "assets: [{effect: " + c.effect + ", output: fx/out/e.png, size: 8, frames: 2, format: json}]"
		clitest.InFolder(t, append(c.files, "fxbake.yaml", project, "fx/e.json", clitest.PixiDot, "fx/e.tscn", scene)...)
		expectBuilt(t, "fx/out/e.json")
		clitest.WriteFile(t, "fx/unrelated.png", black)
		expectBuilt(t, "")
		clitest.WriteFile(t, c.arrives, c.text)
		if got := clitest.Run(t, "build", "--check"); got.Code != 1 {
			t.Errorf("after %s arrived, --check gave %+v", c.arrives, got)
		}
		expectBuilt(t, "fx/out/e.json")
		expectBuilt(t, "")
	}
}

// A record that does not say whether there was a search is trusted only as far as loading bears it out.
func TestBuildChecksARecordWithoutDirect(t *testing.T) {
	clitest.InFolder(t, "fxbake.yaml", "assets: [{effect: e.yaml, output: e.gif, size: 8}]", "e.yaml", dotEffect)
	expectBuilt(t, "e.gif")
	records, _ := filepath.Glob(".fxbake/records/*")
	if !strings.Contains(clitest.ReadFile(t, records[0]), `"direct"`) {
		t.Fatal("a native effect must need no loading to be found up to date")
	}
	replaceIn(t, records[0], `"direct"`, `"other"`)
	expectBuilt(t, "")
}

func TestBuildFollowsAUnityPrefabToItsMaterial(t *testing.T) {
	red, blue := clitest.UnityProject("r: 1, g: 0, b: 0"), clitest.UnityProject("r: 0, g: 0, b: 1")
	clitest.InFolder(t, append(red, "fxbake.yaml", "assets: [{effect: Assets/Puff.prefab, output: Assets/p.png, size: 8, at: 0.1}]")...)
	expectBuilt(t, "Assets/p.png")
	clitest.WriteFile(t, "Assets/Other.mat.meta", "guid: ffffffffffffffffffffffffffffffff\n")
	expectBuilt(t, "")
	before := clitest.ReadPNG(t, "Assets/p.png").NRGBAAt(4, 4)
	clitest.WriteFile(t, blue[0], blue[1])
	expectBuilt(t, "Assets/p.png")
	if after := clitest.ReadPNG(t, "Assets/p.png").NRGBAAt(4, 4); before.R <= before.B || after.B <= after.R {
		t.Errorf("its middle was %v, and is %v", before, after)
	}
}
