// Package contact lays out labelled frames of shots on one picture.
package contact

import (
	"context"
	"fmt"
	"image"
	"image/draw"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// In pixels.
const (
	gap         = 2
	labelHeight = 18
	fontSize    = 12
	// leastCell keeps the labels of tiny frames apart.
	leastCell = 48
)

const defaultColumns = 8

// Times returns the times that a shot's row shows: every frame if their number was asked for, or else a few, evenly spread.
func Times(shot *bake.Shot) []particles.Time {
	if shot.Effect.Settings.Frames > 0 || len(shot.Times) <= defaultColumns {
		return shot.Times
	}
	times := make([]particles.Time, defaultColumns)
	for i := range times {
		times[i] = shot.Times[i*len(shot.Times)/defaultColumns]
	}
	return times
}

// CheckRows refuses more rows than fit at any size, which is known before any effect is played.
func CheckRows(rows int) error {
	if most := limit.FrameSide / (2*labelHeight + 1); rows > most {
		return fmt.Errorf("the contact sheet: %w", limit.Exceeded("rows", float64(rows), float64(most)))
	}
	return nil
}

// Sheet renders a row for each shot, of its Times or else of one time. step is called after each frame.
func Sheet(ctx context.Context, shots []*bake.Shot, at *particles.Time, step func()) (*image.NRGBA, error) {
	rows := make([][]particles.Time, len(shots))
	width, height := 0, 0
	for i, shot := range shots {
		rows[i] = Times(shot)
		if at != nil {
			rows[i] = []particles.Time{*at}
		}
		width = max(width, gap+len(rows[i])*(max(shot.Width, leastCell)+gap))
		height += 2*labelHeight + shot.Height
	}
	if side := max(width, height); side > limit.FrameSide {
		return nil, fmt.Errorf("the contact sheet: %w; use a smaller --size", limit.Exceeded("pixels on a side", float64(side), limit.FrameSide))
	}
	if err := limit.Reserve("the contact sheet", 4*int64(width)*int64(height)); err != nil {
		return nil, err
	}
	sheet := image.NewRGBA(image.Rect(0, 0, width, height))
	pen, err := newPen(sheet)
	if err != nil {
		return nil, err
	}
	top := 0
	for i, shot := range shots {
		pen.SetRGB255(235, 235, 240)
		pen.DrawString(fmt.Sprintf("%s, seed %d", shot.Effect.Label(), shot.Seed), 2*gap, float64(top+labelHeight-4))
		top += labelHeight
		pen.SetRGB255(150, 152, 160)
		finish, _ := shot.GIF()
		finish.Alpha = render.AlphaStraight
		for frame, err := range shot.Stills(ctx, rows[i], finish) {
			if err != nil {
				return nil, err
			}
			left := gap + frame.Index*(max(shot.Width, leastCell)+gap)
			draw.Draw(sheet, frame.Images[0].Rect.Add(image.Pt(left, top)), frame.Images[0], image.Point{}, draw.Over)
			pen.DrawString(fmt.Sprintf("%.2f s", frame.Time.Seconds()), float64(left+gap), float64(top+shot.Height+fontSize+1))
			step()
		}
		top += shot.Height + labelHeight
	}
	return &image.NRGBA{Pix: sheet.Pix, Stride: sheet.Stride, Rect: sheet.Rect}, nil // it is opaque
}

// newPen fills the sheet with its backing colour, and returns a context for writing on it.
func newPen(sheet *image.RGBA) (*gg.Context, error) {
	font, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(font, &opentype.FaceOptions{Size: fontSize, DPI: 72})
	if err != nil {
		return nil, err
	}
	pen := gg.NewContextForRGBA(sheet)
	pen.SetFontFace(face)
	pen.SetRGB255(38, 40, 46)
	pen.Clear()
	return pen, nil
}
