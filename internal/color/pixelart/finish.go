package pixelart

import (
	"image"
	"image/color"
)

// Outline paints the clear pixels that share a side with a solid one.
func Outline(frame *image.NRGBA, c color.NRGBA) {
	const edge = 1 // an alpha that tells the new pixels from the solid ones
	width, height := frame.Rect.Dx(), frame.Rect.Dy()
	for y := range height {
		for x := range width {
			alpha := y*frame.Stride + 4*x + 3
			solid := func(inside bool, step int) bool { return inside && frame.Pix[alpha+step] == 255 }
			if frame.Pix[alpha] != 0 {
				continue
			}
			if solid(x > 0, -4) || solid(x+1 < width, 4) || solid(y > 0, -frame.Stride) || solid(y+1 < height, frame.Stride) {
				frame.Pix[alpha] = edge
			}
		}
	}
	for i := 0; i < len(frame.Pix); i += 4 {
		if frame.Pix[i+3] == edge {
			copy(frame.Pix[i:], []uint8{c.R, c.G, c.B, 255})
		}
	}
}

// Enlarge draws the solid pixels of a frame on a picture, each as a square. With black set, their colour is left out.
func Enlarge(picture, frame *image.NRGBA, scale int, black bool) {
	for y := range picture.Rect.Dy() {
		from, row := frame.Pix[y/scale*frame.Stride:], picture.Pix[y*picture.Stride:][:4*picture.Rect.Dx()]
		for x := 0; 4*x*scale < len(row); x++ {
			pixel := [4]uint8(from[4*x:])
			if pixel[3] == 0 {
				continue
			}
			if black {
				pixel = [4]uint8{3: 255}
			}
			for at := 4 * x * scale; at < min(4*(x+1)*scale, len(row)); at += 4 {
				*(*[4]uint8)(row[at:]) = pixel
			}
		}
	}
}
