// Package reload holds what the previews in the browser and in the terminal share:
// loading an effect while watching its files, and rendering it from the frame on screen.
package reload

import (
	"context"
	"errors"
	"slices"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/watch"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render/bake"
)

// Unwatched names the warning that changes to some file will be missed.
const Unwatched = "unwatched"

// Load loads an effect. The channel is closed when one of its files changes, also if it did not load.
func Load(w *watch.Watcher, argument string, s bake.Settings) (e *bake.Effect, changed <-chan struct{}, err error) {
	changed, unwatched := w.Follow(argument, func() []string {
		e, err = bake.Load(argument, s)
		files := Watched(e, err)
		if err != nil { // some mistakes are found after loading, and do not say which files were read
			files = append(files, filesWithout(argument, s)...)
		}
		return files
	})
	if unwatched != nil && err == nil {
		problem.Warn(&e.Warnings, Unwatched, argument, "%v", unwatched)
	}
	return e, changed, err
}

// filesWithout returns the files of an effect that are known without the settings that can be at fault.
func filesWithout(argument string, s bake.Settings) []string {
	files := Watched(bake.Load(argument, bake.Settings{Set: s.Set, Textures: s.Textures}))
	if s.Background != "" {
		files = append(files, s.Background)
	}
	return files
}

// Files returns the paths that bake.Load read or sought, from its results.
func Files(e *bake.Effect, err error) []string {
	if failed, ok := errors.AsType[*presets.Error](err); ok {
		return failed.Files
	}
	if err != nil {
		return nil
	}
	return e.Files
}

// Watched returns Files, and the places where a new file could change the effect.
func Watched(e *bake.Effect, err error) []string {
	var sought []string
	if failed, ok := errors.AsType[*presets.Error](err); ok {
		sought = failed.Sought
	} else if err == nil {
		sought = e.Sought
	}
	return slices.Concat(Files(e, err), sought)
}

// Until returns a context that is cancelled when a channel is closed.
func Until(ctx context.Context, closed <-chan struct{}) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		select {
		case <-closed:
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}
