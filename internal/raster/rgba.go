package raster

import "github.com/fxbake/fxbake/internal/base/fmath"

// RGBA is a premultiplied colour. Light that hides nothing has A = 0.
type RGBA struct{ R, G, B, A float32 }

func (c RGBA) times(s float32) RGBA {
	return RGBA{float32(c.R * s), float32(c.G * s), float32(c.B * s), float32(c.A * s)}
}

func (c RGBA) over(behind RGBA) RGBA {
	keep := 1 - c.A
	return RGBA{c.R + float32(behind.R*keep), c.G + float32(behind.G*keep), c.B + float32(behind.B*keep), c.A + float32(behind.A*keep)}
}

// Clamped returns c with every channel limited to 0..1.
func (c RGBA) Clamped() RGBA {
	return RGBA{fmath.Clamp(c.R, 0, 1), fmath.Clamp(c.G, 0, 1), fmath.Clamp(c.B, 0, 1), fmath.Clamp(c.A, 0, 1)}
}
