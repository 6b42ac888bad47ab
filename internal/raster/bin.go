package raster

import (
	"slices"
	"sync"
)

// A draft is the memory in which a chunk is filled. There is about one for each thread, so it stays in the cache.
type draft struct {
	waiting  waiting
	run      spriteRun
	unsorted []quad
	homes    []int32
	firsts   []uint32 // each quad's first tile
	sources  []int32  // of the quads in their sorted order
}

var drafts = sync.Pool{New: func() any { return new(draft) }}

func resized[T any](list []T, n int) []T { return slices.Grow(list[:0], n)[:n] }

func zeroed(counts []int32, n int) []int32 {
	counts = resized(counts, n)
	clear(counts)
	return counts
}

// Bin sorts the primitives into tiles. Call it once, after the last is added.
//
// It also stores the quads of a tile together, so that drawing reads memory in order.
func (c *Chunk) Bin() {
	c.flush()
	tiles, count := c.grid.Tiles(), len(c.quads)
	c.starts, c.homes = zeroed(c.starts, tiles+2), zeroed(c.homes, tiles+2)
	c.firsts, c.sources = resized(c.firsts, count), resized(c.sources, count)
	// Counting one place along leaves each tile's start in place once it is filled.
	next, homes := c.starts[1:], c.homes[1:]
	c.countVisits(next[1:], homes[1:])
	for tile := range tiles {
		next[tile+1] += next[tile] + homes[tile+1]
		homes[tile+1] += homes[tile]
	}
	c.order = resized(c.order, int(next[tiles]))
	c.listVisits(next, homes)

	quads, sorted := c.quads, resized(c.sorted, count)
	for place, i := range c.sources { // in this direction, the scattered side is the one in the cache
		sorted[place] = quads[i]
	}
	c.unsorted = quads
	drafts.Put(c.draft)
	c.draft, c.quads, c.sorted = nil, sorted, nil
}

// sprawls marks the first tile of a quad that touches others.
const sprawls = 1 << 31

// countVisits counts for each tile the quads that start in it, and the others that touch it.
func (c *Chunk) countVisits(others, homes []int32) {
	quads, columns := c.quads, c.grid.columns
	firsts, sprawling, count := c.firsts[:len(quads)], c.sources, 0
	for i := range quads { // with no branch, as it could not be predicted
		left, top, right, bottom := quads[i].tiles()
		first := top*columns + left
		mark := uint32(left-right+top-bottom) & sprawls
		homes[first]++
		firsts[i], sprawling[count] = uint32(first)|mark, int32(i)
		count += int(mark / sprawls)
	}
	for _, i := range sprawling[:count] {
		quads[i].furtherTiles(columns, func(tile int) { others[tile]++ })
	}
}

// listVisits gives each quad its place, and adds that to the order of each tile that it touches.
func (c *Chunk) listVisits(next, homes []int32) {
	order, sources, stay := c.order, c.sources, len(c.edges) > 0
	for i, first := range c.firsts {
		home := first &^ sprawls
		place, entry := homes[home], next[home]
		homes[home], next[home] = place+1, entry+1
		if stay {
			place = int32(i) // beside its edge
		}
		sources[place], order[entry] = int32(i), uint32(place)
		if first&sprawls != 0 {
			c.listFurther(&c.quads[i], next, place)
		}
	}
}

func (c *Chunk) listFurther(q *quad, next []int32, place int32) {
	q.furtherTiles(c.grid.columns, func(tile int) {
		c.order[next[tile]] = uint32(place)
		next[tile]++
	})
}

// furtherTiles visits the tiles that a quad touches, after its first.
func (q *quad) furtherTiles(columns int, visit func(tile int)) {
	left, top, right, bottom := q.tiles()
	if right-left+bottom-top == 1 { // as for most small ones
		visit(bottom*columns + right)
		return
	}
	for row, skip := top, 1; row <= bottom; row, skip = row+1, 0 {
		for tile := row*columns + left + skip; tile <= row*columns+right; tile++ {
			visit(tile)
		}
	}
}
