package encode

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/color/flatten"
	"github.com/fxbake/fxbake/internal/color/quantize"
)

const (
	// MaxGIFRate is the highest frame rate that browsers play. Faster frames are resampled to it.
	MaxGIFRate = 50
	// DefaultGIFQuality is the quality that 0 stands for.
	DefaultGIFQuality = 90
)

// GIFOptions says how to write a GIF. The zero value works.
type GIFOptions struct {
	FPS   float64 // 0 means 30
	Plays int     // 0 means for ever
	// Quality, from 1 to 100, trades colour error for size. From DefaultGIFQuality up,
	// frames are exact for as long as the animation has had no more colours than Colors.
	Quality int
	// Colors is the most colours in a frame's palette, from 2 to 256. 0 and 256 mean 255,
	// as one index is transparent. Pixels that stay from earlier frames may have others.
	Colors int
	// Palette, if set, is the only colours that are used, and replaces Colors. It holds up to 255, and alpha is ignored.
	Palette color.Palette
	// Dither is the strength of error diffusion, from 0 to 1. nil means 1.
	Dither *float64
	// Transparent leaves pixels clear that are under half opaque, or with a Matte, nearly invisible.
	Transparent bool
	// Matte is the colour that pixels are blended with where they are not opaque.
	// nil means black, or with Transparent, no blending.
	Matte   color.Color
	Threads int // 0 means one for each core
}

// A gifWriter holds each picture back until the next is known, which decides its delay and what it must erase.
type gifWriter struct {
	reel
	w       io.Writer
	options GIFOptions
	style   gifStyle
	census  quantize.Census
	screen  []quantize.Color
	jobs    queue[gifFrame]

	first, shown, held []uint32 // pictures
	spare              [][]uint32
	heldSince          int64           // hundredths of a second
	erased             image.Rectangle // by the frame before the held one
	painted            *wavefront      // of that frame
}

// NewGIF starts a GIF. Each frame has its own palette, and paints only pixels whose source has changed.
func NewGIF(w io.Writer, o GIFOptions) Animation {
	g := &gifWriter{reel: newReel(o.FPS, o.Plays, math.MaxUint16), w: w, options: o}
	o.Quality, o.Colors = cmp.Or(o.Quality, DefaultGIFQuality), cmp.Or(o.Colors, quantize.MaxColors)
	g.require("Quality", o.Quality, 1, 100)
	g.require("Colors", o.Colors, 2, quantize.MaxColors)
	g.require("the length of Palette", len(o.Palette), 0, gifColors)
	if o.Dither != nil && !(*o.Dither >= 0 && *o.Dither <= 1) {
		_ = g.fail(fmt.Errorf("encode: Dither is %g, and must be from 0 to 1", *o.Dither))
	}
	if g.err == nil {
		g.style = newGIFStyle(o)
	}
	g.jobs.deliver = g.write
	return g
}

// start returns when a frame starts, in hundredths of a second. Browsers stretch a delay under 2 to 10.
func (g *gifWriter) start(frame int) int64 {
	switch {
	case frame == 0:
		return 0
	case g.fps > MaxGIFRate:
		return 2 * max(g.ticks(frame, MaxGIFRate), 1)
	}
	return g.ticks(frame, 100)
}

func (g *gifWriter) Add(frame *image.NRGBA) error {
	if err := g.admit(frame); err != nil {
		return err
	}
	start := g.start(g.added - 1)
	if start == g.start(g.added) {
		return nil // resampled away
	}
	var picture []uint32
	if n := len(g.spare); n > 0 {
		picture, g.spare = g.spare[n-1], g.spare[:n-1]
	}
	picture = flatten.NewRule(g.options.Transparent, g.options.Matte).Apply(picture, frame)
	switch {
	case g.held == nil:
		if err := g.begin(picture); err != nil {
			return g.fail(err)
		}
	case slices.Equal(picture, g.held):
		g.spare = append(g.spare, picture)
		return nil
	default:
		if err := g.release(picture, start); err != nil {
			return g.fail(err)
		}
	}
	g.held, g.heldSince = picture, start
	if g.style.exact {
		g.census.Count(picture)
		g.style.exact = g.style.holds(g.census.Colors)
	}
	return nil
}

func (g *gifWriter) begin(picture []uint32) error {
	g.jobs.depth = queueDepth(g.options.Threads, len(picture), 8)
	g.screen = make([]quantize.Color, len(picture))
	g.erased = image.Rectangle{Max: g.size}
	g.first = slices.Clone(picture)
	// A global table of two blacks: some decoders want one, to look the background up in.
	header := append(littleEndian([]byte("GIF89a"), g.size.X, g.size.Y), 0xf0, keepIndex, 0, 0, 0, 0, 0, 0, 0)
	if plays := g.options.Plays; plays != 1 { // the extension counts repeats, and cannot say none
		header = append(littleEndian(append(header, "\x21\xff\x0bNETSCAPE2.0\x03\x01"...), max(plays-1, 0)), 0)
	}
	_, err := g.w.Write(header)
	return err
}

// release starts work on the held picture, which lasts until a time. next follows it.
func (g *gifWriter) release(next []uint32, until int64) error {
	f, err := g.jobs.next()
	if err != nil {
		return err
	}
	f.gifTask = gifTask{
		style: g.style, size: g.size, screen: g.screen, delay: until - g.heldSince,
		first: g.first, before: g.shown, picture: g.held, after: next,
		erased: g.erased, follows: g.painted, progress: newWavefront(),
	}
	if g.options.Transparent {
		f.erase = vanishing(g.held, next, g.size.X)
	}
	if !f.erase.Empty() { // disposal clears the frame's whole rectangle, and the next frame must know it
		f.erase = f.erase.Union(f.changedBox())
	}
	g.shown, g.erased, g.painted = g.held, f.erase, f.progress
	g.jobs.start(f, (*gifFrame).encode)
	return nil
}

func (g *gifWriter) write(f *gifFrame) error {
	if f.before != nil {
		g.spare = append(g.spare, f.before)
	}
	_, err := g.w.Write(f.out)
	return err
}

func (g *gifWriter) Close() error {
	return g.finish(func() error {
		if err := g.release(g.first, g.start(g.added)); err != nil {
			return err
		}
		if err := g.jobs.drain(0); err != nil {
			return err
		}
		_, err := g.w.Write([]byte{0x3b})
		return err
	})
}

// vanishing returns the box round the pixels that are solid in one picture and clear in the next.
func vanishing(picture, next []uint32, width int) (box image.Rectangle) {
	for y := 0; y*width < len(picture); y++ {
		is, will := picture[y*width:][:width], next[y*width:][:width]
		from, to := 0, width
		for from < to && (will[from]&^is[from])&quantize.Clear == 0 {
			from++
		}
		for from < to && (will[to-1]&^is[to-1])&quantize.Clear == 0 {
			to--
		}
		box = box.Union(image.Rect(from, y, to, y+1))
	}
	return box
}
