package output

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"

	"github.com/klauspost/compress/s2"

	"github.com/fxbake/fxbake/internal/files/atomicfile"
	"github.com/fxbake/fxbake/render"
)

// A replaySink is for an animation that needs its frames more than once: to choose one
// palette for them all, or to try qualities. It keeps them in a file, so that memory does not grow.
type replaySink struct {
	ctx       context.Context
	file      *atomicfile.File
	animation animation
	note      func(string)

	scratch    atomicfile.Set // never committed
	spool      *atomicfile.File
	compressor *s2.Writer
	survey     paletteSurvey
}

func (w *Writer) newReplaySink(ctx context.Context, file *atomicfile.File, a animation) (_ sink, err error) {
	s := &replaySink{ctx: ctx, file: file, animation: a, note: w.Note, scratch: atomicfile.Set{Dir: w.Files.Dir}}
	if s.spool, err = s.scratch.Create(a.path); err != nil {
		s.scratch.Abort()
		return nil, err
	}
	s.compressor = s2.NewWriter(s.spool, s2.WriterConcurrency(1))
	return s, nil
}

func (s *replaySink) add(_ int, picture *image.NRGBA, _ *render.Frame) error {
	if s.animation.colors > 0 {
		s.survey.add(picture, &s.animation)
	}
	_, err := s.compressor.Write(picture.Pix)
	return err
}

func (s *replaySink) stop() { s.scratch.Abort() }

func (s *replaySink) close() error {
	if err := cmp.Or(s.compressor.Close(), s.spool.Close()); err != nil {
		return err
	}
	if s.animation.colors > 0 {
		s.animation.palette = s.survey.palette(s.animation.colors, s.animation.dither)
	}
	if s.animation.MaxSize == 0 {
		return s.encode(s.file, s.animation.Quality, 0)
	}
	return s.fit()
}

var errTooBig = errors.New("too big")

// encode writes the frames to a file. If most is not 0, it gives up once the file has more bytes than that.
func (s *replaySink) encode(file *atomicfile.File, quality int, most int64) error {
	spool, err := os.Open(s.spool.Temporary())
	if err != nil {
		return err
	}
	defer spool.Close()
	a := s.animation
	a.Quality = quality
	out := animationSink{a.format.start(s.ctx, file, &a), file}
	defer out.stop()
	frames, picture := s2.NewReader(spool), image.NewNRGBA(image.Rectangle{Max: a.size})
	for i := range a.frames {
		if _, err := io.ReadFull(frames, picture.Pix); err != nil {
			return fmt.Errorf("cannot write %s: its frames cannot be read back: %w", a.path, err)
		}
		if err := cmp.Or(s.ctx.Err(), out.add(i, picture, nil), checkSize(file, most)); err != nil {
			return err
		}
	}
	return cmp.Or(out.close(), checkSize(file, most))
}

func checkSize(file *atomicfile.File, most int64) error {
	if most > 0 && sizeOf(file) > most {
		return errTooBig
	}
	return nil
}

func sizeOf(file *atomicfile.File) int64 {
	info, err := os.Stat(file.Temporary())
	if err != nil {
		return 0 // and the file's next use will say why
	}
	return info.Size()
}

// fit writes the best quality that is within the size, which it finds by halving.
func (s *replaySink) fit() error {
	a := &s.animation
	highest := cmp.Or(a.Quality, 100)
	if !a.format.lossy {
		highest = 1
	}
	var best, last *atomicfile.File
	fits, tooBig := 0, highest+1
	for quality := highest; quality > fits; quality = (fits + tooBig) / 2 {
		most := a.MaxSize
		if quality == 1 {
			most = 0 // finish it, to tell the user its size
		}
		var err error
		if last, err = s.scratch.Create(a.path); err != nil {
			return err
		}
		switch err := cmp.Or(s.encode(last, quality, most), checkSize(last, a.MaxSize)); {
		case err == nil:
			best, fits = last, quality
		case errors.Is(err, errTooBig):
			tooBig = quality
		default:
			return err
		}
	}
	switch {
	case best == nil && !a.format.lossy:
		return fmt.Errorf("%s takes %d bytes, more than --max-size %d, and is lossless: lower --size or --fps, or use .gif or video",
			a.path, sizeOf(last), a.MaxSize)
	case best == nil:
		return fmt.Errorf("no quality fits %s in --max-size %d: quality 1 takes %d bytes; lower --size or --fps",
			a.path, a.MaxSize, sizeOf(last))
	case a.format.lossy:
		s.note(fmt.Sprintf("%s fits in %d bytes at --quality %d", a.path, sizeOf(best), fits))
	}
	chosen, err := os.Open(best.Temporary())
	if err != nil {
		return err
	}
	defer chosen.Close()
	if _, err := io.Copy(s.file, chosen); err != nil {
		return err
	}
	return s.file.Close()
}
