package cel

import (
	"image"

	"github.com/fxbake/fxbake/internal/raster"
)

// Extent returns a box round the pixels of some tiles whose alpha or light is more than a level.
func Extent(tiles []*raster.Canvas, level float32) (extent image.Rectangle) {
	for _, tile := range tiles {
		for y := tile.Rect.Min.Y; y < tile.Rect.Max.Y; y += 2 {
			row := tile.Row(y)
			first, end := 0, len(row)
			for first < end && !exceeds(&row[first], level) {
				first++
			}
			for first < end && !exceeds(&row[end-1], level) {
				end--
			}
			extent = extent.Union(image.Rect(tile.Rect.Min.X+4*first, y, tile.Rect.Min.X+4*end, y+2))
		}
	}
	return extent
}

func exceeds(b *raster.Block, level float32) bool {
	for lane := range 8 {
		if b.A[lane] > level || b.R[lane] > level || b.G[lane] > level || b.B[lane] > level {
			return true
		}
	}
	return false
}

// load copies the part of the tiles that can show into the planes of colour.
func (f *Field) load(tiles []*raster.Canvas, bounds image.Rectangle, s *Style) {
	gain, least := float32(1), float32(0)
	if s.Summed {
		gain = 1 / Faint
	}
	if s.Blur == 0 && (s.Bevel == nil || s.Bevel.Relief == 0) {
		least = s.Threshold / gain * 0.99
	}
	f.rect = Extent(tiles, least)
	if !f.rect.Empty() {
		f.rect = f.rect.Inset(-int(s.Reach())).Intersect(bounds)
	}
	f.width = f.rect.Dx()
	alphaOnly := s.Summed && s.Ramp != nil
	for c := range f.colors {
		if alphaOnly && c < 3 {
			f.colors[c] = f.colors[c][:0]
		} else {
			f.colors[c] = resized(f.colors[c], f.size())
		}
	}
	r, g, b, a := f.colors[0], f.colors[1], f.colors[2], f.colors[3]
	for _, tile := range tiles {
		part := tile.Rect.Intersect(f.rect)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			row, start := tile.Row(y), (y-f.rect.Min.Y)*f.width-f.rect.Min.X
			for x := part.Min.X; x < part.Max.X; x++ {
				block, lane, i := &row[(x-tile.Rect.Min.X)>>2], x&3|y&1<<2, start+x
				a[i] = block.A[lane] * gain
				if !alphaOnly {
					r[i], g[i], b[i] = block.R[lane]*gain, block.G[lane]*gain, block.B[lane]*gain
				}
			}
		}
	}
}
