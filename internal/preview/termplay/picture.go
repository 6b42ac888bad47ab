package termplay

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/fxbake/fxbake/render/encode"
)

// A protocol is a way to put a picture on a terminal.
type protocol uint8

const (
	undecided protocol = iota
	byKitty
	byITerm2
	byBlocks
)

// A screen is the terminal as it is now.
type screen struct {
	columns, rows int
	cell          image.Point // pixels; 0 if not known
	graphics      protocol
}

// room returns the cells that a picture may take: all but the status line.
func (s screen) room() image.Point { return image.Pt(max(s.columns, 1), max(s.rows-1, 1)) }

// within returns the largest size of a picture's shape that fits in a box.
func within(picture, box image.Point) image.Point {
	if picture.X*box.Y > picture.Y*box.X {
		return image.Pt(box.X, max(1, picture.Y*box.X/picture.X))
	}
	return image.Pt(max(1, picture.X*box.Y/picture.Y), box.Y)
}

func (s screen) cellPixels() image.Point {
	if s.graphics == byBlocks {
		return image.Pt(1, 2)
	}
	return cmp.Or(s.cell, image.Pt(8, 16))
}

// fit returns the size at which to keep a frame, and the cells that it covers.
func (s screen) fit(frame image.Point) (kept image.Point, cells image.Rectangle) {
	room, cell := s.room(), s.cellPixels()
	shown := within(frame, image.Pt(room.X*cell.X, room.Y*cell.Y))
	kept = shown
	switch {
	case shown.X <= frame.X:
	case s.graphics == byBlocks: // enlarged by a whole number, so that pixel art keeps its shape
		shown = frame.Mul(max(1, min(shown.X/frame.X, shown.Y/frame.Y)))
		kept = shown
	default: // the terminal enlarges, and blurs, so not by much
		kept, shown = frame, within(frame, image.Pt(min(shown.X, 2*frame.X), min(shown.Y, 2*frame.Y)))
	}
	size := image.Pt(shown.X, (shown.Y+1)/2)
	if s.graphics != byBlocks { // the picture is stretched over its cells, so they must have its shape
		size.Y = max(shown.Y/cell.Y, 1)
		size.X = min(max(int(math.Round(float64(size.Y*cell.Y)*float64(frame.X)/float64(frame.Y*cell.X))), 1), room.X)
	}
	corner := room.Sub(size).Div(2)
	return kept, image.Rectangle{corner, corner.Add(size)}
}

// resized returns an opaque copy in which each pixel is the mean of those that it covers.
func resized(from *image.NRGBA, size image.Point) *image.NRGBA {
	to := image.NewNRGBA(image.Rectangle{Max: size})
	span := func(i, from, to int) (int, int) { return i * from / to, max((i+1)*from/to, i*from/to+1) }
	for y := range size.Y {
		top, bottom := span(y, from.Rect.Dy(), size.Y)
		for x := range size.X {
			left, right := span(x, from.Rect.Dx(), size.X)
			var sum [3]int64
			for row := top; row < bottom; row++ {
				for i := from.PixOffset(left, row); i < from.PixOffset(right, row); i += 4 {
					sum[0], sum[1], sum[2] = sum[0]+int64(from.Pix[i]), sum[1]+int64(from.Pix[i+1]), sum[2]+int64(from.Pix[i+2])
				}
			}
			count, out := int64(bottom-top)*int64(right-left), to.Pix[to.PixOffset(x, y):]
			for c, total := range sum {
				out[c] = uint8((total + count/2) / count)
			}
			out[3] = 255
		}
	}
	return to
}

func moveTo(out *bytes.Buffer, cell image.Point) { fmt.Fprintf(out, "\x1b[%d;%dH", cell.Y+1, cell.X+1) }

const (
	plainStyle = escape + "[0m"
	// The picture has a number of its own, so each frame replaces the last, and nothing else is deleted.
	kittyImage  = "i=7078"
	kittyDelete = escape + "_Ga=d,d=I,q=2," + kittyImage + stringEnd
	kittyChunk  = 4096 // bytes, by the protocol
)

// drawPicture draws a frame in some cells, down to a row at which text begins. before is the frame that is there already, or nil.
func drawPicture(out *bytes.Buffer, g protocol, cells image.Rectangle, textRow int, frame, before *image.NRGBA) error {
	rows := cells.Dy()
	cells.Max.Y = min(cells.Max.Y, textRow)
	if cells.Empty() {
		return nil
	}
	if g == byBlocks {
		drawBlocks(out, cells, frame, before)
		return nil
	}
	// A picture would hide the text, so it is cut short.
	frame = new(*frame)
	frame.Rect.Max.Y = max(frame.Rect.Dy()*cells.Dy()/rows, 1)
	var file bytes.Buffer
	if err := encode.PNG(&file, frame, encode.PNGOptions{}); err != nil {
		return err
	}
	text := base64.StdEncoding.AppendEncode(nil, file.Bytes())
	moveTo(out, cells.Min)
	if g == byITerm2 {
		fmt.Fprintf(out, "\x1b]1337;File=inline=1;size=%d;width=%d;height=%d;preserveAspectRatio=1:%s\a", file.Len(), cells.Dx(), cells.Dy(), text)
		return nil
	}
	keys := fmt.Sprintf("a=T,f=100,%s,p=1,c=%d,r=%d,C=1,q=2,", kittyImage, cells.Dx(), cells.Dy())
	for len(text) > 0 {
		chunk := text[:min(len(text), kittyChunk)]
		text = text[len(chunk):]
		fmt.Fprintf(out, "\x1b_G%sm=%d;%s%s", keys, min(len(text), 1), chunk, stringEnd)
		keys = "q=2,"
	}
	return nil
}

// drawBlocks draws two pixels in each cell. It sends only the cells and colours that change, which matters over SSH.
func drawBlocks(out *bytes.Buffer, cells image.Rectangle, frame, before *image.NRGBA) {
	pair := func(picture *image.NRGBA, x, y int) (upper, lower []uint8) {
		below := min(2*y+1, picture.Rect.Dy()-1)
		return picture.Pix[picture.PixOffset(x, 2*y):][:3], picture.Pix[picture.PixOffset(x, below):][:3]
	}
	var foreground, background []uint8
	for y := range cells.Dy() {
		cursor := -1
		for x := range cells.Dx() {
			upper, lower := pair(frame, x, y)
			if before != nil {
				if a, b := pair(before, x, y); slices.Equal(a, upper) && slices.Equal(b, lower) {
					continue
				}
			}
			if cursor != x {
				moveTo(out, cells.Min.Add(image.Pt(x, y)))
			}
			cursor = x + 1
			if !slices.Equal(background, lower) {
				background = lower
				fmt.Fprintf(out, "\x1b[48;2;%d;%d;%dm", lower[0], lower[1], lower[2])
			}
			if slices.Equal(upper, lower) {
				out.WriteByte(' ')
				continue
			}
			if !slices.Equal(foreground, upper) {
				foreground = upper
				fmt.Fprintf(out, "\x1b[38;2;%d;%d;%dm", upper[0], upper[1], upper[2])
			}
			out.WriteString("▀")
		}
	}
	out.WriteString(plainStyle)
}
