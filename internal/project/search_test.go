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
	white, black := buildTexture(t, color.White), buildTexture(t, color.Black)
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
	clitest.InFolder(t, "fxbake.yaml", "assets: [{effect: e.yaml, output: e.gif, size: 8}]", "e.yaml", buildDot)
	expectBuilt(t, "e.gif")
	records, _ := filepath.Glob(".fxbake/records/*")
	if !strings.Contains(clitest.ReadFile(t, records[0]), `"direct"`) {
		t.Fatal("a native effect must need no loading to be found up to date")
	}
	buildReplace(t, records[0], `"direct"`, `"other"`)
	expectBuilt(t, "")
}
