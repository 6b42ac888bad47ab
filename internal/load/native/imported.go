package native

import (
	"cmp"
	"errors"
	"slices"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/base/wording"
	"github.com/fxbake/fxbake/internal/load/importers"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
)

// A foreignFile is another tool's. It is read after the keys that are laid over it, as they say how it will be blended.
type foreignFile struct {
	format importers.Foreign
	path   string
	data   []byte
}

func (f *foreignFile) node() *kf.Node {
	return &kf.Node{Kind: kf.Map, File: &kf.File{Name: f.path, Path: f.path}}
}

// importInto reads the file, if there is one, that a document is laid over. It returns false after a mistake.
func (l *loader) importInto(d *document, f *foreignFile) (imported importers.Imported, ok bool) {
	if l.linear == nil && (f == nil || d.node.Get("blend_space") != nil) {
		l.linear = &d.Scene.LinearBlend
	}
	if f == nil {
		return imported, true
	}
	imported, err := f.format.Read(importers.Request{
		Files: l.files, Path: f.path, Data: f.data, Textures: l.Textures, Animation: l.Animation, Linear: l.linear,
	})
	if placed, isPlaced := errors.AsType[problem.Problem](err); isPlaced {
		l.reader.Problems = append(l.reader.Problems, placed)
	} else if err != nil {
		l.reader.Errorf(f.node(), "%v", err)
	}
	if l.linear == nil {
		d.Scene.LinearBlend, l.linear = imported.Linear, &d.Scene.LinearBlend
	}
	d.Scene.Duration = cmp.Or(d.Scene.Duration, imported.Duration)
	if camera := d.node.Get("camera"); camera.Get("pitch") == nil && camera.Get("position") == nil {
		d.Scene.Camera.Pitch = imported.Pitch
	}
	l.animations = append(l.animations, imported.Animations...)
	return imported, err == nil
}

// checkAnimation makes sure that some imported file had the one that was asked for.
func (l *loader) checkAnimation(effect string) {
	if l.Animation == "" || slices.Contains(l.animations, l.Animation) || !l.faultless() {
		return
	}
	choices := "it has none, as only Godot scenes do"
	if len(l.animations) > 0 {
		choices = "it has " + wording.Listed(slices.Compact(slices.Sorted(slices.Values(l.animations))))
	}
	l.reader.Errorf(&kf.Node{File: &kf.File{Name: effect}}, "there is no animation called %s: %s", problem.Quote(l.Animation), choices)
}
