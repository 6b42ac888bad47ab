package godot

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// texels are the raw pixels of an Image that is saved in a scene.
type texels struct {
	size   image.Point
	layout texelLayout
	data   []byte
}

type texelLayout struct {
	channels, bytes int // a channel is a byte or a float32
	grey            bool
}

var texelLayouts = map[string]texelLayout{
	"Lum8": {1, 1, true}, "LumAlpha8": {2, 1, true}, "RGB8": {3, 1, false}, "RGBA8": {4, 1, false},
	"RGFloat": {2, 4, false}, "RGBFloat": {3, 4, false}, "RGBAFloat": {4, 4, false},
}

var imageField = lazyregexp.New(`"(format|width|height)"\s*:\s*"?(\w+)`)

// readTexels reads an ImageTexture.
func readTexels(texture *section) (*texels, error) {
	v := texture.get("image").resource().get("data")
	if v == nil || !v.file.spend(v, len(v.text)/4) {
		return nil, errors.New("an ImageTexture holds no image")
	}
	before, rest, _ := strings.Cut(v.text, "ByteArray(")
	written, after, _ := strings.Cut(rest, ")")
	fields := map[string]string{}
	for _, match := range imageField().FindAllStringSubmatch(before+after, -1) {
		fields[match[1]] = match[2]
	}
	width, _ := strconv.ParseInt(fields["width"], 10, 16)
	height, _ := strconv.ParseInt(fields["height"], 10, 16)
	t := &texels{size: image.Pt(int(width), int(height)), layout: texelLayouts[fields["format"]]}
	if t.layout.channels == 0 {
		return nil, fmt.Errorf("an Image has the format %s, which is not read", problem.Quote(fields["format"]))
	}
	var err error
	if t.data, err = byteArray(written); err != nil || int64(len(t.data)) < width*height*int64(t.layout.channels*t.layout.bytes) {
		return nil, errors.New("an Image's data is damaged or cut short")
	}
	return t, nil
}

func (t *texels) at(x, y int) stepped.Color {
	c, pixel := black, y*t.size.X+x
	for i := range t.layout.channels {
		stored := t.data[(pixel*t.layout.channels+i)*t.layout.bytes:]
		c[i] = float64(stored[0]) / 255
		if t.layout.bytes == 4 {
			c[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(stored)))
		}
	}
	if t.layout.grey {
		if t.layout.channels == 2 {
			c[3] = c[1]
		}
		c[1], c[2] = c[0], c[0]
	}
	return c
}
