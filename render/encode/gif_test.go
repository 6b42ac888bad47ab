package encode

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxbake/fxbake/internal/color/oklab"
)

func gifBytes(t fataler, o GIFOptions, clip []*image.NRGBA) []byte {
	var file bytes.Buffer
	addAll(t, NewGIF(&file, o), clip)
	return file.Bytes()
}

func decodeGIF(t fataler, file []byte) *gif.GIF {
	g, err := gif.DecodeAll(bytes.NewReader(file))
	check(t, err)
	return g
}

// play returns what is on the screen in the middle of each source frame. It does not clear the screen between loops.
func play(g *gif.GIF, frames int, fps float64, loops int) (shown []*image.NRGBA) {
	screen := image.NewNRGBA(image.Rect(0, 0, g.Config.Width, g.Config.Height))
	for loop := range loops {
		elapsed := 0
		for i, frame := range g.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
			elapsed += g.Delay[i]
			for n := len(shown) - loop*frames; n < frames && (float64(n)+0.5)*100/fps < float64(elapsed); n++ {
				shown = append(shown, &image.NRGBA{Pix: slices.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect})
			}
			if g.Disposal[i] == gif.DisposalBackground {
				draw.Draw(screen, frame.Rect, image.Transparent, image.Point{}, draw.Src)
			}
		}
	}
	return shown
}

// fewColors maps a clip onto some colours, and with holes, makes about a third of it clear.
func fewColors(clip []*image.NRGBA, colors int, holes bool) []*image.NRGBA {
	for _, frame := range clip {
		for p := range slices.Chunk(frame.Pix, 4) {
			n := (int(p[0])<<8 | int(p[1])) % colors
			if holes && p[3] < 85 {
				clear(p)
			} else {
				copy(p, []byte{byte(n), 255 - byte(n&1), byte(n >> 7), 255}) // closer together than any tolerance
			}
		}
	}
	return clip
}

func drawClip(t *rapid.T) []*image.NRGBA {
	side := rapid.OneOf(rapid.Just(1), rapid.IntRange(1, 40))
	return patchClip(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(1, 6).Draw(t, "frames"), side.Draw(t, "width"), side.Draw(t, "height"))
}

func TestGIFOfFewColorsIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		holes := rapid.Bool().Draw(t, "holes")
		clip := fewColors(drawClip(t), rapid.SampledFrom([]int{1, 2, 3, 4, 16, 127, 128, 255}).Draw(t, "colours"), holes)
		g := decodeGIF(t, gifBytes(t, GIFOptions{Transparent: holes}, clip))
		if !bytes.Equal(rawBytes(play(g, len(clip), 30, 2)...), rawBytes(slices.Repeat(clip, 2)...)) {
			t.Fatal("two loops do not show the frames twice")
		}
	})
}

func TestFFmpegReadsGIF(t *testing.T) {
	clip := glowClip(5, 150, 130, true)
	file := gifBytes(t, GIFOptions{FPS: 25}, clip)
	if !bytes.Equal(ffmpegFrames(t, saved(t, "x.gif", file)), rawBytes(play(decodeGIF(t, file), 5, 25, 1)...)) {
		t.Error("ffmpeg and image/gif show different frames")
	}
}

func TestTransparentGIFLeavesNoGhosts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		clip := drawClip(t)
		o := GIFOptions{Transparent: true, Quality: rapid.IntRange(1, 100).Draw(t, "quality"), Colors: rapid.IntRange(2, 256).Draw(t, "colours")}
		got, want := rawBytes(play(decodeGIF(t, gifBytes(t, o, clip)), len(clip), 30, 2)...), rawBytes(slices.Repeat(clip, 2)...)
		for i := 3; i < len(want); i += 4 {
			if (got[i] == 255) != (want[i] >= 128) {
				t.Fatalf("pixel %d has alpha %d for %d", i/4, got[i], want[i])
			}
		}
	})
}

func TestGIFMatte(t *testing.T) {
	frame := &image.NRGBA{Pix: []byte{200, 0, 0, 0, 200, 0, 0, 51, 200, 0, 0, 204}, Stride: 12, Rect: image.Rect(0, 0, 3, 1)}
	for _, c := range []struct {
		options GIFOptions
		want    []byte
	}{
		{GIFOptions{}, []byte{0, 0, 0, 255, 40, 0, 0, 255, 160, 0, 0, 255}},
		{GIFOptions{Transparent: true}, []byte{0, 0, 0, 0, 0, 0, 0, 0, 200, 0, 0, 255}},
		{GIFOptions{Transparent: true, Matte: color.White}, []byte{0, 0, 0, 0, 244, 204, 204, 255, 211, 51, 51, 255}},
	} {
		if got := rawBytes(play(decodeGIF(t, gifBytes(t, c.options, []*image.NRGBA{frame})), 1, 30, 1)...); !bytes.Equal(got, c.want) {
			t.Errorf("%+v: got %v, want %v", c.options, got, c.want)
		}
	}
}

func TestGIFKeepsTime(t *testing.T) {
	for _, fps := range []float64{0.001, 12, 24, 29.97, 30, 49.9, 50, 60, 144} {
		for _, frames := range []int{1, 2, 7, 100, 101} {
			for _, still := range []bool{false, true} {
				clip := make([]*image.NRGBA, frames)
				for i := range clip {
					if clip[i] = image.NewNRGBA(image.Rect(0, 0, 1, 1)); !still {
						clip[i].Pix = []byte{byte(i), 0, 0, 255}
					}
				}
				g := decodeGIF(t, gifBytes(t, GIFOptions{FPS: fps}, clip))
				total := 0
				for _, delay := range g.Delay {
					total += delay
				}
				if want := max(100*float64(frames)/fps, 2); math.Abs(float64(total)-want) > 1 || slices.Min(g.Delay) < 2 {
					t.Errorf("%d frames at %g fps play for %d cs, not %.1f: %v", frames, fps, total, want, g.Delay)
				}
				if fps > MaxGIFRate && !still && slices.Max(g.Delay) != 2 {
					t.Errorf("%g fps is not resampled evenly: %v", fps, g.Delay)
				}
			}
		}
	}
}

func TestGIFErasesAfterAnOverlongDelay(t *testing.T) {
	clip := fewColors(patchClip(3, 4, 9, 7), 5, true)
	g := decodeGIF(t, gifBytes(t, GIFOptions{FPS: 0.001, Transparent: true}, clip))
	if !bytes.Equal(rawBytes(play(g, len(clip), 0.001, 2)...), rawBytes(slices.Repeat(clip, 2)...)) {
		t.Error("the frames differ")
	}
}

func TestGIFPlays(t *testing.T) {
	for plays, repeats := range map[int]int{0: 0, 1: -1, 2: 1, MaxPlays: MaxPlays - 1} {
		if got := decodeGIF(t, gifBytes(t, GIFOptions{Plays: plays}, glowClip(2, 8, 8, true))).LoopCount; got != repeats {
			t.Errorf("%d plays gave a loop count of %d", plays, got)
		}
	}
}

// blockError returns the mean OKLab distance between the means of blocks of two clips.
func blockError(a, b []*image.NRGBA, side int) float64 {
	mean := func(frame *image.NRGBA, left, top int) oklab.Color {
		var sum [3]float64
		for i := range 3 * side * side {
			sum[i%3] += float64(row(frame, top+i/3/side)[4*(left+i/3%side)+i%3]) / 255 / float64(side*side)
		}
		return oklab.FromSRGB(sum[0], sum[1], sum[2])
	}
	total, count := 0.0, 0.0
	for n, frame := range a {
		for y := 0; y+side <= frame.Rect.Dy(); y += 4 {
			for x := 0; x+side <= frame.Rect.Dx(); x += 4 {
				p, q := mean(frame, x, y), mean(b[n], x, y)
				total, count = total+math.Hypot(p.L-q.L, math.Hypot(p.A-q.A, p.B-q.B)), count+1
			}
		}
	}
	return total / count
}

func TestGIFQualityTradesErrorForSize(t *testing.T) {
	clip := glowClip(4, 128, 128, true)
	lastSize, lastError := math.MaxInt, 0.0
	for _, quality := range []int{100, 90, 70, 40, 1} {
		file := gifBytes(t, GIFOptions{Quality: quality}, clip)
		shown := play(decodeGIF(t, file), len(clip), 30, 1)
		size, miss := len(file), blockError(clip, shown, 1)
		if size >= lastSize || miss <= lastError || (quality >= 90 && miss > 0.01) {
			t.Errorf("quality %d: %d bytes and an error of %.4f, after %d and %.4f", quality, size, miss, lastSize, lastError)
		}
		lastSize, lastError = size, miss

		source, got := rawBytes(clip...), rawBytes(shown...)
		for i, step := len(clip[0].Pix), len(clip[0].Pix); i < len(source); i += 4 {
			if bytes.Equal(source[i:i+4], source[i-step:i-step+4]) && !bytes.Equal(got[i:i+4], got[i-step:i-step+4]) {
				t.Fatalf("quality %d: a still pixel flickers", quality)
			}
			if black := []byte{0, 0, 0}; bytes.Equal(source[i:i+3], black) && !bytes.Equal(got[i:i+3], black) {
				t.Fatalf("quality %d: a trail is left on the background", quality)
			}
		}
	}
}

func TestGIFDitherKeepsTheMeanColor(t *testing.T) {
	clip := glowClip(1, 160, 160, true)
	miss := func(dither float64) float64 {
		return blockError(clip, play(decodeGIF(t, gifBytes(t, GIFOptions{Colors: 64, Dither: &dither}, clip)), 1, 30, 1), 4)
	}
	if with, without := miss(1), miss(0); with > 0.85*without {
		t.Errorf("blocks are off by %.4f with dithering, and by %.4f without", with, without)
	}
}

func TestGIFTakesCareOverScenery(t *testing.T) {
	clip := glowClip(2, 160, 160, true)
	miss := func(next *image.NRGBA) float64 {
		shown := play(decodeGIF(t, gifBytes(t, GIFOptions{Quality: 80}, []*image.NRGBA{clip[0], next})), 2, 30, 1)
		return blockError(clip[:1], shown, 4)
	}
	if still, moving := miss(clip[0]), miss(clip[1]); still > 0.75*moving {
		t.Errorf("blocks are off by %.5f in a picture that stays, and by %.5f in one that moves on", still, moving)
	}
}

func TestGIFUsesOnlyItsPalette(t *testing.T) {
	palette := color.Palette{color.NRGBA{0, 0, 0, 255}, color.NRGBA{250, 0, 0, 255}, color.NRGBA{0, 200, 90, 255}}
	used := map[color.Color]bool{}
	for p := range slices.Chunk(rawBytes(play(decodeGIF(t, gifBytes(t, GIFOptions{Palette: palette}, glowClip(3, 40, 40, true))), 3, 30, 1)...), 4) {
		used[color.NRGBA{p[0], p[1], p[2], p[3]}] = true
	}
	if len(used) != 3 || !used[palette[0]] || !used[palette[1]] || !used[palette[2]] {
		t.Errorf("the colours are %v", used)
	}
}

// The sum is pinned so that runs on other CPUs compare with it. It changes with any tuning.
func TestGIFBytesAreTheSameEverywhere(t *testing.T) {
	const want = "b329f578588ec41c"
	for _, threads := range []int{1, 2, 7} {
		file := slices.Concat(
			gifBytes(t, GIFOptions{Threads: threads}, glowClip(12, 100, 70, true)),
			gifBytes(t, GIFOptions{Threads: threads, Transparent: true, Matte: color.White}, glowClip(12, 100, 70, false)))
		if got := fmt.Sprintf("%.8x", sha256.Sum256(file)); got != want {
			t.Errorf("%d threads: the sum is %s, want %s", threads, got, want)
		}
	}
}
