package native_test

import (
	"image"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

func TestBadInputIsRefusedWithItsPlaceAndCause(t *testing.T) {
	whole := clitest.PNGText(t, image.NewGray(image.Rect(0, 0, 40, 40)))
	for text, want := range map[string]string{
		"emitters:\n  - burst: 1\n    forces: {gravty: [0, 1]}":                               `e.yaml:3:14: unknown key "gravty"; did you mean "gravity"?`,
		"emitters: [{burst: 1, gravity: [0, 1]}]":                                             "it belongs under forces",
		"emitters: [{burst: 1, burst: 2}]":                                                    `e.yaml:1:23: duplicate key "burst"`,
		"emitters: [{burst: 1, texture: gone.png}]":                                           "e.yaml:1:32: texture: cannot read gone.png",
		"emitters: [{burst: 1, texture: cut.png}]":                                            "cut.png: the PNG image is damaged",
		"emitters: [{burst: 1, texture: wide.png}]":                                           "past the limit of 8,192",
		"emitters: [{burst: 1, texture: glwo}]":                                               `did you mean "glow"?`,
		"emitters: [{burst: 1, speed: .nan}]":                                                 "e.yaml:1:30: speed: .nan is not a finite number",
		"emitters: [{burst: 1, opacity: 2}]":                                                  "opacity: 2 is out of range",
		"emitters: [{burst: 1, size: [8, 16]}]":                                               "write 8..16",
		"emitters: [{burst: 1, life: 0...5}]":                                                 "a range has two dots",
		"emitters: [{burst: 1, life: }]":                                                      "life: the value is missing",
		"emitters: [{burst: 1, life: 0,5}]":                                                   "decimal comma",
		"emitters: [{burst: 1, forces: {gravity: [0, -9,8]}}]":                                "-9,8 looks like a decimal comma",
		"emitters:\n- burst: 1\n  color: #ff0000":                                             "e.yaml:3:10: quote this colour",
		"emitters:\n- burst: 1\n  ramp: [\n   red,\n   #fff,\n ]":                             "e.yaml:5:4: quote this colour",
		"emitters:\n\t- burst: 1":                                                             "indented with a tab",
		"emitters: [{burst: 1, size: $big}]":                                                  `params has no "big"`,
		"params: {a: $a}\nemitters: [{burst: $a}]":                                            "stands for itself",
		"version: 2\nnovelty: 1":                                                              "upgrade fxbake",
		"extends: e.yaml":                                                                     "cycle",
		"include: e.yaml":                                                                     "cycle",
		"emitters: &a [*a]":                                                                   "past the limit of 32 levels",
		"emitters: [{name: a, burst: 1, on_death: a}]":                                        `e.yaml:1:42: sub-emitters form a cycle: "a" starts "a"`,
		"emitters: [{burst: 1, opacity: 0}]":                                                  "nothing is visible",
		"emitters: [{burst: 30000000}]":                                                       "e.yaml:1:12: emitter \"emitter-1\": 30,000,000 live particles is past the limit",
		"duration: 999\nemitters: [{rate: 1e7, life: 0.001}]":                                 "births is past the limit",
		"duration: 3601\nemitters: [{rate: 1}]":                                               "duration: 3601 is out of range",
		"duration: 3600\nemitters: [{rate: 1}]":                                               "108,000 frames is past the limit",
		"emitters: [{burst: 1, delay: 3000, life: 3000}]":                                     "seconds of simulated time is past the limit",
		"size: 16385\nemitters: [{burst: 1}]":                                                 "size: 16385 is out of range",
		"loop: true\nduration: 0.1\nemitters: [{rate: 9, life: 30}]":                          "copies in a loop is past the limit of 256",
		"emitters: [" + strings.Repeat("{burst: 1},", 1025) + "]":                             "past the limit of 1024",
		"description: " + strings.Repeat("a", 1<<20):                                          "past the limit of 1 MiB",
		"a: &a [" + strings.Repeat("1,", 999) + "]\nb: [" + strings.Repeat("*a,", 1001) + "]": "a million values",
		"emitters: [{burst: 9000, on_death: b}, {name: b, burst: 9000}]":                      "live particles is past the limit",
	} {
		clitest.InFolder(t, "e.yaml", text, "cut.png", whole[:len(whole)-20], "wide.png", clitest.PNGText(t, image.NewGray(image.Rect(0, 0, 8193, 1))))
		clitest.Refuse(t, want, "render", "e.yaml")
	}
}

func TestAllMistakesAreReportedAtOnce(t *testing.T) {
	clitest.InFolder(t, "e.yaml", "fsp: 3\nemitters:\n  - burst: 1\n    color: #fff\n    texture: gone.png\n  - {burst: 1, blend: add}\n")
	got := clitest.Run(t, "render", "e.yaml").Stderr
	for _, want := range []string{"e.yaml:1:1:", "e.yaml:4:12:", "e.yaml:5:14:", "e.yaml:6:23:", "    color: #fff\n"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestSetAndExtends(t *testing.T) {
	clitest.InFolder(t, "lib/base.yaml", "params: {tint: red, a: 1}\nemitters: [{name: a, burst: 045, size: 3, color: $tint, forces: {drag: 1}}]",
		"e.yaml", "extends: lib/base.yaml\nemitters: [{name: a, forces: {gravity: [0, -1]}}, {name: b, burst: 1, ramp: [rgb(1, 2, 3), red]}]")
	rows := clitest.Dump(t, "e.yaml", "--at", "0.5", "--set", "tint=#00ffff", "--set", "emitters.a.size=7")
	first, fallen := rows[0].Value, -0.10653
	if len(rows) != 46 || first["r"] != 0 || first["g"] != 1 || first["width"] != 7 || first["y"] > fallen+1e-4 || first["y"] < fallen-1e-4 {
		t.Errorf("%d rows, the first %v", len(rows), first)
	}
	clitest.Refuse(t, "write params.a.size or emitters.a.size", "render", "e.yaml", "--set", "a.size=7")
}
