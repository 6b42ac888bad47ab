package pngread

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
)

// A workspace is the memory that decoding a picture needs besides the picture.
type workspace struct {
	inflater                     io.ReadCloser
	source                       bytes.Reader
	joined, filtered, wide, zero []byte
}

var workspaces = sync.Pool{New: func() any { return &workspace{inflater: flate.NewReader(new(bytes.Reader))} }}

func sized(buffer []byte, length int) []byte { return slices.Grow(buffer[:0], length)[:length] }

// decodeRows inflates and unfilters 8-bit RGB or RGBA.
func decodeRows(picture *image.NRGBA, compressed [][]byte, hasAlpha bool) error {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	w.joined = w.joined[:0]
	for _, part := range compressed {
		w.joined = append(w.joined, part...)
	}
	const methodDeflate, needsDictionary = 8, 0x20
	if z := w.joined; len(z) < 2 || z[0]&15 != methodDeflate || z[1]&needsDictionary != 0 || binary.BigEndian.Uint16(z)%31 != 0 {
		return errors.New("its pixels are not a zlib stream")
	}
	// The stream's own checksum is not read: those of the chunks have covered the same bytes.
	w.source.Reset(w.joined[2:])
	if err := w.inflater.(flate.Resetter).Reset(&w.source, nil); err != nil {
		return err
	}
	width := picture.Rect.Dx()
	rowBytes, opaque := 4*width, uint32(0)
	if !hasAlpha {
		rowBytes, opaque = 3*width, 0xff<<24
	}
	w.filtered, w.wide, w.zero = sized(w.filtered, 1+rowBytes), sized(w.wide, 4*width), sized(w.zero, 4*width)
	above := w.zero
	for row := range slices.Chunk(picture.Pix, picture.Stride) {
		if _, err := io.ReadFull(w.inflater, w.filtered); err != nil {
			return fmt.Errorf("its pixels end early (%w)", err)
		}
		filter, deltas := w.filtered[0], w.filtered[1:]
		if int(filter) >= len(unfilters) {
			return fmt.Errorf("there is no filter %d", filter)
		}
		if !hasAlpha {
			deltas = widen(w.wide, deltas)
		}
		unfilters[filter](row, deltas, above, opaque)
		above = row
	}
	if n, err := w.inflater.Read(w.filtered); n > 0 || !errors.Is(err, io.EOF) {
		return errors.New("its pixels do not end with the last row")
	}
	return nil
}

// widen gives each RGB pixel a fourth byte of 0.
func widen(wide, rgb []byte) []byte {
	for to := wide; len(rgb) >= 3 && len(to) >= 4; to, rgb = to[4:], rgb[3:] {
		store(to, uint32(binary.LittleEndian.Uint16(rgb))|uint32(rgb[2])<<16)
	}
	return wide
}
