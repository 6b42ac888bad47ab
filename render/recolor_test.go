package render_test

import (
	"math"
	"testing"

	"github.com/fxbake/fxbake/internal/color/oklab"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

func TestRecolorMovesAndNarrowsHues(t *testing.T) {
	clitest.InFolder(t, "e.yaml", "emitters: [{burst: 1, color: '#ff6000', size: 99}, {burst: 1, color: yellow}, {burst: 1, color: gray}]")
	rows := clitest.Dump(t, "e.yaml", "--at", "0", "--set", "recolor=#2060ff")
	colorOf := func(row clitest.Dumped) oklab.Color {
		return oklab.FromSRGB(row.Value["r"], row.Value["g"], row.Value["b"])
	}
	want := oklab.FromSRGB(0x20/255.0, 0x60/255.0, 1).Hue()
	if main, core := colorOf(rows[0]).Hue()-want, colorOf(rows[1]).Hue()-want; math.Abs(main) > 3 || math.Abs(core) > 25 || colorOf(rows[2]).Chroma() > 1e-3 {
		t.Errorf("the hues are off by %.1f and %.1f degrees, and grey is %v", main, core, rows[2].Value)
	}
}

func TestRecolorTellsADarkColorFromABrightOneOfItsHue(t *testing.T) {
	clitest.InFolder(t, "e.yaml", "emitters: [{burst: 1, color: '#ff6000'}]")
	red := func(color string) float64 {
		return clitest.Dump(t, "e.yaml", "--at", "0", "--set", "recolor="+color)[0].Value["r"]
	}
	if purple, magenta := red("purple"), red("magenta"); purple > magenta-0.1 {
		t.Errorf("purple gives a red of %.2f, and magenta of %.2f", purple, magenta)
	}
}

func TestRecolorDimsTowardsGreyAndBlack(t *testing.T) {
	clitest.InFolder(t)
	brightest := func(color string) (most byte) {
		frames := clitest.RawFrames(t, "explosion", "--size", "32", "--frames", "4", "--solo", "fire", "--background", "black", "--recolor", color)
		for i := 2; i < len(frames); i += 4 {
			most = max(most, frames[i])
		}
		return most
	}
	for color, want := range map[string][2]byte{
		"white": {230, 255}, "navy": {230, 255}, "lightblue": {230, 255}, "gray": {100, 140}, "#000010": {35, 65}, "black": {35, 60},
	} {
		if got := brightest(color); got < want[0] || got > want[1] {
			t.Errorf("%s: the brightest blue is %d, want from %d to %d", color, got, want[0], want[1])
		}
	}
}
