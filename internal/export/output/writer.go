package output

import (
	"context"
	"fmt"
	"image"
	"io"
	"iter"
	"slices"

	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/files/atomicfile"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// A Writer renders shots to targets. No file changes until its Files are committed.
type Writer struct {
	Targets []Target
	Stdout  io.Writer
	// At is the time of stills. nil means the fullest frame.
	At    *particles.Time
	Shard parallel.Shard
	Encoding
	// Step is called after each frame, and Note with remarks for the user.
	Step func()
	Note func(string)

	Files *atomicfile.Set
}

// A Result is one target of one shot.
type Result struct {
	Path   string  `json:"path"`
	Effect string  `json:"effect"`
	Seed   uint64  `json:"seed"`
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Frames int     `json:"frames"`
	FPS    float64 `json:"fps"`

	Variant      string  `json:"variant,omitempty"`
	Pass         string  `json:"pass,omitempty"` // unless it is colour
	MotionScale  float64 `json:"motion_scale,omitempty"`
	DistortScale float64 `json:"distort_scale,omitempty"`
}

// A sink receives the frames for one target.
type sink interface {
	add(index int, picture *image.NRGBA, frame *render.Frame) error
	// close finishes the target, once it has all its frames.
	close() error
	// stop ends any work and frees what the sink holds, whether or not it was closed.
	stop()
}

// closeAll finishes the sinks unless there has been an error, and returns the first.
func closeAll(sinks []sink, err error) error {
	for _, s := range sinks {
		if err == nil {
			err = s.close()
		}
		s.stop()
	}
	return err
}

// Write renders a shot once, for all the targets.
func (w *Writer) Write(ctx context.Context, shot *bake.Shot) ([]Result, error) {
	var all, moving, timed []Target
	for _, t := range w.Targets {
		all = append(all, t.For(shot.Effect, shot.Seed)...)
	}
	for _, t := range all {
		if t.Kind == Still && w.At != nil {
			timed = append(timed, t)
		} else {
			moving = append(moving, t)
		}
	}
	var times []particles.Time // of every shard, so that all have one scale
	if len(moving) > 0 {
		times = slices.Clone(shot.Times)
	}
	if len(timed) > 0 {
		times = append(times, *w.At)
	}
	slices.Sort(times)
	passes, err := shot.PassFinishes(ctx, times)
	if err != nil {
		return nil, err
	}
	if err := w.write(ctx, shot, passes, moving, nil); err != nil {
		return nil, err
	}
	var results []Result
	for _, t := range all {
		results = append(results, w.result(t, shot, t.finish(shot, passes)))
	}
	return results, w.write(ctx, shot, passes, timed, w.At)
}

// result also tells the user of a scale, without which the image is of no use.
func (w *Writer) result(t Target, shot *bake.Shot, f render.Finish) Result {
	r := Result{
		Path: t.String(), Effect: shot.Effect.Name, Variant: shot.Effect.Settings.Variant, Seed: shot.Seed,
		Width: shot.Width, Height: shot.Height, Frames: len(shot.Times), FPS: shot.FPS,
	}
	if t.Kind == Still {
		r.Frames = 1
	}
	if f.Pass != render.PassColor {
		r.Pass = f.Pass.String()
	}
	if f.Pass == render.PassMotion {
		r.MotionScale = f.Scale
	} else {
		r.DistortScale = f.Scale
	}
	if f.Pass.HasScale() {
		w.Note(fmt.Sprintf("the %s_scale of %s is %g", f.Pass, t, f.Scale))
	}
	return r
}

// write renders this shard's frames, or else one time, to some targets.
func (w *Writer) write(ctx context.Context, shot *bake.Shot, passes []render.Finish, targets []Target, at *particles.Time) (err error) {
	if len(targets) == 0 {
		return nil
	}
	var (
		finishes []render.Finish
		sinks    []sink
		images   []int // the finish of each sink
	)
	use := func(f render.Finish) int {
		if !slices.Contains(finishes, f) {
			finishes = append(finishes, f)
		}
		return slices.Index(finishes, f)
	}
	defer func() { err = closeAll(sinks, err) }()
	for _, t := range targets {
		finish := t.finish(shot, passes)
		s, err := w.open(ctx, t, shot, finish, use)
		if err != nil {
			return err
		}
		sinks, images = append(sinks, s), append(images, use(finish))
	}
	for frame, err := range w.frames(ctx, shot, at, finishes) {
		if err == nil && frame.Index == 0 {
			err = reserveEncoders(targets, image.Pt(shot.Width, shot.Height), &shot.Effect.Settings)
		}
		if err != nil {
			return err
		}
		index := frame.Index*max(w.Shard.Count, 1) + max(w.Shard.Index-1, 0)
		for i, s := range sinks {
			if err := s.add(index, frame.Images[images[i]], frame); err != nil {
				return err
			}
		}
		w.Step()
	}
	return nil
}

func (w *Writer) frames(ctx context.Context, shot *bake.Shot, at *particles.Time, finishes []render.Finish) iter.Seq2[*render.Frame, error] {
	switch {
	case at != nil:
		return shot.Stills(ctx, []particles.Time{*at}, finishes...)
	case w.Shard.Count <= 1:
		return shot.Frames(ctx, finishes...)
	}
	var times []particles.Time
	for i, t := range shot.Times {
		if w.Shard.Has(i) {
			times = append(times, t)
		}
	}
	return shot.FramesAt(ctx, times, finishes...)
}

// finish returns how a shot is drawn for the target, given the finishes of its further passes.
func (t Target) finish(shot *bake.Shot, passes []render.Finish) render.Finish {
	finish := shot.Finish()
	if i := slices.IndexFunc(passes, func(f render.Finish) bool { return f.Pass == t.pass }); i >= 0 {
		finish = passes[i]
	} else if t.format != nil && t.format.opaque {
		finish, _ = shot.GIF()
	}
	if t.Kind == Still || t.Kind == Sequence {
		finish.Depth = shot.Effect.Settings.DepthOf(t.String())
	}
	return finish
}

func (w *Writer) open(ctx context.Context, t Target, shot *bake.Shot, f render.Finish, use func(render.Finish) int) (sink, error) {
	picture := still{finish: use(f), depth: f.Depth}
	switch t.Kind {
	case Raw:
		return rawSink{w.Stdout}, nil
	case Still:
		return &stillSink{path: t.path, files: w.Files, bare: use(render.Finish{Alpha: render.AlphaPremultiplied}), best: picture, fullness: -1}, nil
	case Sequence:
		w.Files.Retire(func() []string { return t.staleFrames(w.Files, len(shot.Times)) })
		threads := w.threadsFor(stillPixelBytes(f.Depth)*pixels(image.Pt(shot.Width, shot.Height)), shot.Effect.Settings.Resources)
		return newSequenceSink(t, w.Files, picture, threads), nil
	case Animation:
	}
	_, gif := shot.GIF()
	return w.openAnimation(ctx, t, animation{
		size: image.Pt(shot.Width, shot.Height), frames: len(shot.Times), fps: shot.FPS, Resources: shot.Effect.Settings.Resources,
		colors: gif.Colors, dither: gif.Dither, transparent: gif.Transparent,
	})
}

type rawSink struct{ w io.Writer }

func (s rawSink) add(_ int, picture *image.NRGBA, _ *render.Frame) error {
	_, err := s.w.Write(picture.Pix)
	return err
}

func (rawSink) close() error { return nil }

func (rawSink) stop() {}
