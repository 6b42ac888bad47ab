package sprite

import (
	"image"
	"math"

	"github.com/fogleman/gg"

	"github.com/fxbake/fxbake/internal/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

// A point is in a sprite's square, from -1 to 1 with y up.
type point struct{ x, y float64 }

func polar(radius, degrees float64) point {
	sin, cos := fmath.SinCos(degrees)
	return point{float64(radius * cos), float64(radius * sin)}
}

// A facet is a polygon filled with one grey, from 0 to 255.
type facet struct {
	grey    int
	corners []point
}

// fill draws facets in order. gg gives the same pixels on every CPU only for
// filled polygons whose corners are on its own grid of 1/64 pixel.
func fill(side int, facets ...facet) *raster.Bitmap {
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	context := gg.NewContextForRGBA(picture)
	snap := func(v float64) float64 { return float64(math.Round((v+1)*float64(32*side)) / 64) }
	for _, f := range facets {
		for _, p := range f.corners {
			context.LineTo(snap(p.x), snap(-p.y))
		}
		context.ClosePath()
		context.SetRGB255(f.grey, f.grey, f.grey)
		context.Fill()
	}
	return &raster.Bitmap{Width: side, Height: side, Pix: picture.Pix}
}
