package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/codec/pngread"
	"github.com/fxbake/fxbake/render/encode"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pixelsOf(c *File) (frames [][]byte, err error) {
	for frame, err := range c.Frames {
		if err != nil {
			return nil, err
		}
		frames = append(frames, bytes.Clone(frame.Pix))
	}
	return frames, nil
}

func expectFrames(t *testing.T, file []byte, want [][]byte) *File {
	t.Helper()
	c, err := Read(file)
	check(t, err)
	got, err := pixelsOf(c)
	check(t, err)
	if !slices.EqualFunc(got, want, bytes.Equal) {
		t.Errorf("got %d frames, want %d:\n%.64x\n%.64x", len(got), len(want), got, want)
	}
	return c
}

// sliding returns frames of 12x8 in which a translucent square crosses a still one.
func sliding() (frames []*image.NRGBA, pixels [][]byte) {
	for i := range 6 {
		frame := image.NewNRGBA(image.Rect(0, 0, 12, 8))
		for p := range 9 {
			frame.SetNRGBA(8+p%3, 1+p/3, color.NRGBA{G: 200, A: 255})
			frame.SetNRGBA(i+p%3, 3+p/3, color.NRGBA{R: 255, G: uint8(20 * p), A: uint8(255 - 40*i)})
		}
		frames, pixels = append(frames, frame), append(pixels, frame.Pix)
	}
	return frames, pixels
}

func encoded(t testing.TB, start func(*os.File) encode.Animation) []byte {
	file, err := os.Create(filepath.Join(t.TempDir(), "animation"))
	check(t, err)
	defer file.Close()
	animation := start(file)
	frames, _ := sliding()
	for _, frame := range frames {
		check(t, animation.Add(frame))
	}
	check(t, animation.Close())
	data, err := os.ReadFile(file.Name())
	check(t, err)
	return data
}

func ownAPNG(t testing.TB) []byte {
	return encoded(t, func(w *os.File) encode.Animation {
		return encode.NewAPNG(w, encode.APNGOptions{FPS: 25, Frames: 6})
	})
}

func ownWebP(t testing.TB) []byte {
	return encoded(t, func(w *os.File) encode.Animation { return encode.NewWebP(w, encode.WebPOptions{FPS: 25}) })
}

func TestReadsOurOwnAnimations(t *testing.T) {
	_, want := sliding()
	for _, file := range [][]byte{ownAPNG(t), ownWebP(t)} {
		if c := expectFrames(t, file, want); !slices.Equal(c.Delays, slices.Repeat([]float64{0.04}, 6)) {
			t.Errorf("%.4s: the delays are %v", file, c.Delays)
		}
	}
}

// ffmpeg and libwebp choose patches, blending and disposal for themselves.
func TestReadsFFmpegsAnimations(t *testing.T) {
	if _, err := exec.LookPath("ffmpeg"); err != nil || testing.Short() {
		t.Skip("needs ffmpeg, and is slow")
	}
	_, want := sliding()
	for name, flags := range map[string]string{"a.apng": "-pred mixed", "a.webp": "-c:v libwebp_anim -lossless 1 -pix_fmt bgra"} {
		path := filepath.Join(t.TempDir(), name)
		ffmpeg := exec.Command("ffmpeg", append(strings.Fields("-v error -f rawvideo -pix_fmt rgba -s 12x8 -r 25 -i - "+flags), path)...)
		ffmpeg.Stdin = bytes.NewReader(slices.Concat(want...))
		if out, err := ffmpeg.CombinedOutput(); err != nil {
			t.Skipf("this ffmpeg cannot write %s: %s", name, out)
		}
		file, err := os.ReadFile(path)
		check(t, err)
		expectFrames(t, file, want)
	}
}

func disposingGIF(t testing.TB) []byte {
	palette := color.Palette{color.NRGBA{}, color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}}
	patch := func(x int, indices ...byte) *image.Paletted {
		return &image.Paletted{Pix: indices, Stride: len(indices), Rect: image.Rect(x, 0, x+len(indices), 1), Palette: palette}
	}
	var file bytes.Buffer
	check(t, gif.EncodeAll(&file, &gif.GIF{
		Image:    []*image.Paletted{patch(0, 1, 1, 1), patch(1, 2, 0), patch(0, 2), patch(2, 2)},
		Disposal: []byte{gif.DisposalNone, gif.DisposalPrevious, gif.DisposalBackground, gif.DisposalNone},
		Delay:    []int{2, 0, 30, 1},
	}))
	return file.Bytes()
}

func TestGIFDisposalAndDelays(t *testing.T) {
	none, red, green := []byte{0, 0, 0, 0}, []byte{255, 0, 0, 255}, []byte{0, 255, 0, 255}
	c := expectFrames(t, disposingGIF(t), [][]byte{
		slices.Concat(red, red, red), slices.Concat(red, green, red), slices.Concat(green, red, red), slices.Concat(none, red, green),
	})
	if want := []float64{0.02, 0.1, 0.3, 0.1}; !slices.Equal(c.Delays, want) {
		t.Errorf("the delays are %v, want %v", c.Delays, want)
	}
}

func TestAPNGBlendsAndSkipsItsDefaultImage(t *testing.T) {
	chunksOf := func(pixel ...byte) []pngread.Chunk {
		var file bytes.Buffer
		check(t, png.Encode(&file, &image.NRGBA{Pix: pixel, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}))
		chunks, err := pngread.Chunks(file.Bytes())
		check(t, err)
		return chunks
	}
	words := func(values ...uint32) (body []byte) {
		for _, v := range values {
			body = binary.BigEndian.AppendUint32(body, v)
		}
		return body
	}
	chunks := slices.Insert(chunksOf(9, 9, 9, 9), 1, pngread.Chunk{Kind: "acTL", Body: words(2, 0)})
	for i, pixel := range [][]byte{{255, 0, 0, 102}, {0, 0, 255, 51}} {
		chunks = append(chunks,
			pngread.Chunk{Kind: "fcTL", Body: append(words(uint32(2*i), 1, 1, 0, 0, 5<<16), 0, 1)},
			pngread.Chunk{Kind: "fdAT", Body: append(words(uint32(2*i+1)), chunksOf(pixel...)[1].Body...)})
	}
	// 0.2 of blue over 0.4 of red covers 0.52, of which 0.32 is red.
	if c := expectFrames(t, pngread.Join(chunks...), [][]byte{{255, 0, 0, 102}, {157, 0, 98, 133}}); c.Delays[1] != 0.05 {
		t.Errorf("a denominator of 0 means 100, but the delays are %v", c.Delays)
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	for _, file := range [][]byte{ownAPNG(t), ownWebP(t), disposingGIF(t)} {
		for end := range file {
			c, err := Read(file[:end:end])
			if err == nil {
				_, err = pixelsOf(c)
			}
			if err == nil {
				t.Fatalf("%.4q cut to %d of %d bytes was read", file, end, len(file))
			}
		}
	}
}

func playSmall(t *testing.T, c *File) {
	if c.Size.X*c.Size.Y*len(c.Delays) > 1<<22 {
		return // its caller would weigh it against --max-memory
	}
	frames, err := pixelsOf(c)
	if err == nil && (len(frames) != len(c.Delays) || len(frames[0]) != 4*c.Size.X*c.Size.Y) {
		t.Fatalf("%d frames for the times %v", len(frames), c.Delays)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(ownWebP(f))
	f.Add(disposingGIF(f))
	f.Add(ownAPNG(f))
	for _, file := range withEXIF(f, letters(3, "abcdef"), 6) {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if c, err := Read(file); err == nil {
			playSmall(t, c)
		}
	})
}

// FuzzAPNG changes chunks, since a fuzzer would never get past their checksums.
func FuzzAPNG(f *testing.F) {
	good, err := pngread.Chunks(ownAPNG(f))
	check(f, err)
	for i, c := range good {
		f.Add(uint8(i), c.Kind, c.Body)
	}
	f.Fuzz(func(t *testing.T, index uint8, kind string, body []byte) {
		chunks := slices.Clone(good)
		chunks[int(index)%len(chunks)] = pngread.Chunk{Kind: kind, Body: body}
		if c, err := FromPNG(chunks); err == nil {
			playSmall(t, c)
		}
	})
}
