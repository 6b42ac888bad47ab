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
	homes    []int32 // where the next quad goes whose first tile is each
	sources  []int32 // of the quads in their sorted order
}

var drafts = sync.Pool{New: func() any { return new(draft) }}

func zeroed(counts []int32, n int) []int32 {
	counts = slices.Grow(counts[:0], n)[:n]
	clear(counts)
	return counts
}

// Bin sorts the primitives into tiles. Call it once, after the last is added.
//
// It also stores the quads of a tile together, so that drawing reads memory in order.
func (c *Chunk) Bin() {
	c.flush()
	tiles, columns := c.grid.Tiles(), c.grid.columns
	c.starts, c.homes = zeroed(c.starts, tiles+2), zeroed(c.homes, tiles+1)
	// Counting one place along leaves each tile's start in place once the order is filled.
	next, homes, quads := c.starts[1:], c.homes, c.quads
	for i := range quads {
		left, top, right, bottom := quads[i].tiles()
		homes[top*columns+left+1]++
		for row := top; (left^right)|(top^bottom) != 0 && row <= bottom; row++ {
			for tile := max(row*columns+left, top*columns+left+1); tile <= row*columns+right; tile++ {
				next[tile+1]++
			}
		}
	}
	for tile := range tiles {
		next[tile+1] += next[tile] + homes[tile+1]
		homes[tile+1] += homes[tile]
	}
	total := int(next[tiles])
	order, sorted := slices.Grow(c.order[:0], total)[:total], slices.Grow(c.sorted[:0], len(quads))[:len(quads)]
	sources := zeroed(c.sources, len(quads))
	for i := range quads {
		left, top, right, bottom := quads[i].tiles()
		home := top*columns + left
		place := homes[home]
		if homes[home]++; len(c.edges) > 0 {
			place = int32(i) // beside its edge
		}
		sources[place] = int32(i)
		order[next[home]] = uint32(place)
		next[home]++
		for row := top; (left^right)|(top^bottom) != 0 && row <= bottom; row++ {
			for tile := max(row*columns+left, home+1); tile <= row*columns+right; tile++ {
				order[next[tile]] = uint32(place)
				next[tile]++
			}
		}
	}
	for place, i := range sources { // in this direction, the scattered side is the one in the cache
		sorted[place] = quads[i]
	}
	c.unsorted, c.sources = quads, sources
	drafts.Put(c.draft)
	c.draft, c.quads, c.order, c.sorted = nil, sorted, order, nil
}
