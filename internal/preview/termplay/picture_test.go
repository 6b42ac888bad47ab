package termplay

import (
	"image"
	"image/color"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestPictureFitsAnyScreenAndKeepsItsShape(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(label string, most int) int { return rapid.IntRange(1, most).Draw(t, label) }
		s := screen{columns: draw("columns", 400), rows: draw("rows", 120), cell: image.Pt(draw("cell width", 30), draw("cell height", 60)), graphics: protocol(draw("graphics", 3))}
		frame := image.Pt(draw("width", 16384), draw("height", 16384))
		kept, cells := s.fit(frame)
		if cells.Empty() || !cells.In(image.Rectangle{Max: s.room()}) || kept.X < 1 || kept.Y < 1 {
			t.Fatalf("%v pixels in the cells %v", kept, cells)
		}
		// A cell more or less in each direction is the best that can be done.
		cell := s.cellPixels()
		shape, w, h := float64(frame.X*cell.Y)/float64(frame.Y*cell.X), float64(cells.Dx()), float64(cells.Dy())
		if shape < (w-1)/(h+1) || shape > (w+1)/math.Max(h-1, 0) {
			t.Fatalf("the cells %v do not have the shape of %v", cells, frame)
		}
	})
}

func TestShrinkingAveragesSoThatASparkIsNotLost(t *testing.T) {
	frame := image.NewNRGBA(image.Rect(0, 0, 4, 2))
	frame.SetNRGBA(3, 1, color.NRGBA{R: 200, G: 40})
	if got := resized(frame, image.Pt(2, 1)); got.NRGBAAt(0, 0) != (color.NRGBA{A: 255}) || got.NRGBAAt(1, 0) != (color.NRGBA{R: 50, G: 10, A: 255}) {
		t.Errorf("got %v", got.Pix)
	}
}
