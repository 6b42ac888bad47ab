package encode

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"

	"github.com/fxbake/fxbake/render"
)

// EXROptions says how to write an OpenEXR file. The zero value works.
type EXROptions struct {
	// Software, if set, is stored as the first attribute, under that name in lower case.
	Software string
}

// exrBlockRows is how many rows ZIP compression takes together.
const exrBlockRows = 16

// EXR writes an image as OpenEXR: RGBA in half floats, with ZIP compression. Values stop at 65,504, the largest half.
func EXR(w io.Writer, picture *render.FloatImage, o EXROptions) error {
	if picture.Rect.Empty() {
		return errEmpty
	}
	height := picture.Rect.Dy()
	file := exrHeader(picture.Rect.Dx(), height, o)
	table := len(file) // of where each block starts
	file = append(file, make([]byte, 8*((height+exrBlockRows-1)/exrBlockRows))...)
	var halves []byte
	for top := 0; top < height; top += exrBlockRows {
		halves = halves[:0]
		for y := top; y < min(top+exrBlockRows, height); y++ {
			halves = appendPlanes(halves, picture.Row(y))
		}
		block, err := zipBlock(halves)
		if err != nil {
			return err
		}
		binary.LittleEndian.PutUint64(file[table+8*(top/exrBlockRows):], uint64(len(file)))
		file = append(append(file, exrInts(top, len(block))...), block...)
	}
	_, err := w.Write(file)
	return err
}

func exrHeader(width, height int, o EXROptions) []byte {
	const magic, version, halfType, zipCompression, floatOne = 20000630, 2, 1, 3, 0x3f800000
	header := exrInts(magic, version)
	add := func(name, kind string, value []byte) {
		header = append(header, name+"\x00"+kind+"\x00"...)
		header = append(append(header, exrInts(len(value))...), value...)
	}
	if o.Software != "" {
		add("software", "string", []byte(o.Software))
	}
	var channels []byte
	for _, name := range []byte("ABGR") {
		channels = append(append(channels, name, 0), exrInts(halfType, 0, 1, 1)...)
	}
	add("channels", "chlist", append(channels, 0))
	add("compression", "compression", []byte{zipCompression})
	add("dataWindow", "box2i", exrInts(0, 0, width-1, height-1))
	add("displayWindow", "box2i", exrInts(0, 0, width-1, height-1))
	add("lineOrder", "lineOrder", []byte{0})
	add("pixelAspectRatio", "float", exrInts(floatOne))
	add("screenWindowCenter", "v2f", exrInts(0, 0))
	add("screenWindowWidth", "float", exrInts(floatOne))
	return append(header, 0)
}

func exrInts(values ...int) (words []byte) {
	for _, v := range values {
		words = binary.LittleEndian.AppendUint32(words, uint32(v))
	}
	return words
}

// appendPlanes adds a row a channel at a time, in the order of their names.
func appendPlanes(halves []byte, row []float32) []byte {
	for channel := 3; channel >= 0; channel-- {
		for i := channel; i < len(row); i += 4 {
			halves = binary.LittleEndian.AppendUint16(halves, toHalf(row[i]))
		}
	}
	return halves
}

// toHalf rounds to the nearest half float, and a tie to the even one. NaN becomes 0.
func toHalf(v float32) uint16 {
	const largest, leastNormal, rebias = 65504, 1.0 / (1 << 14), (127 - 15) << 23
	sign, size := uint16(math.Float32bits(v)>>16)&0x8000, min(math.Abs(float64(v)), largest)
	switch {
	case math.IsNaN(size):
		return 0
	case size < leastNormal:
		return sign | uint16(math.RoundToEven(size*(1<<24)))
	}
	bits := math.Float32bits(float32(size)) - rebias
	return sign | uint16((bits+0xfff+bits>>13&1)>>13)
}

// zipBlock deflates the differences of the low bytes, and then of the high ones. A block that does not shrink is stored as it is.
func zipBlock(halves []byte) ([]byte, error) {
	split := make([]byte, len(halves))
	for i, b := range halves {
		split[i/2+i%2*len(halves)/2] = b
	}
	for i := len(split) - 1; i > 0; i-- {
		split[i] += 128 - split[i-1]
	}
	var zipped bytes.Buffer
	err := deflate(&zipped, 1, func(int) []byte { return split })
	if err != nil || zipped.Len() >= len(halves) {
		return halves, err
	}
	return zipped.Bytes(), nil
}
