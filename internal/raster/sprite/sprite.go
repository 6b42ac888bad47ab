// Package sprite draws the built-in textures, at whatever size they are needed.
package sprite

import (
	"math/bits"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/raster"
)

// A Sprite is a built-in texture. Directional ones point along +x.
type Sprite struct {
	Name, Description string
	// Aspect is the natural width over the height.
	Aspect float64
	// Variants is the number of frames, of which each particle gets one at random.
	Variants int
	// draw makes a variant as a square, which is stretched to the aspect when it is used.
	draw func(side, variant int) *raster.Bitmap
}

// Sprites are drawn at powers of two between these sides, in pixels.
const leastSide, mostSide = 64, 2048

// All returns every sprite.
func All() []Sprite { return catalog }

// doublings returns how often leastSide is doubled to reach a size.
func doublings(width, height int) int { return bits.Len(uint(max(width, height)-1) / leastSide) }

// Pictures returns the sprite's variants. Each size is drawn when it is first asked for, and kept while there is room.
func (s *Sprite) Pictures() []raster.Picture {
	pictures := make([]raster.Picture, s.Variants)
	side, tiles := mostSide, tiling[s.Name]
	if tiles != [2]bool{} {
		side = mostTileSide
	}
	width := side
	if tiles == [2]bool{true, false} {
		width = 1 // it is the same all the way across
	}
	for variant := range pictures {
		sizes := make([]limit.Cache[*raster.Bitmap], doublings(mostSide, mostSide)+1)
		pictures[variant] = raster.Picture{
			Width: width, Height: side, Probe: leastSide, Tiles: tiles,
			Draw: func(width, height int) *raster.Bitmap {
				n := doublings(width, height)
				return sizes[n].Get(func() *raster.Bitmap { return s.draw(leastSide<<n, variant) })
			},
			Pixels:     func(width, height int) int64 { return leastSide * leastSide << (2 * doublings(width, height)) },
			PixelBytes: 9, // its colour, and its order of erosion before and after equalizing
		}
	}
	return pictures
}
