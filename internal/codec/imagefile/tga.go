package imagefile

import (
	"encoding/binary"
	"errors"
	"image"
	"slices"
)

// The kinds of TGA image. Adding tgaRuns to one codes it in runs.
const (
	tgaMapped = 1
	tgaColor  = 2
	tgaGrey   = 3
	tgaRuns   = 8
)

type tgaHeader struct {
	NameLength, HasMap, Kind uint8
	FirstEntry, Entries      uint16
	EntryBits                uint8
	X, Y, Width, Height      uint16
	Bits, Descriptor         uint8
}

// tgaHeaderOf reports whether a file starts like a TGA image. The format has no signature, so every field must make sense.
func tgaHeaderOf(data []byte) (h tgaHeader, ok bool) {
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil || h.HasMap > 1 || h.Descriptor>>6 != 0 {
		return h, false
	}
	colorBits := []uint8{15, 16, 24, 32}
	switch h.Kind &^ tgaRuns {
	case tgaMapped:
		return h, h.HasMap == 1 && (h.Bits == 8 || h.Bits == 16) && slices.Contains(colorBits, h.EntryBits)
	case tgaColor:
		return h, slices.Contains(colorBits, h.Bits)
	case tgaGrey:
		return h, h.Bits == 8 || h.Bits == 16
	}
	return h, false
}

func readTGA(h tgaHeader, data []byte) (*File, error) {
	const longestRun = 128
	size := image.Pt(int(h.Width), int(h.Height))
	if err := checkSize(size); err != nil {
		return nil, err
	}
	mapStart := binary.Size(h) + int(h.NameLength)
	mapEnd := mapStart + int(h.HasMap)*int(h.Entries)*wholeBytes(h.EntryBits)
	if mapEnd > len(data) || size.X*size.Y/longestRun > len(data) {
		return nil, cutShort("TGA")
	}
	return still(size, func(*image.NRGBA) (*image.NRGBA, error) { return h.decode(data[mapStart:mapEnd], data[mapEnd:]) }), nil
}

func wholeBytes(bits uint8) int { return (int(bits) + 7) / 8 }

func (h tgaHeader) decode(palette, data []byte) (*image.NRGBA, error) {
	width, height, stride := int(h.Width), int(h.Height), wholeBytes(h.Bits)
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := 0; i < width*height; {
		count, step := width*height, stride
		if h.Kind&tgaRuns != 0 && len(data) > 0 {
			count = int(data[0]&127) + 1
			if data[0] > 127 {
				step = 0
			}
			data = data[1:]
		}
		count = min(count, width*height-i)
		length := (count-1)*step + stride
		if length > len(data) {
			return nil, cutShort("TGA")
		}
		for n := range count {
			pixel, ok := h.pixel(data[n*step:][:stride], palette)
			if !ok {
				return nil, errors.New("the TGA image is damaged: a pixel is not in its palette")
			}
			copy(picture.Pix[picture.PixOffset(h.place(i+n)):], pixel[:])
		}
		i, data = i+count, data[length:]
	}
	// Writers disagree on how to say that the fourth byte is alpha, so the pixels decide.
	return opaqueIfClear(picture), nil
}

// place returns where the pixel with an index goes.
func (h tgaHeader) place(i int) (x, y int) {
	const fromRight, fromTop = 1 << 4, 1 << 5
	x, y = i%int(h.Width), i/int(h.Width)
	if h.Descriptor&fromRight != 0 {
		x = int(h.Width) - 1 - x
	}
	if h.Descriptor&fromTop == 0 {
		y = int(h.Height) - 1 - y
	}
	return x, y
}

func (h tgaHeader) pixel(b, palette []byte) (rgba [4]uint8, ok bool) {
	switch h.Kind &^ tgaRuns {
	case tgaGrey:
		if len(b) == 2 {
			return [4]uint8{b[0], b[0], b[0], b[1]}, true
		}
		return [4]uint8{b[0], b[0], b[0], 255}, true
	case tgaMapped:
		index, size := int(b[0])-int(h.FirstEntry), wholeBytes(h.EntryBits)
		if len(b) == 2 {
			index += int(b[1]) << 8
		}
		if index < 0 || index >= int(h.Entries) {
			return rgba, false
		}
		b = palette[index*size:][:size]
	}
	switch len(b) {
	case 2:
		packed := binary.LittleEndian.Uint16(b)
		widen := func(shift int) uint8 { return uint8((packed>>shift&31*255 + 15) / 31) }
		rgba = [4]uint8{widen(10), widen(5), widen(0), 255}
		if alphaBits := h.Descriptor & 15; alphaBits > 0 && packed>>15 == 0 {
			rgba[3] = 0
		}
		return rgba, true
	case 3:
		return [4]uint8{b[2], b[1], b[0], 255}, true
	}
	return [4]uint8{b[2], b[1], b[0], b[3]}, true
}
