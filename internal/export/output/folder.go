package output

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"

	"github.com/fxbake/fxbake/internal/codec/framedir"
	"github.com/fxbake/fxbake/render"
)

// Footage is frames that already exist as PNG files.
type Footage struct {
	Name  string
	Paths []string
	FPS   float64
	// Background goes behind the frames. nil leaves that to each format.
	Background *color.NRGBA
	Colors     int
	Dither     *float64
	render.Resources
}

// Encode writes footage to the targets, which must all be animations.
func (w *Writer) Encode(ctx context.Context, f Footage) (results []Result, err error) {
	var outputs []string
	for _, t := range w.Targets {
		if t.Kind != Animation {
			return nil, fmt.Errorf("cannot write %s: encode makes animations; use .gif, .apng, .webp, .mp4 or .webm", t)
		}
		outputs = append(outputs, t.For(f.Name, 0).path)
	}
	if err := cmp.Or(w.files.Check(outputs, f.Paths), w.checkEncoding()); err != nil {
		return nil, err
	}
	var sinks []sink
	defer func() { err = closeAll(sinks, err) }()
	c := clip{
		frames: len(f.Paths), fps: f.FPS, Resources: f.Resources, colors: f.Colors, dither: f.Dither,
		transparent: f.Background != nil && f.Background.A < 255,
	}
	err = framedir.Read(ctx, f.Paths, f.Threads, func(picture *image.NRGBA) error {
		c.size = picture.Rect.Size()
		for _, t := range w.Targets[len(sinks):] { // at the first frame, which gives the size
			s, err := w.openAnimation(ctx, t.For(f.Name, 0), c)
			if err != nil {
				return err
			}
			sinks = append(sinks, s)
		}
		if f.Background != nil {
			layOver(picture, *f.Background)
		}
		for _, s := range sinks {
			if err := s.add(0, picture, nil); err != nil {
				return err
			}
		}
		w.Step()
		return nil
	})
	for _, path := range outputs {
		results = append(results, Result{Path: path, Effect: f.Name, Width: c.size.X, Height: c.size.Y, Frames: len(f.Paths), FPS: f.FPS})
	}
	return results, err
}

// layOver puts a colour behind a picture with straight alpha.
func layOver(picture *image.NRGBA, behind color.NRGBA) {
	if behind.A == 0 {
		return
	}
	for i := 0; i+4 <= len(picture.Pix); i += 4 {
		p := picture.Pix[i : i+4 : i+4]
		if p[3] == 255 {
			continue
		}
		front, back := 255*uint32(p[3]), uint32(behind.A)*uint32(255-p[3])
		for channel, v := range [3]uint8{behind.R, behind.G, behind.B} {
			p[channel] = uint8((uint32(p[channel])*front + uint32(v)*back + (front+back)/2) / (front + back))
		}
		p[3] = uint8((front + back + 127) / 255)
	}
}
