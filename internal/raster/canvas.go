package raster

import (
	"image"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// Tiles are the unit of parallel drawing. One fits in a core's second-level cache.
const (
	TileWidth  = 1 << tileShiftX
	TileHeight = 1 << tileShiftY

	tileShiftX, tileShiftY = 8, 6
)

// A Block is 4x2 pixels: the eight of each channel fill one AVX2 register, or two of NEON, top row first.
type Block struct{ R, G, B, A [8]float32 }

// At returns the pixel in a lane.
func (b *Block) At(lane int) RGBA { return RGBA{b.R[lane&7], b.G[lane&7], b.B[lane&7], b.A[lane&7]} }

// Set sets the pixel in a lane.
func (b *Block) Set(lane int, c RGBA) {
	b.R[lane&7], b.G[lane&7], b.B[lane&7], b.A[lane&7] = c.R, c.G, c.B, c.A
}

// A Canvas is a part of a frame in premultiplied float32.
type Canvas struct {
	// Rect is in the frame's pixels. Its corner is at a multiple of 4 and of 2.
	Rect     image.Rectangle
	blocks   []Block
	stride   int
	upcoming upcoming
	// Background, if the pixels hold one, adds what shows of it, or with a sign of -1 takes that away. Erasing spares it.
	Background func(sign float32)
}

// Reset makes the canvas a clear picture of this part of a frame, reusing its memory.
func (c *Canvas) Reset(r image.Rectangle) {
	// An odd stride keeps the rows of a quad out of each other's cache sets.
	c.Rect, c.stride, c.Background = r, (r.Dx()+3)/4|1, nil
	n := c.stride * ((r.Dy() + 1) / 2)
	switch {
	case c.blocks == nil:
		c.blocks = make([]Block, n)
	case n > cap(c.blocks): // it is used for parts of many sizes
		c.blocks = make([]Block, n, max(n, (TileWidth/4|1)*TileHeight/2))
	default:
		c.blocks = c.blocks[:n]
		clear(c.blocks)
	}
}

// WholeBlocks returns the part of a tile that a canvas must have, to hold what the tile has of a box.
func WholeBlocks(box, tile image.Rectangle) image.Rectangle {
	if !box.Overlaps(tile) {
		return image.Rectangle{}
	}
	return image.Rect(box.Min.X&^3, box.Min.Y&^1, (box.Max.X+3)&^3, (box.Max.Y+1)&^1).Intersect(tile)
}

// Paste copies a canvas that lies within this one.
func (c *Canvas) Paste(part *Canvas) {
	for y := part.Rect.Min.Y; y < part.Rect.Max.Y; y += 2 {
		copy(c.Row(y)[(part.Rect.Min.X-c.Rect.Min.X)>>2:], part.Row(y))
	}
}

// Row returns the blocks that hold a row of the frame, and the row above or below it.
func (c *Canvas) Row(y int) []Block {
	return c.blocks[(y-c.Rect.Min.Y)>>1*c.stride:][:(c.Rect.Dx()+3)>>2]
}

// Pixel returns the block and the lane of a pixel of the frame.
func (c *Canvas) Pixel(x, y int) (*Block, int) {
	return &c.blocks[(y-c.Rect.Min.Y)>>1*c.stride+(x-c.Rect.Min.X)>>2], x&3 | y&1<<2
}

// Update replaces every pixel by a function of its place and its colour.
func (c *Canvas) Update(change func(x, y int, c RGBA) RGBA) {
	for y := c.Rect.Min.Y; y < c.Rect.Max.Y; y++ {
		for x := c.Rect.Min.X; x < c.Rect.Max.X; x++ {
			b, lane := c.Pixel(x, y)
			b.Set(lane, change(x, y, b.At(lane)))
		}
	}
}

// UpdateLight replaces red, green and blue by a function of themselves, wherever they are above zero.
func (c *Canvas) UpdateLight(change func(float32) float32) {
	for i := range c.blocks {
		for _, channel := range [3]*[8]float32{&c.blocks[i].R, &c.blocks[i].G, &c.blocks[i].B} {
			for lane, v := range channel {
				if v > 0 {
					channel[lane] = change(v)
				}
			}
		}
	}
}

// AddBehind adds to the light what shows of a colour behind it, times a sign.
func (c *Canvas) AddBehind(behind RGBA, sign float32) {
	for i := range c.blocks {
		b := &c.blocks[i]
		for lane, alpha := range &b.A {
			share := float32(sign * (1 - alpha))
			b.R[lane] += float32(behind.R * share)
			b.G[lane] += float32(behind.G * share)
			b.B[lane] += float32(behind.B * share)
		}
	}
}

// MixIn moves every pixel a share of the way to that of another canvas of the same size.
func (c *Canvas) MixIn(other *Canvas, share float32) {
	for i := range c.blocks {
		to, from := &c.blocks[i], &other.blocks[i]
		for lane := range 8 {
			to.R[lane], to.G[lane] = fmath.Lerp(to.R[lane], from.R[lane], share), fmath.Lerp(to.G[lane], from.G[lane], share)
			to.B[lane], to.A[lane] = fmath.Lerp(to.B[lane], from.B[lane], share), fmath.Lerp(to.A[lane], from.A[lane], share)
		}
	}
}

// A Grid is the tiles of a frame.
type Grid struct {
	Width, Height int
	columns, rows int
}

// NewGrid returns the tiles of a frame of this size.
func NewGrid(width, height int) Grid {
	return Grid{width, height, (width + TileWidth - 1) / TileWidth, (height + TileHeight - 1) / TileHeight}
}

// Tiles returns the number of tiles.
func (g Grid) Tiles() int { return g.columns * g.rows }

// Tile returns the pixels of a tile.
func (g Grid) Tile(tile int) image.Rectangle {
	x, y := tile%g.columns*TileWidth, tile/g.columns*TileHeight
	return image.Rect(x, y, min(x+TileWidth, g.Width), min(y+TileHeight, g.Height))
}
