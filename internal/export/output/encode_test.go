package output_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// plainFrame is a picture of one colour, in whatever type it has.
func plainFrame(t *testing.T, picture draw.Image, c color.Color) string {
	t.Helper()
	draw.Draw(picture, picture.Bounds(), image.NewUniform(c), image.Point{}, draw.Src)
	return clitest.PNGText(t, picture)
}

// gifScreens returns the screen after each image of a GIF.
func gifScreens(t *testing.T, path string) (screens []*image.NRGBA, g *gif.GIF) {
	t.Helper()
	g, err := gif.DecodeAll(strings.NewReader(clitest.ReadFile(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	screen := image.NewNRGBA(image.Rect(0, 0, g.Config.Width, g.Config.Height))
	for i, frame := range g.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		if screens = append(screens, clitest.ToNRGBA(screen)); g.Disposal[i] == gif.DisposalBackground {
			draw.Draw(screen, frame.Rect, image.Transparent, image.Point{}, draw.Src)
		}
	}
	return screens, g
}

func needFFmpeg(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("ffmpeg is not installed")
	}
}

func decodeVideo(t *testing.T, input ...string) []byte {
	t.Helper()
	arguments := slices.Concat([]string{"-v", "error"}, input, strings.Fields("-fps_mode passthrough -f rawvideo -pix_fmt rgba -"))
	pixels, err := exec.CommandContext(t.Context(), "ffmpeg", arguments...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return pixels
}

func TestEncodeReadsEveryKindOfFrameInNaturalOrder(t *testing.T) {
	box := image.Rect(0, 0, 3, 2)
	want := []color.NRGBA{{10, 20, 30, 255}, {40, 40, 40, 255}, {50, 60, 70, 255}, {80, 90, 100, 255}, {110, 110, 110, 255}}
	clitest.InFolder(t,
		"é clip/f1.png", plainFrame(t, image.NewNRGBA(box), want[0]),
		"é clip/F2.PNG", plainFrame(t, image.NewGray(box), want[1]),
		"é clip/f003.png", plainFrame(t, image.NewNRGBA64(box), want[2]),
		"é clip/f10.png", plainFrame(t, image.NewPaletted(box, color.Palette{want[3]}), want[3]),
		"é clip/f99999999999999999999999.png", plainFrame(t, image.NewGray16(box), want[4]),
		"é clip/._f1.png", "macOS leaves these", "é clip/notes.txt", "not a frame")
	path := strings.TrimSpace(clitest.Succeed(t, "encode", "é clip/", "--fps", "20", "--plays", "3"))
	screens, g := gifScreens(t, "out/é clip.gif")
	var got []color.NRGBA
	for _, screen := range screens {
		got = append(got, screen.NRGBAAt(2, 1))
	}
	if path != "out/é clip.gif" || !slices.Equal(got, want) || g.Delay[0] != 5 || g.LoopCount != 2 {
		t.Errorf("%s: colours %v, delays %v, loop count %d", path, got, g.Delay, g.LoopCount)
	}
}

func TestEncodeRefuses(t *testing.T) {
	frame := plainFrame(t, image.NewNRGBA(image.Rect(0, 0, 4, 4)), color.White)
	clitest.InFolder(t, "ok/1.png", frame, "none/a.txt", "", "x.gif", "old",
		"mixed/1.png", frame, "mixed/2.png", plainFrame(t, image.NewNRGBA(image.Rect(0, 0, 4, 5)), color.White),
		"cut/1.png", frame, "cut/2.png", frame[:len(frame)-20], "text/1.png", "words")
	clitest.Refuse(t, "2.png: it is 4x5, but 1.png is 4x4", "encode", "mixed", "-o", "x.gif", "-o", "new/x.webp", "--max-size", "1MB")
	clitest.Refuse(t, filepath.Join("cut", "2.png"), "encode", "cut", "-o", "x.gif")
	clitest.Refuse(t, filepath.Join("text", "1.png"), "encode", "text", "-o", "x.gif")
	clitest.Refuse(t, "none has no PNG files", "encode", "none")
	clitest.Refuse(t, "cannot read missing", "encode", "missing")
	clitest.Refuse(t, "is a file", "encode", "ok/1.png")
	clitest.Refuse(t, "encode makes animations", "encode", "ok", "-o", "x.png")
	clitest.Refuse(t, "--quality 0", "encode", "ok", "--quality", "0")
	clitest.Refuse(t, "past the memory limit", "encode", "ok", "--max-memory", "100")
	clitest.Refuse(t, "pixel-art", "encode", "ok", "--pixel-art")
	clitest.Refuse(t, "must be opaque", "encode", "ok", "--matte", "#fff8")
	clitest.Refuse(t, "no quality fits x.gif in --max-size 20", "encode", "ok", "-o", "x.gif", "--max-size", "20")
	clitest.Refuse(t, "is lossless", "encode", "ok", "-o", "new/x.apng", "--max-size", "20")
	clitest.Refuse(t, "--max-size limits an animation", "render", "coin-burst", "-o", "x.png", "--max-size", "1MB")
	if clitest.ReadFile(t, "x.gif") != "old" {
		t.Error("a failed run changed x.gif")
	}
}

func TestEncodeMatchesRender(t *testing.T) {
	clitest.InFolder(t)
	shared := []string{"--background", "transparent", "--matte", "white", "--fps", "20"}
	clitest.Succeed(t, append([]string{"render", "hit-sparks", "--size", "48", "-o", "f/", "-o", "a.gif", "-o", "a.apng", "-o", "a.webp"}, shared...)...)
	clitest.Succeed(t, append([]string{"encode", "f", "--threads", "1", "-o", "b.gif", "-o", "b.apng", "-o", "b.webp"}, shared...)...)
	for _, extension := range []string{".gif", ".apng", ".webp"} {
		if clitest.ReadFile(t, "a"+extension) != clitest.ReadFile(t, "b"+extension) {
			t.Errorf("the %s files differ", extension)
		}
	}
	clitest.Succeed(t, "encode", "f", "-o", "black.gif")
	clitest.Succeed(t, "encode", "f", "-o", "navy.gif", "--background", "navy")
	for path, want := range map[string]color.NRGBA{"a.gif": {}, "black.gif": {A: 255}, "navy.gif": {B: 128, A: 255}} {
		if screens, _ := gifScreens(t, path); screens[1].NRGBAAt(0, 0) != want {
			t.Errorf("the corner of %s is %v", path, screens[1].NRGBAAt(0, 0))
		}
	}
}

func TestEncodeColorsLimitsTheWholeGIF(t *testing.T) {
	clitest.InFolder(t)
	clitest.Succeed(t, "render", "hit-sparks", "--size", "64", "--colors", "8", "-o", "x.gif")
	used := map[string]bool{}
	screens, _ := gifScreens(t, "x.gif")
	for _, screen := range screens {
		for p := range slices.Chunk(screen.Pix, 4) {
			used[string(p)] = true
		}
	}
	if len(used) < 6 || len(used) > 8 || !used["\x00\x00\x00\xff"] || len(clitest.Tree(t)) != 1 {
		t.Errorf("%d colours, and the files %v", len(used), clitest.Tree(t))
	}
}

func TestEncodeMaxSizeFindsTheBestQuality(t *testing.T) {
	clitest.InFolder(t)
	clitest.Succeed(t, "render", "hit-sparks", "--size", "96", "-o", "f/")
	at := func(quality int) string {
		clitest.Succeed(t, "encode", "f", "-o", "q.gif", "--quality", strconv.Itoa(quality))
		return clitest.ReadFile(t, "q.gif")
	}
	most := len(at(70)) + 10
	got := clitest.Run(t, "encode", "f", "-o", "x.gif", "--max-size", strconv.Itoa(most))
	quality, _ := strconv.Atoi(regexp.MustCompile(`\d+$`).FindString(strings.TrimSpace(got.Stderr)))
	if file := clitest.ReadFile(t, "x.gif"); len(file) > most || file != at(quality) || len(at(quality+1)) <= most {
		t.Errorf("%d bytes for %d: %s", len(file), most, got.Stderr)
	}
	if clitest.Succeed(t, "encode", "f", "-o", "x.gif", "--max-size", "1MB"); clitest.ReadFile(t, "x.gif") != at(100) {
		t.Error("with room to spare, the quality is not 100")
	}
	if left, _ := filepath.Glob(".fxbake*"); left != nil {
		t.Errorf("%v remain", left)
	}
}

func TestEncodeVideo(t *testing.T) {
	needFFmpeg(t)
	frame := plainFrame(t, image.NewNRGBA(image.Rect(0, 0, 33, 17)), color.NRGBA{40, 200, 100, 128})
	clitest.InFolder(t, "f/1.png", frame, "f/2.png", frame, "f/3.png", frame)
	clitest.Succeed(t, "encode", "f", "-o", "x.mp4", "-o", "x.webm", "--max-size", "1MB")
	for _, c := range []struct {
		input []string
		want  []byte
	}{
		{[]string{"-i", "x.mp4"}, bytes.Repeat([]byte{20, 100, 50, 255}, 3*34*18)},
		{[]string{"-c:v", "libvpx-vp9", "-i", "x.webm"}, bytes.Repeat([]byte{40, 200, 100, 128}, 3*33*17)},
	} {
		got := decodeVideo(t, c.input...)
		if !slices.EqualFunc(got, c.want, func(a, b byte) bool { return max(a, b)-min(a, b) <= 4 }) {
			t.Errorf("%v: %d bytes that start %v, want %d of %v", c.input, len(got), got[:4], len(c.want), c.want[:4])
		}
	}
}

func TestEncodeReportsTroubleWithFFmpeg(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for ffmpeg is a shell script")
	}
	programs := t.TempDir()
	clitest.InFolder(t)
	t.Setenv("PATH", programs)
	clitest.Refuse(t, "video needs ffmpeg", "render", "coin-burst", "-o", "new/x.mp4")
	for script, want := range map[string]string{"echo Unknown encoder >&2; exit 8": "(exit status 8)\nUnknown encoder", "exit 0": "stopped reading"} {
		if err := os.WriteFile(filepath.Join(programs, "ffmpeg"), fmt.Appendf(nil, "#!/bin/sh\n%s\n", script), 0o777); err != nil {
			t.Fatal(err)
		}
		clitest.Refuse(t, want, "render", "coin-burst", "-o", "new/x.webm", "-o", "x.gif")
	}
}
