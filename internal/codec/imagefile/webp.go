package imagefile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"image"
	"slices"

	"github.com/fxbake/fxbake/internal/codec/pngread"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/particles"
)

// Where things are in an extended WebP file, and the flags there.
const (
	webpFirstChunk, webpFlags, webpCanvas, webpHeaderBytes = 12, 20, 24, 30
	webpAnimated, webpHasAlpha                             = 0x02, 0x10
)

func isAnimatedWebP(data []byte) bool {
	return len(data) >= webpHeaderBytes && string(data[:4]) == "RIFF" && string(data[8:16]) == "WEBPVP8X" && data[webpFlags]&webpAnimated != 0
}

func uint24(data []byte) int { return int(data[0]) | int(data[1])<<8 | int(data[2])<<16 }

// webpSize reads a width and a height, each stored less one.
func webpSize(data []byte) image.Point { return image.Pt(uint24(data)+1, uint24(data[3:])+1) }

// readWebP finds the frames of an animation, which x/image can decode only as stills.
func readWebP(data []byte) (*Clip, error) {
	errCutShort := errors.New("the WebP image is damaged: it is cut short")
	end := int64(binary.LittleEndian.Uint32(data[4:])) + 8
	if end > int64(len(data)) || end < webpHeaderBytes {
		return nil, errCutShort
	}
	var cels []cel
	for rest := data[webpFirstChunk:end]; len(rest) > 0; {
		if len(rest) < 8 || int64(binary.LittleEndian.Uint32(rest[4:])) > int64(len(rest)-8) {
			return nil, errCutShort
		}
		body := rest[8:][:binary.LittleEndian.Uint32(rest[4:])]
		if string(rest[:4]) == "ANMF" {
			cels = append(cels, webpCel(body))
		}
		rest = rest[min(8+len(body)+len(body)%2, len(rest)):]
	}
	return animation(webpSize(data[webpCanvas:]), cels, millisecond/2)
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
		delay:  particles.Time(cmp.Or(uint24(body[12:]), 10)) * millisecond,
		blends: body[15]&2 == 0, disposal: disposal(body[15] & 1),
		decode: func(*image.NRGBA) (*image.NRGBA, error) {
			form := []byte("WEBP")
			if bytes.HasPrefix(pixels, []byte("ALPH")) {
				form = slices.Concat(form, []byte("VP8X"), []byte{10, 0, 0, 0, webpHasAlpha, 0, 0, 0}, body[6:12])
			}
			file := slices.Concat(binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(len(form)+len(pixels))), form, pixels)
			picture, err := input.DecodeImage(file, max(size.X, size.Y))
			if err != nil {
				return nil, err
			}
			return pngread.Straight(picture), nil
		},
	}
}
