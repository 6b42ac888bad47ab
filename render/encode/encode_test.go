package encode

import (
	"errors"
	"image"
	"io"
	"math"
	"strings"
	"testing"
)

// A drain takes some bytes, and then is full.
type drain struct{ room int }

var errFull = errors.New("full")

func (d *drain) Write(data []byte) (int, error) {
	if d.room -= len(data); d.room < 0 {
		return 0, errFull
	}
	return len(data), nil
}

func (*drain) Seek(int64, int) (int64, error) { return 0, nil }

var formats = map[string]func(w io.WriteSeeker, frames int) Animation{
	"GIF": func(w io.WriteSeeker, _ int) Animation { return NewGIF(w, GIFOptions{Threads: 2}) },
	"APNG": func(w io.WriteSeeker, frames int) Animation {
		return NewAPNG(w, APNGOptions{Frames: frames, Threads: 2})
	},
	"WebP": func(w io.WriteSeeker, _ int) Animation { return NewWebP(w, WebPOptions{Threads: 2}) },
}

func TestAnimationsReportMisuse(t *testing.T) {
	clip := glowClip(12, 40, 40, true)
	run := func(a Animation, frames ...*image.NRGBA) error {
		for _, frame := range frames {
			_ = a.Add(frame) // Close must repeat any error
		}
		return a.Close()
	}
	expect := func(name, want string, err error) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
	for name, start := range formats {
		expect(name, "needs a frame", run(start(&drain{math.MaxInt}, 1)))
		expect(name, "empty", run(start(&drain{math.MaxInt}, 1), &image.NRGBA{}))
		expect(name, "frame 1 is 2x3, but the first is 40x40", run(start(&drain{math.MaxInt}, 2), clip[0], image.NewNRGBA(image.Rect(0, 0, 2, 3))))
		for _, room := range []int{0, 100, 5000} {
			expect(name, "full", run(start(&drain{room}, len(clip)), clip...))
		}
		closed := start(&drain{math.MaxInt}, 1)
		check(t, run(closed, clip[0]))
		expect(name, "closed", closed.Add(clip[0]))
	}
	expect("rate", "FPS is NaN", run(NewGIF(io.Discard, GIFOptions{FPS: math.NaN()}), clip[0]))
	expect("quality", "Quality is 101", run(NewGIF(io.Discard, GIFOptions{Quality: 101}), clip[0]))
	expect("side", "65535 pixels a side", run(NewGIF(io.Discard, GIFOptions{}), image.NewNRGBA(image.Rect(0, 0, 65536, 1))))
	expect("too few", "only 1 frames of the 2", run(NewAPNG(io.Discard, APNGOptions{Frames: 2}), clip[0]))
	expect("too many", "more frames than the 1", run(NewAPNG(io.Discard, APNGOptions{Frames: 1}), clip[:2]...))
	expect("text", "keyword", run(NewAPNG(io.Discard, APNGOptions{Frames: 1, Text: []Text{{}}}), clip[0]))
}

func BenchmarkAnimation(b *testing.B) {
	clip := glowClip(30, 512, 512, true)
	for name, start := range formats {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				addAll(b, start(&drain{math.MaxInt}, len(clip)), clip)
			}
		})
	}
}
