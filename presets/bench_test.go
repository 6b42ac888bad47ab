package presets_test

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"slices"
	"testing"
	"time"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/color/nrgba"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/encode"
)

// BenchmarkPresets loads, frames and renders each preset at 512x512.
func BenchmarkPresets(b *testing.B) {
	for _, name := range slices.DeleteFunc(presets.Names(), isGas) { // each of those takes seconds
		b.Run(name, func(b *testing.B) {
			played := 0.0
			for b.Loop() {
				shot := shoot(b, name, bake.Settings{Width: 512, Height: 512})
				for _, err := range shot.Frames(b.Context()) {
					if err != nil {
						b.Fatal(err)
					}
				}
				played += shot.Duration.Seconds()
			}
			b.ReportMetric(played/b.Elapsed().Seconds(), "x-real-time")
		})
	}
}

// BenchmarkGas solves and draws 60 frames of gas-explosion at 256x256.
func BenchmarkGas(b *testing.B) {
	for b.Loop() {
		limit.DropCaches() // or the flow would be solved only once
		for _, err := range shoot(b, "gas-explosion", bake.Settings{Frames: 60}).Frames(b.Context()) {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}

// BenchmarkPNG writes the frames of some presets at 512x512 on one thread, in turn with image/png.
func BenchmarkPNG(b *testing.B) {
	for _, name := range []string{"explosion", "fire", "smoke", "coin-burst"} {
		b.Run(name, func(b *testing.B) {
			var frames []*image.NRGBA
			shot := shoot(b, name, bake.Settings{Width: 512, Height: 512, Frames: 12})
			for frame, err := range shot.Frames(b.Context()) {
				if err != nil {
					b.Fatal(err)
				}
				frames = append(frames, nrgba.Keep(nil, frame.Images[0]))
			}
			var (
				err                error
				ours, theirs       bytes.Buffer
				ourTime, theirTime time.Duration
			)
			for b.Loop() {
				ours.Reset()
				theirs.Reset()
				for _, frame := range frames {
					start := time.Now()
					err = errors.Join(err, encode.PNG(&ours, frame, encode.PNGOptions{}))
					ourTime, start = ourTime+time.Since(start), time.Now()
					err = errors.Join(err, png.Encode(&theirs, frame))
					theirTime += time.Since(start)
				}
			}
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(theirTime.Seconds()/ourTime.Seconds(), "x-speed")
			b.ReportMetric(float64(ours.Len())/float64(theirs.Len()), "x-size")
		})
	}
}
