package output_test

import (
	"image/gif"
	"os"
	"os/exec"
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

func TestAFrameNumberGivesASequenceOrAnError(t *testing.T) {
	for pattern, want := range map[string]string{
		"%4d.png": "0000.png 0001.png", "%0d.png": "0.png 1.png", "a%02db.png": "a00b.png a01b.png",
		"100%.png": "100%.png", "my%20dust.png": "my%20dust.png", "50%faster #1.png": "50%faster #1.png",
	} {
		clitest.InFolder(t)
		clitest.Succeed(t, "render", "coin-burst", "--size", "8", "--frames", "2", "-o", pattern)
		if got := strings.Join(clitest.Tree(t), " "); got != want {
			t.Errorf("%s gave %s, want %s", pattern, got, want)
		}
	}
	for _, pattern := range strings.Fields("%04i.png %-4d.png %.4d.png %10d.png %04D_a.png %s.png a.####.png $F4.png {frame}.png %04d/a.png %d/ %4d.gif") {
		clitest.Refuse(t, "%d", "render", "coin-burst", "-o", pattern)
	}
}

func TestVideoHasColorTags(t *testing.T) {
	needFFmpeg(t)
	clitest.InFolder(t)
	clitest.Succeed(t, "render", "coin-burst", "--size", "16", "--frames", "2", "-o", "x.mp4", "-o", "x.webm")
	const want = "color_range=tv color_space=bt709 color_transfer=iec61966-2-1 color_primaries=bt709"
	for _, name := range []string{"x.mp4", "x.webm"} {
		const probe = "-v error -of default=nw=1 -show_entries stream=color_range,color_space,color_transfer,color_primaries "
		tags, err := exec.CommandContext(t.Context(), "ffprobe", strings.Fields(probe+name)...).Output()
		if got := strings.Join(strings.Fields(string(tags)), " "); got != want {
			t.Errorf("%s has %s, %v; want %s", name, got, err, want)
		}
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
