package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"strings"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
	_ "golang.org/x/image/webp" // registers itself, as the others do

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/color/nrgba"
)

// readStill reads the formats that a library decodes whole: JPEG, BMP, TIFF, and one picture of WebP.
func readStill(data []byte) (*File, error) {
	if bytes.HasPrefix(data, []byte("II+\x00")) || bytes.HasPrefix(data, []byte("MM\x00+")) {
		return nil, explain("tiff", tiff.UnsupportedError("BigTIFF"))
	}
	if tiffTag(data, tagPlanes) == 2 && tiffTag(data, tagSamples) > 1 { // x/image would take the planes for pixels
		return nil, explain("tiff", tiff.UnsupportedError("a plane for each channel"))
	}
	config, kind, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, explain(kind, err)
	}
	size := image.Pt(config.Width, config.Height)
	if err := checkSize(size); err != nil {
		return nil, err
	}
	premultiplied := kind == "tiff" && (config.ColorModel == color.RGBAModel || config.ColorModel == color.RGBA64Model)
	f := still(size, func(*image.NRGBA) (*image.NRGBA, error) {
		if err := limit.Reserve("decoding it", decodingBytes(kind, data)*int64(size.X)*int64(size.Y)); err != nil {
			return nil, err
		}
		picture, _, err := image.Decode(bytes.NewReader(data))
		switch {
		case err != nil:
			return nil, explain(kind, err)
		case premultiplied:
			stored := image.NewRGBA(picture.Bounds())
			draw.Draw(stored, stored.Rect, picture, stored.Rect.Min, draw.Src)
			return (*image.NRGBA)(stored), nil
		case kind == "webp":
			return webpColors(picture), nil
		case kind == "bmp":
			return opaqueIfClear(nrgba.Straight(picture)), nil
		}
		return nrgba.Straight(picture), nil
	})
	f.Premultiplied = premultiplied
	if kind == "jpeg" {
		return f.upright(jpegEXIF(data)), nil
	}
	return f.upright(data), nil // a TIFF file is its own EXIF block
}

// decodingBytes returns the most memory that a pixel takes in a format's decoder, and then as 8-bit RGBA.
func decodingBytes(kind string, data []byte) int64 {
	const progressiveMarker = "\xff\xc2"
	switch {
	case kind == "jpeg" && bytes.Contains(data, []byte(progressiveMarker)):
		return 20 // all its coefficients are kept
	case kind == "tiff":
		return 20 // 16 bits a channel, in a strip as large as the picture
	}
	return 8
}

// explain tells a damaged file from a sound one of a rare kind.
func explain(kind string, err error) error {
	_, rareJPEG := errors.AsType[jpeg.UnsupportedError](err)
	_, rareTIFF := errors.AsType[tiff.UnsupportedError](err)
	name := strings.Replace(strings.ToUpper(kind), "WEBP", "WebP", 1)
	switch {
	case errors.Is(err, image.ErrFormat):
		return ErrUnknown
	case errors.Is(err, bmp.ErrUnsupported):
		return unsupported(name, "such as run-length coding, bit masks, or 16 bits a pixel")
	case rareJPEG || rareTIFF:
		return unsupported(name, err.Error())
	}
	return fmt.Errorf("the %s image is damaged (%w)", name, err)
}

// opaqueIfClear mends a BMP whose fourth bytes are only padding.
func opaqueIfClear(picture *image.NRGBA) *image.NRGBA {
	for i := 3; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] != 0 {
			return picture
		}
	}
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 255
	}
	return picture
}
