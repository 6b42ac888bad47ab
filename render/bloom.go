package render

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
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
	// The weights of the blur, along a row and down a column. The second have the strength in them.
	across, down []float32
	taps         []tap            // by a pixel's x or y
	stretches    []raster.Stretch // the same for each column of blocks
}

// A tap is the cell before a pixel's centre, which may be -1, and the weight of the one after.
type tap struct {
	cell   int
	weight float32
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
		p.across, sum = append(p.across, float32(weight)), sum+weight
	}
	gain := float32(b.Strength / (sum * sum) / math.Ldexp(1, 2*p.shift))
	for _, weight := range p.across {
		p.down = append(p.down, weight*gain)
	}
	for pixel := range max(width, height) {
		halves := 2*pixel + 1 - 1<<p.shift
		p.taps = append(p.taps, tap{halves >> (p.shift + 1), float32(halves&(2<<p.shift-1)) / float32(int(2)<<p.shift)})
	}
	for x := 0; x < width; x += 4 {
		cells, weights := [4]int{}, [4]float32{}
		for i := range cells {
			tap := p.taps[min(x+i, width-1)]
			cells[i], weights[i] = tap.cell, tap.weight
		}
		p.stretches = append(p.stretches, raster.NewStretch(cells, weights))
	}
	return p
}
