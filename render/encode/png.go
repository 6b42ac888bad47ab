package encode

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// PNGOptions says how to write a PNG. The zero value works.
type PNGOptions struct {
	// Software, if set, is stored in a text chunk of that name, straight after the header.
	Software string
}

// PNG writes an image with 8 bits a channel, and with no alpha channel if it is opaque.
// Colours under an alpha of 0 are kept.
func PNG(w io.Writer, picture *image.NRGBA, o PNGOptions) error {
	if picture.Rect.Empty() {
		return errEmpty
	}
	channels := 4
	if picture.Opaque() {
		channels = 3
	}
	file := pngHeader(picture.Rect.Size(), channels)
	if o.Software != "" {
		file = appendChunk(file, "tEXt", []byte("Software\x00"+o.Software))
	}
	var pixels bytes.Buffer
	if err := deflateRows(&pixels, picture, channels); err != nil {
		return err
	}
	for part := range slices.Chunk(pixels.Bytes(), maxChunk) {
		file = appendChunk(file, "IDAT", part)
	}
	_, err := w.Write(appendChunk(file, "IEND"))
	return err
}

// maxChunk keeps chunks under the 8 MB that libpng reads by default.
const maxChunk = 4 << 20

func pngHeader(size image.Point, channels int) []byte {
	const trueColor, trueColorWithAlpha = 2, 6
	kind := byte(trueColor)
	if channels == 4 {
		kind = trueColorWithAlpha
	}
	return appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", bigEndian(size.X, size.Y), []byte{8, kind, 0, 0, 0})
}

func bigEndian(values ...int) (words []byte) {
	for _, v := range values {
		words = binary.BigEndian.AppendUint32(words, uint32(v))
	}
	return words
}

func appendChunk(file []byte, kind string, body ...[]byte) []byte {
	start := len(file) + 4
	file = append(append(file, 0, 0, 0, 0), kind...)
	for _, part := range body {
		file = append(file, part...)
	}
	binary.BigEndian.PutUint32(file[start-4:], uint32(len(file)-start-4))
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// deflateLevel is the last of klauspost/compress's fast levels. The next is several times slower.
const deflateLevel = 6

var deflaters = sync.Pool{New: func() any {
	deflater, _ := zlib.NewWriterLevel(nil, deflateLevel) // which fails only for an unknown level
	return deflater
}}

// deflateRows writes an image's data, with each row stored as its difference from the one above.
func deflateRows(w io.Writer, picture *image.NRGBA, channels int) error {
	const filterUp = 2
	deflater, _ := deflaters.Get().(*zlib.Writer)
	defer deflaters.Put(deflater)
	deflater.Reset(w)
	size := picture.Rect.Size()
	above, filtered := make([]byte, 4*size.X), make([]byte, 1+4*size.X)
	filtered[0] = filterUp
	for y := range size.Y {
		subtract(filtered[1:], row(picture, y), above)
		if channels == 3 {
			dropAlpha(filtered[1:])
		}
		if _, err := deflater.Write(filtered[:1+channels*size.X]); err != nil {
			return err
		}
		above = row(picture, y)
	}
	return deflater.Close()
}

// subtract sets each byte to a - b, eight at a time.
func subtract(to, a, b []byte) {
	const high = 0x8080808080808080
	i := 0
	for ; i+8 <= len(a); i += 8 {
		x, y := binary.LittleEndian.Uint64(a[i:]), binary.LittleEndian.Uint64(b[i:])
		binary.LittleEndian.PutUint64(to[i:], ((x|high)-(y&^high))^((x^^y)&high))
	}
	for ; i < len(a); i++ {
		to[i] = a[i] - b[i]
	}
}

// dropAlpha packs RGBA as RGB, in place.
func dropAlpha(pixels []byte) {
	for x := 1; x < len(pixels)/4; x++ {
		binary.LittleEndian.PutUint32(pixels[3*x:], pixel(pixels, x))
	}
}
