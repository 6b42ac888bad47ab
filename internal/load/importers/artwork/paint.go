package artwork

import (
	"image"
	"image/color"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// White is a texture that changes nothing.
var White image.Image = &image.NRGBA{Pix: []uint8{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}

// Texel returns the straight colour of a pixel, counted from a picture's top left.
func Texel(picture image.Image, x, y int) stepped.Color {
	corner := picture.Bounds().Min
	var c color.NRGBA
	if straight, ok := picture.(*image.NRGBA); ok {
		c = straight.NRGBAAt(corner.X+x, corner.Y+y)
	} else {
		c, _ = color.NRGBAModel.Convert(picture.At(corner.X+x, corner.Y+y)).(color.NRGBA)
	}
	return stepped.Color{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255, float64(c.A) / 255}
}

// Sample is Texel at shares of the width and the height. The edges hold, and no picture is white.
func Sample(picture image.Image, u, v float64) stepped.Color {
	if picture == nil {
		picture = White
	}
	pixel := func(share float64, side int) int { return int(fmath.Clamp(share*float64(side), 0, float64(side-1))) }
	size := picture.Bounds().Size()
	return Texel(picture, pixel(u, size.X), pixel(v, size.Y))
}

// IsOpaque reports whether a picture is known to have no transparency.
func IsOpaque(picture image.Image) bool {
	solid, ok := picture.(interface{ Opaque() bool })
	return ok && solid.Opaque()
}

// A Painting is a picture that is yet to be made, for what a shader does that the renderer cannot.
type Painting struct {
	Size image.Point
	At   func(x, y int) stepped.Color
}

// ByShares returns a painting whose colours are given at shares of its width and height.
func ByShares(size image.Point, at func(u, v float64) stepped.Color) Painting {
	return Painting{size, func(x, y int) stepped.Color {
		return at((float64(x)+0.5)/float64(size.X), (float64(y)+0.5)/float64(size.Y))
	}}
}

// CommonSize returns one that keeps the detail of two pictures. The second may be nil.
func CommonSize(picture, other image.Image) image.Point {
	size := picture.Bounds().Size()
	if other == nil {
		return size
	}
	return image.Pt(max(size.X, other.Bounds().Dx()), max(size.Y, other.Bounds().Dy()))
}

// TiledSize returns one that keeps the detail of a picture which is repeated some times across and down.
func TiledSize(picture image.Image, across, down float64) image.Point {
	const largest = 2048
	side := func(pixels int, times float64) int {
		return int(fmath.Clamp(math.Ceil(float64(pixels)*math.Abs(times)), 1, float64(max(largest, pixels))))
	}
	return image.Pt(side(picture.Bounds().Dx(), across), side(picture.Bounds().Dy(), down))
}

// Paint is [Painting.Image], within the limits on images.
func (f *Finder) Paint(p Painting) (image.Image, error) {
	if err := f.Spend(p.Size); err != nil {
		return nil, err
	}
	return p.Image(), nil
}

// Image makes the picture.
func (p Painting) Image() image.Image {
	picture := image.NewNRGBA(image.Rectangle{Max: p.Size})
	for y := range p.Size.Y {
		for x := range p.Size.X {
			for i, channel := range p.At(x, y).Clamped() {
				picture.Pix[picture.PixOffset(x, y)+i] = uint8(fmath.MulAdd(channel, 255, 0.5))
			}
		}
	}
	return picture
}
