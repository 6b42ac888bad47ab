package render

import (
	"image"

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
	r, glare := tile.Rect, raster.Glare{Threshold: p.threshold, Most: mostBloom}
	for top := r.Min.Y; top < r.Max.Y; top += 2 {
		row, bright := tile.Row(top), interval{} // in pixels
		glare.Find(row)
		for i, lanes := range glare.Lanes[:len(row)] {
			if lanes == 0 {
				continue
			}
			pixels := interval{r.Min.X + 4*i, min(r.Min.X+4*i+4, r.Max.X)}
			for y := top; y < min(top+2, r.Max.Y); y++ {
				p.gatherPixels(h.cells[p.index(0, y>>p.shift):], &glare.Light[i], lanes, pixels, y)
			}
			bright = bright.union(pixels)
		}
		for y := top; y < min(top+2, r.Max.Y) && !bright.empty(); y++ {
			all := &h.gathered[y>>p.shift*p.tileColumns()+r.Min.X/raster.TileWidth]
			*all = all.union(interval{bright.from >> p.shift, (bright.to-1)>>p.shift + 1})
		}
	}
}

// gatherPixels does so for some lanes, in one row of a block.
func (p *bloomPlan) gatherPixels(cells []float32, light *raster.Block, lanes uint, pixels interval, y int) {
	shift := uint8(p.shift) & 31
	for x := pixels.from; x < pixels.to; x++ {
		if lane := x&3 | y&1<<2; lanes>>lane&1 != 0 {
			cell := (*[3]float32)(cells[3*(x>>shift):])
			cell[0], cell[1], cell[2] = cell[0]+light.R[lane], cell[1]+light.G[lane], cell[2]+light.B[lane]
		}
	}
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

// read interpolates the cells [first, last] for a row of pixels. Those beyond the frame repeat its border.
func (p *bloomPlan) read(into *raster.CellRow, h *halo, y, first, last int) {
	above, down := p.taps[y].cell, p.taps[y].weight
	upper, lower := max(above, 0), min(above+1, p.height-1)
	from, to := max(first, 0), min(last+1, p.width)
	cells := into.Cells[:3*(last+1-first)]
	inside := cells[3*(from-first) : 3*(to-first)]
	lanes.Mix(inside, h.cells[p.index(from, upper):], 1-down, h.cells[p.index(from, lower):], down)
	copy(cells, inside[:3])
	copy(cells[len(cells)-3:], inside[len(inside)-3:])
	lanes.Mix(into.Rises[:len(cells)-3], cells[3:], 1, cells, -1)
}

// add adds the halo to a canvas, interpolating between cells.
func (p *bloomPlan) add(h *halo, canvas *raster.Canvas) {
	var upper, lower raster.CellRow
	for y := canvas.Rect.Min.Y; y < canvas.Rect.Max.Y; y += 2 {
		rows := image.Rect(canvas.Rect.Min.X, y, canvas.Rect.Max.X, min(y+2, canvas.Rect.Max.Y))
		lit := p.box(h, rows)
		if lit.Empty() {
			continue
		}
		from, to := lit.Min.X/4, (lit.Max.X+3)/4 // in blocks
		first, last := p.taps[4*from].cell, p.taps[min(4*to, rows.Max.X)-1].cell+1
		p.read(&upper, h, y, first, last)
		p.read(&lower, h, rows.Max.Y-1, first, last)
		raster.AddStretched(canvas.Row(y)[from-rows.Min.X/4:][:to-from], p.stretches[from:], &upper, &lower)
	}
}
