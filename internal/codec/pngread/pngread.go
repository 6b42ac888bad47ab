// Package pngread decodes PNG files quickly. The stored bytes come back
// unchanged, also where alpha is 0, and colour profiles are ignored.
package pngread

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/color/nrgba"
)

// A Format says how a file stores its pixels.
type Format struct {
	Size image.Point
	// layout is the header after the size: bit depth, colour type, compression, filtering and interlacing.
	layout  [5]byte
	palette []Chunk // PLTE and tRNS
}

// The layouts that have a fast path.
var (
	layoutRGB  = [5]byte{8, 2}
	layoutRGBA = [5]byte{8, 6}
)

// ReadFormat reads a file's header, and refuses a size past limit.FrameSide.
func ReadFormat(chunks []Chunk) (Format, error) {
	if len(chunks) == 0 || chunks[0].Kind != "IHDR" || len(chunks[0].Body) != 13 {
		return Format{}, damaged("it has no header")
	}
	header := chunks[0].Body
	width, height := binary.BigEndian.Uint32(header), binary.BigEndian.Uint32(header[4:])
	if side := max(width, height); side > limit.FrameSide {
		return Format{}, limit.Exceeded("pixels on a side", float64(side), limit.FrameSide)
	}
	if width == 0 || height == 0 {
		return Format{}, damaged("it has no pixels")
	}
	f := Format{Size: image.Pt(int(width), int(height)), layout: [5]byte(header[8:])}
	for _, c := range chunks {
		if c.Kind == "PLTE" || c.Kind == "tRNS" {
			f.palette = append(f.palette, c)
		}
	}
	return f, nil
}

// bestRatio is the most that deflate can shrink anything by.
const bestRatio = 1032

// Decode returns a picture, or an animation's frame, from the parts of its
// compressed stream. It may use the memory of spare, which may be nil.
func (f Format) Decode(size image.Point, compressed [][]byte, spare *image.NRGBA) (*image.NRGBA, error) {
	var length int64
	for _, part := range compressed {
		length += int64(len(part))
	}
	// A few bytes that claim a huge picture are refused before it is allocated.
	if length*bestRatio*8 < int64(size.X)*int64(size.Y)*int64(max(f.layout[0], 1)) {
		return nil, damaged("it has too few pixels")
	}
	hasKey := slices.ContainsFunc(f.palette, func(c Chunk) bool { return c.Kind == "tRNS" })
	if hasKey || (f.layout != layoutRGB && f.layout != layoutRGBA) {
		return f.decodeRare(size, compressed)
	}
	if spare == nil || cap(spare.Pix) < 4*size.X*size.Y {
		spare = image.NewNRGBA(image.Rectangle{Max: size})
	}
	picture := &image.NRGBA{Pix: spare.Pix[:4*size.X*size.Y], Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	if err := decodeRows(picture, compressed, f.layout == layoutRGBA); err != nil {
		return nil, damaged("%w", err)
	}
	return picture, nil
}

// decodeRare hands image/png a file that holds only these pixels.
func (f Format) decodeRare(size image.Point, compressed [][]byte) (*image.NRGBA, error) {
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(size.X)), uint32(size.Y))
	chunks := slices.Concat([]Chunk{{"IHDR", append(header, f.layout[:]...)}}, f.palette, []Chunk{{"IDAT", bytes.Join(compressed, nil)}})
	picture, err := png.Decode(bytes.NewReader(Join(chunks...)))
	if err != nil {
		return nil, damaged("%w", err)
	}
	return nrgba.Straight(picture), nil
}
