package report

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"

	"golang.org/x/image/draw"

	"github.com/fxbake/fxbake/internal/color/alpha"
	"github.com/fxbake/fxbake/internal/color/nrgba"
	"github.com/fxbake/fxbake/render/encode"
)

// The longer side of each, in pixels.
const thumbnailSide, swatchSide = 160, 96

// writeThumbnail puts the sides of a moment next to each other, with no labels, for the overview.
func writeThumbnail(w io.Writer, pair Runs, m moment) error {
	frames := []*image.NRGBA{m.Before, m.After}
	if pair.Before == nil {
		frames = frames[1:]
	} else if pair.After == nil {
		frames = frames[:1]
	}
	size := fitted(pair.Size(), thumbnailSide)
	picture := image.NewRGBA(image.Rect(0, 0, len(frames)*size.X, size.Y))
	for i, frame := range frames {
		if frame == nil { // it has ended
			frame = image.NewNRGBA(image.Rect(0, 0, 1, 1))
		}
		shrink(picture, image.Rectangle{Max: size}.Add(image.Pt(i*size.X, 0)), lit(frame))
	}
	return encode.PNG(w, (*image.NRGBA)(picture), encode.PNGOptions{})
}

// fitted returns a size scaled so that its longer side has some length.
func fitted(size image.Point, side int) image.Point {
	size = size.Mul(side).Div(max(size.X, size.Y))
	return image.Pt(max(size.X, 1), max(size.Y, 1))
}

// shrink keeps the pixels of a picture that it has to enlarge sharp.
func shrink(to draw.Image, within image.Rectangle, from image.Image) {
	var scaler draw.Scaler = draw.BiLinear
	if from.Bounds().Dx() <= within.Dx() {
		scaler = draw.NearestNeighbor
	}
	scaler.Scale(to, within, from, from.Bounds(), draw.Src, nil)
}

// lit returns an opaque copy of a premultiplied frame, over a grey on which both light and smoke show.
func lit(frame *image.NRGBA) *image.RGBA {
	opaque := nrgba.Keep(nil, frame)
	for i := 0; i+4 <= len(opaque.Pix); i += 4 {
		pixel := opaque.Pix[i : i+4]
		binary.LittleEndian.PutUint32(pixel, alpha.OverGrey(binary.LittleEndian.Uint32(pixel), gifGround[0]))
	}
	return (*image.RGBA)(opaque)
}

// Swatch returns a small PNG file of a texture.
func Swatch(texture image.Image) []byte {
	small := image.NewNRGBA(image.Rectangle{Max: fitted(texture.Bounds().Size(), swatchSide)})
	shrink(small, small.Rect, texture)
	var file bytes.Buffer
	_ = encode.PNG(&file, small, encode.PNGOptions{}) // a buffer takes everything
	return file.Bytes()
}
