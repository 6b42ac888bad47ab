// Package imagefile gives pictures, animations and rendered effects one shape: frames in time, made one by one.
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
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/codec/pngread"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/particles"
)

// Frames yields a clip's frames in order, or an error and no more. It can be run again.
// A frame is packed from (0, 0), must not be changed, and is reused for the next.
type Frames = iter.Seq2[*image.NRGBA, error]

// A Clip is a still picture or an animation.
type Clip struct {
	Size   image.Point
	Starts []particles.Time // of each frame, from 0
	Length particles.Time   // 0 for a still
	// Slack is how far the file's format may have rounded a time.
	Slack  particles.Time
	Frames Frames
	// Straight is the clip that this one premultiplies, or nil.
	Straight *Clip
}

const millisecond = particles.Second / 1000

// HasExtension reports whether a file is named like one that Read knows.
func HasExtension(name string) bool {
	known := []string{".png", ".apng", ".gif", ".webp", ".jpg", ".jpeg", ".bmp", ".tif", ".tiff"}
	return slices.Contains(known, strings.ToLower(path.Ext(name)))
}

// Read checks a file's structure, and returns a clip that decodes its stored bytes on demand.
func Read(data []byte) (*Clip, error) {
	switch {
	case bytes.HasPrefix(data, []byte(pngread.Signature)):
		return readPNG(data)
	case bytes.HasPrefix(data, []byte("GIF8")):
		return readGIF(data)
	case isAnimatedWebP(data):
		return readWebP(data)
	}
	decode := func(*image.NRGBA) (*image.NRGBA, error) {
		picture, err := input.DecodeImage(data, limit.FrameSide)
		if err != nil {
			return nil, err
		}
		return pngread.Straight(picture), nil
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if size := image.Pt(config.Width, config.Height); err == nil && checkSize(size) == nil {
		return still(size, decode), nil
	}
	_, err = decode(nil) // it stops at the header too, and words the cause for users
	return nil, err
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

func still(size image.Point, decode decoder) *Clip {
	return &Clip{Size: size, Starts: []particles.Time{0}, Frames: func(yield func(*image.NRGBA, error) bool) {
		picture, err := decode(spares.Get().(*image.NRGBA))
		if err == nil && picture.Rect.Size() != size {
			picture, err = nil, errors.New("the image is damaged: it has two sizes")
		}
		if yield(picture, err); err == nil {
			spares.Put(picture)
		}
	}}
}

// Convert returns a clip whose frames have another size, and are filled from c's.
func (c *Clip) Convert(size image.Point, fill func(to, from *image.NRGBA)) *Clip {
	converted := *c
	converted.Size, converted.Straight = size, nil
	converted.Frames = func(yield func(*image.NRGBA, error) bool) {
		to := spares.Get().(*image.NRGBA)
		defer spares.Put(to)
		length := 4 * size.X * size.Y
		*to = image.NRGBA{Pix: slices.Grow(to.Pix[:0], length)[:length], Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
		for from, err := range c.Frames {
			if err != nil {
				yield(nil, err)
				return
			}
			if fill(to, from); !yield(to, nil) {
				return
			}
		}
	}
	return &converted
}

// Named returns a clip whose errors name a file.
func (c *Clip) Named(name string) *Clip {
	named := *c
	named.Frames = func(yield func(*image.NRGBA, error) bool) {
		c.Frames(func(frame *image.NRGBA, err error) bool {
			if err != nil {
				err = fmt.Errorf("cannot read %s: %w", problem.Printable(name), err)
			}
			return yield(frame, err)
		})
	}
	return &named
}

// Premultiplied takes c's frames for straight alpha, and multiplies their colours by it.
func (c *Clip) Premultiplied() *Clip {
	premultiplied := c.Convert(c.Size, func(to, from *image.NRGBA) { Premultiply(to.Pix, from.Pix) })
	premultiplied.Straight = c
	return premultiplied
}

// Padded returns a clip with c at the top left of a larger, clear frame.
func (c *Clip) Padded(size image.Point) *Clip {
	if size == c.Size {
		return c
	}
	return c.Convert(size, func(to, from *image.NRGBA) {
		clear(to.Pix)
		place(to, image.Point{}, from)
	})
}

// Rate returns the frames a second, or 0 if there is one frame or they are uneven.
func (c *Clip) Rate() float64 {
	count := particles.Time(len(c.Starts))
	if count < 2 {
		return 0
	}
	for i, start := range c.Starts {
		if off := start - c.Length/count*particles.Time(i); max(off, -off) > 2*c.Slack+count {
			return 0
		}
	}
	return float64(count) / c.Length.Seconds()
}
