package output

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/fxbake/fxbake/internal/codec/framedir"
	"github.com/fxbake/fxbake/internal/color/alpha"
	"github.com/fxbake/fxbake/internal/color/nrgba"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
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

// Encode writes footage to the targets, which must all be animations. It reports whether one of them is blank.
func (w *Writer) Encode(ctx context.Context, f Footage) (results []Result, blank bool, err error) {
	var outputs []string
	for _, t := range w.Targets {
		if t.Kind != Animation {
			return nil, false, fmt.Errorf("cannot write %s: encode makes animations; use .gif, .apng, .webp, .mp4 or .webm", t)
		}
		outputs = append(outputs, t.named(f.Name, "", 0).path)
	}
	if err := cmp.Or(w.Files.Check(outputs, f.Paths), w.checkEncoding()); err != nil {
		return nil, false, err
	}
	var sinks []sink
	defer func() { err = closeAll(sinks, err) }()
	hasOpaque := slices.ContainsFunc(w.Targets, func(t Target) bool { return t.format.opaque })
	plain := plainness{onBlack: hasOpaque && f.Background == nil}
	a := animation{
		frames: len(f.Paths), fps: f.FPS, Resources: f.Resources, colors: f.Colors, dither: f.Dither,
		transparent: f.Background != nil && f.Background.A < 255,
	}
	err = framedir.Read(ctx, f.Paths, f.Threads, w.Note, func(picture *image.NRGBA) error {
		a.size = picture.Rect.Size()
		if len(sinks) == 0 {
			if err := reserveEncoders(w.Targets, a.size, new(bake.Settings)); err != nil {
				return err
			}
		}
		for _, t := range w.Targets[len(sinks):] { // at the first frame, which gives the size
			s, err := w.openAnimation(ctx, t.named(f.Name, "", 0), a)
			if err != nil {
				return err
			}
			sinks = append(sinks, s)
		}
		if f.Background != nil {
			layOver(picture, *f.Background)
		}
		plain.add(picture)
		for _, s := range sinks {
			if err := s.add(0, picture, nil); err != nil {
				return err
			}
		}
		w.Step()
		return nil
	})
	for _, path := range outputs {
		results = append(results, Result{Path: path, Effect: f.Name, Width: a.size.X, Height: a.size.Y, Frames: len(f.Paths), FPS: f.FPS})
	}
	return results, !plain.varies, err
}

// plainness finds whether frames ever show more than the colour of their first pixel.
type plainness struct {
	onBlack, varies bool
	first           []byte
}

func (p *plainness) add(picture *image.NRGBA) {
	if p.varies {
		return
	}
	if p.onBlack {
		picture = nrgba.Keep(nil, picture)
		layOver(picture, color.NRGBA{A: 255})
	}
	if p.first == nil {
		p.first = slices.Clone(picture.Pix[:4])
	}
	p.varies = nrgba.Differs(picture.Pix, p.first, true)
}

// layOver puts a colour behind a picture with straight alpha.
func layOver(picture *image.NRGBA, behind color.NRGBA) {
	under := binary.LittleEndian.Uint32([]byte{behind.R, behind.G, behind.B, behind.A})
	for rest := picture.Pix; len(rest) >= 4 && behind.A > 0; rest = rest[4:] {
		binary.LittleEndian.PutUint32(rest, alpha.Over(binary.LittleEndian.Uint32(rest), under))
	}
}
