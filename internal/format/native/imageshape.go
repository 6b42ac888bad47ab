package native

import (
	"cmp"
	"errors"
	"image"
	"image/draw"
	"sort"

	"github.com/fxbake/fxbake/internal/csscolor"
	"github.com/fxbake/fxbake/internal/fmath"
	"github.com/fxbake/fxbake/particles"
)

// An imageShape gives births in proportion to the alpha of an image's pixels.
type imageShape struct {
	picture *image.NRGBA
	pixels  []int32  // that have any weight
	totals  []uint64 // of the weights up to and including each
	scale   float64  // units for each pixel
	tints   bool
}

func newImageShape(source image.Image, spec shapeSpec) (*imageShape, error) {
	picture := image.NewNRGBA(image.Rectangle{Max: source.Bounds().Size()})
	draw.Draw(picture, picture.Rect, source, source.Bounds().Min, draw.Src)
	width := picture.Rect.Dx()
	s := &imageShape{picture: picture, scale: cmp.Or(spec.width/float64(width), 1), tints: spec.tints}
	byBrightness := picture.Opaque() && !spec.tints
	weight := func(x, y int) uint8 {
		c := picture.NRGBAAt(x, y)
		if byBrightness {
			return max(c.R, c.G, c.B)
		}
		return c.A
	}
	var total uint64
	for i := range width * picture.Rect.Dy() {
		x, y := i%width, i/width
		w := weight(x, y)
		if spec.edge && (w < 128 || min(weight(x-1, y), weight(x+1, y), weight(x, y-1), weight(x, y+1)) >= 128) {
			continue
		}
		if w > 0 {
			total += uint64(w)
			s.pixels, s.totals = append(s.pixels, int32(i)), append(s.totals, total)
		}
	}
	if total == 0 {
		return nil, errors.New("the image has no pixel to be born on: it is all clear, or all black")
	}
	return s, nil
}

func (s *imageShape) Point(random uint64) (particles.Vec3, particles.Color) {
	k, size := fmath.Key(random), s.picture.Rect.Size()
	drawn := random % s.totals[len(s.totals)-1]
	pixel := int(s.pixels[sort.Search(len(s.totals), func(i int) bool { return s.totals[i] > drawn })])
	x, y := pixel%size.X, pixel/size.X
	at := particles.Vec3{X: float64(2*x-size.X) + k.With(0).Signed() + 1, Y: float64(size.Y-2*y) + k.With(1).Signed() - 1}
	tint := particles.Color{R: 1, G: 1, B: 1}
	if s.tints {
		tint = csscolor.FromBytes(s.picture.NRGBAAt(x, y))
	}
	tint.A = 1
	return at.Scale(s.scale / 2), tint
}
