package sheet

import (
	"fmt"
	"image"
	"math"

	"github.com/fxbake/fxbake/internal/limit"
	"github.com/fxbake/fxbake/render"
)

// frame gives the clips one scale, unless each is to be fitted alone, and puts their origins on whole pixels.
func (s *Sheet) frame() error {
	shared := math.Inf(1)
	for _, c := range s.clips {
		if gutter := s.options.gutter(); gutter > 0 {
			if err := c.keepClearOf(gutter); err != nil {
				return c.Effect.Errorf("%w", err)
			}
		}
		shared = min(shared, c.View.Scale)
	}
	for _, c := range s.clips {
		if !c.Effect.Settings.FitEach && c.View.Scale != shared {
			c.View = c.Survey.Framing.ViewAt(shared, c.Width, c.Height)
		}
		c.View = snapped(c.View)
	}
	return nil
}

func snapped(v render.View) render.View {
	v.OriginX, v.OriginY = math.Round(v.OriginX), math.Round(v.OriginY)
	return v
}

// keepClearOf shrinks a fitted effect if its margin is narrower than the gutter.
func (c *clip) keepClearOf(gutter int) error {
	if 2*gutter+1 >= min(c.Width, c.Height) {
		return fmt.Errorf("the padding leaves no room in a cell of %dx%d: lower --padding or raise --size", c.Width, c.Height)
	}
	framing, bounds := c.Survey.Framing, c.Survey.Bounds
	if framing.Fixed || c.Effect.Settings.PixelsPerUnit > 0 {
		return nil
	}
	v, g, w, h := snapped(c.View), float64(gutter), float64(c.Width), float64(c.Height)
	across, up := bounds.Size()
	// Snapping moves a centred effect by up to half a pixel either way.
	sides := [][2]float64{{float64(c.Width - 2*gutter - 1), across}, {float64(c.Height - 2*gutter - 1), up}}
	if framing.Pivot != nil {
		sides = [][2]float64{{v.OriginX - g, -bounds.Left}, {w - g - v.OriginX, bounds.Right}, {v.OriginY - g, bounds.Top}, {h - g - v.OriginY, -bounds.Bottom}}
	}
	for _, side := range sides {
		if room, reach := side[0], side[1]; room > 0 && reach > 0 {
			v.Scale = min(v.Scale, room/reach)
		}
	}
	c.View = framing.ViewAt(v.Scale, c.Width, c.Height)
	return nil
}

// A take is a clip at one scale.
type take struct {
	clip
	scale float64
}

func (c *clip) scaled(scale float64) (*take, error) {
	t := &take{*c, scale}
	width, height := math.Round(float64(c.Width)*scale), math.Round(float64(c.Height)*scale)
	if side := max(width, height); side > limit.FrameSide {
		return nil, limit.Exceeded("pixels on a frame's side", side, limit.FrameSide)
	}
	t.Width, t.Height = max(int(width), 1), max(int(height), 1)
	t.View = snapped(render.View{Scale: c.View.Scale * scale, OriginX: c.View.OriginX * scale, OriginY: c.View.OriginY * scale, Distance: c.View.Distance})
	return t, nil
}

// cell returns the size of a frame before trimming.
func (t *take) cell() image.Point { return image.Pt(t.Width, t.Height) }

// origin returns where the effect's origin is in a frame.
func (t *take) origin() image.Point {
	const far = 1 << 24 // an effect may lie any distance from its origin
	whole := func(x float64) int { return int(min(max(x, -far), far)) }
	return image.Pt(whole(t.View.OriginX), whole(t.View.OriginY))
}
