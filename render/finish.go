package render

import (
	"image"
	"image/color"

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
