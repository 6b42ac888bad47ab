package reload_test

import (
	"errors"
	"testing"

	"github.com/fxbake/fxbake/internal/preview/reload"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// BenchmarkLoadToFirstFrame is the renderer's share of the wait after a save, with no watcher and no browser.
func BenchmarkLoadToFirstFrame(b *testing.B) {
	errFirst := errors.New("the first frame")
	for b.Loop() {
		shot, err := bake.Open(b.Context(), "explosion", bake.Settings{Width: 256, Height: 256})
		if err != nil {
			b.Fatal(err)
		}
		excerpt := reload.NewExcerpt(shot, 256*256, 1<<30)
		if err := excerpt.RenderFrom(b.Context(), 8, excerpt.Finish(), func(int, *render.Frame) error { return errFirst }); !errors.Is(err, errFirst) {
			b.Fatal(err)
		}
	}
}
