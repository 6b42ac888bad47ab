package render

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/raster"
)

// Bloom spreads a halo round bright light. It adds light and no coverage, so it is right over any background.
type Bloom struct {
	Strength float64
	// Radius is a fraction of the frame's shorter side, up to 0.2.
	Radius float64
	// Threshold is the brightness above which light blooms.
	Threshold float64
}

const (
	sigmaPerRadius = 0.6
	sigmasReached  = 3
	mostRadius     = 0.2
	// mostBloom keeps one wildly bright pixel from showing the square end of the blur.
	mostBloom = 16
)

// reach returns how far the halo extends, as a fraction of the frame. b may be nil.
func (b *Bloom) reach() float64 {
	if b == nil || b.Strength <= 0 || b.Radius <= 0 {
		return 0
	}
	return float64(min(b.Radius, mostRadius) * (sigmaPerRadius * sigmasReached))
}

// A bloomPlan is a Bloom for one size of frame. The halo is smooth, so it is blurred on a coarser grid.
type bloomPlan struct {
	threshold     float32
	shift         int // a cell of the grid is 1<<shift pixels a side
	width, height int // in cells
	weights       []float32
	gain          float32
}

type light struct{ r, g, b float32 }

func (l light) plus(m light, weight float32) light {
	return light{fmath.MulAdd(m.r, weight, l.r), fmath.MulAdd(m.g, weight, l.g), fmath.MulAdd(m.b, weight, l.b)}
}

// plan returns nil if there is no bloom.
func (b *Bloom) plan(width, height int) *bloomPlan {
	if b.reach() == 0 {
		return nil
	}
	p := &bloomPlan{threshold: float32(b.Threshold)}
	// With a blur of less than 1.5 cells, halos would shimmer as sparks cross the grid.
	sigma := float64(b.reach() / sigmasReached * float64(min(width, height)))
	for ; sigma > 3 && 2<<p.shift <= raster.TileHeight; p.shift++ {
		sigma = float64(sigma / 2)
	}
	p.width, p.height = (width-1)>>p.shift+1, (height-1)>>p.shift+1
	half := max(int(sigma*sigmasReached)-1, 1) // one less, for the spread of sampling between cells
	bell := func(i int) float64 { return fmath.Exp(-float64(i*i) / (2 * sigma * sigma)) }
	sum := 0.0
	for i := -half; i <= half; i++ {
		weight := bell(i) - bell(half+1) // so that the halo ends at zero
		p.weights, sum = append(p.weights, float32(weight)), sum+weight
	}
	p.gain = float32(b.Strength / (sum * sum) / math.Ldexp(1, 2*p.shift))
	return p
}

// A halo is the bloom of one frame.
type halo struct{ cells, across []light }

func (p *bloomPlan) reset(h *halo) {
	if h.cells == nil {
		h.cells, h.across = make([]light, p.width*p.height), make([]light, p.width*p.height)
	}
	clear(h.cells)
	clear(h.across)
}

// gather adds a tile's light above the threshold to its cells, keeping the hue.
func (p *bloomPlan) gather(h *halo, tile *raster.Canvas) {
	r := tile.Rect
	for top := r.Min.Y; top < r.Max.Y; top += 2 {
		row := tile.Row(top)
		for i := range row {
			block := &row[i]
			for lane := range 8 {
				c := light{block.R[lane], block.G[lane], block.B[lane]}
				if c.r <= p.threshold && c.g <= p.threshold && c.b <= p.threshold {
					continue
				}
				if x, y := r.Min.X+4*i+lane&3, top+lane>>2; x < r.Max.X && y < r.Max.Y {
					peak := max(c.r, c.g, c.b)
					cell := &h.cells[y>>p.shift*p.width+x>>p.shift]
					*cell = cell.plus(c, min(peak-p.threshold, mostBloom)/peak)
				}
			}
		}
	}
}

// blur spreads each lit cell along its row, and then gathers down the columns. Most cells are dark, and are skipped.
func (p *bloomPlan) blur(h *halo, threads int) {
	const rowsAtOnce = 64
	half := len(p.weights) / 2
	lit := make([][2]int, p.height) // the cells of each row that hold light
	parallel.Spans(threads, p.height, rowsAtOnce, func(from, to int) {
		for y := from; y < to; y++ {
			row, out := h.cells[y*p.width:][:p.width], h.across[y*p.width:][:p.width]
			lit[y] = [2]int{p.width, 0}
			for x, c := range row {
				if c == (light{}) {
					continue
				}
				first, end := max(x-half, 0), min(x+half+1, p.width)
				for i := first; i < end; i++ {
					out[i] = out[i].plus(c, p.weights[i-x+half])
				}
				lit[y] = [2]int{min(lit[y][0], first), end}
			}
		}
	})
	parallel.Spans(threads, p.height, rowsAtOnce, func(from, to int) {
		for y := from; y < to; y++ {
			out := h.cells[y*p.width:][:p.width]
			clear(out)
			for j := max(y-half, 0); j < min(y+half+1, p.height); j++ {
				row, weight := h.across[j*p.width:][:p.width], p.weights[j-y+half]*p.gain
				for x := lit[j][0]; x < lit[j][1]; x++ {
					out[x] = out[x].plus(row[x], weight)
				}
			}
		}
	})
}

// between returns the cell before a pixel's centre, which may be -1, and the weight of the one after.
func (p *bloomPlan) between(pixel int) (int, float32) {
	halves := 2*pixel + 1 - 1<<p.shift
	return halves >> (p.shift + 1), float32(halves&(2<<p.shift-1)) / float32(int(2)<<p.shift)
}

// add adds the halo to a tile, interpolating between cells.
func (p *bloomPlan) add(h *halo, tile *raster.Canvas) {
	var (
		cells   [raster.TileWidth + 2]light
		weights [raster.TileHeight]float32 // of the right-hand cell, by a pixel's place in a cell
	)
	r, side := tile.Rect, 1<<p.shift
	for x := range side {
		_, weights[x] = p.between(x)
	}
	first, _ := p.between(r.Min.X)
	last, _ := p.between(r.Max.X - 1)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		above, down := p.between(y)
		upper, lower := h.cells[max(above, 0)*p.width:], h.cells[min(above+1, p.height-1)*p.width:]
		from, to := last+2, first
		for i := first; i <= last+1; i++ {
			x := min(max(i, 0), p.width-1)
			if cells[i-first] = (light{}).plus(upper[x], 1-down).plus(lower[x], down); cells[i-first] != (light{}) {
				from, to = min(from, i), i
			}
		}
		row, lanes := tile.Row(y), y&1<<2
		for x := max((from-1)<<p.shift, r.Min.X); x < min((to+2)<<p.shift, r.Max.X); x++ {
			i, across := (2*x+1-side)>>(p.shift+1)-first, weights[x&(side-1)]
			a, b, block, lane := &cells[i], &cells[i+1], &row[(x-r.Min.X)>>2], (x&3|lanes)&7
			block.R[lane] += fmath.Lerp(a.r, b.r, across)
			block.G[lane] += fmath.Lerp(a.g, b.g, across)
			block.B[lane] += fmath.Lerp(a.b, b.b, across)
		}
	}
}
