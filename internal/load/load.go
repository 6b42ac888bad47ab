// Package load reads an effect of any format, and tells effects from other files. Package presets is its public face.
package load

import (
	"errors"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/cocos"
	"github.com/fxbake/fxbake/internal/load/importers/godot"
	"github.com/fxbake/fxbake/internal/load/importers/libgdx"
	"github.com/fxbake/fxbake/internal/load/importers/pixi"
	"github.com/fxbake/fxbake/internal/load/importers/unity"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/internal/load/native"
)

// foreignFormats are tried in order. A file that none recognises is a native one.
var foreignFormats = []importers.Foreign{cocos.Format, libgdx.Format, godot.Format, pixi.Format, unity.Format}

// IsForeign reports whether a file would be read as another tool's.
func IsForeign(data []byte) bool {
	return slices.ContainsFunc(foreignFormats, func(f importers.Foreign) bool { return f.Recognize(data) })
}

// Effect reads a preset, a native file or another tool's. The error is a problem.List of every mistake.
func Effect(files *input.Files, name string, o native.Options) (*native.Loaded, error) {
	o.Foreign = foreignFormats
	loaded, err := native.Load(files, name, o)
	if short := files.Shortage(); short != nil && !errors.Is(err, limit.ErrMemory) {
		return nil, problem.List{problem.New(problem.Place{File: name}, "%v", short)}
	}
	return loaded, err
}
