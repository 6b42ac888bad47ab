package render

import (
	"image"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
)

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

// reserveBackdrop asks for the memory in which a background's image is scaled to the frame.
func (o *Options) reserveBackdrop(b Background) error {
	if b.Image == nil {
		return nil
	}
	size := b.Image.Bounds().Size()
	pixels := int64(size.X)*int64(size.Y) + o.pixels() // premultiplied, and as it covers the frame
	if size.X > o.Width && size.Y > o.Height {
		pixels += o.pixels() // shrunk
	}
	return limit.Reserve("the background", 4*pixels)
}
