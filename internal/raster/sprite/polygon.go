package sprite

import (
	"image"
	"math"

	"github.com/fogleman/gg"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

// A point is in a sprite's square, from -1 to 1 with y up.
type point struct{ x, y float64 }

func polar(radius, degrees float64) point {
	sin, cos := fmath.SinCos(degrees)
	return point{float64(radius * cos), float64(radius * sin)}
}

func (p point) plus(q point) point { return point{p.x + q.x, p.y + q.y} }

func (p point) turned(degrees float64) point {
	sin, cos := fmath.SinCos(degrees)
	return point{fmath.Dot2(p.x, cos, -p.y, sin), fmath.Dot2(p.x, sin, p.y, cos)}
}

func between(a, b point, t float64) point {
	return point{fmath.Lerp(a.x, b.x, t), fmath.Lerp(a.y, b.y, t)}
}

// line returns a white stroke with square ends, whose half width goes from one value to another.
func line(a, b point, from, to float64) facet {
	heading := fmath.Atan2(b.y-a.y, b.x-a.x)
	from, to = mul(from, math.Sqrt2), mul(to, math.Sqrt2)
	return facet{255, []point{
		a.plus(polar(from, heading+135)), a.plus(polar(from, heading-135)),
		b.plus(polar(to, heading-45)), b.plus(polar(to, heading+45)),
	}}
}

// outline returns a white polygon through points of a closed curve, for t from 0 to 1.
func outline(corners int, curve func(t float64) point) facet {
	f := facet{255, make([]point, corners)}
	for i := range f.corners {
		f.corners[i] = curve(float64(float64(i) / float64(corners)))
	}
	return f
}

// hoop returns a white circle of some half width. Its hole is wound the other way.
func hoop(center point, radius, half float64) facet {
	const corners = 180
	f := facet{grey: 255}
	for _, edge := range []float64{1, -1} {
		for i := range corners + 1 {
			f.corners = append(f.corners, center.plus(polar(fmath.MulAdd(edge, half, radius), mul(edge, float64(i*360/corners)))))
		}
	}
	return f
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
	clear(picture.Pix) // gg reads before it writes, and a fresh page would then fault twice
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
