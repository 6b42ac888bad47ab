package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
)

const psdSignature = "8BPS"

// The colour modes that are read.
const (
	psdGrey    = 1
	psdIndexed = 2
	psdRGB     = 3
)

// A psd is a Photoshop document, of which only the flattened picture at its end is read.
type psd struct {
	psdHeader
	palette, pixels []byte
	// matted says that the first extra channel is the layers' transparency, and that the colours were laid over white.
	matted bool
}

type psdHeader struct {
	Signature     [4]byte
	Version       uint16 // 2 is the large format, PSB
	_             [6]byte
	Channels      uint16
	Height, Width uint32
	Bits, Mode    uint16
}

// cutSection splits off a section that starts with its length in some bytes. rest is nil if it is cut short.
func cutSection(data []byte, lengthBytes int) (section, rest []byte) {
	var length uint64
	for _, b := range data[:min(len(data), lengthBytes)] {
		length = length<<8 | uint64(b)
	}
	if len(data) < lengthBytes || length > uint64(len(data)-lengthBytes) {
		return nil, nil
	}
	return data[lengthBytes:][:length], data[lengthBytes:][length:]
}

func readPSD(data []byte) (*File, error) {
	const longestRun = 128
	var p psd
	headerBytes, err := binary.Decode(data, binary.BigEndian, &p.psdHeader)
	switch {
	case err != nil:
		return nil, cutShort("PSD")
	case p.Version != 1 && p.Version != 2, int(p.Channels) < p.colors():
		return nil, errors.New("the PSD image is damaged: its header makes no sense")
	case p.Mode != psdGrey && p.Mode != psdIndexed && p.Mode != psdRGB:
		return nil, unsupported("PSD", "colours that are not RGB, grey or indexed")
	case p.Bits != 8 && p.Bits != 16:
		return nil, unsupported("PSD", fmt.Sprintf("%d bits a channel", p.Bits))
	}
	size := image.Pt(int(min(p.Width, 1<<30)), int(min(p.Height, 1<<30)))
	if err := checkSize(size); err != nil {
		return nil, err
	}
	var resources, layers []byte
	p.palette, data = cutSection(data[headerBytes:], 4)
	resources, data = cutSection(data, 4)
	layers, p.pixels = cutSection(data, 4*int(p.Version))
	if len(p.pixels) < 2+size.X*size.Y/longestRun || (p.Mode == psdIndexed && len(p.palette) < 3*256) {
		return nil, cutShort("PSD")
	}
	if lacksFlattened(resources) {
		return nil, unsupported("PSD", "no flattened picture, as Maximize Compatibility was off")
	}
	p.matted = p.hasTransparency(layers)
	return still(size, func(*image.NRGBA) (*image.NRGBA, error) { return p.decode(size) }), nil
}

// lacksFlattened reads the flag in the resource that gives the writer's version.
func lacksFlattened(resources []byte) bool {
	const flagAt = 10 // after an empty name, a length and a version
	_, info, found := bytes.Cut(resources, []byte("8BIM\x04\x21"))
	return found && len(info) > flagAt && info[flagAt] == 0
}

// hasTransparency looks for a negative count of layers. At 16 bits the layers are in a block of their own.
func (p *psd) hasTransparency(layers []byte) bool {
	info, rest := cutSection(layers, 4*int(p.Version))
	if _, deep, found := bytes.Cut(rest, []byte("Lr16")); len(info) == 0 && found {
		info, _ = cutSection(deep, 4*int(p.Version))
	}
	return len(info) > 0 && info[0] > 127
}

func (p *psd) colors() int {
	if p.Mode == psdRGB {
		return 3
	}
	return 1
}

func (p *psd) decode(size image.Point) (*image.NRGBA, error) {
	const raw, packBits = 0, 1
	picture, colors, depth := image.NewNRGBA(image.Rectangle{Max: size}), p.colors(), int(p.Bits/8)
	coding, data, row := binary.BigEndian.Uint16(p.pixels), p.pixels[2:], make([]byte, size.X*depth)
	if coding != raw && coding != packBits {
		return nil, unsupported("PSD", "ZIP compression")
	}
	if coding == packBits { // the rows' lengths come first, and are not needed
		data = data[min(int64(size.Y)*int64(p.Channels)*2*int64(p.Version), int64(len(data))):]
	}
	channels := min(int(p.Channels), colors+1)
	for line := range channels * size.Y {
		var ok bool
		if coding == packBits {
			data, ok = unpackBits(row, data)
		} else if ok = copy(row, data) == len(row); ok {
			data = data[len(row):]
		}
		if !ok {
			return nil, cutShort("PSD")
		}
		channel := line / size.Y
		if channel == colors {
			channel = 3
		}
		for x := range size.X {
			picture.Pix[picture.PixOffset(x, line%size.Y)+channel] = row[x*depth]
		}
	}
	for i := 0; i < len(picture.Pix); i += 4 {
		p.finish(picture.Pix[i:][:4], channels > colors)
	}
	return picture, nil
}

// finish makes straight RGBA of a pixel's channels.
func (p *psd) finish(pixel []uint8, hasAlpha bool) {
	switch first := int(pixel[0]); p.Mode {
	case psdGrey:
		pixel[1], pixel[2] = pixel[0], pixel[0]
	case psdIndexed:
		pixel[0], pixel[1], pixel[2] = p.palette[first], p.palette[256+first], p.palette[512+first]
	}
	if !hasAlpha {
		pixel[3] = 255
	}
	for i, alpha := 0, int(pixel[3]); i < 3 && p.matted && alpha > 0; i++ {
		pixel[i] = uint8((max(int(pixel[i])+alpha-255, 0)*255 + alpha/2) / alpha)
	}
}

// unpackBits fills a row from runs, and returns the data that follows them.
func unpackBits(row, data []byte) ([]byte, bool) {
	const nothing = 128
	for len(row) > 0 {
		if len(data) < 2 {
			return nil, false
		}
		switch code := int(data[0]); {
		case code == nothing:
			data = data[1:]
		case code > nothing && 257-code <= len(row):
			for i := range 257 - code {
				row[i] = data[1]
			}
			row, data = row[257-code:], data[2:]
		case code < nothing && code < len(row) && code+1 < len(data):
			row, data = row[copy(row, data[1:code+2]):], data[code+2:]
		default:
			return nil, false
		}
	}
	return data, true
}
