package project

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/fxbake/fxbake/internal/load/keyfile"
)

var game = fstest.MapFS{
	"fxbake.yaml": {}, "top.yaml": {}, "fx/a.yaml": {}, "fx/b.yaml": {}, "fx/.draft.yaml": {}, "fx/deep/c.yaml": {}, ".git/d.yaml": {}, "odd[1].yaml": {},
}

var projects = map[string]string{
	`assets: [{effect: "fx/*.yaml", output: "o/{name}.gif"}]`:                  "render [fx/a.yaml] [o/{name}.gif] []; render [fx/b.yaml] [o/{name}.gif] []",
	`assets: [{effect: ["**/*.yaml", fx/a.yaml], output: ./all.png}]`:          "sheet [fx/a.yaml fx/b.yaml fx/deep/c.yaml odd[1].yaml top.yaml] [all.png] []",
	`assets: [{effect: ["preset:coin-b*", "odd[1].yaml"], output: o\all.png}]`: "sheet [coin-burst odd[1].yaml] [o/all.png] []",
	`assets: [{effect: a, output: a.png, at: 0.5}, {effect: a, output: a/}, {effect: a, output: "a/%03d.png"}, {effect: a, output: a.png, command: Render}]`: "render [a] [a.png] [--at=0.5]; " +
		"render [a] [a/] []; render [a] [a/%03d.png] []; render [a] [a.png] []",
	`assets: [{effect: a, size: [64, 32], pivot: [0.5, 1], solo: [x, y], pixel_art: yes, set: {tint: "#f00", camera.view: [2, 2]}}]`: "sheet [a] [] " +
		"[--size=64x32 --pivot=0.5,1 --solo=x --solo=y --pixel-art=yes --set=tint=#f00 --set=camera.view=[2, 2]]",
	`
defaults: {size: 8, seed: 1, set: a=1, output: "{name}{variant}.png"}
assets:
  - effect: a
    size: 16
    variants:
      plain:
      many: {seeds: 1..2, set: b=2, output: m.gif}`: "sheet [a] [{name}plain.png] [--seed=1 --set=a=1 --size=16]; render [a] [m.gif] [--set=a=1 --size=16 --seeds=1..2 --set=b=2]",
}

func TestEntries(t *testing.T) {
	for text, want := range projects {
		entries, err := parse(new(keyfile.Parser), "fxbake.yaml", []byte(text), game)
		var got []string
		for _, e := range entries {
			var flags []string
			for _, f := range e.Flags {
				flags = append(flags, "--"+f.Name+"="+f.Value)
			}
			got = append(got, fmt.Sprint(e.Command, " ", e.Effects, e.Outputs, flags))
		}
		if err != nil || strings.Join(got, "; ") != want {
			t.Errorf("%s\n got %s, %v\nwant %s", text, strings.Join(got, "; "), err, want)
		}
	}
}

var mistakes = map[string]string{
	``:                            "the file is empty",
	`{version: 2, later: 1}`:      "f:1:11: this file is version 2",
	`asets: []`:                   `f:1:1: unknown key "asets"; did you mean "assets"?`,
	`assets: [a]`:                 "f:1:10: assets: expected a map",
	`assets: [{efect: a}]`:        `f:1:11: unknown key "efect"`,
	`assets: [{output: a.png}]`:   `"effect" is missing`,
	`assets: [{effect: a, fps:}]`: "fps: the value is missing",
	`assets: [{effect: a, output: a/../../b.png}]`:             "f:1:30: output: \"a/../../b.png\" is outside",
	`assets: [{effect: a, output: /b.png}]`:                    "is outside",
	`assets: [{effect: a, output: 'C:\b.png'}]`:                "is outside",
	`assets: [{effect: a, output: "-"}]`:                       "not standard output",
	`assets: [{effect: a, output: "{names}.png"}]`:             `did you mean "{name}"?`,
	`assets: [{effect: a, output: "{variant}.png"}]`:           "needs variants",
	`assets: [{effect: a, variants: {"../x": {}}}]`:            "cannot name a variant",
	`assets: [{effect: a, variants: [x]}]`:                     "expected names with their flags",
	`assets: [{effect: a, pixel_art: true, pixel-art: false}]`: "duplicate key",
	`{defaults: {effect: a}, assets: [{effect: a}]}`:           "belongs in an item of assets",
	"assets:\n- effect: a\n  recolor: #ff0000":                 "f:3:12: quote this colour",
	"assets:\n- effect: *.yaml":                                "put quotes round",
	"assets:\n- effect: a\n  output: {name}.png":               "put quotes round",
}

func TestMistakes(t *testing.T) {
	for text, want := range mistakes {
		if _, err := parse(new(keyfile.Parser), "f", []byte(text), game); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func FuzzProject(f *testing.F) {
	for _, texts := range []map[string]string{projects, mistakes} {
		for text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		entries, err := parse(new(keyfile.Parser), "f", []byte(text), game)
		if err != nil {
			return
		}
		for _, e := range entries {
			if len(e.Effects) == 0 {
				t.Errorf("an entry has no effect")
			}
			for _, output := range e.Outputs {
				if !fs.ValidPath(path.Clean(output)) {
					t.Errorf("the output %q leaves the project", output)
				}
			}
		}
	})
}
