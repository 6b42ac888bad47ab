package output

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/render/bake"
)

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
	if err := limit.Reserve("the list of the files to write", fileBytes*w.countFiles(shots)); err != nil {
		return 0, err
	}
	var outputs []string
	for _, shot := range shots {
		if err := w.checkImages(&shot.Effect.Settings); err != nil {
			return 0, err
		}
		for _, t := range w.Targets {
			for _, pass := range t.For(shot.Effect, shot.Seed) {
				outputs = append(outputs, pass.Paths(len(shot.Times))...)
			}
		}
		frames += len(shot.Times) / max(w.Shard.Count, 1)
	}
	return frames, cmp.Or(w.Files.Check(outputs, Inputs(shots)), w.checkEncoding())
}

// fileBytes is the memory for checking a file's name, and for remembering it until all are renamed.
const fileBytes = 400

func (w *Writer) countFiles(shots []*bake.Shot) (count int64) {
	for _, shot := range shots {
		for _, t := range w.Targets {
			each := 1
			if t.Kind == Sequence {
				each = len(shot.Times)
			}
			count += int64(each * len(t.For(shot.Effect, shot.Seed)))
		}
	}
	return count
}

// Inputs returns the files that some shots were read from, which no output may replace.
func Inputs(shots []*bake.Shot) (inputs []string) {
	for _, shot := range shots {
		inputs = append(inputs, shot.Effect.Files...)
	}
	slices.Sort(inputs)
	return slices.Compact(inputs)
}

// checkImages refuses passes and depths that a target cannot hold.
func (w *Writer) checkImages(s *bake.Settings) error {
	for _, t := range w.Targets {
		keepsData := t.Kind == Still || t.Kind == Sequence || (t.Kind == Animation && !t.format.lossy)
		if len(s.FurtherPasses()) > 0 && !keepsData {
			return fmt.Errorf("cannot write %s: passes need files that keep every value: use .png, .exr, .apng or .webp", t)
		}
	}
	if s.Bits == 16 && !w.has(Still) && !w.has(Sequence) {
		return errors.New("--bits 16 is for PNG files: add -o NAME.png or -o FOLDER/")
	}
	return nil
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
