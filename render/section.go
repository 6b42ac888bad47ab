package render

import "github.com/fxbake/fxbake/internal/base/fmath"

// A section is the ellipse across a ribbon whose points have axes: its two half axes, in pixels.
type section [2][2]float32

func (br *brush) section(i int, at spot) section {
	b, l, axes := br.batch, br.lens, br.axes(i)
	return section{
		l.onScreen(at, l.step(axes[0].Scale(float64(b.Width[i]/2)))),
		l.onScreen(at, l.step(axes[2].Scale(float64(optional(b.Depth, i, b.Width[i])/2)))),
	}
}

// reach returns how far the ellipse goes in a direction.
func (s *section) reach(x, y float32) float32 {
	return fmath.Hypot(fmath.Dot2(s[0][0], x, s[0][1], y), fmath.Dot2(s[1][0], x, s[1][1], y)) / max(fmath.Hypot(x, y), 1e-12)
}

// flips reports whether a ribbon has the bottom of its texture on one side, and not the top. A flat one has it towards its x axis.
func (s *section) flips(x, y float32, otherwise bool) bool {
	if s[0] == [2]float32{} || s[1] != [2]float32{} {
		return otherwise
	}
	return fmath.Dot2(s[0][0], x, s[0][1], y) > 0
}
