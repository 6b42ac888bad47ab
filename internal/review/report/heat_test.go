package report

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lucasb-eyer/go-colorful"
)

func pixel(r, g, b, a byte) *image.NRGBA {
	return &image.NRGBA{Pix: []byte{r, g, b, a}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
}

func TestDistanceAgreesWithGoColorful(t *testing.T) {
	random, meter, heat := rand.New(rand.NewPCG(5, 6)), new(meter), pixel(0, 0, 0, 0)
	some := func() *image.NRGBA {
		return pixel(byte(random.Uint32()), byte(random.Uint32()), byte(random.Uint32()), byte(random.Uint32()))
	}
	lab := func(p *image.NRGBA, background float64) (l, a, b float64) {
		over := func(c int) float64 { return min(float64(p.Pix[c])/255+background*(1-float64(p.Pix[3])/255), 1) }
		return colorful.Color{R: over(0), G: over(1), B: over(2)}.OkLab()
	}
	for range 20000 {
		p, q, want := some(), some(), 0.0
		for _, background := range []float64{0, 1} {
			l1, a1, b1 := lab(p, background)
			l2, a2, b2 := lab(q, background)
			want = max(want, math.Hypot(l1-l2, math.Hypot(a1-a2, b1-b2)))
		}
		if got := meter.paint(heat, p, q, 0, overBoth); math.Abs(got-want) > 1e-3 {
			t.Fatalf("%v to %v is %v, want %v", p.Pix, q.Pix, got, want)
		}
	}
	// Coverage under full white looks the same over black and over white.
	if meter.paint(heat, pixel(255, 255, 255, 255), pixel(255, 255, 255, 0), 0, overBoth); [3]uint8(heat.Pix) != heatStops[0] {
		t.Errorf("a pixel that counts is %v on the heat map", heat.Pix)
	}
}
