package imagefile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"slices"

	"github.com/fxbake/fxbake/internal/color/nrgba"
)

// Where things are in an extended WebP file, and the flags there.
const (
	webpFirstChunk, webpFlags, webpCanvas, webpHeaderBytes = 12, 20, 24, 30
	webpAnimated, webpHasAlpha                             = 0x02, 0x10
)

func uint24(data []byte) int { return int(data[0]) | int(data[1])<<8 | int(data[2])<<16 }

// webpSize reads a width and a height, each stored less one.
func webpSize(data []byte) image.Point { return image.Pt(uint24(data)+1, uint24(data[3:])+1) }

// readWebP finds the frames of an animation, which x/image can decode only as stills.
func readWebP(data []byte) (f *File, err error) {
	var (
		cels []cel
		exif []byte
	)
	end := int64(binary.LittleEndian.Uint32(data[4:])) + 8
	rest := data[webpFirstChunk:min(max(end, webpFirstChunk), int64(len(data)))]
	for len(rest) >= 8 && int64(binary.LittleEndian.Uint32(rest[4:])) <= int64(len(rest)-8) {
		body := rest[8:][:binary.LittleEndian.Uint32(rest[4:])]
		switch string(rest[:4]) {
		case "ANMF":
			cels = append(cels, webpCel(body))
		case "EXIF":
			exif = body
		}
		rest = rest[min(8+len(body)+len(body)%2, len(rest)):]
	}
	switch {
	case len(data) < webpHeaderBytes || string(data[webpFirstChunk:][:4]) != "VP8X" || data[webpFlags]&webpAnimated == 0:
		f, err = readStill(data)
	case end > int64(len(data)) || len(rest) > 0:
		err = cutShort("WebP")
	default:
		f, err = animation(webpSize(data[webpCanvas:]), cels, 0.0005)
	}
	if err != nil {
		return nil, err
	}
	return f.upright(exif), nil
}

// webpCel reads an ANMF chunk. A damaged one gives an empty box.
func webpCel(body []byte) cel {
	const headerBytes = 16
	if len(body) < headerBytes {
		return cel{}
	}
	size, pixels := webpSize(body[6:]), body[headerBytes:]
	return cel{
		box:    image.Rectangle{Max: size}.Add(image.Pt(uint24(body), uint24(body[3:])).Mul(2)),
		delay:  float64(cmp.Or(uint24(body[12:]), 10)) / 1000,
		blends: body[15]&2 == 0, disposal: disposal(body[15] & 1),
		decode: func(*image.NRGBA) (*image.NRGBA, error) {
			form := []byte("WEBP")
			if bytes.HasPrefix(pixels, []byte("ALPH")) {
				form = slices.Concat(form, []byte("VP8X"), []byte{10, 0, 0, 0, webpHasAlpha, 0, 0, 0}, body[6:12])
			}
			file := slices.Concat(binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(len(form)+len(pixels))), form, pixels)
			patch, err := readStill(file)
			if err != nil {
				return nil, err
			} else if patch.Size != size {
				return nil, errors.New("it has two sizes")
			}
			return patch.First()
		},
	}
}

// webpColors converts a decoded picture. A lossy one has video's range, from 16 to 235, which image.YCbCr would take for JPEG's.
func webpColors(picture image.Image) *image.NRGBA {
	var planes image.NYCbCrA
	switch lossy := picture.(type) {
	case *image.YCbCr:
		planes.YCbCr = *lossy
	case *image.NYCbCrA:
		planes = *lossy
	default:
		return nrgba.Straight(picture)
	}
	out := image.NewNRGBA(planes.Rect)
	// A chroma sample lies amid four pixels. Each takes 3 parts of its own to 1 of the next, along both axes.
	next := func(at, length int) int { return min(max(at/2+at%2*2-1, 0), (length-1)/2) }
	level := func(sixtyFourths int) uint8 { return uint8(min(max(sixtyFourths>>6, 0), 255)) }
	for y := range out.Rect.Dy() {
		ownRow, nextRow := y/2*planes.CStride, next(y, out.Rect.Dy())*planes.CStride
		for x := range out.Rect.Dx() {
			own, beside := x/2, next(x, out.Rect.Dx())
			chroma := func(p []byte) int {
				return (9*int(p[ownRow+own]) + 3*int(p[ownRow+beside]) + 3*int(p[nextRow+own]) + int(p[nextRow+beside]) + 8) / 16
			}
			// BT.601, with factors in 16,384ths.
			luma, u, v := int(planes.Y[y*planes.YStride+x])*19077>>8, chroma(planes.Cb), chroma(planes.Cr)
			red, green, blue := luma+v*26149>>8-14234, luma-u*6419>>8-v*13320>>8+8708, luma+u*33050>>8-17685
			c := color.NRGBA{R: level(red), G: level(green), B: level(blue), A: 255}
			if planes.A != nil {
				c.A = planes.A[y*planes.AStride+x]
			}
			out.SetNRGBA(x, y, c)
		}
	}
	return out
}
