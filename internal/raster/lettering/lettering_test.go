package lettering

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/vector"
)

func TestLettersAgreeWithAnotherRasterizer(t *testing.T) {
	const width, height = 900, 300
	line, err := Set("Ag8é", goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	judge := vector.NewRasterizer(width, height)
	for _, s := range line.segments {
		var v []float32
		for _, p := range s.points {
			v = append(v, float32((p.x-line.low.x)/line.size.x*width), float32((p.y-line.low.y)/line.size.y*height))
		}
		switch {
		case s.starts:
			judge.MoveTo(v[0], v[1])
		case len(v) == 2:
			judge.LineTo(v[0], v[1])
		default:
			judge.QuadTo(v[0], v[1], v[2], v[3])
		}
	}
	want := image.NewAlpha(judge.Bounds())
	judge.Draw(want, want.Rect, image.Opaque, image.Point{})
	got, ink := line.Draw(width, height), 0
	for i, alpha := range want.Pix {
		ink += int(alpha) / 255
		if math.Abs(float64(got.Pix[4*i+3])-float64(alpha)) > 64 { // its curves are coarser
			t.Fatalf("pixel %d,%d is %d, want %d", i%width, i/width, got.Pix[4*i+3], alpha)
		}
	}
	if ink < width*height/8 {
		t.Errorf("only %d pixels are inked", ink)
	}
}

func TestDamagedFontsAreRefusedOrDrawn(t *testing.T) {
	random, refused := rand.New(rand.NewPCG(1, 2)), 0
	for range 1500 {
		font := slices.Clone(goregular.TTF)
		for range 60 {
			font[random.IntN(1<<random.IntN(18))] = byte(random.Uint32())
			if random.IntN(8) == 0 {
				break
			}
		}
		line, err := Set("Ag8é", font)
		if err != nil {
			refused++
			continue
		}
		line.Draw(40, 20)
	}
	if refused == 0 || refused == 1500 {
		t.Errorf("%d fonts were refused", refused)
	}
}
