package clitest

import (
	"image"
	"image/color"
	"math"
	"strings"
)

// Inks are the colours of a sketch, over black. Small letters are at half strength.
var Inks = map[byte]color.NRGBA{
	'.': {0, 0, 0, 255}, 'R': {255, 0, 0, 255}, 'G': {0, 255, 0, 255}, 'B': {0, 0, 255, 255}, 'W': {255, 255, 255, 255},
	'Y': {255, 255, 0, 255}, 'w': {128, 128, 128, 255}, 'r': {128, 0, 0, 255}, 'O': {255, 128, 0, 255},
}

// Sketch returns a picture from rows of inks, with a space between rows.
func Sketch(rows string) *image.NRGBA {
	lines := strings.Fields(rows)
	picture := image.NewNRGBA(image.Rect(0, 0, len(lines[0]), len(lines)))
	for y, line := range lines {
		for x := range len(line) {
			picture.SetNRGBA(x, y, Inks[line[x]])
		}
	}
	return picture
}

// AsSketch is the reverse of Sketch, within a level. Any other colour is a question mark.
func AsSketch(picture *image.NRGBA) string {
	var rows []byte
	for i := range len(picture.Pix) / 4 {
		if i > 0 && i%picture.Rect.Dx() == 0 {
			rows = append(rows, ' ')
		}
		rows = append(rows, '?')
		for letter, ink := range Inks {
			near := func(channel int, want uint8) bool {
				return math.Abs(float64(picture.Pix[4*i+channel])-float64(want)) <= 1
			}
			if near(0, ink.R) && near(1, ink.G) && near(2, ink.B) {
				rows[len(rows)-1] = letter
			}
		}
	}
	return string(rows)
}
