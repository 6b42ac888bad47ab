package output

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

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
	start      func(ctx context.Context, file *atomicfile.File, c *animation) encode.Animation
}

const gifExtension = ".gif"

var animationFormats = []animationFormat{
	{extension: gifExtension, pixelBytes: 28, opaque: true, lossy: true, start: func(_ context.Context, file *atomicfile.File, c *animation) encode.Animation {
		return encode.NewGIF(file, encode.GIFOptions{
			FPS: c.fps, Plays: c.Plays, Quality: c.Quality, Colors: c.colors, Palette: c.palette, Dither: c.dither,
			Transparent: c.transparent, Matte: c.Matte, Threads: c.Threads,
		})
	}},
	{extension: ".apng", pixelBytes: 16, start: func(_ context.Context, file *atomicfile.File, c *animation) encode.Animation {
		return encode.NewAPNG(file, encode.APNGOptions{FPS: c.fps, Frames: c.frames, Plays: c.Plays, Threads: c.Threads})
	}},
	{extension: ".webp", pixelBytes: 28, start: func(_ context.Context, file *atomicfile.File, c *animation) encode.Animation {
		return encode.NewWebP(file, encode.WebPOptions{FPS: c.fps, Plays: c.Plays, Threads: c.Threads})
	}},
	{extension: ".mp4", pixelBytes: 4, opaque: true, lossy: true, video: &h264, start: newVideo},
	{extension: ".webm", pixelBytes: 4, lossy: true, video: &vp9, start: newVideo},
}

// checkEncoding refuses what no target can do, and tells of flags that will change nothing.
func (w *Writer) checkEncoding() error {
	some := func(takes func(*animationFormat) bool) bool {
		return slices.ContainsFunc(w.Targets, func(t Target) bool { return t.format != nil && takes(t.format) })
	}
	if w.MaxSize > 0 && !w.has(Animation) {
		return errors.New("--max-size limits an animation: add -o NAME.gif")
	}
	if w.Quality > 0 && !some(func(f *animationFormat) bool { return f.lossy }) {
		w.Note("--quality changes only GIF and video; the other formats are lossless")
	}
	if w.Plays > 0 && !some(func(f *animationFormat) bool { return f.video == nil }) {
		w.Note("--plays is stored only in GIF, APNG and WebP")
	}
	if w.Matte != nil && !some(func(f *animationFormat) bool { return f.opaque }) {
		w.Note("--matte changes only GIF and MP4; the other formats keep soft edges")
	}
	for _, t := range w.Targets {
		if t.format != nil && t.format.video != nil {
			return findFFmpeg(t.path)
		}
	}
	return nil
}

// remark tells how the format will fall short of the animation.
func (c *animation) remark(note func(string)) {
	const fastestDelay = 11 // milliseconds; browsers stretch a shorter one to 100
	isGIF := c.format.extension == gifExtension
	switch {
	case isGIF && c.fps > encode.MaxGIFRate:
		note(fmt.Sprintf("browsers play a GIF at %d fps at most, so %.4g fps is resampled to that", encode.MaxGIFRate, c.fps))
	case c.format.video == nil && c.fps*fastestDelay > 1000:
		note(fmt.Sprintf("browsers slow down an APNG or WebP of more than %d fps; video has no such limit", 1000/fastestDelay))
	}
	switch {
	case !c.format.opaque:
	case !c.transparent && c.Matte != nil:
		note("--matte changes nothing without --background transparent")
	case c.transparent && !isGIF:
		note("MP4 has no transparency, so the frames are laid over the matte, or black; .webm keeps it")
	case c.transparent && c.Matte == nil:
		note("a GIF's pixels are solid or clear, so whatever is under half opaque is cut; --matte COLOUR blends soft edges for a page of that colour")
	}
}

// fitMemory lowers the number of threads to what the memory allows, or refuses.
func (w *Writer) fitMemory(c *animation) error {
	need, allowed := c.format.pixelBytes*pixels(c.size), cmp.Or(c.MaxMemory, limit.DefaultMemory)
	if need > allowed {
		return fmt.Errorf("cannot write %s: frames of %dx%d need about %d MiB to encode, which is %w: raise --max-memory", c.path, c.size.X, c.size.Y, need>>20+1, limit.ErrMemory)
	}
	c.Threads = w.threadsFor(need, c.Resources)
	return nil
}

func (w *Writer) openAnimation(ctx context.Context, t Target, c animation) (sink, error) {
	c.Encoding, c.path, c.format = w.Encoding, t.path, t.format
	if err := w.fitMemory(&c); err != nil {
		return nil, err
	}
	c.remark(w.Note)
	if !c.transparent {
		c.Matte = nil
	}
	if t.format.extension != gifExtension {
		c.colors = 0
	}
	file, err := w.Files.Create(t.path)
	if err != nil {
		return nil, err
	}
	if c.MaxSize > 0 || c.colors > 0 {
		return w.newReplaySink(ctx, file, c)
	}
	return &animationSink{t.format.start(ctx, file, &c), file}, nil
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
