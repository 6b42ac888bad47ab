// Package imageshape lets particles be born on the pixels of a picture.
package imageshape

import (
	"cmp"
	"errors"
	"image"
	"image/draw"
	"sort"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/color/css"
	"github.com/fxbake/fxbake/particles"
)

// Options says how a picture becomes a shape.
type Options struct {
	Width float64 // in the effect's units; 0 means one for each pixel
	Tints bool    // particles take their pixels' colours
	Edge  bool    // births fall on the boundary only
	// Ordered gives a weight of 1 to every pixel that is at least half there, and none to the rest.
	Ordered bool
}

// A Shape gives births in proportion to the alpha of an image's pixels.
type Shape struct {
	size    image.Point
	weights []uint8      // of each pixel
	starts  []uint64     // the sum of the weights before each run, and last the sum of all
	tints   *image.NRGBA // or nil
	scale   float64      // units for each pixel
	options Options
}

// weightRun is the pixels that share a sum, which would otherwise take twice the image's memory.
const weightRun = 32

// New returns the shape of a picture, centred. An opaque one with no Tints is weighed by its brightness.
func New(source image.Image, o Options) (*Shape, error) {
	size := source.Bounds().Size()
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	draw.Draw(picture, picture.Rect, source, source.Bounds().Min, draw.Src)
	s := &Shape{options: o, size: size, weights: make([]uint8, size.X*size.Y), scale: cmp.Or(o.Width/float64(size.X), 1)}
	if o.Tints {
		s.tints = picture
	}
	byBrightness := picture.Opaque() && !o.Tints
	weight := func(x, y int) uint8 {
		c := picture.NRGBAAt(x, y)
		if byBrightness {
			return max(c.R, c.G, c.B)
		}
		return c.A
	}
	var total uint64
	for i := range s.weights {
		if i%weightRun == 0 {
			s.starts = append(s.starts, total)
		}
		x, y := s.locate(i)
		w := weight(x, y)
		if o.Edge && (w < 128 || min(weight(x-1, y), weight(x+1, y), weight(x, y-1), weight(x, y+1)) >= 128) {
			continue
		}
		if s.options.Ordered {
			w /= 128
		}
		s.weights[i], total = w, total+uint64(w)
	}
	if total == 0 {
		return nil, errors.New("the image has no pixel to be born on: it is all clear, or all black")
	}
	s.starts = append(s.starts, total)
	return s, nil
}

// pixelAt returns the first pixel at which the sum of the weights passes a number.
func (s *Shape) pixelAt(sum uint64) int {
	run := sort.Search(len(s.starts), func(i int) bool { return s.starts[i] > sum }) - 1
	pixel := run * weightRun
	for sum -= s.starts[run]; sum >= uint64(s.weights[pixel]); pixel++ {
		sum -= uint64(s.weights[pixel])
	}
	return pixel
}

// Weight returns the sum over all pixels.
func (s *Shape) Weight() uint64 { return s.starts[len(s.starts)-1] }

// locate returns the column and the row of a pixel. Ordered births go column by column, and so sweep from left to right.
func (s *Shape) locate(pixel int) (x, y int) {
	if s.options.Ordered {
		return pixel / s.size.Y, pixel % s.size.Y
	}
	return pixel % s.size.X, pixel / s.size.X
}

// Point implements particles.Shape.
func (s *Shape) Point(random uint64) (particles.Vec3, particles.Color) {
	k := fmath.Key(random)
	return s.within(s.pixelAt(random%s.Weight()), k.With(0).Signed(), k.With(1).Signed())
}

// Nth implements particles.OrderedShape.
func (s *Shape) Nth(n, count int, _ bool) (particles.Vec3, particles.Color) {
	return s.within(s.pixelAt((2*uint64(n)+1)*s.Weight()/(2*uint64(count))), 0, 0)
}

// within returns a place in a pixel, given from -1 to 1 across it, and the pixel's tint.
func (s *Shape) within(pixel int, right, up float64) (particles.Vec3, particles.Color) {
	x, y := s.locate(pixel)
	at := particles.Vec3{X: float64(2*x-s.size.X) + right + 1, Y: float64(s.size.Y-2*y) + up - 1}
	tint := particles.Color{R: 1, G: 1, B: 1}
	if s.tints != nil {
		tint = particles.Color(css.FromBytes(s.tints.NRGBAAt(x, y)))
	}
	tint.A = 1
	return at.Scale(s.scale / 2), tint
}
