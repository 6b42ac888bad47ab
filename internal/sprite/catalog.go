package sprite

import (
	"github.com/fxbake/fxbake/internal/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

var catalog = []Sprite{
	{"glow", "a soft light with a bright core", 1, 1, mask(glow)},
	{"dot", "a disc whose alpha falls evenly from centre to rim", 1, 1, mask(dot)},
	{"disc", "a solid circle", 1, 1, mask(disc)},
	{"square", "a solid square", 1, 1, mask(square)},
	{"star", "a five-pointed star", 1, 1, star},
	{"streak", "a bright head with a fading tail", 4, 1, mask(streak)},
	{"beam", "a line with a bright core and soft sides, for trails", 4, 1, mask(beam)},
}

func glow(x, y, _ float64) float64 {
	r2 := fmath.Dot2(x, x, y, y)
	window := max(1-r2, 0)
	return window * window / fmath.MulAdd(r2, 7, 1)
}

func dot(x, y, pixel float64) float64 {
	// Stopping a pixel short keeps the border clear, which is the quickest to draw.
	return 1 - fmath.Hypot(x, y)/(1-float64(pixel/2))
}

func disc(x, y, pixel float64) float64 { return inside(1-fmath.Hypot(x, y), pixel) }

func square(_, _, _ float64) float64 { return 1 }

func star(side, _ int) *raster.Bitmap {
	corners := make([]point, 10)
	for i := range corners {
		corners[i] = polar([]float64{0.97, 0.45}[i%2], float64(90+36*i))
	}
	return fill(side, facet{255, corners})
}

func beam(_, y, _ float64) float64 {
	body := max(1-float64(y*y), 0)
	return body * body
}

func streak(x, y, _ float64) float64 {
	const head = 0.6
	along := fmath.Smoothstep(-1, head, x)
	if x > head {
		along = fmath.Smoothstep(1, head, x)
	}
	across := y / fmath.MulAdd(along, 0.6, 0.4)
	body := max(1-float64(across*across), 0)
	return body * body * along
}
