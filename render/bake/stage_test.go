package bake_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

func raw(t *testing.T, args string) string {
	t.Helper()
	return clitest.RawFrames(t, strings.Fields(args)...)
}

func TestStartSkipsFrames(t *testing.T) {
	clitest.InFolder(t, "e.yaml", "emitters: [{name: a, burst: 9, delay: 0.3, life: 0.7, speed: 50, spread: 180}]",
		"late.yaml", "extends: e.yaml\nstart: auto", "loop.yaml", "loop: true\nduration: 1\nemitters: [{rate: 9, speed: 50}]")
	const flags, frame = " --size 16 --fps 10", 4 * 16 * 16
	whole, loop := raw(t, "e.yaml"+flags), raw(t, "loop.yaml"+flags)
	for args, want := range map[string]string{
		"e.yaml --start 0.5":            whole[5*frame:],
		"e.yaml --start auto":           whole[3*frame:],
		"late.yaml":                     whole[3*frame:],
		"late.yaml --start 0":           whole,
		"e.yaml --start 0.5 --frames 2": whole[5*frame : 7*frame],
		"loop.yaml --start 0.4":         loop[4*frame:] + loop[:4*frame],
	} {
		if got := raw(t, args+flags); got != want {
			t.Errorf("%s gives %d frames, which are not the %d expected", args, len(got)/frame, len(want)/frame)
		}
	}
	if age := clitest.Dump(t, "late.yaml", "--at", "0.25")[0].Value["age"]; age != 0.25 {
		t.Errorf("dump shows an age of %v", age)
	}
	clitest.Refuse(t, "the effect ends at 1 s", "render", "e.yaml", "--start", "2")
	clitest.Refuse(t, "cannot take a start", "sheet", "loop.yaml", "--start", "0.2", "--segments")
	if got := clitest.Run(t, "sheet", "e.yaml", "--grid", "4x1", "--size", "16"); !strings.Contains(got.Stderr, "--start auto") {
		t.Errorf("no note of the empty first cell: %q", got.Stderr)
	}
}

func TestNewKeysGiveWayToParameters(t *testing.T) {
	clitest.InFolder(t, "e.yaml", "params: {start: 1}\nemitters: [{burst: 1, position: [$start, 0]}]")
	if x := clitest.Dump(t, "e.yaml", "--at", "0", "--set", "start=7")[0].Value["x"]; x != 7 {
		t.Errorf("x is %v", x)
	}
}

const everyShape = `
emitters:
  - {burst: 4, speed: 60, spread: 40, size: 30, texture: leaf, spin: 90, anchor: [0.2, 0.3], forces: {gravity: [0, -90]}}
  - {burst: 3, speed: 70, direction: 20, spread: 30, size: 25, rotation: 20, stretch: 0.1, texture: bolt, trail: {width: 9, texture: heart}}
  - {burst: 1, position: [-30, 9], size: 50, rotation: 30, facing: {normal: [0.3, 1, 1]}, texture: heart}
  - {burst: 1, position: [20, -30], size: 30, model: {file: m.obj, angles: [20, 30, 0]}}
`

const spinningDots = `{"lifetime": {"min": 1, "max": 1}, "frequency": 0.1, "pos": {"x": 0, "y": 0}, "behaviors": [
{"type": "textureSingle", "config": {"texture": "dot.png"}}, {"type": "moveSpeedStatic", "config": {"min": 30, "max": 60}},
{"type": "rotationStatic", "config": {"min": 0, "max": 90}}]}`

func TestRotateAndMirrorTurnThePicture(t *testing.T) {
	const side = 96
	clitest.InFolder(t, "e.yaml", everyShape, "deep.yaml", "camera: {position: [90, 120, 300], orbit: 40}"+everyShape,
		"fixed.yaml", "camera: {view: [150, 90], center: [20, 10]}"+everyShape,
		"m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n", "pixi.json", spinningDots)
	dot := image.NewNRGBA(image.Rect(0, 0, 12, 6))
	for i := range dot.Pix {
		dot.Pix[i] = uint8(i) | 64
	}
	clitest.WriteFile(t, "dot.png", clitest.PNGText(t, dot))
	still := func(args string) *image.NRGBA {
		clitest.Succeed(t, strings.Fields("render -o p.png --at 0.4 --size 96 --background black "+args)...)
		return clitest.ReadPNG(t, "p.png")
	}
	for _, effect := range []string{"e.yaml", "deep.yaml", "fixed.yaml", "pixi.json"} {
		plain := still(effect)
		for flags, source := range map[string]func(x, y int) (int, int){
			"--rotate 90":            func(x, y int) (int, int) { return side - 1 - y, x },
			"--mirror x":             func(x, y int) (int, int) { return side - 1 - x, y },
			"--mirror y --rotate 90": func(x, y int) (int, int) { return side - 1 - y, side - 1 - x },
		} {
			got, off, lit := still(effect+" "+flags), 0.0, 0.0
			for n := range side * side {
				want := float64(plain.NRGBAAt(source(n%side, n/side)).G)
				off, lit = off+math.Abs(float64(got.Pix[4*n+1])-want), lit+want
			}
			if t.Logf("%s %s: off by %.2f%% of the light", effect, flags, 100*off/lit); !(off < 0.02*lit) {
				t.Errorf("%s %s is not the picture turned", effect, flags)
			}
		}
	}
}

func TestIncludeTurnsAboutItsOwnOrigin(t *testing.T) {
	clitest.InFolder(t, "part.yaml", "emitters: [{burst: 1, position: [10, 5], rotation: 20}]",
		"e.yaml", "include: {effect: part.yaml, position: [100, 0], mirror: y, rotate: 90}")
	got := clitest.Dump(t, "e.yaml", "--at", "0")[0].Value
	if math.Abs(got["x"]-105)+math.Abs(got["y"]-10)+math.Abs(got["rotation"]-70) > 1e-4 {
		t.Errorf("got %v", got)
	}
}

func TestVariantsShareAFraming(t *testing.T) {
	clitest.InFolder(t, "e.yaml", "emitters: [{name: a, burst: 1, speed: 90, direction: 0}]")
	clitest.Succeed(t, strings.Fields("render e.yaml --size 32 --at 0 --vary rotate=0,180 --vary a.color=red,rgb(0,0,255)")...)
	for _, name := range []string{"0_red", "180_red", "0_rgb_0_0_255", "180_rgb_0_0_255"} {
		p := clitest.ReadPNG(t, "out/e_"+name+".png").NRGBAAt(16, 16)
		if p.A == 0 || (p.R > 0) != strings.HasSuffix(name, "red") {
			t.Errorf("in the middle of %s is %v", name, p)
		}
	}
	var many []string
	for i := range 33 {
		many = append(many, fmt.Sprint(i+1))
	}
	list := strings.Join(many, ",")
	for args, want := range map[string]string{
		"--vary rotate=" + list + " --vary a.size=" + list: "1,089 variants is past the limit of 1,024",
		"--vary rotate":                    "write PATH=A,B",
		"--vary rotate=1,1":                "two variants would be called",
		"--vary rotate=1,2 --rotate 3":     "all alike",
		"--vary rotate=1,2 -o x.gif":       "{variant}",
		"-o {variant}.gif":                 "needs --vary",
		"--vary rotate=1,up -o {variant}/": "rotate=up",
	} {
		clitest.Refuse(t, want, slices.Concat([]string{"render", "e.yaml"}, strings.Fields(args))...)
	}
}
