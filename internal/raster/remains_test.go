package raster

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSkippingEatenBlocksChangesNothing(t *testing.T) {
	const side = 120
	r := rand.New(rand.NewPCG(5, 5))
	// Lone texels, some of them late to erode, are what a coarse map could miss.
	specks := &Bitmap{Width: 61, Height: 46, Pix: make([]uint8, 4*61*46), Field: make([]uint8, 61*46)}
	for range 25 {
		i := r.IntN(61 * 46)
		copy(specks.Pix[4*i:], []uint8{15, 9, 3, 15})
		specks.Field[i] = uint8(r.IntN(256))
	}
	for _, bitmap := range []*Bitmap{specks, testBitmap(64, 64, false, false)} {
		style := overStyle(bitmap)
		style.Softness = 0.1
		paint := NewPaint(style)
		for range 150 {
			sprite := randomSprite(r, side, side, 14, 160)
			add := func(c *Chunk) { c.AddSprite(&sprite) }
			got := draw(side, side, paint, add)
			l, _ := paint.level(0, max(sprite.Width, -sprite.Width), max(sprite.Height, -sprite.Height))
			kept := l.remains
			if kept == nil {
				t.Fatal("the level has no remains")
			}
			l.remains = nil
			if want := draw(side, side, paint, add); !slices.Equal(got.blocks, want.blocks) {
				t.Fatalf("%+v has lost pixels", sprite)
			}
			l.remains = kept
		}
	}
}
