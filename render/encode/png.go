package encode

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/render"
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
	var pixels bytes.Buffer
	if err := deflateRows(&pixels, picture, channels); err != nil {
		return err
	}
	return writePNG(w, pngHeader(picture.Rect.Size(), channels), pixels.Bytes(), o)
}

// PNG16 writes floats from 0 to 1 as RGBA with 16 bits a channel.
func PNG16(w io.Writer, picture *render.FloatImage, o PNGOptions) error {
	if picture.Rect.Empty() {
		return errEmpty
	}
	var (
		pixels bytes.Buffer
		rows   [2][]byte // the filter keeps the one before
	)
	err := deflateEach(&pixels, picture.Rect.Size(), deepPixelBytes, func(y int) []byte {
		words := rows[y%2][:0]
		for _, v := range picture.Row(y) {
			words = binary.BigEndian.AppendUint16(words, uint16(fmath.MulAdd(fmath.Clamp(v, 0, 1), 65535, 0.5)))
		}
		rows[y%2] = words
		return words
	})
	if err != nil {
		return err
	}
	return writePNG(w, pngHeader(picture.Rect.Size(), deepPixelBytes), pixels.Bytes(), o)
}

const deepPixelBytes = 8

func writePNG(w io.Writer, file, pixels []byte, o PNGOptions) error {
	if o.Software != "" {
		file = appendChunk(file, "tEXt", []byte("Software\x00"+o.Software))
	}
	for part := range slices.Chunk(pixels, maxChunk) {
		file = appendChunk(file, "IDAT", part)
	}
	_, err := w.Write(appendChunk(file, "IEND"))
	return err
}

// maxChunk keeps chunks under the 8 MB that libpng reads by default.
const maxChunk = 4 << 20

func pngHeader(size image.Point, pixelBytes int) []byte {
	const trueColor, trueColorWithAlpha = 2, 6
	bits, kind := byte(8), byte(trueColorWithAlpha)
	switch pixelBytes {
	case 3:
		kind = trueColor
	case deepPixelBytes:
		bits = 16
	}
	return appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", bigEndian(size.X, size.Y), []byte{bits, kind, 0, 0, 0})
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

// deflateRows writes an image's data.
func deflateRows(w io.Writer, picture *image.NRGBA, channels int) error {
	return deflateEach(w, picture.Rect.Size(), channels, func(y int) []byte { return row(picture, y) })
}

func deflateEach(w io.Writer, size image.Point, pixelBytes int, rowAt func(y int) []byte) error {
	filter := newRowFilter(size.X, pixelBytes)
	return deflate(w, size.Y, func(y int) []byte { return filter.next(rowAt(y)) })
}
