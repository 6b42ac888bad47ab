package raster

import "github.com/fxbake/fxbake/internal/base/fmath"

// RGBA is a premultiplied colour. Light that hides nothing has A = 0.
type RGBA struct{ R, G, B, A float32 }

// Times returns c with every channel multiplied.
func (c RGBA) Times(s float32) RGBA {
	return RGBA{float32(c.R * s), float32(c.G * s), float32(c.B * s), float32(c.A * s)}
}

// Plus returns c with a share of another colour added.
func (c RGBA) Plus(more RGBA, share float32) RGBA {
	return RGBA{c.R + float32(more.R*share), c.G + float32(more.G*share), c.B + float32(more.B*share), c.A + float32(more.A*share)}
}

func (c RGBA) over(behind RGBA) RGBA {
	return c.Plus(behind, 1-c.A)
}

// Clamped returns c with every channel limited to 0..1.
func (c RGBA) Clamped() RGBA {
	return RGBA{fmath.Clamp(c.R, 0, 1), fmath.Clamp(c.G, 0, 1), fmath.Clamp(c.B, 0, 1), fmath.Clamp(c.A, 0, 1)}
}
