package report

import (
	"cmp"
	"image"
	"io"
	"math"
	"slices"

	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render/encode"
)

// A timedGIF shows each state of a picture from its own time. It repeats frames, which the encoder merges into delays.
type timedGIF struct {
	encode.Animation
	picture      *image.NRGBA
	rate, length float64 // ticks a second, and seconds
	ticks        int     // so far
}

func newTimedGIF(w io.Writer, pair Runs, picture *image.NRGBA) *timedGIF {
	const mostTicks = 3000
	length := max(pair.seconds(), 0.01)
	rate := max(min(tickRate(pair), encode.MaxGIFRate, mostTicks/length), 1)
	// Dither would be mistaken for differences.
	return &timedGIF{Animation: encode.NewGIF(w, encode.GIFOptions{FPS: rate, Dither: new(0.0)}), picture: picture, rate: rate, length: length}
}

// tickRate returns a rate at which every frame of both runs starts on a tick, if a GIF can have one.
func tickRate(pair Runs) float64 {
	a, b := cmp.Or(pair.Before, pair.After), cmp.Or(pair.After, pair.Before)
	times := slices.Concat(a.Starts, b.Starts, []particles.Time{a.Length, b.Length})
	rates := []float64{float64(len(a.Starts)) / max(a.Length.Seconds(), 0.01), float64(len(b.Starts)) / max(b.Length.Seconds(), 0.01)}
	for _, rate := range append(rates, 20, 100.0/3) { // the last two are for delays in fives and threes of hundredths
		isBetweenTicks := func(t particles.Time) bool { return math.Abs(math.Remainder(t.Seconds()*rate, 1)) > 0.01 }
		if !slices.ContainsFunc(times, isBetweenTicks) {
			return rate
		}
	}
	return encode.MaxGIFRate
}

// show holds the picture until a time, and then has it drawn anew. States that come too fast for a GIF are left out.
func (g *timedGIF) show(seconds float64, draw func()) error {
	const mostLag = 2 // ticks
	due := int(math.Round(seconds * g.rate))
	if g.ticks > due+mostLag {
		return nil
	}
	if err := g.holdUntil(due); err != nil {
		return err
	}
	draw()
	return g.holdUntil(g.ticks + 1)
}

func (g *timedGIF) holdUntil(tick int) error {
	for ; g.ticks < tick; g.ticks++ {
		if err := g.Add(g.picture); err != nil {
			return err
		}
	}
	return nil
}

func (g *timedGIF) close() error {
	return cmp.Or(g.holdUntil(int(math.Round(g.length*g.rate))), g.Close())
}
