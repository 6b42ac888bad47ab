package review

import (
	"context"

	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/internal/review/report"
)

// mostTextures are pictured for one entry. The rest are still among its keys.
const mostTextures = 8

// illustrate gives the entry its pictures.
func (t *trial) illustrate(ctx context.Context, number int) (err error) {
	e, baked := &t.entry, t.runs
	for _, k := range e.Keys {
		if k.Name == "" && imagefile.HasExtension(k.File) && len(e.Textures) < mostTextures {
			before, after := t.before.swatch(k.File, k.Before), t.after.swatch(k.File, k.After)
			e.Textures = append(e.Textures, report.Texture{File: k.File, Before: before, After: after})
		}
	}
	if t.runs.Aligned {
		baked, e.Aligned = t.baked, new(report.View)
		if *e.Aligned, err = t.judge.Report.Illustrate(ctx, number, t.Name, t.runs, t.tolerance); err != nil {
			return err
		}
	}
	e.View, err = t.judge.Report.Illustrate(ctx, number, t.Name, baked, t.tolerance)
	return err
}

// swatch returns a small picture of one of an effect's images, or nil. The hash is "" if the effect does not use it.
func (s *subject) swatch(file, hash string) []byte {
	if s.effect == nil || hash == "" {
		return nil
	}
	picture, err := (&input.Files{FS: s.FS}).Image(input.Beside(s.Path, file))
	if err != nil {
		return nil
	}
	return report.Swatch(picture)
}
