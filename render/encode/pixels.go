package encode

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"slices"
)

// row returns the bytes of a row, counted from the image's top.
func row(picture *image.NRGBA, y int) []byte {
	return picture.Pix[y*picture.Stride:][:4*picture.Rect.Dx()]
}

// resized returns a slice of some length, in the old one's memory if it fits. Its contents are stale.
func resized[T any](old []T, length int) []T { return slices.Grow(old[:0], length)[:length] }

// copyPart makes an image a copy of a part of another, which is counted from that one's top left.
func copyPart(to, from *image.NRGBA, part image.Rectangle) {
	to.Rect, to.Stride = image.Rectangle{Max: part.Size()}, 4*part.Dx()
	to.Pix = resized(to.Pix, to.Stride*part.Dy())
	for y := range part.Dy() {
		copy(row(to, y), row(from, part.Min.Y+y)[4*part.Min.X:])
	}
}

// update makes last a copy of frame, and returns the box round what that changed: all of it,
// the first time. If nothing changed, that is one pixel, as no format has empty frames.
func update(last, frame *image.NRGBA) image.Rectangle {
	size := frame.Rect.Size()
	if last.Pix == nil {
		copyPart(last, frame, image.Rectangle{Max: size})
		return last.Rect
	}
	var box image.Rectangle
	for y := range size.Y {
		was, is := row(last, y), row(frame, y)
		if bytes.Equal(was, is) {
			continue
		}
		from, to := 0, size.X
		for pixel(was, from) == pixel(is, from) {
			from++
		}
		for pixel(was, to-1) == pixel(is, to-1) {
			to--
		}
		box = box.Union(image.Rect(from, y, to, y+1))
		copy(was, is)
	}
	return cmp.Or(box, image.Rect(0, 0, 1, 1))
}

// pixel returns a row's pixel with red in the low byte.
func pixel(row []byte, x int) uint32 { return binary.LittleEndian.Uint32(row[4*x:]) }
