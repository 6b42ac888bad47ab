package render

import (
	"image"
	"image/color"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/color/srgb"
	"github.com/fxbake/fxbake/internal/raster"
)

// An Alpha is a way to store an effect's light C and coverage A in an image.
// The true picture is C + background·(1 - A), and in a glow C exceeds A.
type Alpha uint8

// The forms of alpha.
const (
	// AlphaStraight works everywhere. It is exact over black, and glows dim a bright background.
	AlphaStraight Alpha = iota
	// AlphaPremultiplied stores C and A as they are, and is exact over anything.
	AlphaPremultiplied
	// AlphaAdditive stores C on opaque black, to be added. It cannot darken.
	AlphaAdditive
	// AlphaSplitBase, drawn normally, and AlphaSplitLight, then added, are exact together.
	AlphaSplitBase
	AlphaSplitLight
)

// A Finish is one way to turn a frame into an image. The zero value is straight alpha on nothing.
type Finish struct {
	Background Background
	Alpha      Alpha

	// Pass says what the image holds. Only PassColor has a background and a form of alpha.
	Pass Pass
	// Depth, unless it is Depth8, adds an image to [Frame.Floats].
	Depth Depth
	// FlipY makes y point down in normals and displacements, as DirectX has it.
	FlipY bool
	// Scale is the displacement that is stored as 1, in fractions of the frame. 0 means 1.
	Scale float64
}

// A Background goes behind an effect. The zero value is transparent.
type Background struct {
	Color color.NRGBA
	// Image, if set, replaces Color. It is scaled to cover the frame.
	Image image.Image
}

// output returns how to resolve a canvas for a frame of this size.
func (f Finish) output(width, height int, linear bool) raster.Output {
	if f.Pass != PassColor {
		f = Finish{Alpha: AlphaAdditive} // which only emission uses
	}
	o := raster.Output{Linear: linear}
	switch f.Alpha {
	case AlphaPremultiplied, AlphaAdditive:
		o.Form = raster.Premultiplied
	case AlphaSplitBase:
		o.Form = raster.SplitBase
	case AlphaSplitLight:
		o.Form = raster.SplitLight
	case AlphaStraight:
	}
	inBlendSpace := func(c raster.RGBA) raster.RGBA {
		if linear && c.A > 0 {
			decode := srgb.Decoder()
			c.R, c.G, c.B = decode.At(c.R/c.A)*c.A, decode.At(c.G/c.A)*c.A, decode.At(c.B/c.A)*c.A
		}
		if f.Alpha == AlphaAdditive {
			c.A = 1
		}
		return c
	}
	if picture := f.Background.Image; picture != nil && !picture.Bounds().Empty() {
		pix := cover(picture, width, height)
		o.Backdrop = func(x, y int) raster.RGBA {
			p := pix[4*(y*width+x):][:4]
			return inBlendSpace(raster.RGBA{R: float32(p[0]) / 255, G: float32(p[1]) / 255, B: float32(p[2]) / 255, A: float32(p[3]) / 255})
		}
		return o
	}
	c := f.Background.Color
	alpha := float32(c.A) / 255
	o.Behind = inBlendSpace(raster.RGBA{R: float32(c.R) / 255 * alpha, G: float32(c.G) / 255 * alpha, B: float32(c.B) / 255 * alpha, A: alpha})
	if c.A == 255 && o.Form == raster.Straight {
		o.Form = raster.Premultiplied // the same bytes, with less work
	}
	return o
}

// A blankRow is the bytes of a row of a tile in which nothing is drawn, for an output with no Backdrop.
type blankRow []uint8

func newBlankRow(o raster.Output) blankRow {
	var canvas raster.Canvas
	canvas.Reset(image.Rect(0, 0, raster.TileWidth, 1))
	row := image.NewNRGBA(canvas.Rect)
	o.Backdrop = nil
	canvas.Resolve(row, &o)
	return row.Pix
}

// fill blanks a tile of a frame, but for a part of it.
func (b blankRow) fill(frame *image.NRGBA, tile, spared image.Rectangle) {
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		row := frame.Pix[frame.PixOffset(tile.Min.X, y):][:4*tile.Dx()]
		if y >= spared.Min.Y && y < spared.Max.Y {
			copy(row[:4*(spared.Min.X-tile.Min.X)], b)
			row = row[4*(spared.Max.X-tile.Min.X):]
		}
		copy(row, b)
	}
}

// cover scales a picture to fill a frame, keeping its shape and its middle, and returns premultiplied bytes.
func cover(picture image.Image, width, height int) []uint8 {
	b := bitmapOf(picture, false)
	scale := max(float64(width)/float64(b.Width), float64(height)/float64(b.Height))
	if scale < 1 {
		b = b.Resized(max(width, int(math.Round(float64(b.Width)*scale))), max(height, int(math.Round(float64(b.Height)*scale))))
		scale = 1
	}
	// neighbours returns the two source pixels round a frame's pixel, and the second's weight.
	neighbours := func(at, frame, source int) (int, int, float64) {
		x := fmath.Clamp(float64(2*at+1-frame)/(2*scale)+float64(float64(source-1)/2), 0, float64(source-1))
		if scale == 1 {
			x = math.Floor(x) // half a pixel off centre is better than blurred
		}
		return int(x), min(int(x)+1, source-1), x - math.Floor(x)
	}
	pix := make([]uint8, 4*width*height)
	for y := range height {
		top, bottom, down := neighbours(y, height, b.Height)
		for x := range width {
			left, right, across := neighbours(x, width, b.Width)
			for c := range 4 {
				at := func(x, y int) float64 { return float64(b.Pix[4*(y*b.Width+x)+c]) }
				upper, lower := fmath.Lerp(at(left, top), at(right, top), across), fmath.Lerp(at(left, bottom), at(right, bottom), across)
				pix[4*(y*width+x)+c] = uint8(fmath.Lerp(upper, lower, down) + 0.5)
			}
		}
	}
	return pix
}
