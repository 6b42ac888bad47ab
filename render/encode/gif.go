package encode

import (
	"bytes"
	"cmp"
	"compress/lzw"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math"
	"slices"
)

// MaxGIFRate is the highest frame rate that browsers play. Faster frames are resampled to it.
const MaxGIFRate = 50

// GIFOptions says how to write a GIF. The zero value works.
type GIFOptions struct {
	FPS float64 // 0 means 30
}

type gifWriter struct {
	w             io.Writer
	fps           float64
	size          image.Point
	added, played int // frames, and hundredths of a second
}

// NewGIF starts a GIF that plays for ever, with a palette for each frame. Frames are laid over black.
func NewGIF(w io.Writer, o GIFOptions) Animation { return &gifWriter{w: w, fps: cmp.Or(o.FPS, 30)} }

func words(to []byte, values ...int) []byte {
	for _, v := range values {
		to = binary.LittleEndian.AppendUint16(to, uint16(v))
	}
	return to
}

func (g *gifWriter) Add(frame *image.NRGBA) error {
	var out []byte
	if g.added == 0 {
		g.size = frame.Rect.Size()
		out = append(words([]byte("GIF89a"), g.size.X, g.size.Y), "\x70\x00\x00\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...)
	}
	if frame.Rect.Size() != g.size {
		return errors.New("encode: the frames differ in size")
	}
	// Rounding the running total keeps the whole in time.
	g.added++
	delay := min(int(math.Round(float64(g.added)*100/g.fps))-g.played, math.MaxUint16)
	if delay < 2 && g.added > 1 {
		return nil
	}
	delay = max(delay, 2)
	g.played += delay

	palette, indices := quantize(frame)
	out = append(words(append(out, 0x21, 0xf9, 4, 4), delay), 0, 0, 0x2c)
	out = append(append(append(words(out, 0, 0, g.size.X, g.size.Y), 0x87), palette[:]...), 8)
	var codes bytes.Buffer
	compressor := lzw.NewWriter(&codes, lzw.LSB, 8)
	if _, err := compressor.Write(indices); err != nil {
		return err
	}
	if err := compressor.Close(); err != nil {
		return err
	}
	for block := range slices.Chunk(codes.Bytes(), 255) {
		out = append(append(out, byte(len(block))), block...)
	}
	_, err := g.w.Write(append(out, 0))
	return err
}

func (g *gifWriter) Close() error {
	if g.added == 0 {
		return errors.New("encode: an animation needs a frame")
	}
	_, err := g.w.Write([]byte{0x3b})
	return err
}

// quantize is a median cut of the frame's distinct colours.
func quantize(frame *image.NRGBA) (palette [768]byte, indices []byte) {
	var pixels [][3]uint8
	index := map[[3]uint8]uint8{}
	boxes := [][][3]uint8{nil}
	for y := range frame.Rect.Dy() {
		for p := range slices.Chunk(frame.Pix[y*frame.Stride:][:4*frame.Rect.Dx()], 4) {
			over := func(v uint8) uint8 { return uint8((int(v)*int(p[3]) + 127) / 255) }
			c := [3]uint8{over(p[0]), over(p[1]), over(p[2])}
			if _, seen := index[c]; !seen && c != [3]uint8{} {
				index[c], boxes[0] = 0, append(boxes[0], c)
			}
			pixels = append(pixels, c)
		}
	}
	for len(boxes) < 255 {
		widest, channel, width := 0, 0, uint8(0)
		for i, box := range boxes {
			for c := range 3 {
				low, high := uint8(255), uint8(0)
				for _, color := range box {
					low, high = min(low, color[c]), max(high, color[c])
				}
				if high > low && high-low > width {
					widest, channel, width = i, c, high-low
				}
			}
		}
		if width == 0 {
			break
		}
		box := boxes[widest]
		slices.SortStableFunc(box, func(a, b [3]uint8) int { return int(a[channel]) - int(b[channel]) })
		boxes = append(boxes, box[len(box)/2:])
		boxes[widest] = box[:len(box)/2]
	}
	for i, box := range boxes { // entry 0 stays black
		var sum [3]int
		for _, c := range box {
			index[c], sum = uint8(i+1), [3]int{sum[0] + int(c[0]), sum[1] + int(c[1]), sum[2] + int(c[2])}
		}
		for c := range sum {
			palette[3*(i+1)+c] = byte((sum[c] + len(box)/2) / max(len(box), 1))
		}
	}
	for _, c := range pixels {
		indices = append(indices, index[c])
	}
	return palette, indices
}
