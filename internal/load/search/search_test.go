package search_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/load/search"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/presets"
)

func TestEffectsAreKnownByContent(t *testing.T) {
	starling, libgdx := clitest.ReadFile(t, "../importers/testdata/dot.pex"), clitest.ReadFile(t, "../importers/testdata/dot.p")
	effects := map[string]string{
		"base.yaml":       "emitters: [{burst: 1}]",
		"typo.yaml":       "extends: explosion\ndurtion: 1",
		"stranger.yaml":   "extends: explosion\nauthor: me",
		"deep/far.yml":    "extends: ../stranger.yaml\nlength: 1",
		"placed.json":     `{"include": [{"effect": "base.yaml"}], "colour": "red"}`,
		"lost.yaml":       "extends: gone.yaml\ndurtion: 1",
		"unknown.yaml":    "extends: explsion",
		"cycle.yaml":      "extends: cycle.yaml",
		"extend.yaml":     "extend: explosion",
		"emiters.yaml":    "emiters: [{burst: 1}]",
		"unclosed.yaml":   "extends: explosion\nsize: [1",
		"unmarked.yaml":   strings.Join(strings.Split("extends: fire\n", ""), "\x00") + "\x00",
		"starling.xml":    starling,
		"deep/libgdx":     libgdx,
		"deep/libgdx.txt": libgdx,
	}
	others := map[string]string{
		"tsconfig.json":       `{"extends": "@tsconfig/node20/tsconfig.json", "include": ["src"]}`,
		"app.json":            `{"extends": "./tsconfig.json", "exclude": ["out"]}`,
		"pyrightconfig.json":  `{"include": ["deep"]}`,
		"eslintrc.yml":        "extends: airbnb\nrules: {semi: off}",
		"renovate.json":       `{"$schema": "renovate-schema.json", "extends": ["config:base"]}`,
		"ci.yml":              "include: [{template: Go.yml}, {local: jobs.yml}]",
		"all.yml":             "include: jobs.yml",
		"jobs.yml":            "build: {extends: .go, script: !reference [.go, script]}",
		"people.yaml":         "committers: [{name: me}]\ninclude: all",
		"pom.xml":             `<?xml version="1.0"?><project/>`,
		"notes.txt":           effects["base.yaml"],
		"starling.xml.bak":    starling,
		"starling.xml~":       starling,
		".hidden/a.yaml":      effects["base.yaml"],
		"node_modules/a.yaml": effects["base.yaml"],
		"report/a.yaml":       effects["base.yaml"],
	}
	clitest.InFolder(t)
	for _, group := range []map[string]string{effects, others} {
		for name, text := range group {
			clitest.WriteFile(t, name, text)
		}
	}
	names, err := search.Files(".", "report")
	if err != nil {
		t.Fatal(err)
	}
	found := slices.DeleteFunc(names, func(name string) bool { return !search.IsEffect(os.DirFS("."), name, presets.Names()) })
	for name := range effects {
		if !slices.Contains(found, name) {
			t.Errorf("%s is passed over", name)
		}
	}
	for name := range others {
		if slices.Contains(found, name) {
			t.Errorf("%s is taken for an effect", name)
		}
	}
}

func TestCommandsFindEveryEffect(t *testing.T) {
	starling := clitest.ReadFile(t, "../importers/testdata/dot.pex")
	clitest.InFolder(t)
	clitest.WriteFile(t, "fx/dots.xml", starling)
	clitest.Succeed(t, "test", "fx", "--update", "--size", "16", "--allow", "missing-texture")
	if !slices.ContainsFunc(clitest.Tree(t), func(name string) bool { return strings.HasSuffix(name, "fx/dots.xml.png") }) {
		t.Errorf("there is no baseline among %v", clitest.Tree(t))
	}
	clitest.WriteFile(t, "fx/a/b/typo.yaml", "extends: explosion\ndurtion: 1")
	for _, args := range [][]string{{"test", "fx", "--size", "16", "--allow", "missing-texture"}, {"check", "fx/**/*.yaml"}} {
		if got := clitest.Run(t, args...); got.Code != 2 || !strings.Contains(got.Stdout+got.Stderr, `did you mean "duration"`) {
			t.Errorf("%v: %+v", args, got)
		}
	}
}
