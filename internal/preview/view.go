package preview

import (
	"context"
	"image"
	"slices"

	"github.com/fxbake/fxbake/internal/preview/reload"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// view returns the frames of a shot that the page is to show, and the finish of their colour.
func (t *tuning) view(ctx context.Context, shot *bake.Shot) (clip reload.Excerpt, finish render.Finish, err error) {
	if t.CloseUp && len(shot.Effect.Settings.Solo) > 0 {
		if err := closeUp(ctx, shot); err != nil {
			return clip, finish, err
		}
	}
	passes, err := shot.PassFinishes(ctx, shot.Times)
	clip, finish = reload.NewExcerpt(shot, shot.Width*shot.Height*(1+len(passes)), pageBudget), shot.Finish()
	if len(passes) > 0 {
		clip.Passes, finish = passes, render.Finish{Alpha: render.AlphaPremultiplied} // the page lights it, so it has no backdrop
	}
	return clip, finish, err
}

// pixelsOf returns a frame's images, one after another.
func pixelsOf(frame *render.Frame) []byte {
	pixels := slices.Clip(frame.Images[0].Pix)
	for _, pass := range frame.Images[1:] {
		pixels = append(pixels, pass.Pix...)
	}
	return pixels
}

// closeUp narrows a shot's view to what it shows. A shot is framed on the whole effect, even if most of that is hidden.
func closeUp(ctx context.Context, shot *bake.Shot) error {
	const mostLooks, margin = 32, 0.9
	var times []particles.Time
	for i := 0; i < len(shot.Times); i += (len(shot.Times) + mostLooks - 1) / mostLooks {
		times = append(times, shot.Times[i])
	}
	var box image.Rectangle
	for frame, err := range shot.FramesAt(ctx, times, render.Finish{Alpha: render.AlphaPremultiplied}) {
		if err != nil {
			return err
		}
		box = box.Union(visibleBox(frame.Images[0]))
	}
	if box.Empty() {
		return nil
	}
	width, height, v := float64(shot.Width), float64(shot.Height), &shot.View
	zoom := max(1, margin*min(width/float64(box.Dx()), height/float64(box.Dy())))
	middle := box.Min.Add(box.Max) // twice over
	v.Scale *= zoom
	v.OriginX = float64(width/2) + float64(zoom*(v.OriginX-float64(float64(middle.X)/2)))
	v.OriginY = float64(height/2) + float64(zoom*(v.OriginY-float64(float64(middle.Y)/2)))
	return nil
}

func visibleBox(frame *image.NRGBA) (box image.Rectangle) {
	const faint = 2 // levels
	width := frame.Rect.Dx()
	for i := 0; i+4 <= len(frame.Pix); i += 4 {
		if p := frame.Pix[i : i+4]; max(p[0], p[1], p[2], p[3]) > faint {
			x, y := i/4%width, i/4/width
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return box
}
