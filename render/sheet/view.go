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
	for _, c := range s.strips {
		if gutter := c.gutter(&s.options); gutter > 0 {
			if err := c.keepClearOf(gutter); err != nil {
				return problem.About(c.Effect.Argument, err)
			}
		}
		shared = min(shared, c.View.Scale)
	}
	for _, c := range s.strips {
		if !c.Effect.Settings.FitEach && c.View.Scale != shared {
			c.View = c.Survey.Framing.ViewAt(shared, c.Width, c.Height)
		}
		c.View = c.snapped(c.View)
	}
	return nil
}

// gutter returns the clear border inside each cell of a grid, in pixels. A frame that wraps must reach its edges.
func (c *strip) gutter(o *Options) int {
	if !o.isGrid() || c.Effect.Scene.Camera.Wrap != [2]bool{} {
		return 0
	}
	return (o.padding() + 1) / 2
}

// snapped moves a view's origin to the nearest corner of a pixel, or of an upscaled one.
func (c *strip) snapped(v render.View) render.View {
	pixel := float64(c.Upscale())
	v.OriginX, v.OriginY = math.Round(v.OriginX/pixel)*pixel, math.Round(v.OriginY/pixel)*pixel
	return v
}

// wholePixels rounds a length up, so that it cuts through no upscaled pixel.
func (c *strip) wholePixels(length float64) int {
	return int(math.Ceil(length/float64(c.Upscale()))) * c.Upscale()
}

// keepClearOf shrinks a fitted effect if its margin is narrower than the gutter.
func (c *strip) keepClearOf(gutter int) error {
	pixel, border := c.Upscale(), c.wholePixels(float64(gutter))
	if art := c.Effect.Scene.Post.PixelArt; art != nil && art.Outline.A > 0 {
		border += pixel
	}
	// Snapping moves a centred effect by up to half a pixel either way.
	roomX, roomY := c.Width-2*border-pixel, c.Height-2*border-pixel
	if min(roomX, roomY) < 1 {
		return fmt.Errorf("the padding leaves no room in a cell of %s: lower --padding or raise --size", sizeText(c.cell()))
	}
	framing, bounds := c.Survey.Framing, c.Survey.Bounds
	if framing.Fixed || c.Effect.Settings.PixelsPerUnit > 0 {
		return nil
	}
	v, b := c.snapped(c.View), float64(border)
	across, up := bounds.Size()
	sides := [][2]float64{{float64(roomX), across}, {float64(roomY), up}}
	if framing.Pivot != nil {
		sides = [][2]float64{
			{v.OriginX - b, -bounds.Left}, {float64(c.Width) - b - v.OriginX, bounds.Right},
			{v.OriginY - b, bounds.Top}, {float64(c.Height) - b - v.OriginY, -bounds.Bottom},
		}
	}
	for _, side := range sides {
		if room, reach := side[0], side[1]; room > 0 && reach > 0 {
			v.Scale = min(v.Scale, room/reach)
		}
	}
	c.View = framing.ViewAt(v.Scale, c.Width, c.Height)
	return nil
}
