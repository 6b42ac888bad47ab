package raster

import "slices"

// listFacets adds the blocks of some facets. It copies a run of them first, so that their misses of the cache overlap.
func (c *Chunk) listFacets(p *pipeline, order []uint32) {
	for run := range slices.Chunk(order, len(p.facets)) {
		for i, index := range run {
			p.facets[i] = c.facets[c.quads[index].level]
		}
		for i, index := range run {
			p.facets[i].list(p, &c.quads[index])
		}
		p.flush() // the fragments point to the copies
	}
}

// list adds the blocks that the facet touches within its box.
func (f *facet) list(p *pipeline, box *quad) {
	left, top, right, bottom := box.within(p.target)
	rows, first := &p.rows, top&^1
	for i, from := range f.corners {
		traceEdge(rows, from, f.corners[(i+1)&3], top, bottom)
	}
	if top&1 != 0 {
		rows[0].before[0], rows[0].past[0] = right, left
	}
	if last := &rows[(bottom-1-first)>>1]; bottom&1 != 0 {
		last.before[1], last.past[1] = right, left
	}
	for i := range rows[:(bottom-first+1)>>1] {
		row := &rows[i]
		from, to := max(min(row.before[0], row.before[1])+1, left), min(max(row.past[0], row.past[1]), right)
		if from < to {
			p.addRow(&f.shape, first+2*int32(i), from, to, row)
		}
	}
}

// traceEdge notes where an edge crosses the rows of pixels [top, bottom).
// Two facets trace the edge that they share alike, from its top, so each pixel falls to one.
func traceEdge(rows *[TileHeight / 2]blockRow, from, to subpixel, top, bottom int32) {
	const fraction = 30 // bits of a subpixel
	rises := to.y < from.y
	if rises {
		from, to = to, from
	}
	y, end := max(firstCenter(from.y), top), min(firstCenter(to.y), bottom)
	if y >= end {
		return
	}
	// The slope is rounded down, so that a centre right on the edge is not before it.
	slope := int64(to.x-from.x)<<fraction/int64(to.y-from.y) + int64(to.x-from.x)>>63
	x := int64(from.x+subpixels/2)<<fraction - 1 + slope*int64(y*subpixels+subpixels/2-from.y)
	for y, end = y-top&^1, end-top&^1; y < end; y, x = y+1, x+slope*subpixels {
		if row := &rows[y>>1&(TileHeight/2-1)]; rises {
			row.before[y&1] = int32(x>>(fraction+8)) - 1
		} else {
			row.past[y&1] = int32(x >> (fraction + 8))
		}
	}
}
