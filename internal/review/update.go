package review

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/codec/baseline"
	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/internal/files/atomicfile"
	"github.com/fxbake/fxbake/internal/review/report"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/compare"
	"github.com/fxbake/fxbake/render/encode"
)

// update makes the baselines of some pairs match their effects: all of them or, if an entry has an error, none.
// A baseline that is exactly right already is left as it is.
func (s *suite) update(ctx context.Context, j *judge, pairs []pair) ([]report.Entry, error) {
	var outputs []string
	for i, p := range pairs {
		pairs[i].FromHistory, pairs[i].Note = true, "" // a damaged baseline is replaced
		if p.Err == nil && fs.ValidPath(p.Name) {
			if err := s.refuseLinks(p.Name); err != nil {
				return nil, err
			}
			if p.After != nil {
				outputs = append(outputs, s.baselinePath(p.Name))
			}
		}
	}
	if err := new(atomicfile.Set).Check(outputs, nil); err != nil {
		return nil, err
	}
	s.sweep()
	var files atomicfile.Set
	defer files.Abort()
	j.Tolerance = compare.Tolerance{}
	entries, err := j.each(ctx, pairs, func(_ int, t *trial) error { return s.approve(ctx, &files, t) })
	if err != nil || slices.ContainsFunc(entries, func(e report.Entry) bool { return e.Status == report.Broken }) {
		return entries, err
	}
	if err := files.Commit(); err != nil {
		return nil, err
	}
	for _, p := range pairs {
		if p.After == nil {
			err = errors.Join(err, s.remove(p.Name))
		}
	}
	return entries, err
}

// sweep clears away what killed updates left, also in the folders where this one has nothing to write.
func (s *suite) sweep() {
	_ = fs.WalkDir(os.DirFS(s.Baselines), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			atomicfile.Sweep(filepath.Join(s.Baselines, name))
		}
		return nil
	})
}

// refuseLinks keeps a pull request from aiming a baseline at another file.
func (s *suite) refuseLinks(name string) error {
	for file := s.baselinePath(name); file != filepath.Clean(s.Baselines); file = filepath.Dir(file) {
		if info, err := os.Lstat(file); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return fmt.Errorf("cannot write %s: it is a link", problem.Printable(file))
		}
	}
	return nil
}

func (s *suite) approve(ctx context.Context, files *atomicfile.Set, t *trial) error {
	if t.after == nil {
		return nil
	}
	if t.entry.Status == report.Equal {
		if t.before.revision() == render.Revision {
			return nil
		}
		t.entry.Status = report.Changed
	}
	shot, target := t.after.shot, s.baselinePath(t.Name)
	var inputs []string
	for _, name := range shot.Effect.Files {
		inputs = append(inputs, filepath.Join(s.Project.Dir, name))
	}
	if err := new(atomicfile.Set).Check([]string{target}, inputs); err != nil {
		return err
	}
	file, err := files.Create(target)
	if err != nil {
		return err
	}
	record := baseline.Record{Renderer: render.Revision, Keys: t.after.keys(t.Flags)}
	record.Settings.Seed = shot.Seed
	if err := writeBaseline(file, record, stagingOf(shot), t.after.play(ctx, nil).Frames, t.judge.Threads); err != nil {
		return fmt.Errorf("%s: %w", problem.Printable(t.Name), err)
	}
	return file.Close()
}

// writeBaseline stores premultiplied frames, and a record with their staging. The same ones always give the same bytes.
func writeBaseline(w io.Writer, r baseline.Record, stage staging, frames imagefile.Frames, threads int) error {
	size, view := stage.Size, stage.View
	if size.X > limit.FrameSide/2 {
		return limit.Exceeded("pixels across a baseline's frame", float64(size.X), limit.FrameSide/2)
	}
	r.Format = baseline.Format
	s, f := &r.Settings, &r.Framing
	s.Width, s.Height, s.FPS, s.Frames, s.Duration = size.X, size.Y, stage.FPS, stage.Frames, int64(stage.Duration)
	f.Scale, f.OriginX, f.OriginY, f.Distance = view.Scale, view.OriginX, view.OriginY, view.Distance
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	animation := encode.NewAPNG(w, encode.APNGOptions{
		// The record has the true rate, so the animation's may be bent to what APNG can hold.
		FPS:    min(max(stage.FPS, limit.LeastFPS), limit.MostFPS),
		Frames: stage.Frames, Threads: threads, Text: []encode.Text{{Keyword: baseline.Keyword, Value: string(text)}},
	})
	for frame, err := range imagefile.Convert(frames, image.Pt(2*size.X, size.Y), baseline.Unfold) {
		if err == nil {
			err = animation.Add(frame)
		}
		if err != nil {
			return err
		}
	}
	return animation.Close()
}

// remove deletes a baseline, and the folders that this leaves empty.
func (s *suite) remove(name string) error {
	err := os.Remove(s.baselinePath(name))
	for dir := path.Dir(name); dir != "." && os.Remove(filepath.Join(s.Baselines, dir)) == nil; {
		dir = path.Dir(dir)
	}
	return err
}
