package job

import (
	"context"
	"os"
	"slices"

	"github.com/fxbake/fxbake/internal/export/output"
	"github.com/fxbake/fxbake/internal/files/atomicfile"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/sheet"
)

func (r *Runner) writeSheets(ctx context.Context, files *atomicfile.Set, shots []*bake.Shot) (all Baked, err error) {
	sheets, err := sheet.Plan(shots, r.Layout)
	if err != nil {
		return all, err
	}
	var paths []string
	inputs, frames := output.Inputs(shots), 0
	for _, s := range sheets {
		paths, frames = append(paths, s.FirstPaths()...), frames+s.FrameCount()
	}
	if err := files.Check(paths, inputs); err != nil {
		return all, err
	}
	step := r.Begin(frames, "frames")
	paths = nil
	for _, s := range sheets {
		baked, err := s.Bake(ctx, step)
		if err != nil {
			return all, err
		}
		for _, b := range baked {
			for i, file := range b.Files {
				if err := files.WriteFile(file.Path, file.Data); err != nil {
					return all, err
				}
				paths, b.Files[i].Data = append(paths, file.Path), nil
				all.Outputs = append(all.Outputs, sheetResult(&b, file))
			}
			for _, note := range b.Notes {
				r.Note(note)
			}
		}
		all.Sheets = append(all.Sheets, baked...)
	}
	files.Retire(func() []string { return stalePages(files, all.Sheets, slices.Concat(paths, inputs)) })
	return all, files.Check(paths, inputs) // only now are the further pages known
}

func sheetResult(b *sheet.Baked, file sheet.File) output.Result {
	first := b.Animations[0]
	result := output.Result{Path: file.Path, Effect: first.Effect, Seed: first.Seed, Width: file.Size.X, Height: file.Size.Y, FPS: first.FPS}
	if file.Pass != render.PassColor {
		result.Pass = file.Pass.String()
	}
	for _, a := range b.Animations {
		result.Frames += a.Frames
	}
	return result
}

// stalePages returns the files of the further pages that earlier, larger runs wrote, apart from some that must stay.
func stalePages(files *atomicfile.Set, sheets []sheet.Baked, kept []string) (stale []string) {
	read := func(path string) []byte {
		if info, err := os.Lstat(files.Locate(path)); err != nil || !info.Mode().IsRegular() || slices.Contains(kept, path) {
			return nil
		}
		return output.Head(files.Locate(path))
	}
	for _, b := range sheets {
		stale = append(stale, b.StalePages(read)...)
	}
	return stale
}
