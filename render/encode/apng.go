package encode

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Text is a named piece of text in a PNG file.
type Text struct {
	// Keyword is 1 to 79 printable ASCII characters.
	Keyword string
	// Value is UTF-8 with no NUL. It goes in a tEXt chunk if it is ASCII, and else in an uncompressed iTXt chunk.
	Value string
}

// APNGOptions says how to write an animated PNG.
type APNGOptions struct {
	FPS     float64 // 0 means 30
	Frames  int     // how many will be added, which the header must state
	Plays   int     // 0 means for ever
	Text    []Text  // stored before the first frame
	Threads int     // 0 means one for each core
}

type apngWriter struct {
	reel
	w        io.Writer
	options  APNGOptions
	last     image.NRGBA
	jobs     queue[apngFrame]
	sequence int // of the next animation chunk
	out      []byte
}

type apngFrame struct {
	box      image.Rectangle
	part     image.NRGBA
	deflated bytes.Buffer
	err      error
}

// NewAPNG starts an animated PNG. It keeps every byte of every frame, colours under an alpha of 0 included.
// Each frame replaces the rectangle that changed.
func NewAPNG(w io.Writer, o APNGOptions) Animation {
	a := &apngWriter{reel: newReel(o.FPS, o.Plays, math.MaxInt32), w: w, options: o}
	a.require("Frames", o.Frames, 1, math.MaxInt32)
	a.jobs.deliver = a.write
	return a
}

func (a *apngWriter) Add(frame *image.NRGBA) error {
	if err := a.admit(frame); err != nil {
		return err
	}
	if a.added > a.options.Frames {
		return a.fail(fmt.Errorf("encode: more frames than the %d announced", a.options.Frames))
	}
	if a.added == 1 {
		a.jobs.depth = queueDepth(a.options.Threads, a.size.X*a.size.Y, 8)
		if err := a.writeHeader(); err != nil {
			return a.fail(err)
		}
	}
	job, err := a.jobs.next()
	if err != nil {
		return a.fail(err)
	}
	job.box = update(&a.last, frame)
	copyPart(&job.part, frame, job.box)
	a.jobs.start(job, func(job *apngFrame) {
		job.deflated.Reset()
		job.err = deflateRows(&job.deflated, &job.part, 4)
	})
	return nil
}

func (a *apngWriter) writeHeader() error {
	header := pngHeader(a.size, 4)
	for _, t := range a.options.Text {
		unprintable := func(r rune) bool { return r < ' ' || r > '~' }
		switch {
		case t.Keyword == "" || len(t.Keyword) > 79 || strings.ContainsFunc(t.Keyword, unprintable):
			return fmt.Errorf("encode: the keyword %q is not 1 to 79 printable ASCII characters", t.Keyword)
		case strings.Contains(t.Value, "\x00") || !utf8.ValidString(t.Value):
			return fmt.Errorf("encode: the value of %q has a NUL, or is not UTF-8", t.Keyword)
		case utf8.RuneCountInString(t.Value) == len(t.Value):
			header = appendChunk(header, "tEXt", []byte(t.Keyword+"\x00"+t.Value))
		default:
			header = appendChunk(header, "iTXt", []byte(t.Keyword+"\x00\x00\x00\x00\x00"+t.Value))
		}
	}
	_, err := a.w.Write(appendChunk(header, "acTL", bigEndian(a.options.Frames, a.options.Plays)))
	return err
}

func (a *apngWriter) write(job *apngFrame) error {
	if job.err != nil {
		return job.err
	}
	const keep, replace = 0, 0 // how the frame is disposed of, and blended
	first, box := a.sequence == 0, job.box
	seconds, frames := delayFraction(a.fps)
	a.out = appendChunk(a.out[:0], "fcTL", bigEndian(a.sequence, box.Dx(), box.Dy(), box.Min.X, box.Min.Y, seconds<<16|frames), []byte{keep, replace})
	a.sequence++
	for part := range slices.Chunk(job.deflated.Bytes(), maxChunk) {
		if first {
			a.out = appendChunk(a.out, "IDAT", part)
		} else {
			a.out = appendChunk(a.out, "fdAT", bigEndian(a.sequence), part)
			a.sequence++
		}
	}
	_, err := a.w.Write(a.out)
	return err
}

// delayFraction returns the last convergent of 1/fps whose terms fit 16 bits: 1001/30000 for NTSC's rate.
func delayFraction(fps float64) (seconds, frames int) {
	p, q, lastP, lastQ := 1.0, 0.0, 0.0, 1.0
	for x := 1 / fps; ; {
		whole := math.Floor(x + 1e-9)
		nextP, nextQ := float64(whole*p)+lastP, float64(whole*q)+lastQ
		if max(nextP, nextQ) > math.MaxUint16 {
			return int(p), int(q)
		}
		p, q, lastP, lastQ = nextP, nextQ, p, q
		x = 1 / max(x-whole, 1e-9)
	}
}

func (a *apngWriter) Close() error {
	return a.finish(func() error {
		if err := a.jobs.drain(0); err != nil {
			return err
		}
		if a.added < a.options.Frames {
			return fmt.Errorf("encode: only %d frames of the %d announced", a.added, a.options.Frames)
		}
		_, err := a.w.Write(appendChunk(nil, "IEND"))
		return err
	})
}
