package sheet

import (
	"fmt"
	"math"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/render"
)

// frame gives the strips one scale, unless each is to be fitted alone, and puts their origins on whole pixels.
func (s *Sheet) frame() error {
	shared := math.Inf(1)
	for _, t := range s.strips {
		if gutter := t.gutter(&s.options); gutter > 0 {
			if err := t.keepClearOf(gutter); err != nil {
				return problem.About(t.Effect.Argument, err)
			}
		}
		shared = min(shared, t.View.Scale)
	}
	for _, t := range s.strips {
		if !t.Effect.Settings.FitEach && t.View.Scale != shared {
			t.View = t.Survey.Framing.ViewAt(shared, t.Width, t.Height)
		}
		t.View = t.snapped(t.View)
	}
	return nil
}

// gutter returns the clear border inside each cell of a grid, in pixels. A frame that wraps must reach its edges.
func (t *strip) gutter(o *Options) int {
	if !o.isGrid() || t.Effect.Scene.Camera.Wrap != [2]bool{} {
		return 0
	}
	return (o.padding() + 1) / 2
}

// snapped moves a view's origin to the nearest corner of a pixel, or of an upscaled one.
func (t *strip) snapped(v render.View) render.View {
	pixel := float64(t.Upscale())
	v.OriginX, v.OriginY = math.Round(v.OriginX/pixel)*pixel, math.Round(v.OriginY/pixel)*pixel
	return v
}

// wholePixels rounds a length up, so that it cuts through no upscaled pixel.
func (t *strip) wholePixels(length float64) int {
	return int(math.Ceil(length/float64(t.Upscale()))) * t.Upscale()
}

// keepClearOf shrinks a fitted effect if its margin is narrower than the gutter.
func (t *strip) keepClearOf(gutter int) error {
	pixel, border := t.Upscale(), t.wholePixels(float64(gutter))
	if art := t.Effect.Scene.Post.PixelArt; art != nil && art.Outline.A > 0 {
		border += pixel
	}
	// Snapping moves a centred effect by up to half a pixel either way.
	roomX, roomY := t.Width-2*border-pixel, t.Height-2*border-pixel
	if min(roomX, roomY) < 1 {
		return fmt.Errorf("the padding leaves no room in a cell of %s: lower --padding or raise --size", sizeText(t.cell()))
	}
	framing, bounds := t.Survey.Framing, t.Survey.Bounds
	if framing.Fixed || t.Effect.Settings.PixelsPerUnit > 0 {
		return nil
	}
	v, b := t.snapped(t.View), float64(border)
	across, up := bounds.Size()
	sides := [][2]float64{{float64(roomX), across}, {float64(roomY), up}}
	if framing.Pivot != nil {
		sides = [][2]float64{
			{v.OriginX - b, -bounds.Left}, {float64(t.Width) - b - v.OriginX, bounds.Right},
			{v.OriginY - b, bounds.Top}, {float64(t.Height) - b - v.OriginY, -bounds.Bottom},
		}
	}
	for _, side := range sides {
		if room, reach := side[0], side[1]; room > 0 && reach > 0 {
			v.Scale = min(v.Scale, room/reach)
		}
	}
	t.View = framing.ViewAt(v.Scale, t.Width, t.Height)
	return nil
}
