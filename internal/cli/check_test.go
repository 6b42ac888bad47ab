package cli

import (
	"math"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/oklab"
)

func TestCheckFindsFaults(t *testing.T) {
	const ring = "loop: true\nduration: 1\nemitters: [{burst: 9, life: forever, shape: {circle: 30}, space: local, "
	for text, want := range map[string]string{
		"emitters: [{burst: 1}]":                                                          "",
		"camera: {view: [4, 4], fill: true}\nemitters: [{burst: 1}]":                      "",
		ring + "turn: 360, texture: star, spin: 72}]":                                     "",
		"camera: {view: [4, 4]}\nemitters: [{burst: 1}]":                                  "clipped",
		"camera: {view: [20, 20]}\nemitters: [{burst: 1}, {burst: 1, position: [99, 0]}]": "clipped",
		"duration: 3\nemitters: [{burst: 1}]":                                             "empty-frames",
		ring + "turn: 100}]":                                                              "loop-seam",
		"camera: {orbit: 90}\n" + ring + "}]":                                             "loop-seam",
		"loop: true\nduration: 1.01\nemitters: [{rate: 9}]":                               "loop-seam",
		"loop: true\nrecolor: red\nemitters: [{rate: 9, path: [[0, 0], [20, 0]]}]":        "loop-seam",
		"emitters: [{burst: 900}, {burst: 1, position: [300, 0]}]":                        "stray-particle",
	} {
		inFolder(t, "e.yaml", text)
		got := fxbake(t, "check", "e.yaml", "--size", "96")
		if (want == "" && got.code != exitOK) || (want != "" && (got.code != exitFindings || !strings.Contains(got.stderr, "["+want+"]"))) {
			t.Errorf("%s\nwant %q, got exit %d: %s", text, want, got.code, got.stderr)
		}
	}
}

func TestCheckGoesOnPastABrokenEffect(t *testing.T) {
	inFolder(t, "bad.yaml", "emitters: [{burst: 1, model: m.obj}]", "m.obj", "v 0 0 0\nv 1 0 0\nf 1 2 3\n", "good.yaml", "emitters: [{burst: 1}]")
	got := fxbake(t, "check", "bad.yaml", "good.yaml")
	if got.code != exitError || got.stdout != "good.yaml: ok\n" || !strings.Contains(got.stderr, `m.obj:3: a face refers to point "3"`) {
		t.Errorf("%+v", got)
	}
}

func TestRunawayGrowthIsRefused(t *testing.T) {
	inFolder(t, "e.yaml", "duration: 60\nemitters: [{burst: 2000, life: 60, forces: {gravity: [0, -900], floor: {y: -1, bounce: 1}}, on_hit: b}, {name: b, burst: 500, life: 60}]")
	refuse(t, "live particles is past the memory limit", "render", "e.yaml", "--max-memory", "50MB")
	for _, text := range []string{
		"emitters: [{burst: 2000, life: 60, speed: 9, trail: {life: 60}}]",
		"emitters: [" + strings.Repeat("{burst: 90000},", 900) + "]",
		"emitters: [" + strings.Repeat("{burst: 90000, max_particles: 90000},", 900) + "]",
		"size: 2000\ncamera: {view: [1, 1]}\nemitters: [{burst: 90000}]",
	} {
		writeFile(t, "e.yaml", text)
		refuse(t, " past the ", "render", "e.yaml", "-o", "-", "--max-memory", "50MB")
	}
}

func TestRecolorMovesAndNarrowsHues(t *testing.T) {
	inFolder(t, "e.yaml", "emitters: [{burst: 1, color: '#ff6000', size: 99}, {burst: 1, color: yellow}, {burst: 1, color: gray}]")
	rows := dump(t, "e.yaml", "--at", "0", "--set", "recolor=#2060ff")
	colorOf := func(row dumped) oklab.Color { return oklab.FromSRGB(row.value["r"], row.value["g"], row.value["b"]) }
	want := oklab.FromSRGB(0x20/255.0, 0x60/255.0, 1).Hue()
	if main, core := colorOf(rows[0]).Hue()-want, colorOf(rows[1]).Hue()-want; math.Abs(main) > 3 || math.Abs(core) > 25 || colorOf(rows[2]).Chroma() > 1e-3 {
		t.Errorf("the hues are off by %.1f and %.1f degrees, and grey is %v", main, core, rows[2].value)
	}
}

func TestRecolorTellsADarkColorFromABrightOneOfItsHue(t *testing.T) {
	inFolder(t, "e.yaml", "emitters: [{burst: 1, color: '#ff6000'}]")
	red := func(color string) float64 {
		return dump(t, "e.yaml", "--at", "0", "--set", "recolor="+color)[0].value["r"]
	}
	if purple, magenta := red("purple"), red("magenta"); purple > magenta-0.1 {
		t.Errorf("purple gives a red of %.2f, and magenta of %.2f", purple, magenta)
	}
}

func TestDensityAndTimeScale(t *testing.T) {
	inFolder(t, "e.yaml", "emitters: [{burst: 1, life: 0.5, on_death: b}, {name: b, burst: 40, velocity: [10, 0]}]")
	rows := dump(t, "e.yaml", "--at", "0.5", "--set", "density=0.25", "--set", "time_scale=2")
	if len(rows) != 10 || rows[0].value["x"] != 5 || !strings.Contains(succeed(t, "info", "e.yaml", "--set", "time_scale=2"), "0.75 s") {
		t.Errorf("%d rows: %v", len(rows), rows)
	}
}
