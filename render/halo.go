package render

import (
	"image"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/lanes"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/raster"
)

// A halo is the bloom of one frame. A cell is three floats: red, green and blue.
// Each row has a margin on both sides, as wide as the blur reaches.
type halo struct {
	cells, smeared  []float32 // the second is blurred only along its rows
	lit, litSmeared []interval
	gathered        []interval // by row, and then by column of tiles
}

// An interval is the cells [from, to) of a row that hold all of its light.
type interval struct{ from, to int }

func (i interval) empty() bool { return i.from >= i.to }

func (i interval) union(j interval) interval {
	switch {
	case i.empty():
		return j
	case j.empty():
		return i
	}
	return interval{min(i.from, j.from), max(i.to, j.to)}
}

// index returns where a cell starts in a halo.
func (p *bloomPlan) index(x, y int) int {
	margin := len(p.across) / 2
	return 3 * (y*(p.width+2*margin) + margin + x)
}

func (p *bloomPlan) tileColumns() int { return ((p.width-1)<<p.shift)/raster.TileWidth + 1 }

// bytes returns the memory of a halo.
func (p *bloomPlan) bytes() int64 { return 2 * 4 * int64(p.index(0, 1)) * int64(p.height) }

func (p *bloomPlan) reset(h *halo) {
	if h.cells == nil {
		h.cells, h.smeared = make([]float32, p.index(0, p.height)), make([]float32, p.index(0, p.height))
		h.lit, h.litSmeared = make([]interval, p.height), make([]interval, p.height)
		h.gathered = make([]interval, p.height*p.tileColumns())
	}
	clear(h.gathered)
	for y := range p.height {
		clear(h.cells[p.index(h.lit[y].from, y):p.index(h.lit[y].to, y)])
		clear(h.smeared[p.index(h.litSmeared[y].from, y):p.index(h.litSmeared[y].to, y)])
	}
}

// gather adds a tile's light above the threshold to its cells, keeping the hue.
func (p *bloomPlan) gather(h *halo, tile *raster.Canvas) {
	r := tile.Rect
	for top := r.Min.Y; top < r.Max.Y; top += 2 {
		row, bright := tile.Row(top), interval{} // in pixels
		for i := nextBright(row, 0, p.threshold); i < len(row); i = nextBright(row, i+1, p.threshold) {
			pixels := interval{r.Min.X + 4*i, min(r.Min.X+4*i+4, r.Max.X)}
			for y := top; y < min(top+2, r.Max.Y); y++ {
				p.gatherPixels(h.cells[p.index(0, y>>p.shift):], &row[i], pixels, y)
			}
			bright = bright.union(pixels)
		}
		for y := top; y < min(top+2, r.Max.Y) && !bright.empty(); y++ {
			all := &h.gathered[y>>p.shift*p.tileColumns()+r.Min.X/raster.TileWidth]
			*all = all.union(interval{bright.from >> p.shift, (bright.to-1)>>p.shift + 1})
		}
	}
}

// gatherPixels does so for one row of a block.
func (p *bloomPlan) gatherPixels(cells []float32, block *raster.Block, pixels interval, y int) {
	threshold, shift := p.threshold, uint8(p.shift)&31
	for x := pixels.from; x < pixels.to; x++ {
		c := block.At(x&3 | y&1<<2)
		peak := math.Float32frombits(uint32(max(ordinal(c.R), ordinal(c.G), ordinal(c.B))))
		if peak > threshold {
			cell, share := (*[3]float32)(cells[3*(x>>shift):]), fmath.Clamp(peak-threshold, 0, mostBloom)/peak
			cell[0] += float32(c.R * share)
			cell[1] += float32(c.G * share)
			cell[2] += float32(c.B * share)
		}
	}
}

// ordinal returns an integer that is ordered as light is. Integers are compared in half the time.
func ordinal(light float32) int32 { return int32(math.Float32bits(light)) }

// nextBright returns the first block from some place on that has light above a threshold, or else the end.
func nextBright(row []raster.Block, from int, threshold float32) int {
	limit := ordinal(threshold)
	above := func(v []float32) bool {
		return ordinal(v[0]) > limit || ordinal(v[1]) > limit || ordinal(v[2]) > limit || ordinal(v[3]) > limit
	}
	for i := from; i < len(row); i++ {
		b := &row[i]
		if above(b.R[:4]) || above(b.R[4:]) || above(b.G[:4]) || above(b.G[4:]) || above(b.B[:4]) || above(b.B[4:]) {
			return i
		}
	}
	return len(row)
}

// blur blurs the lit cells along their rows, and then down the columns.
func (p *bloomPlan) blur(h *halo, threads int) {
	const rowsAtOnce = 256
	reach := len(p.across) / 2
	parallel.Spans(threads, p.height, rowsAtOnce, func(from, to int) {
		for y := from; y < to; y++ {
			lit := unionOf(h.gathered[y*p.tileColumns():][:p.tileColumns()])
			if !lit.empty() {
				lit = interval{max(lit.from-reach, 0), min(lit.to+reach, p.width)}
				lanes.Combine(h.smeared[p.index(lit.from, y):p.index(lit.to, y)], p.across, h.cells[p.index(lit.from-reach, y):], 3)
			}
			h.litSmeared[y] = lit
		}
	})
	parallel.Spans(threads, p.height, rowsAtOnce, func(from, to int) {
		for y := from; y < to; y++ {
			first, end := max(y-reach, 0), min(y+reach+1, p.height)
			lit := unionOf(h.litSmeared[first:end])
			weights, stride := p.down[first-y+reach:end-y+reach], p.index(0, 1)-p.index(0, 0)
			lanes.Combine(h.cells[p.index(lit.from, y):p.index(lit.to, y)], weights, h.smeared[p.index(lit.from, first):], stride)
			h.lit[y] = lit
		}
	})
}

func unionOf(rows []interval) (all interval) {
	for _, row := range rows {
		all = all.union(row)
	}
	return all
}

// box returns a box round the pixels of a part of the frame that the blurred halo lights.
func (p *bloomPlan) box(h *halo, part image.Rectangle) (box image.Rectangle) {
	side := 1 << p.shift
	for y := max(p.taps[part.Min.Y].cell, 0); y < min(p.taps[part.Max.Y-1].cell+2, p.height); y++ {
		if lit := h.lit[y]; !lit.empty() {
			reached := image.Rect(lit.from*side, y*side, lit.to*side, (y+1)*side).Inset(-side / 2)
			box = box.Union(reached.Intersect(part))
		}
	}
	return box
}

// A haloRow is the cells under one row of a tile's pixels, and the rise from each to the next.
type haloRow struct {
	cells, rises [3 * (raster.TileWidth + 1)]float32
}

// read interpolates the cells [first, last] for a row of pixels. Those beyond the frame repeat its border.
func (p *bloomPlan) read(into *haloRow, h *halo, y, first, last int) {
	above, down := p.taps[y].cell, p.taps[y].weight
	upper, lower := max(above, 0), min(above+1, p.height-1)
	from, to := max(first, 0), min(last+1, p.width)
	cells := into.cells[:3*(last+1-first)]
	inside := cells[3*(from-first) : 3*(to-first)]
	lanes.Mix(inside, h.cells[p.index(from, upper):], 1-down, h.cells[p.index(from, lower):], down)
	copy(cells, inside[:3])
	copy(cells[len(cells)-3:], inside[len(inside)-3:])
	lanes.Mix(into.rises[:len(cells)-3], cells[3:], 1, cells, -1)
}

// add adds the halo to a canvas, interpolating between cells.
func (p *bloomPlan) add(h *halo, canvas *raster.Canvas) {
	var upper, lower haloRow
	for y := canvas.Rect.Min.Y; y < canvas.Rect.Max.Y; y += 2 {
		rows := image.Rect(canvas.Rect.Min.X, y, canvas.Rect.Max.X, min(y+2, canvas.Rect.Max.Y))
		lit := p.box(h, rows)
		if lit.Empty() {
			continue
		}
		first, last := p.taps[lit.Min.X].cell, p.taps[lit.Max.X-1].cell+1
		p.read(&upper, h, y, first, last)
		p.read(&lower, h, rows.Max.Y-1, first, last)
		blocks := canvas.Row(y)
		for x := lit.Min.X; x < lit.Max.X; x++ {
			tap := p.taps[x]
			block, lane, i := &blocks[(x-rows.Min.X)>>2], x&3, 3*(tap.cell-first)
			block.R[lane] += fmath.MulAdd(upper.rises[i], tap.weight, upper.cells[i])
			block.G[lane] += fmath.MulAdd(upper.rises[i+1], tap.weight, upper.cells[i+1])
			block.B[lane] += fmath.MulAdd(upper.rises[i+2], tap.weight, upper.cells[i+2])
			block.R[lane+4] += fmath.MulAdd(lower.rises[i], tap.weight, lower.cells[i])
			block.G[lane+4] += fmath.MulAdd(lower.rises[i+1], tap.weight, lower.cells[i+1])
			block.B[lane+4] += fmath.MulAdd(lower.rises[i+2], tap.weight, lower.cells[i+2])
		}
	}
}
