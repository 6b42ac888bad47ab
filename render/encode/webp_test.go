package encode

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"golang.org/x/image/vp8l"
	"pgregory.net/rapid"

	ours "github.com/fxbake/fxbake/internal/codec/vp8l"
)

func TestVP8LIsExact(t *testing.T) {
	var encoder ours.Encoder
	exact := func(t fataler, picture *image.NRGBA) {
		decoded, err := vp8l.Decode(bytes.NewReader(encoder.Encode(picture)))
		check(t, err)
		if got, _ := decoded.(*image.NRGBA); !bytes.Equal(rawBytes(got), rawBytes(picture)) {
			t.Fatal("x/image reads other pixels")
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		picture := drawClip(t)[0]
		if colors := rapid.IntRange(0, 4).Draw(t, "colours"); colors > 0 {
			fewColors([]*image.NRGBA{picture}, colors, rapid.Bool().Draw(t, "holes"))
		}
		exact(t, picture)
	})
	exact(t, glowClip(1, 300, 200, false)[0])
	exact(t, image.NewNRGBA(image.Rect(0, 0, 1100, 1000)))
	exact(t, &image.NRGBA{Pix: []byte{0, 0, 0, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})

	// Red steps whose counts are Fibonacci's numbers would need codes of more than 15 bits.
	var skewed []byte
	red := byte(0)
	for step, count, next := byte(1), 1, 1; step <= 20; step, count, next = step+1, next, count+next {
		for range count {
			red += step
			n := uint32(len(skewed)) * uint32(len(skewed)) * 0x9e3779b1
			skewed = append(skewed, red, 0, byte(n>>24), byte(n>>16))
		}
	}
	exact(t, &image.NRGBA{Pix: skewed[:4*ours.MaxSide], Stride: 4 * ours.MaxSide, Rect: image.Rect(0, 0, ours.MaxSide, 1)})
}

func webpFile(t *testing.T, o WebPOptions, clip []*image.NRGBA) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "x.webp"))
	check(t, err)
	addAll(t, NewWebP(file, o), clip)
	check(t, file.Close())
	return file.Name()
}

// libwebpFrame matches what webpinfo says of a frame that replaces a rectangle and then stays.
var libwebpFrame = regexp.MustCompile(`(?s)Offset_X: (\d+)\s+Offset_Y: (\d+)\s+Width: (\d+)\s+Height: (\d+)\s+Duration: \d+\s+Dispose: 0\s+Blend: 1`)

func TestLibwebpReadsEveryByte(t *testing.T) {
	for _, clip := range [][]*image.NRGBA{patchClip(1, 9, 37, 21), patchClip(2, 3, 1, 1), patchClip(3, 1, 5, 4), glowClip(3, 90, 61, false)} {
		file, still := webpFile(t, WebPOptions{}, clip), filepath.Join(t.TempDir(), "frame.webp")
		frames := libwebpFrame.FindAllSubmatch(tool(t, "webpinfo", file), -1)
		if len(frames) != len(clip) {
			t.Fatalf("webpinfo finds %d frames of %d", len(frames), len(clip))
		}
		screen := image.NewNRGBA(image.Rectangle{Max: clip[0].Rect.Size()})
		for i, frame := range frames {
			var x, y, width, height int
			_, err := fmt.Sscan(string(bytes.Join(frame[1:], []byte(" "))), &x, &y, &width, &height)
			check(t, err)
			tool(t, "webpmux", "-get", "frame", strconv.Itoa(i+1), file, "-o", still)
			_, pixels, _ := bytes.Cut(tool(t, "dwebp", "-pam", still, "-o", "-"), []byte("ENDHDR\n"))
			for row := range height {
				copy(screen.Pix[screen.PixOffset(x, y+row):], pixels[4*width*row:][:4*width])
			}
			if !bytes.Equal(screen.Pix, rawBytes(clip[i])) {
				t.Errorf("%v: frame %d differs", screen.Rect.Size(), i)
			}
		}
	}
}

func TestWebPKeepsTime(t *testing.T) {
	info := tool(t, "webpinfo", webpFile(t, WebPOptions{FPS: 30, Plays: 3}, glowClip(9, 8, 8, false)))
	total := 0
	for _, match := range regexp.MustCompile(`Duration: (\d+)`).FindAllSubmatch(info, -1) {
		duration, _ := strconv.Atoi(string(match[1]))
		total += duration
	}
	if total != 300 || !regexp.MustCompile(`Loop count +: 3\n`).Match(info) || !bytes.Contains(info, []byte("No error detected")) {
		t.Errorf("%d ms in:\n%s", total, info)
	}
}
