package encode

import (
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math"

	"github.com/fxbake/fxbake/internal/codec/vp8l"
)

// WebPOptions says how to write an animated WebP. The zero value works.
type WebPOptions struct {
	FPS     float64 // 0 means 30
	Plays   int     // 0 means for ever
	Threads int     // 0 means one for each core
}

type webpWriter struct {
	reel
	w       io.WriteSeeker
	options WebPOptions
	last    image.NRGBA
	jobs    queue[webpFrame]
	written int64
}

type webpFrame struct {
	box          image.Rectangle
	milliseconds int
	part         image.NRGBA
	encoder      vp8l.Encoder
	out          []byte
}

// NewWebP starts a lossless animated WebP, which keeps every byte of every frame.
// It seeks once, at Close, as the file starts with its length.
func NewWebP(w io.WriteSeeker, o WebPOptions) Animation {
	a := &webpWriter{reel: newReel(o.FPS, o.Plays, vp8l.MaxSide), w: w, options: o}
	a.jobs.deliver = func(f *webpFrame) error { return a.write(f.out) }
	return a
}

func (a *webpWriter) Add(frame *image.NRGBA) error {
	if err := a.admit(frame); err != nil {
		return err
	}
	if a.added == 1 {
		const hasAlpha, isAnimated = 0x10, 0x02
		a.jobs.depth = queueDepth(a.options.Threads, a.size.X*a.size.Y, 20)
		header := appendRIFF([]byte("RIFF\x00\x00\x00\x00WEBP"), "VP8X", triples([]byte{hasAlpha | isAnimated, 0, 0, 0}, a.size.X-1, a.size.Y-1))
		if err := a.write(appendRIFF(header, "ANIM", littleEndian(nil, 0, 0, a.options.Plays))); err != nil {
			return a.fail(err)
		}
	}
	f, err := a.jobs.next()
	if err != nil {
		return a.fail(err)
	}
	f.box = update(&a.last, frame)
	f.box.Min = f.box.Min.Div(2).Mul(2) // offsets are stored halved
	f.milliseconds = int(a.ticks(a.added, 1000) - a.ticks(a.added-1, 1000))
	copyPart(&f.part, frame, f.box)
	a.jobs.start(f, (*webpFrame).encode)
	return nil
}

func (f *webpFrame) encode() {
	const replace = 0x02 // and do not blend
	head := triples(nil, f.box.Min.X/2, f.box.Min.Y/2, f.box.Dx()-1, f.box.Dy()-1, f.milliseconds)
	f.out = appendRIFF(f.out[:0], "ANMF", appendRIFF(append(head, replace), "VP8L", f.encoder.Encode(&f.part)))
}

func (a *webpWriter) write(chunks []byte) error {
	if a.written += int64(len(chunks)); a.written >= math.MaxUint32 {
		return errors.New("encode: a WebP file holds 4 GiB at most")
	}
	_, err := a.w.Write(chunks)
	return err
}

func (a *webpWriter) Close() error {
	return a.finish(func() error {
		if err := a.jobs.drain(0); err != nil {
			return err
		}
		if _, err := a.w.Seek(4-a.written, io.SeekCurrent); err != nil {
			return err
		}
		if _, err := a.w.Write(binary.LittleEndian.AppendUint32(nil, uint32(a.written-8))); err != nil {
			return err
		}
		_, err := a.w.Seek(a.written-8, io.SeekCurrent)
		return err
	})
}

func appendRIFF(file []byte, kind string, body []byte) []byte {
	file = append(binary.LittleEndian.AppendUint32(append(file, kind...), uint32(len(body))), body...)
	return append(file, make([]byte, len(body)%2)...)
}
