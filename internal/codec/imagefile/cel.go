package imagefile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/color/alpha"
)

// A cel is a frame as GIF, APNG and WebP all store it: a patch for the frame before.
type cel struct {
	box      image.Rectangle
	delay    float64 // seconds
	blends   bool    // or else it replaces what is in its box
	disposal disposal
	decode   decoder
}

// A disposal is what happens to a cel's box before the next is drawn. The values are APNG's.
type disposal uint8

const (
	disposeKeep disposal = iota
	disposeClear
	disposeRestore
)

// animation returns the file that some cels make on a canvas that starts clear.
func animation(size image.Point, cels []cel, slack float64) (*File, error) {
	switch err := checkSize(size); {
	case err != nil:
		return nil, err
	case len(cels) == 0:
		return nil, errors.New("the animation has no frames")
	case len(cels) > limit.Frames:
		return nil, limit.Exceeded("frames", float64(len(cels)), limit.Frames)
	}
	f := &File{Size: size, Slack: slack, Frames: func(yield func(*image.NRGBA, error) bool) { play(size, cels, yield) }}
	for i, frame := range cels {
		if frame.box.Empty() || !frame.box.In(image.Rectangle{Max: size}) {
			return nil, fmt.Errorf("the animation is damaged: frame %d is empty or outside the picture", i)
		}
		f.Delays = append(f.Delays, frame.delay)
	}
	return f, nil
}

func play(size image.Point, cels []cel, yield func(*image.NRGBA, error) bool) {
	canvas := image.NewNRGBA(image.Rectangle{Max: size})
	var patch, beneath *image.NRGBA
	for i, c := range cels {
		var err error
		if patch, err = c.decode(patch); err == nil && patch.Rect.Size() != c.box.Size() {
			err = errors.New("it has two sizes")
		}
		if err != nil {
			yield(nil, fmt.Errorf("frame %d: %w", i, err))
			return
		}
		if c.disposal != disposeKeep {
			beneath = image.NewNRGBA(patch.Rect)
		}
		if c.disposal == disposeRestore {
			place(beneath, image.Point{}, canvas.SubImage(c.box).(*image.NRGBA))
		}
		if c.blends {
			blend(canvas, c.box.Min, patch)
		} else {
			place(canvas, c.box.Min, patch)
		}
		if !yield(canvas, nil) {
			return
		}
		if c.disposal != disposeKeep {
			place(canvas, c.box.Min, beneath)
		}
	}
}

// place copies bytes as they are, where image/draw might go through premultiplied colour.
func place(canvas *image.NRGBA, at image.Point, patch *image.NRGBA) {
	for y := range patch.Rect.Dy() {
		copy(canvas.Pix[canvas.PixOffset(at.X, at.Y+y):], patch.Pix[y*patch.Stride:][:4*patch.Rect.Dx()])
	}
}

// blend lays a patch over the canvas, both with straight alpha.
func blend(canvas *image.NRGBA, at image.Point, patch *image.NRGBA) {
	for y := range patch.Rect.Dy() {
		row, over := canvas.Pix[canvas.PixOffset(at.X, at.Y+y):], patch.Pix[y*patch.Stride:]
		for i := 0; i < 4*patch.Rect.Dx(); i += 4 {
			binary.LittleEndian.PutUint32(row[i:], alpha.Over(binary.LittleEndian.Uint32(over[i:]), binary.LittleEndian.Uint32(row[i:])))
		}
	}
}
