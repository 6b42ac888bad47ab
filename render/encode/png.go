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
	if isOpaque(picture) {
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

// deflateRows writes an image's data.
func deflateRows(w io.Writer, picture *image.NRGBA, channels int) error {
	deflater, _ := deflaters.Get().(*zlib.Writer)
	defer deflaters.Put(deflater)
	deflater.Reset(w)
	filter := newRowFilter(picture.Rect.Dx(), channels)
	for y := range picture.Rect.Dy() {
		if _, err := deflater.Write(filter.next(row(picture, y))); err != nil {
			return err
		}
	}
	return deflater.Close()
}
