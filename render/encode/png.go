package encode

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"io"

	"github.com/klauspost/compress/zlib"
)

// PNGOptions says how to write a PNG. The zero value works.
type PNGOptions struct {
	// Software, if set, is stored in a text chunk of that name, straight after the header.
	Software string
}

// PNG writes an image with 8 bits a channel.
func PNG(w io.Writer, picture *image.NRGBA, o PNGOptions) error {
	size := picture.Rect.Size()
	if size.X <= 0 || size.Y <= 0 {
		return errors.New("encode: the image is empty")
	}
	const filterUp, trueColorWithAlpha = 2, 6
	var pixels bytes.Buffer
	deflate := zlib.NewWriter(&pixels)
	above, filtered := make([]byte, 4*size.X), make([]byte, 1+4*size.X)
	filtered[0] = filterUp
	for y := range size.Y {
		row := picture.Pix[y*picture.Stride:][:4*size.X]
		for i, v := range row {
			filtered[1+i] = v - above[i]
		}
		if _, err := deflate.Write(filtered); err != nil {
			return err
		}
		above = row
	}
	if err := deflate.Close(); err != nil {
		return err
	}
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(size.X)), uint32(size.Y))
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", append(header, 8, trueColorWithAlpha, 0, 0, 0))
	if o.Software != "" {
		file = appendChunk(file, "tEXt", []byte("Software\x00"+o.Software))
	}
	_, err := w.Write(appendChunk(appendChunk(file, "IDAT", pixels.Bytes()), "IEND", nil))
	return err
}

func appendChunk(file []byte, kind string, body []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(body)))
	start := len(file)
	file = append(append(file, kind...), body...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
