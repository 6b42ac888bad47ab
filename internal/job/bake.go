package job

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/codec/framedir"
	"github.com/fxbake/fxbake/internal/export/contact"
	"github.com/fxbake/fxbake/internal/export/output"
	"github.com/fxbake/fxbake/internal/files/atomicfile"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/sheet"
)

// Baked is what a job wrote.
type Baked struct {
	Outputs []output.Result `json:"outputs"`
	Sheets  []sheet.Baked   `json:"sheets,omitempty"` // without their files' bytes
}

// Bake runs render, sheet or encode. It writes every file, or none.
func (r *Runner) Bake(ctx context.Context) (baked Baked, err error) {
	files := &atomicfile.Set{Dir: r.Dir}
	defer files.Abort()
	w := &output.Writer{Targets: r.Targets, Stdout: r.Stdout, At: r.At, Shard: r.Shard, Encoding: r.Encoding, Note: r.Note, Files: files}
	if len(w.Targets) == 0 {
		target, err := output.ParseTarget(r.defaultPath())
		if err != nil {
			return baked, err
		}
		w.Targets = []output.Target{target}
	}
	if r.Command == Encode {
		baked.Outputs, err = r.encode(ctx, w)
	} else {
		baked, err = r.draw(ctx, w)
	}
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return baked, err
	}
	return baked, files.Commit()
}

func (r *Runner) defaultPath() string {
	path := "out/{name}"
	switch {
	case r.Contact && len(r.Arguments) > 1:
		return "out/contact.png"
	case r.Contact:
		return path + "-contact.png"
	case len(r.Lists) > 0:
		path += "_{variant}"
	}
	if len(r.Seeds) > 1 {
		path += "_s{seed}"
	}
	if r.At != nil {
		return path + ".png"
	}
	return path + ".gif"
}

func (r *Runner) checkBeforeLoading() error {
	paths := r.Layout.Path
	for _, t := range r.Targets {
		paths += t.String()
	}
	switch {
	case len(r.Lists) == 0 && strings.Contains(paths, "{variant}"):
		return errors.New("{variant} in a path needs --vary")
	case r.Contact:
		return contact.CheckRows(len(r.Arguments) * len(r.Seeds))
	}
	return nil
}

func (r *Runner) draw(ctx context.Context, w *output.Writer) (baked Baked, err error) {
	if err := r.checkBeforeLoading(); err != nil {
		return baked, err
	}
	shots, err := r.shots(ctx)
	switch {
	case err != nil:
	case r.Command == Sheet:
		baked, err = r.writeSheets(ctx, w.Files, shots)
	case r.Contact:
		baked.Outputs, err = r.writeContactSheet(ctx, w, shots)
	default:
		baked.Outputs, err = r.writeShots(ctx, w, shots)
	}
	if err != nil {
		return baked, err
	}
	return baked, r.conclude(ctx, shots)
}

func (r *Runner) writeShots(ctx context.Context, w *output.Writer, shots []*bake.Shot) (all []output.Result, err error) {
	frames, err := w.Check(shots)
	if err != nil {
		return nil, err
	}
	w.Step = r.Begin(frames, "frames")
	for _, shot := range shots {
		results, err := w.Write(ctx, shot)
		if err != nil {
			return nil, err
		}
		all = append(all, results...)
	}
	return all, nil
}

func (r *Runner) writeContactSheet(ctx context.Context, w *output.Writer, shots []*bake.Shot) ([]output.Result, error) {
	if len(w.Targets) > 1 || w.Targets[0].Kind != output.Still || r.Shard.Count > 0 {
		return nil, errors.New("--contact makes one picture: use a single -o NAME.png, and no --shard")
	}
	if len(r.FurtherPasses()) > 0 || r.DepthOf(w.Targets[0].String()) != render.Depth8 {
		return nil, errors.New("--contact makes an 8-bit PNG of colour alone: leave out --pass, --bits and .exr")
	}
	if w.MaxSize > 0 {
		return nil, errors.New("--max-size limits an animation, and --contact makes one picture")
	}
	first, frames := shots[0], 0
	for _, shot := range shots {
		frames += len(contact.Times(shot))
	}
	path := w.Targets[0].For(first.Effect, first.Seed)[0].String()
	if err := w.Files.Check([]string{path}, output.Inputs(shots)); err != nil {
		return nil, err
	}
	picture, err := contact.Sheet(ctx, shots, r.At, r.Begin(frames, "frames"))
	if err != nil {
		return nil, err
	}
	size := picture.Rect.Size()
	result := output.Result{Path: path, Effect: first.Effect.Name, Seed: first.Seed, Width: size.X, Height: size.Y, Frames: 1, FPS: first.FPS}
	return []output.Result{result}, output.WritePNG(w.Files, path, picture)
}

func (r *Runner) encode(ctx context.Context, w *output.Writer) ([]output.Result, error) {
	paths, err := framedir.List(r.Arguments[0])
	if err != nil {
		return nil, err
	}
	folder, err := filepath.Abs(r.Arguments[0]) // so that "." has a name
	if err != nil {
		return nil, err
	}
	w.Step = r.Begin(len(paths), "frames")
	results, blank, err := w.Encode(ctx, output.Footage{
		Name: filepath.Base(folder), Paths: paths, FPS: cmp.Or(r.FPS, 30),
		Background: r.Behind, Colors: r.Colors, Dither: r.Dither, Resources: r.Resources,
	})
	if err == nil && blank {
		r.Tell([]presets.Warning{{Name: problem.Blank, Message: r.Arguments[0] + ": every frame is blank: all of its pixels look alike"}})
	}
	return results, err
}
