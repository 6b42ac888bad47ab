package nrgba

import (
	"image"
	"image/color"
	"image/draw"
)

// Straight converts a picture, keeping the colours that it stores under low alpha, which image/draw would lose.
func Straight(picture image.Image) *image.NRGBA {
	bounds := picture.Bounds()
	if straight, ok := picture.(*image.NRGBA); ok && bounds.Min == (image.Point{}) && straight.Stride == 4*bounds.Dx() {
		return straight
	}
	straight := image.NewNRGBA(image.Rectangle{Max: bounds.Size()})
	if solid, ok := picture.(interface{ Opaque() bool }); ok && solid.Opaque() {
		draw.Draw((*image.RGBA)(straight), straight.Rect, picture, bounds.Min, draw.Src) // the same bytes, sooner
		return straight
	}
	at := func(x, y int) color.NRGBA { return narrow(picture.At(x, y)) }
	if indexed, ok := picture.(*image.Paletted); ok {
		var palette [256]color.NRGBA
		for i, c := range indexed.Palette[:min(len(indexed.Palette), len(palette))] {
			palette[i] = narrow(c)
		}
		at = func(x, y int) color.NRGBA { return palette[indexed.ColorIndexAt(x, y)] }
	}
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			straight.SetNRGBA(x, y, at(bounds.Min.X+x, bounds.Min.Y+y))
		}
	}
	return straight
}

func narrow(c color.Color) color.NRGBA {
	if wide, ok := c.(color.NRGBA64); ok {
		return color.NRGBA{R: uint8(wide.R >> 8), G: uint8(wide.G >> 8), B: uint8(wide.B >> 8), A: uint8(wide.A >> 8)}
	}
	return color.NRGBAModel.Convert(c).(color.NRGBA)
}
