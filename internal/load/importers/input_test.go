package importers_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/presets"
)

func TestImportReadsFilesAsPeopleSaveThem(t *testing.T) {
	utf16, decimal := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder(), "0.5"
	for _, name := range importDots {
		importFolder(t)
		want, text := clitest.Succeed(t, "dump", importFile(t, name), "--at", "0.5"), clitest.ReadFile(t, name)
		wide, err := utf16.String(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, saved := range []string{"\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), wide, "\n" + strings.TrimSpace(text)} {
			if clitest.WriteFile(t, "no extension", saved); clitest.Succeed(t, "dump", "no extension", "--at", "0.5", "--strict") != want {
				t.Errorf("%s gives other particles when saved as %.20q", name, saved)
			}
		}
		before, _, _ := strings.Cut(text, decimal)
		line := strings.Count(before, "\n") + 1
		clitest.WriteFile(t, name, strings.ReplaceAll(text, decimal, "0,5"))
		clitest.Refuse(t, "decimal comma", "render", name)
		clitest.Refuse(t, fmt.Sprintf("%s:%d:", name, line), "render", name)
	}
}

func TestImportNamesWhatItLeavesOut(t *testing.T) {
	for _, c := range [][4]string{
		{"dot.plist", "<key>angle<", "<key>Angle<", "unknown keys are not used: Angle"},
		{"dot.plist", "</dict>", "<key>emissionRate</key><real>99</real></dict>", "emissionRate"},
		{"dot.json", "alphaStatic", "wobble", `"wobble" is unknown`},
		{"dot.json", "normal", "overlay", `"overlay" is drawn as normal`},
		{"dot.json", `"frequency"`, `"gravity": 3, "frequency"`, "not used: gravity"},
		{"dot.tscn", "CanvasItemMaterial", "ShaderMaterial", "Dots: not reproduced: its shader"},
		{"dot.tscn", "amount = 1", "amount = 1\nnew_in_5 = 1", "new_in_5"},
		{"gpu.tscn", "emission_shape = 4", "emission_shape = 4\ncollision_mode = 1", "Shell: not reproduced: collision in 2D"},
	} {
		importFolder(t)
		if got := clitest.Run(t, "dump", importFile(t, c[0], c[1], c[2]), "--at", "0"); got.Code != 0 || !strings.Contains(got.Stderr, c[3]) || !strings.Contains(got.Stderr, "[unsupported]") {
			t.Errorf("%s with %q: exit %d, want a warning of %q in:\n%s", c[0], c[2], got.Code, c[3], got.Stderr)
		}
	}
}

func TestImportRefusesQuicklyAndClearly(t *testing.T) {
	for _, c := range [][4]string{
		{"dot.plist", "maxParticles", "frames", "sprite sheet's plist"},
		{"dot.plist", "maxParticles", "MaxParticles", "letter case matters"},
		{"dot.plist", "</dict>", "", "the XML is damaged"},
		{"dot.plist", "771", "15", "dot.plist:17:33: blendFuncDestination: 15 is not an OpenGL blend factor"},
		{"dot.plist", "10.5", "1e12", "past the"},
		{"dot.p", "lowMax: 400.0\n", "", `dot.p:6:1: expected "lowMax: …", found "- Count -"`},
		{"dot.p", "scalingCount: 1", "scalingCount: 999999999", "from 1 to 4096"},
		{"dot.json", `"lifetime"`, `"life"`, "lifetime: it is missing"},
		{"dot.json", "#ff0000", "red", "dot.json:7:49: color: expected a colour"},
		{"flat.json", "sin(x / 30 * PI)", "process.exit(1)", `unexpected "process"`},
		{"dot.tscn", "CPUParticles2D", "Sprite2D", "has no 2D particle node"},
		{"dot.tscn", "amount = 1", "amount = 2000000000", "amount: 2e+09 is not from 1"},
		{"dot.tscn", "amount = 1", "amount = 100000\npreprocess = 3000", "past the limit"},
		{"dot.tscn", `SubResource("look")`, `SubResource("lok")`, `has no SubResource("lok")`},
	} {
		importFolder(t)
		clitest.Refuse(t, c[3], "render", importFile(t, c[0], c[1], c[2]), "--max-memory", "100MB")
	}
	clitest.WriteFile(t, "cut.plist", clitest.ReadFile(t, importFile(t, "binary.plist"))[:200])
	clitest.Refuse(t, "damaged or cut short", "render", "cut.plist")
}

func TestImportTellsEffectsFromOtherFiles(t *testing.T) {
	clitest.InFolder(t)
	for _, c := range [][3]string{
		{"sheet.json", `{"frames": {}, "meta": {}}`, "sprite sheet's JSON"},
		{"package.json", `{"name": "game", "version": "1.0.0", "scripts": {}}`, "this JSON is not an effect"},
		{"tsconfig.json", `{"extends": "./base.json", "compilerOptions": {}}`, ""},
		{"fxbake.yaml", "assets: [{effect: explosion, output: a.gif}]", ""},
		{"ci.yml", "on: push\njobs: {a: {strategy: {matrix: {include: []}}}}", ""},
		{"level.tscn", "[gd_scene format=3]\n[node name=\"A\" type=\"Node2D\"]", "no 2D particle node"},
		{"look.tres", "[gd_resource type=\"Gradient\" format=3]", "a Godot resource, not a scene"},
		{"pom.xml", `<?xml version="1.0"?><project/>`, "not a particle effect"},
	} {
		if presets.Recognize(c[0], []byte(c[1])) {
			t.Errorf("%s is taken for an effect", c[0])
		}
		clitest.WriteFile(t, c[0], c[1])
		clitest.Refuse(t, c[2], "render", c[0])
	}
	effects := map[string]string{
		"a.json": `{"params": {"lifetime": 1, "frequency": 2}, "emitters": [{"burst": 1}]}`,
		"b.yaml": "extends: explosion\nsize: 64", "c.json": `{"include": ["explosion"]}`,
	}
	fixtures, _ := os.ReadDir(importFixtures)
	for _, entry := range fixtures {
		if !entry.IsDir() {
			effects[entry.Name()] = clitest.ReadFile(t, filepath.Join(importFixtures, entry.Name()))
		}
	}
	for name, text := range effects {
		if clitest.WriteFile(t, name, text); !presets.Recognize(name, []byte(text)) {
			t.Errorf("%s is not taken for an effect", name)
		}
		clitest.Succeed(t, "dump", name, "--at", "0")
	}
	clitest.WriteFile(t, "typo.json", `{"emiters": []}`)
	clitest.Refuse(t, `did you mean "emitters"`, "render", "typo.json")
}
