package output_test

import (
	"image/gif"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

func TestRenderWritesAGIFThatPlaysInTime(t *testing.T) {
	clitest.InFolder(t)
	if got := clitest.Succeed(t, "render", "coin-burst", "--duration", "0.8"); got != "out/coin-burst.gif\n" {
		t.Errorf("printed %q", got)
	}
	animation, err := gif.DecodeAll(strings.NewReader(clitest.ReadFile(t, "out/coin-burst.gif")))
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

func TestSequencesRemoveOnlyTheirOwnStaleFrames(t *testing.T) {
	clitest.InFolder(t, "f/0009.png", "mine")
	clitest.Succeed(t, "render", "coin-burst", "--size", "16", "--frames", "4", "-o", "f/", "-o", "f/b%d.png")
	clitest.Succeed(t, "render", "coin-burst", "--size", "16", "--frames", "2", "-o", "f/")
	if got, want := clitest.Tree(t), strings.Fields("f f/0000.png f/0001.png f/0009.png f/b0.png f/b1.png f/b2.png f/b3.png"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNamesNeverSteerPaths(t *testing.T) {
	clitest.InFolder(t, "e.yaml", "name: ../%d/x\nsize: 8\nemitters: [{burst: 1}]")
	clitest.Succeed(t, "render", "e.yaml", "-o", "out/{name}.png")
	if got, want := clitest.Tree(t), []string{"e.yaml", "out", "out/.._%d_x.png"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOutputGoesThroughLinks(t *testing.T) {
	clitest.InFolder(t)
	if err := os.Symlink("real/a.png", "link.png"); err != nil {
		t.Skip("no links here")
	}
	clitest.Succeed(t, "render", "coin-burst", "-o", "link.png")
	if _, err := os.Readlink("link.png"); err != nil || clitest.ReadPNG(t, "real/a.png").Rect.Dx() != 256 {
		t.Errorf("the link was replaced: %v", err)
	}
}
