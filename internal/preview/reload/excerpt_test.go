package reload_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/internal/preview/reload"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

func TestClipPastItsBudgetKeepsExactFramesFromAnyStart(t *testing.T) {
	shot, err := bake.Open(t.Context(), "explosion", bake.Settings{Width: 32, Height: 32, Frames: 10})
	if err != nil {
		t.Fatal(err)
	}
	var whole [][]byte
	for f, err := range shot.Frames(t.Context(), render.Finish{Alpha: render.AlphaPremultiplied}) {
		if err != nil {
			t.Fatal(err)
		}
		whole = append(whole, bytes.Clone(f.Images[0].Pix))
	}
	excerpt := reload.NewExcerpt(shot, 32*32, int64(4*len(whole[0])))
	var order []int
	err = excerpt.RenderFrom(t.Context(), 2, render.Finish{Alpha: render.AlphaPremultiplied}, func(i int, f *render.Frame) error {
		if order = append(order, i); !bytes.Equal(f.Images[0].Pix, whole[3*i]) {
			t.Errorf("frame %d of the excerpt is not frame %d of the shot", i, 3*i)
		}
		return nil
	})
	if err != nil || !slices.Equal(order, []int{2, 3, 0, 1}) {
		t.Errorf("frames %v, %v", order, err)
	}
	if notes := strings.Join(excerpt.Notes(job.Policy{}), "\n"); !strings.Contains(notes, "one frame in 3") {
		t.Errorf("the notes do not tell of the missing frames: %q", notes)
	}
}
