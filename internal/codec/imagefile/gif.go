package imagefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/gif"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/color/nrgba"
)

// The bytes that start a GIF's blocks, and the label of the extension that times a frame.
const (
	gifExtension, gifImage, gifTrailer = 0x21, 0x2c, 0x3b
	gifControl                         = 0xf9
)

// readGIF finds the frames. image/gif would hold them all at once, so it is given one at a time.
func readGIF(data []byte) (*File, error) {
	const headerBytes, descriptorBytes, controlBytes = 13, 10, 8
	if len(data) < headerBytes {
		return nil, cutShort("GIF")
	}
	word := func(at int) int { return int(binary.LittleEndian.Uint16(data[at:])) }
	var (
		cels    []cel
		control []byte
	)
	// Damage is heard only after the frames before it, as the first of them still makes a texture.
	end := func(damage error) (*File, error) {
		if damage != nil && len(cels) == 0 {
			return nil, damage
		}
		if damage != nil {
			cels = append(cels, cel{box: cels[0].box, decode: func(*image.NRGBA) (*image.NRGBA, error) { return nil, damage }})
		}
		return animation(image.Pt(word(6), word(8)), cels, 0.005)
	}
	headerEnd := headerBytes + gifPaletteBytes(data[10])
	for at := headerEnd; at < len(data); {
		start := at
		switch {
		case data[at] == gifTrailer || len(cels) > limit.Frames:
			return end(nil)
		case data[at] == gifExtension:
			at = skipGIFBlocks(data, at+2)
			if at < len(data) && data[start+1] == gifControl && at-start == controlBytes {
				control = data[start:at]
			}
		case data[at] != gifImage:
			return end(fmt.Errorf("the GIF image is damaged: byte %d starts no block", at))
		case at+descriptorBytes > len(data):
			return end(cutShort("GIF"))
		default:
			at = skipGIFBlocks(data, at+descriptorBytes+gifPaletteBytes(data[at+9])+1)
			frame := gifCel(data[:headerEnd], control, data[start:at])
			frame.box = image.Rect(0, 0, word(start+5), word(start+7)).Add(image.Pt(word(start+1), word(start+3)))
			cels, control = append(cels, frame), nil
		}
	}
	return end(cutShort("GIF"))
}

func gifPaletteBytes(flags byte) int { return int(flags>>7) * 3 << (flags&7 + 1) }

// skipGIFBlocks returns the end of a run of data blocks, or of the file.
func skipGIFBlocks(data []byte, at int) int {
	for at < len(data) && data[at] != 0 {
		at += 1 + int(data[at])
	}
	return min(at+1, len(data))
}

func gifCel(header, control, pixels []byte) cel {
	// Browsers show a frame with a delay under 2 hundredths for 10.
	c := cel{blends: true, delay: 0.1}
	if control != nil {
		c.disposal = [8]disposal{2: disposeClear, 3: disposeRestore}[control[3]>>2&7]
		if hundredths := binary.LittleEndian.Uint16(control[4:]); hundredths >= 2 {
			c.delay = float64(hundredths) / 100
		}
	}
	c.decode = func(*image.NRGBA) (*image.NRGBA, error) {
		picture, err := gif.Decode(bytes.NewReader(slices.Concat(header, control, pixels, []byte{gifTrailer})))
		if err != nil {
			return nil, fmt.Errorf("the GIF image is damaged (%w)", err)
		}
		return nrgba.Straight(picture), nil
	}
	return c
}
