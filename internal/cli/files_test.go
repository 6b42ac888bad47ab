package cli

import (
	"context"
	"image"
	"image/gif"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestRenderWritesAGIFThatPlaysInTime(t *testing.T) {
	inFolder(t)
	if got := succeed(t, "render", "coin-burst", "--duration", "0.8"); got != "out/coin-burst.gif\n" {
		t.Errorf("printed %q", got)
	}
	animation, err := gif.DecodeAll(strings.NewReader(readFile(t, "out/coin-burst.gif")))
	if err != nil {
		t.Fatal(err)
	}
	total := 0
	for _, delay := range animation.Delay {
		total += delay
	}
	if total != 80 || animation.Config.Width != 256 {
		t.Errorf("it is %d wide and plays for %d hundredths", animation.Config.Width, total)
	}
}

func TestBadInputIsRefusedWithItsPlaceAndCause(t *testing.T) {
	whole := pngText(t, image.NewGray(image.Rect(0, 0, 40, 40)))
	for text, want := range map[string]string{
		"emitters:\n  - burst: 1\n    forces: {gravty: [0, 1]}":                               `e.yaml:3:14: unknown key "gravty"; did you mean "gravity"?`,
		"emitters: [{burst: 1, gravity: [0, 1]}]":                                             "it belongs under forces",
		"emitters: [{burst: 1, burst: 2}]":                                                    `e.yaml:1:23: duplicate key "burst"`,
		"emitters: [{burst: 1, texture: gone.png}]":                                           "e.yaml:1:32: texture: cannot read gone.png",
		"emitters: [{burst: 1, texture: cut.png}]":                                            "cut.png: the png image is damaged",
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
		inFolder(t, "e.yaml", text, "cut.png", whole[:len(whole)-20], "wide.png", pngText(t, image.NewGray(image.Rect(0, 0, 8193, 1))))
		refuse(t, want, "render", "e.yaml")
	}
}

func TestAllMistakesAreReportedAtOnce(t *testing.T) {
	inFolder(t, "e.yaml", "fsp: 3\nemitters:\n  - burst: 1\n    color: #fff\n    texture: gone.png\n  - {burst: 1, blend: add}\n")
	got := fxbake(t, "render", "e.yaml").stderr
	for _, want := range []string{"e.yaml:1:1:", "e.yaml:4:12:", "e.yaml:5:14:", "e.yaml:6:23:", "    color: #fff\n"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestBadCommandLinesAreRefused(t *testing.T) {
	inFolder(t, "t.png", pngText(t, image.NewGray(image.Rect(0, 0, 4, 4))), "file", "")
	if err := os.Symlink(os.DevNull, "null.gif"); err != nil {
		t.Skip("no links here")
	}
	for line, want := range map[string]string{
		"rendr x":                                                     `did you mean "render"?`,
		"render coin-brust":                                           `did you mean "coin-burst"?`,
		"render *.yaml":                                               "matches nothing",
		"render coin-burst --sed 3":                                   "did you mean --seed?",
		"render coin-burst -o":                                        "-o needs a value",
		"render coin-burst -o x.tga":                                  "unknown extension",
		"render coin-burst -o a.gif -o A.GIF":                         "one path",
		"render coin-burst --seeds 1..2 -o a.gif":                     "one path",
		"render coin-burst --texture t.png -o t.png":                  "also an input",
		"render coin-burst -o null.gif":                               "special file",
		"render coin-burst -o new/a.gif -o file/b.gif":                "cannot write file/b.gif",
		"render coin-burst -o - --json":                               "standard output",
		"render coin-burst --size 16385":                              "limit of 16384",
		"render coin-burst --seeds 0..10000":                          "10,001 seeds is past the limit",
		"render coin-burst --seeds 1..9999 --contact":                 "9,999 rows is past the limit",
		"render coin-burst --texture t.png --max-memory 99":           "the effect's images need",
		"render fire --set time_scale=100 --loop=false --duration 99": "9,900 seconds of simulated time is past the limit",
		"dump fire --set time_scale=100 --loop=false --at 99":         "9,900 seconds of simulated time is past the limit",
		"render coin-burst --fps nan":                                 "expected a number",
		"render coin-burst --size 9000 --max-memory 100MB":            "memory limit",
		"render coin-burst --set count=9e5 --max-memory 9MB":          "memory limit",
		"render coin-burst --set stars.brust=3":                       `--set stars.brust=3: unknown key "brust"`,
		"render coin-burst --solo nobody":                             "no emitter called",
		"render coin-burst --set stars.blend=screen --strict":         "needs-background",
	} {
		refuse(t, want, strings.Fields(line)...)
	}
}

func TestSetAndExtends(t *testing.T) {
	inFolder(t, "lib/base.yaml", "params: {tint: red, a: 1}\nemitters: [{name: a, burst: 045, size: 3, color: $tint, forces: {drag: 1}}]",
		"e.yaml", "extends: lib/base.yaml\nemitters: [{name: a, forces: {gravity: [0, -1]}}, {name: b, burst: 1, ramp: [rgb(1, 2, 3), red]}]")
	rows := dump(t, "e.yaml", "--at", "0.5", "--set", "tint=#00ffff", "--set", "emitters.a.size=7")
	first, fallen := rows[0].value, -0.10653
	if len(rows) != 46 || first["r"] != 0 || first["g"] != 1 || first["width"] != 7 || first["y"] > fallen+1e-4 || first["y"] < fallen-1e-4 {
		t.Errorf("%d rows, the first %v", len(rows), first)
	}
	refuse(t, "write params.a.size or emitters.a.size", "render", "e.yaml", "--set", "a.size=7")
}

func TestSequencesRemoveOnlyTheirOwnStaleFrames(t *testing.T) {
	inFolder(t, "f/0009.png", "mine")
	succeed(t, "render", "coin-burst", "--size", "16", "--frames", "4", "-o", "f/", "-o", "f/b%d.png")
	succeed(t, "render", "coin-burst", "--size", "16", "--frames", "2", "-o", "f/")
	if got, want := tree(t), strings.Fields("f f/0000.png f/0001.png f/0009.png f/b0.png f/b1.png f/b2.png f/b3.png"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNamesNeverSteerPaths(t *testing.T) {
	inFolder(t, "e.yaml", "name: ../%d/x\nsize: 8\nemitters: [{burst: 1}]")
	succeed(t, "render", "e.yaml", "-o", "out/{name}.png")
	if got, want := tree(t), []string{"e.yaml", "out", "out/.._%d_x.png"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// interrupter cancels a run when it first writes.
type interrupter func()

func (i interrupter) Write(p []byte) (int, error) {
	i()
	return len(p), nil
}

func TestAnInterruptLeavesWhatWasThere(t *testing.T) {
	inFolder(t, "a.gif", "before")
	ctx, cancel := context.WithCancel(t.Context())
	args := strings.Fields("fxbake render coin-burst -o a.gif -o new/deep/ -o -")
	if code := run(ctx, args, streams{stdout: interrupter(cancel), stderr: io.Discard}); code != exitError {
		t.Errorf("exit %d", code)
	}
	if got := tree(t); len(got) != 1 || readFile(t, "a.gif") != "before" {
		t.Errorf("left %v", got)
	}
}

func TestOutputGoesThroughLinks(t *testing.T) {
	inFolder(t)
	if err := os.Symlink("real/a.png", "link.png"); err != nil {
		t.Skip("no links here")
	}
	succeed(t, "render", "coin-burst", "-o", "link.png")
	if _, err := os.Readlink("link.png"); err != nil || readPNG(t, "real/a.png").Rect.Dx() != 256 {
		t.Errorf("the link was replaced: %v", err)
	}
}

func TestNewWritesAWorkingEffectOnce(t *testing.T) {
	inFolder(t)
	succeed(t, "new", "fx/mine")
	succeed(t, "render", "fx/mine.yaml", "--contact", "--size", "32", "--strict")
	refuse(t, "already exists", "new", "fx/mine", "--from", "coin-burst")
	succeed(t, "new", "coin", "--from", "coin-burst")
	if rawFrames(t, "coin.yaml", "--size", "32") != rawFrames(t, "coin-burst", "--size", "32") {
		t.Error("the copy differs from the preset")
	}
}
