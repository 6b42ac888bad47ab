package render

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// A Rect is a part of the camera's picture plane, with y up. It is empty where Left exceeds Right.
type Rect struct{ Left, Bottom, Right, Top float64 }

var emptyRect = Rect{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}

// Empty reports whether r holds no point.
func (r Rect) Empty() bool { return r.Left > r.Right }

// Size returns the width and the height.
func (r Rect) Size() (width, height float64) { return r.Right - r.Left, r.Top - r.Bottom }

// Union returns the smallest Rect that holds both.
func (r Rect) Union(s Rect) Rect {
	return Rect{min(r.Left, s.Left), min(r.Bottom, s.Bottom), max(r.Right, s.Right), max(r.Top, s.Top)}
}

// A Framing is what a frame must show, whatever its size.
type Framing struct {
	Rect
	// Pivot, if set, puts the plane's origin at these fractions of the frame, from the top left.
	Pivot *[2]float64
	// Fixed says that the camera gave the size, so that a Pivot moves the view without scaling it.
	Fixed bool
	// Distance is from the eye to the picture plane, or 0 for no perspective.
	Distance float64
}

// View returns the largest view that shows the framing in a frame of this size.
// A frame of another shape shows more to the sides, or above and below.
func (f Framing) View(width, height int) View {
	w, h := float64(width), float64(height)
	across, up := f.Size()
	scale := min(w/across, h/up)
	if f.Pivot != nil && !f.Fixed {
		tightest := math.Inf(1)
		for _, side := range [4][2]float64{
			{f.Pivot[0] * w, -f.Left}, {(1 - f.Pivot[0]) * w, f.Right}, {f.Pivot[1] * h, f.Top}, {(1 - f.Pivot[1]) * h, -f.Bottom},
		} {
			// A pivot on the very edge leaves no room on that side at any scale, so it must clip.
			if room, reach := side[0], side[1]; room > 0 && reach > 0 {
				tightest = min(tightest, room/reach)
			}
		}
		scale = min(scale, tightest)
	}
	return f.ViewAt(scale, width, height)
}

// ViewAt returns the view with a given number of pixels for each unit.
func (f Framing) ViewAt(scale float64, width, height int) View {
	w, h := float64(width), float64(height)
	if f.Pivot != nil {
		return View{scale, f.Pivot[0] * w, f.Pivot[1] * h, f.Distance}
	}
	return View{scale, fmath.Dot2(w, 0.5, f.Left+f.Right, -scale/2), fmath.Dot2(h, 0.5, f.Bottom+f.Top, scale/2), f.Distance}
}

// Shows returns the part of the picture plane that is in a frame of this size.
func (v View) Shows(width, height int) Rect {
	return Rect{-v.OriginX / v.Scale, (v.OriginY - float64(height)) / v.Scale, (float64(width) - v.OriginX) / v.Scale, v.OriginY / v.Scale}
}

// fitMargin is the room left on each side of a fitted effect, as a share of its longer side.
const fitMargin = 0.03

// framing returns the scene's framing, from the bounds of what is visible and the eye's distance.
func (s *Scene) framing(visible Rect, distance float64) Framing {
	c := &s.Camera
	f := Framing{Pivot: c.Pivot, Fixed: c.Fixed(), Distance: distance}
	var halfW, halfH float64
	switch {
	case c.View != [2]float64{}:
		halfW, halfH = float64(c.View[0]/2), float64(c.View[1]/2)
	case f.Fixed:
		halfH = float64(distance * c.halfViewSlope()) // with no width: the frame's shape decides that
	case visible.Empty():
		halfW, halfH = 1, 1
	default:
		width, height := visible.Size()
		halo := s.Post.Bloom.reach() // a share of the frame, margins included
		margin := float64(max(width, height, 1e-9) * max(fitMargin, halo/(1-halo-halo)))
		f.Rect = Rect{visible.Left - margin, visible.Bottom - margin, visible.Right + margin, visible.Top + margin}
		return f
	}
	f.Rect = Rect{c.Center[0] - halfW, c.Center[1] - halfH, c.Center[0] + halfW, c.Center[1] + halfH}
	return f
}
