package raster

import (
	"image"
	"slices"
	"unsafe"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/simd"
)

// A Chunk is a run of primitives in drawing order, sorted into tiles. Threads
// fill chunks side by side, and a tile is drawn from all of them in turn.
type Chunk struct {
	grid          Grid
	width, height float32

	quads   []quad // a facet or a solid has one too, for its box and its paint
	edges   []edge // beside quads, once a paint has needed one
	facets  []facet
	solids  []Solid
	paints  []*Paint
	paint   *Paint // the current one
	paintID uint32
	// The layers of surfaces whose paints have a Mapping, and what the last were made for.
	layers  []layers
	layered *Paint
	surface Surface

	// Between Reset and Bin, quads is the draft's memory, and the chunk's own waits in sorted.
	*draft
	sorted []quad

	starts []int32  // of each tile's part of order, and the end of the last
	order  []uint32 // indices into quads

	mostBytes int64 // of its facets, or 0
	full      bool
}

// A primitive is what a quad record stands for. It is kept in the top bits of the record's paint.
type primitive uint32

const (
	aQuad primitive = iota
	aFacet
	aShadedFacet // whose tint varies
	aSolid
	primitives

	primitiveShift = 30
)

// Reset empties the chunk, for a frame with these tiles.
func (c *Chunk) Reset(grid Grid, expected int) {
	c.grid, c.width, c.height = grid, float32(grid.Width), float32(grid.Height)
	c.draft = drafts.Get().(*draft)
	c.sorted, c.quads = c.quads, slices.Grow(c.unsorted[:0], expected)
	c.edges, c.facets, c.solids, c.layers = c.edges[:0], c.facets[:0], c.solids[:0], c.layers[:0]
	c.paints, c.paint, c.layered = c.paints[:0], nil, nil
	c.mostBytes, c.full = 0, false
}

// Bound limits the memory of the chunk's triangles until it is reset, as one particle may have any number.
func (c *Chunk) Bound(bytes int64) { c.mostBytes = bytes }

// Full reports that triangles were left out, for the bound or for the process's own limit.
func (c *Chunk) Full() bool { return c.full }

// growFacets makes room for one more, unless the chunk is full.
func (c *Chunk) growFacets() bool {
	const each = int64(unsafe.Sizeof(facet{}) + 2*unsafe.Sizeof(quad{})) // its quad is drafted, and then sorted
	if bytes := each * int64(len(c.facets)) * 5 / 4; c.mostBytes > 0 && !c.full {
		c.full = bytes > c.mostBytes || limit.Reserve("triangles", bytes) != nil
	}
	if !c.full {
		c.facets = slices.Grow(c.facets, 1+min(len(c.facets), 4096)) // small steps would copy much more
	}
	return !c.full
}

// Len returns the number of primitives that touch the frame, once they are binned.
func (c *Chunk) Len() int { return len(c.quads) }

// Bytes returns the memory that the binned primitives take.
func (c *Chunk) Bytes() int64 {
	return int64(len(c.quads)*int(unsafe.Sizeof(quad{}))+len(c.edges)*int(unsafe.Sizeof(edge{}))+len(c.solids)*int(unsafe.Sizeof(Solid{}))) +
		int64(len(c.facets))*int64(unsafe.Sizeof(facet{})) + int64(len(c.layers))*int64(unsafe.Sizeof(layers{})) +
		4*int64(len(c.order)+len(c.starts))
}

// Use sets the paint for the primitives added from now on.
func (c *Chunk) Use(p *Paint) {
	if p == c.paint {
		return
	}
	c.flush()
	id := slices.Index(c.paints, p)
	if id < 0 {
		id, c.paints = len(c.paints), append(c.paints, p)
	}
	c.paint, c.paintID = p, uint32(id)
}

// Touches reports whether the chunk has anything for a tile.
func (c *Chunk) Touches(tile int) bool { return c.starts[tile] < c.starts[tile+1] }

// Box returns a box round the chunk's primitives for a tile.
func (c *Chunk) Box(tile int) (box image.Rectangle) {
	const crowd = 512 // so many are likely to fill the tile, and are not worth reading
	order := c.order[c.starts[tile]:c.starts[tile+1]]
	if len(order) > crowd {
		return c.grid.Tile(tile)
	}
	for _, index := range order {
		q := &c.quads[index]
		box = box.Union(image.Rect(int(q.left), int(q.top), int(q.right), int(q.bottom)))
	}
	return box
}

// upcoming is quads that will be drawn soon.
type upcoming struct {
	quads []quad
	order []uint32
}

// Expect says that this chunk is drawn on a canvas after the next one, so that its quads can be fetched meanwhile.
func (c *Chunk) Expect(target *Canvas, tile int) {
	target.upcoming = upcoming{c.quads, c.order[c.starts[tile]:c.starts[tile+1]]}
}

// Draw draws the chunk's primitives for a tile onto a canvas, which must have all of the tile that is in their Box.
func (c *Chunk) Draw(target *Canvas, tile int) {
	order := c.order[c.starts[tile]:c.starts[tile+1]]
	uniform := len(c.paints) == 1 && len(c.facets)+len(c.solids) == 0
	for len(order) > 0 {
		id, n := c.quads[order[0]].paint, len(order)
		if !uniform {
			n = 1
			for n < len(order) && c.quads[order[n]].paint == id {
				n++
			}
		}
		paint, kind := c.paints[id%(1<<primitiveShift)], primitive(id>>primitiveShift)
		switch {
		case kind == aQuad && paint.layout == inStrips:
			c.drawQuadsSIMD(target, paint, order[:n])
		case kind == aQuad && !paint.has(^withColor) && !simd.On:
			c.drawQuads(target, paint, order[:n])
		default:
			c.drawInStages(target, paint, kind, order[:n])
		}
		order = order[n:]
	}
}
