package output

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/files/atomicfile"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/encode"
)

// An Encoding is the flags that shape animations. Zero values are the defaults.
type Encoding struct {
	Quality int
	Plays   int
	Matte   color.Color
	MaxSize int64 // bytes
}

// An animation is one to write, with all that its encoder needs to know.
type animation struct {
	Encoding
	path   string
	format *animationFormat
	size   image.Point
	frames int
	fps    float64
	render.Resources
	// transparent says that the background was asked to be.
	transparent bool
	colors      int
	dither      *float64
	palette     color.Palette
}

// An animationFormat is a kind of file that holds all the frames.
type animationFormat struct {
	extension string
	// opaque gives the format a black background unless one is named.
	opaque bool
	lossy  bool
	// pixelBytes is about how much memory the encoder needs for each pixel, when it works on one frame at a time.
	pixelBytes int64
	video      *codec // if ffmpeg writes it
	start      func(ctx context.Context, file *atomicfile.File, a *animation) encode.Animation
}

const gifExtension = ".gif"

var animationFormats = []animationFormat{
	{extension: gifExtension, pixelBytes: 28, opaque: true, lossy: true, start: newGIF},
	{extension: ".apng", pixelBytes: 16, start: newAPNG},
	{extension: ".webp", pixelBytes: 28, start: newWebP},
	{extension: ".mp4", pixelBytes: 4, opaque: true, lossy: true, video: &h264, start: newVideo},
	{extension: ".webm", pixelBytes: 4, lossy: true, video: &vp9, start: newVideo},
}

func newGIF(_ context.Context, file *atomicfile.File, a *animation) encode.Animation {
	return encode.NewGIF(file, encode.GIFOptions{
		FPS: a.fps, Plays: a.Plays, Quality: a.Quality, Colors: a.colors, Palette: a.palette, Dither: a.dither,
		Transparent: a.transparent, Matte: a.Matte, Threads: a.Threads,
	})
}

func newAPNG(_ context.Context, file *atomicfile.File, a *animation) encode.Animation {
	return encode.NewAPNG(file, encode.APNGOptions{FPS: a.fps, Frames: a.frames, Plays: a.Plays, Threads: a.Threads})
}

func newWebP(_ context.Context, file *atomicfile.File, a *animation) encode.Animation {
	return encode.NewWebP(file, encode.WebPOptions{FPS: a.fps, Plays: a.Plays, Threads: a.Threads})
}

// remark tells how the format will fall short of the animation.
func (a *animation) remark(note func(string)) {
	const fastestDelay = 11 // milliseconds; browsers stretch a shorter one to 100
	isGIF := a.format.extension == gifExtension
	switch {
	case isGIF && a.fps > encode.MaxGIFRate:
		note(fmt.Sprintf("browsers play a GIF at %d fps at most, so %.4g fps is resampled to that", encode.MaxGIFRate, a.fps))
	case a.format.video == nil && a.fps*fastestDelay > 1000:
		note(fmt.Sprintf("browsers slow down an APNG or WebP of more than %d fps; video has no such limit", 1000/fastestDelay))
	}
	switch {
	case !a.format.opaque:
	case !a.transparent && a.Matte != nil:
		note("--matte changes nothing without --background transparent")
	case a.transparent && !isGIF:
		note("MP4 has no transparency, so the frames are laid over the matte, or black; .webm keeps it")
	case a.transparent && a.Matte == nil:
		note("a GIF's pixels are solid or clear, so whatever is under half opaque is cut; " +
			"--matte COLOUR blends soft edges for a page of that colour")
	}
}

// fitMemory lowers the number of threads to what the memory allows, or refuses.
func (w *Writer) fitMemory(a *animation) error {
	need, allowed := a.format.pixelBytes*pixels(a.size), cmp.Or(a.MaxMemory, limit.DefaultMemory)
	if need > allowed {
		return fmt.Errorf("cannot write %s: frames of %dx%d need about %d MiB to encode, which is %w: raise --max-memory",
			a.path, a.size.X, a.size.Y, need>>20+1, limit.ErrMemory)
	}
	a.Threads = w.threadsFor(need, a.Resources)
	return nil
}

func (w *Writer) openAnimation(ctx context.Context, t Target, a animation) (sink, error) {
	a.Encoding, a.path, a.format = w.Encoding, t.path, t.format
	if err := w.fitMemory(&a); err != nil {
		return nil, err
	}
	a.remark(w.Note)
	if !a.transparent {
		a.Matte = nil
	}
	if t.format.extension != gifExtension {
		a.colors = 0
	}
	file, err := w.Files.Create(t.path)
	if err != nil {
		return nil, err
	}
	if a.MaxSize > 0 || a.colors > 0 {
		return w.newReplaySink(ctx, file, a)
	}
	return &animationSink{t.format.start(ctx, file, &a), file}, nil
}

type animationSink struct {
	encoder encode.Animation
	file    *atomicfile.File
}

func (s *animationSink) add(_ int, picture *image.NRGBA, _ *render.Frame) error {
	return s.encoder.Add(picture)
}

func (s *animationSink) close() error {
	if err := s.encoder.Close(); err != nil {
		return err
	}
	return s.file.Close()
}

func (s *animationSink) stop() {
	if v, ok := s.encoder.(*video); ok {
		v.stop()
	}
}
