package output

import (
	"cmp"
	"context"
	"errors"
	"image"
	"io"
	"slices"

	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/files/atomicfile"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/encode"
)

// A Writer renders shots to targets. No file changes until Commit.
type Writer struct {
	Targets []Target
	Stdout  io.Writer
	// At is the time of stills. nil means the fullest frame.
	At    *particles.Time
	Shard bake.Shard
	Encoding
	// Step is called after each frame, and Note with remarks for the user.
	Step func()
	Note func(string)

	files atomicfile.Set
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

func (w *Writer) has(kind Kind) bool {
	return slices.ContainsFunc(w.Targets, func(t Target) bool { return t.Kind == kind })
}

// Check refuses what cannot be written, before any work is done. It returns the number of frames to render.
func (w *Writer) Check(shots []*bake.Shot) (frames int, err error) {
	switch {
	case w.At != nil && !w.has(Still):
		return 0, errors.New("--at chooses the time of a still: add -o NAME.png")
	case w.Shard.Count > 0 && (w.has(Animation) || w.has(Still) || w.has(Raw)):
		return 0, errors.New("--shard splits PNG sequences only: use -o FOLDER/")
	}
	var outputs, inputs []string
	for _, shot := range shots {
		for _, t := range w.Targets {
			outputs = append(outputs, t.For(shot.Effect.Name, shot.Seed).Paths(len(shot.Times))...)
		}
		inputs = append(inputs, shot.Effect.Files...)
		frames += len(shot.Times) / max(w.Shard.Count, 1)
	}
	slices.Sort(inputs)
	return frames, cmp.Or(w.files.Check(outputs, slices.Compact(inputs)), w.checkEncoding())
}

// Write renders a shot once, for all the targets.
func (w *Writer) Write(ctx context.Context, shot *bake.Shot) ([]Result, error) {
	var (
		results       []Result
		moving, timed []Target
	)
	for _, t := range w.Targets {
		t = t.For(shot.Effect.Name, shot.Seed)
		result := Result{t.String(), shot.Effect.Name, shot.Seed, shot.Width, shot.Height, len(shot.Times), shot.FPS}
		if t.Kind == Still {
			result.Frames = 1
		}
		if results = append(results, result); t.Kind == Still && w.At != nil {
			timed = append(timed, t)
		} else {
			moving = append(moving, t)
		}
	}
	if err := w.write(ctx, shot, moving, nil); err != nil {
		return nil, err
	}
	return results, w.write(ctx, shot, timed, w.At)
}

// write renders this shard's frames, or else one time, to some targets.
func (w *Writer) write(ctx context.Context, shot *bake.Shot, targets []Target, at *particles.Time) (err error) {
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
		s, err := w.open(ctx, t, shot, use)
		if err != nil {
			return err
		}
		sinks, images = append(sinks, s), append(images, use(t.finish(shot)))
	}
	deliver := func(frame *render.Frame) error {
		index := frame.Index*max(w.Shard.Count, 1) + max(w.Shard.Index-1, 0)
		for i, s := range sinks {
			if err := s.add(index, frame.Images[images[i]], frame); err != nil {
				return err
			}
		}
		w.Step()
		return nil
	}
	if at == nil && w.Shard.Count <= 1 {
		return shot.RenderAll(ctx, finishes, deliver)
	}
	var times []particles.Time
	for i, t := range shot.Times {
		if w.Shard.Has(i) {
			times = append(times, t)
		}
	}
	if at != nil {
		times = []particles.Time{*at}
	}
	return shot.RenderSome(ctx, times, finishes, deliver)
}

// finish returns how a shot is drawn for the target. A format with no alpha channel of its own blends, which needs straight colours.
func (t Target) finish(shot *bake.Shot) render.Finish {
	opaque := t.format != nil && t.format.opaque
	finish := shot.Finish(opaque)
	if opaque && isTransparent(shot.Effect.Background) {
		finish.Alpha = render.AlphaStraight
	}
	return finish
}

// isTransparent reports whether a background was named, and lets something through.
func isTransparent(b *render.Background) bool {
	if b == nil || b.Image == nil {
		return b != nil && b.Color.A < 255
	}
	picture, ok := b.Image.(interface{ Opaque() bool })
	return ok && !picture.Opaque()
}

func (w *Writer) open(ctx context.Context, t Target, shot *bake.Shot, use func(render.Finish) int) (sink, error) {
	switch t.Kind {
	case Raw:
		return rawSink{w.Stdout}, nil
	case Still:
		return &stillSink{path: t.path, files: &w.files, bare: use(bake.Bare)}, nil
	case Sequence:
		w.files.Retire(func() []string { return t.staleFrames(len(shot.Times)) })
		return newSequenceSink(t, &w.files, parallel.Threads(shot.Effect.Settings.Threads)), nil
	case Animation:
	}
	settings := &shot.Effect.Settings
	return w.openAnimation(ctx, t, clip{
		size: image.Pt(shot.Width, shot.Height), frames: len(shot.Times), fps: shot.FPS, Resources: settings.Resources,
		colors: settings.Colors, dither: settings.Dither, transparent: isTransparent(shot.Effect.Background),
	})
}

// Commit puts the files in place, and then removes the stale frames of sequences.
func (w *Writer) Commit() error { return w.files.Commit() }

// Abort removes whatever was written and not committed.
func (w *Writer) Abort() { w.files.Abort() }

type rawSink struct{ w io.Writer }

func (s rawSink) add(_ int, picture *image.NRGBA, _ *render.Frame) error {
	_, err := s.w.Write(picture.Pix)
	return err
}

func (rawSink) close() error { return nil }

func (rawSink) stop() {}

// A stillSink keeps the fullest frame.
type stillSink struct {
	path     string
	files    *atomicfile.Set
	bare     int // the image that shows the effect alone
	best     *image.NRGBA
	fullness int64
}

func (s *stillSink) add(_ int, picture *image.NRGBA, frame *render.Frame) error {
	if fullness := bake.Fullness(frame.Images[s.bare]); s.best == nil || fullness > s.fullness {
		s.best, s.fullness = bake.Keep(s.best, picture), fullness
	}
	return nil
}

func (*stillSink) stop() {}

func (s *stillSink) close() error {
	if s.best == nil {
		return nil
	}
	return WritePNG(s.files, s.path, s.best, encode.PNGOptions{})
}
