package imageshape

import (
	"image"
	"math/rand/v2"
	"testing"
)

func TestShapeGivesEachPixelItsWeight(t *testing.T) {
	picture, random := image.NewAlpha(image.Rect(0, 0, 37, 11)), rand.New(rand.NewPCG(1, 2))
	for i := range picture.Pix {
		if i/100 != 1 { // which leaves whole runs empty
			picture.Pix[i] = uint8(random.IntN(3) * random.IntN(128))
		}
	}
	shape, err := New(picture, Options{})
	if err != nil {
		t.Fatal(err)
	}
	var sum uint64
	for pixel, weight := range picture.Pix {
		for range weight {
			if got := shape.pixelAt(sum); got != pixel {
				t.Fatalf("%d falls on pixel %d, want %d", sum, got, pixel)
			}
			sum++
		}
	}
}
