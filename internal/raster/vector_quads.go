//go:build (amd64 || arm64) && !noasm

package raster

import (
	"structs"
	"sync"
	"sync/atomic"
	"unsafe"
)

// boxCount is how many quads are clipped at once. It also bounds the time in assembly, where the scheduler cannot interrupt.
const boxCount = 32

type boxColumn = [boxCount]int32

// boxes are quads that are clipped to a tile, as columns. A box's blocks are numbered row by row.
type boxes struct {
	quad, upcoming   [boxCount]uint32 // indices: of the quad, and of one to prefetch meanwhile
	count, perColumn boxColumn        // its blocks, and a reciprocal of those in a row
	listBytes        boxColumn        // of their candidates
	block, blockGap  boxColumn        // the bytes to the first block, and those that each row skips
	split            boxColumn        // not 0 if each half of a block needs a patch of its own
	diagonalReach    boxColumn        // as for an axis, of u+v and u-v
	u, v             boxAxis
}

// A boxAxis is a coordinate, in 16.16 texels. For each block, it is the least within the left-hand patch.
type boxAxis struct {
	first, step, gap  boxColumn // at the first block, and what each block and each row adds
	least             boxColumn // from that of a block's first pixel
	toRight           boxColumn // to the right-hand patch
	fromCenter, reach boxColumn // from the middle of the block, and from there to its corners
}

// candidates are eight blocks of a box.
type candidates struct {
	block       [8]int32 // in bytes
	left, right patches
}

type patches struct {
	offset    [8]int32 // in a plane, in bytes
	fractions [8]int32 // of u, and of v in the high half
}

const (
	tileBlocks = TileWidth * TileHeight / 8
	_          = uint(candidatesSize-unsafe.Sizeof(candidates{})) + uint(unsafe.Sizeof(candidates{})-candidatesSize)
)

// A drawJob is over 32 kB, so Go starts it at a page, which keeps the lanes aligned.
type drawJob struct {
	_ structs.HostLayout // only the assembly names most of its fields

	count                            int
	blocks                           *Block
	stride, left, top, right, bottom int32
	quads                            *quad
	levels                           *atomic.Pointer[level]
	packings                         *[256]packing
	upcoming                         *quad
	_                                [56]byte

	// The blocks of the box in hand, and the offsets among them of those to draw.
	candidates [tileBlocks / 8]candidates
	boxes      boxes
	kept       [tileBlocks + 8]int32
}

var drawJobs = sync.Pool{New: func() any { return &drawJob{packings: packings} }}

// drawQuadsSIMD draws quads as drawQuads does, from levels in strips.
func (c *Chunk) drawQuadsSIMD(target *Canvas, p *Paint, order []uint32) {
	draw := drawColorOverVector
	switch white := !p.has(withColor); {
	case white && p.Light:
		draw = drawWhiteLightVector
	case white:
		draw = drawWhiteOverVector
	case p.Light:
		draw = drawColorLightVector
	}
	job, r := drawJobs.Get().(*drawJob), target.Rect
	job.blocks, job.stride, job.quads, job.levels = &target.blocks[0], int32(target.stride), &c.quads[0], &p.levels[0]
	job.left, job.top, job.right, job.bottom = int32(r.Min.X), int32(r.Min.Y), int32(r.Max.X), int32(r.Max.Y)
	soon := &target.upcoming
	job.upcoming = unsafe.SliceData(soon.quads)
	for ; len(order) > 0; order = order[job.count:] {
		job.count = copy(job.boxes.quad[:], order)
		clear(job.boxes.quad[job.count:]) // spare lanes must name a quad too
		soon.order = soon.order[copy(job.boxes.upcoming[:job.count], soon.order):]
		clipQuadsVector(job)
		draw(job)
	}
	job.blocks, job.quads, job.levels, job.upcoming = nil, nil, nil, nil
	drawJobs.Put(job)
}
