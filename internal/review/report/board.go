package report

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/fxbake/fxbake/internal/color/alpha"
)

// In pixels.
const (
	gifSide, stillSide  = 512, 1024 // the most that a panel has
	leastSide           = 160
	margin, labelHeight = 6, 24
)

// A ground is the two greys of a checked background.
type ground [2]uint8

// On gifGround, light and smoke of any shade both show.
var gifGround = ground{26, 44}

const checkSide = 16

var (
	boardColor = image.NewUniform(color.NRGBA{R: 22, G: 23, B: 27, A: 255})
	labelColor = image.NewUniform(color.NRGBA{R: 220, G: 222, B: 228, A: 255})
)

// A board lays out before, after and the heat map side by side, with labels.
type board struct {
	picture *image.NRGBA
	pair    Runs
	face    font.Face
	// A panel has grow pixels for every shrink of a frame. One of the two is 1.
	grow, shrink int
	panel        image.Point
}

func newBoard(pair Runs, mostSide, rows int) (*board, error) {
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	size := pair.Size()
	side := max(size.X, size.Y)
	b := &board{pair: pair, grow: (leastSide + side - 1) / side, shrink: (side + mostSide - 1) / mostSide}
	b.panel = size.Mul(b.grow).Add(image.Pt(b.shrink-1, b.shrink-1)).Div(b.shrink)
	columns := 3
	if pair.Before == nil || pair.After == nil {
		columns = 1
	}
	b.picture = image.NewNRGBA(image.Rect(0, 0, b.cell(columns, 0).Min.X, b.cell(0, rows).Min.Y))
	draw.Draw(b.opaque(), b.picture.Rect, boardColor, image.Point{}, draw.Src)
	b.face, err = opentype.NewFace(typeface, &opentype.FaceOptions{Size: 13, DPI: 72})
	return b, err
}

// opaque returns the picture as the type that image/draw is quick with.
func (b *board) opaque() *image.RGBA { return (*image.RGBA)(b.picture) }

// cell returns the room for a panel with its label.
func (b *board) cell(column, row int) image.Rectangle {
	size := image.Pt(max(b.panel.X, leastSide), labelHeight+b.panel.Y)
	return image.Rectangle{Max: size}.Add(image.Pt(margin+column*(size.X+margin), row*(size.Y+margin)))
}

// drawRow shows a moment.
func (b *board) drawRow(row int, m moment, behind ground) {
	when := ""
	if b.pair.seconds() > 0 {
		when = fmt.Sprintf(" at %.2f s", m.Start.Seconds())
	}
	switch {
	case b.pair.Before == nil:
		b.drawPanel(b.cell(0, row), "Added"+when, m.After, behind, false)
	case b.pair.After == nil:
		b.drawPanel(b.cell(0, row), "Removed"+when, m.Before, behind, false)
	default:
		framing := ""
		if b.pair.Aligned {
			framing = " (one framing)"
		}
		b.drawPanel(b.cell(0, row), "Before"+framing, m.Before, behind, false)
		b.drawPanel(b.cell(1, row), "After"+framing, m.After, behind, false)
		b.drawPanel(b.cell(2, row), "Difference"+when, m.heat, ground{}, true)
		b.ring(b.cell(2, row), m.Box)
	}
}

// drawPanel shrinks a frame by the mean of its pixels, but a heat map by the brightest, so that none is lost.
func (b *board) drawPanel(cell image.Rectangle, label string, frame *image.NRGBA, behind ground, isHeat bool) {
	draw.Draw(b.opaque(), cell, boardColor, image.Point{}, draw.Src)
	if frame == nil && !isHeat {
		label += " has ended"
	}
	pen := font.Drawer{Dst: b.opaque(), Src: labelColor, Face: b.face, Dot: fixed.P(cell.Min.X, cell.Min.Y+labelHeight-7)}
	pen.DrawString(label)
	for y := 0; y < b.panel.Y && frame != nil; y++ {
		row := b.picture.Pix[b.picture.PixOffset(cell.Min.X, cell.Min.Y+labelHeight+y):]
		for x := range b.panel.X {
			var pixel [4]uint8
			if b.shrink == 1 {
				pixel = [4]uint8(frame.Pix[frame.PixOffset(x/b.grow, y/b.grow):])
			} else {
				pixel = reduce(frame, image.Rect(x, y, x+1, y+1), b.shrink, isHeat)
			}
			binary.LittleEndian.PutUint32(row[4*x:], alpha.OverGrey(binary.LittleEndian.Uint32(pixel[:]), behind[(x/checkSide+y/checkSide)%2]))
		}
	}
}

func reduce(frame *image.NRGBA, at image.Rectangle, shrink int, brightest bool) (pixel [4]uint8) {
	block := image.Rectangle{at.Min.Mul(shrink), at.Max.Mul(shrink)}.Intersect(frame.Rect)
	var sum [4]int
	for y := block.Min.Y; y < block.Max.Y; y++ {
		for i, value := range frame.Pix[frame.PixOffset(block.Min.X, y):frame.PixOffset(block.Max.X, y)] {
			sum[i%4], pixel[i%4] = sum[i%4]+int(value), max(pixel[i%4], value)
		}
	}
	for c := 0; c < 4 && !brightest; c++ {
		pixel[c] = uint8(sum[c] / (block.Dx() * block.Dy()))
	}
	return pixel
}

// ring outlines a difference that is small enough to overlook.
func (b *board) ring(cell, box image.Rectangle) {
	const small, room = 24, 8
	origin := cell.Min.Add(image.Pt(0, labelHeight))
	inner := image.Rectangle{box.Min.Mul(b.grow).Div(b.shrink), box.Max.Mul(b.grow).Div(b.shrink)}
	if box.Empty() || max(inner.Dx(), inner.Dy()) > small {
		return
	}
	r := inner.Add(origin).Inset(-room).Intersect(image.Rectangle{origin, origin.Add(b.panel)})
	for _, edge := range []image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+1), image.Rect(r.Min.X, r.Max.Y-1, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, r.Min.Y, r.Min.X+1, r.Max.Y), image.Rect(r.Max.X-1, r.Min.Y, r.Max.X, r.Max.Y),
	} {
		draw.Draw(b.opaque(), edge, labelColor, image.Point{}, draw.Src)
	}
}
