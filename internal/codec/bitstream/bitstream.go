// Package bitstream packs bits into bytes, lowest first, as GIF and WebP do.
package bitstream

import "encoding/binary"

// A Writer collects bits. The zero value is empty.
type Writer struct {
	bytes   []byte
	pending uint64
	count   uint // of pending bits
}

// Reset empties the writer, and keeps its memory.
func (w *Writer) Reset() { *w = Writer{bytes: w.bytes[:0]} }

// Put appends a value that fits a width of up to 32 bits.
func (w *Writer) Put(value uint32, width uint) {
	w.pending |= uint64(value) << (w.count % 32)
	w.count += width
	if w.count >= 32 {
		w.bytes = binary.LittleEndian.AppendUint32(w.bytes, uint32(w.pending))
		w.pending >>= 32
		w.count -= 32
	}
}

// Finish pads the last byte, and returns them all. They last until Reset, which must come next.
func (w *Writer) Finish() []byte {
	w.bytes = binary.LittleEndian.AppendUint32(w.bytes, uint32(w.pending))
	return w.bytes[:len(w.bytes)-4+int(w.count+7)/8]
}
