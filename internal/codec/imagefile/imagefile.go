// Package imagefile is the one reader of pictures and animations: PNG, APNG, GIF, WebP, JPEG, BMP, TIFF, TGA and PSD.
// Frames come upright, with 8 bits a channel. Colour profiles are ignored.
package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/codec/pngread"
)

// Frames yields whole frames in order, or an error and no more. It can be run again.
// A frame is packed from (0, 0), and is reused for the next. Only a loop that stops at a frame may keep or change it.
type Frames = iter.Seq2[*image.NRGBA, error]

// A File is a still picture or an animation.
type File struct {
	Size   image.Point
	Delays []float64 // the seconds that each frame shows for; a still has one, of 0
	Slack  float64   // the seconds by which the format may have rounded a time
	// Premultiplied says that the frames' alpha is not straight, as in some TIFF files.
	Premultiplied bool
	Frames        Frames
}

// ErrUnknown is the error for bytes that are no image at all.
var ErrUnknown = errors.New("it is not a PNG, JPEG, GIF, WebP, BMP, TIFF, TGA or PSD image")

func cutShort(format string) error {
	return fmt.Errorf("the %s image is damaged: it is cut short", format)
}

func unsupported(format, feature string) error {
	return fmt.Errorf("this kind of %s image is unsupported (%s); save it as a PNG", format, feature)
}

// HasExtension reports whether a file is named like one that Read knows.
func HasExtension(name string) bool {
	known := []string{".png", ".apng", ".gif", ".webp", ".jpg", ".jpeg", ".bmp", ".tif", ".tiff", ".tga", ".psd"}
	return slices.Contains(known, strings.ToLower(path.Ext(name)))
}

// Read checks a file's structure and size. Its pixels are decoded on demand.
func Read(data []byte) (*File, error) {
	switch {
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, pngread.ErrPointer
	case bytes.HasPrefix(data, []byte(pngread.Signature)):
		return readPNG(data)
	case bytes.HasPrefix(data, []byte("GIF8")):
		return readGIF(data)
	case len(data) >= webpFirstChunk && string(data[:4]) == "RIFF" && string(data[8:12]) == "WEBP":
		return readWebP(data)
	case bytes.HasPrefix(data, []byte(psdSignature)):
		return readPSD(data)
	}
	if header, ok := tgaHeaderOf(data); ok {
		return readTGA(header, data)
	}
	return readStill(data)
}

// First returns the first frame, for the caller to keep.
func (f *File) First() (frame *image.NRGBA, err error) {
	for frame, err = range f.Frames {
		break
	}
	return frame, err
}

func checkSize(size image.Point) error {
	switch side := max(size.X, size.Y); {
	case side > limit.FrameSide:
		return limit.Exceeded("pixels on a side", float64(side), limit.FrameSide)
	case size.X <= 0 || size.Y <= 0:
		return errors.New("the image has no pixels")
	}
	return nil
}

// A decoder makes a picture, in the memory of spare if it likes.
type decoder func(spare *image.NRGBA) (*image.NRGBA, error)

// spares saves a folder of pictures from faulting in fresh memory for each.
var spares = sync.Pool{New: func() any { return new(image.NRGBA) }}

// Release gives back a frame that was kept, for another to be decoded into.
func Release(frame *image.NRGBA) { spares.Put(frame) }

func still(size image.Point, decode decoder) *File {
	return &File{Size: size, Delays: []float64{0}, Frames: func(yield func(*image.NRGBA, error) bool) {
		spare := spares.Get().(*image.NRGBA)
		if err := limit.Reserve("its pixels", max(4*int64(size.X)*int64(size.Y)-int64(cap(spare.Pix)), 0)); err != nil {
			yield(nil, err)
			return
		}
		picture, err := decode(spare)
		if err == nil && picture.Rect.Size() != size {
			picture, err = nil, errors.New("the image is damaged: it has two sizes")
		}
		if yield(picture, err) && err == nil {
			Release(picture)
		}
	}}
}

// Convert returns frames of some size, each filled from one of others.
func Convert(frames Frames, size image.Point, fill func(to, from *image.NRGBA)) Frames {
	return func(yield func(*image.NRGBA, error) bool) {
		to := spares.Get().(*image.NRGBA)
		length := 4 * size.X * size.Y
		*to = image.NRGBA{Pix: slices.Grow(to.Pix[:0], length)[:length], Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
		for from, err := range frames {
			if err != nil {
				yield(nil, err)
				return
			}
			fill(to, from)
			if !yield(to, nil) {
				return
			}
		}
		Release(to)
	}
}
