package reload

import (
	"errors"
	"testing"

	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// BenchmarkLoadToFirstFrame is the renderer's share of the wait after a save, with no watcher and no browser.
func BenchmarkLoadToFirstFrame(b *testing.B) {
	errFirst := errors.New("the first frame")
	for b.Loop() {
		e, err := bake.Load("explosion", bake.Settings{Width: 256, Height: 256})
		if err != nil {
			b.Fatal(err)
		}
		shots, err := e.Shots(b.Context())
		if err != nil {
			b.Fatal(err)
		}
		excerpt := NewExcerpt(shots[0], 256*256, 1<<30)
		if err := excerpt.RenderFrom(b.Context(), 8, excerpt.Finish(), func(int, *render.Frame) error { return errFirst }); !errors.Is(err, errFirst) {
			b.Fatal(err)
		}
	}
}
