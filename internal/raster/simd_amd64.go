//go:build !noasm

package raster

import (
	"image"
	"sync/atomic"
	"unsafe"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/simd"
)

//go:noescape
func projectAVX2(run *spriteRun, b *Billboards, from, end int, circle *float32, alphaMask uint32) int

// AddBillboards adds what it can of the rows [from, end) with the current paint, and returns the first that it did not.
func (c *Chunk) AddBillboards(b *Billboards, from, end int) int {
	shortest := min(len(b.X), len(b.Y), len(b.Z), len(b.Width), len(b.Height), len(b.Rotation), len(b.R), len(b.G), len(b.B), len(b.A), len(b.Intensity))
	if !simd.On || shortest < end || c.paint.has(withRamp|withErosion|withMapping) {
		return from
	}
	alphaMask := ^uint32(0)
	if c.paint.Light {
		alphaMask = 0
	}
	for {
		from = projectAVX2(&c.run, b, from, end, &fmath.Circle[0][0], alphaMask)
		if c.run.count <= runLength-8 {
			return from
		}
		c.flush()
	}
}

// A setUpJob is the argument of setUpAVX2, which moves next and written on.
type setUpJob struct {
	sprites                      *spriteRun
	next, end                    int
	quads                        *quad
	written                      int // bytes
	levels                       *atomic.Pointer[level]
	width, height, rows, columns int32
	widens                       float32
	paint                        uint32
}

//go:noescape
func setUpAVX2(job *setUpJob)

// setUpSIMD sets up waiting sprites as setUp does, and returns the first that it did not.
func (c *Chunk) setUpSIMD(from int) int {
	p := c.paint
	if !simd.On || p.has(withEdge) || from+8 > c.run.count {
		return from
	}
	room := c.quads[len(c.quads):][:c.run.count-from]
	job := setUpJob{
		sprites: &c.run, next: from, end: c.run.count, quads: &room[0], levels: &p.levels[0], widens: p.widens, paint: c.paintID,
		width: int32(c.grid.Width), height: int32(c.grid.Height), rows: int32(p.Texture.rows), columns: int32(p.Texture.columns),
	}
	setUpAVX2(&job)
	c.quads = c.quads[:len(c.quads)+job.written/int(unsafe.Sizeof(quad{}))]
	return job.next
}

// A drawJob is the argument of the drawing kernels.
type drawJob struct {
	blocks                   *Block
	rowBytes                 int
	left, top, right, bottom int
	quads                    *quad
	order                    *uint32
	count                    int
	levels                   *atomic.Pointer[level]
}

//go:noescape
func drawMonoLightAVX2(job *drawJob)

//go:noescape
func drawMonoOverAVX2(job *drawJob)

//go:noescape
func drawColorLightAVX2(job *drawJob)

//go:noescape
func drawColorOverAVX2(job *drawJob)

const (
	// fewBlocks is the size of a box up to which finding spans costs more than it saves.
	fewBlocks = 16
	// listLength has room for a tile's blocks and the overrun of the last row. The kernels' stack frames must hold five such lists.
	listLength = TileWidth*TileHeight/8 + 32
	_          = uint(41856 - 5*4*listLength - 256)
)

// A smallBox holds the pixel offsets of the blocks of a box, row by row.
type smallBox struct{ x, y [fewBlocks]int32 }

// smallBoxes is indexed by the box's width in blocks. Only the assembly reads it.
var smallBoxes [fewBlocks + 1]smallBox

func init() {
	for width := int32(1); width <= fewBlocks; width++ {
		for i := range int32(fewBlocks) {
			smallBoxes[width].x[i], smallBoxes[width].y[i] = i%width*4, i/width*2
		}
	}
}

// quadsPerCall bounds the time spent in assembly, where the scheduler cannot interrupt.
const quadsPerCall = 1024

// drawQuadsSIMD draws quads as drawQuads does, or reports that it cannot.
func (c *Chunk) drawQuadsSIMD(target *Canvas, p *Paint, order []uint32) bool {
	if !simd.On {
		return false
	}
	job := drawJob{
		blocks: &target.blocks[0], rowBytes: target.stride * int(unsafe.Sizeof(Block{})),
		left: target.Rect.Min.X, top: target.Rect.Min.Y, right: target.Rect.Max.X, bottom: target.Rect.Max.Y,
		quads: &c.quads[0], levels: &p.levels[0],
	}
	for ; len(order) > 0; order = order[job.count:] {
		job.order, job.count = &order[0], min(len(order), quadsPerCall)
		switch {
		case p.features == 0 && p.Light:
			drawMonoLightAVX2(&job)
		case p.features == 0:
			drawMonoOverAVX2(&job)
		case p.Light:
			drawColorLightAVX2(&job)
		default:
			drawColorOverAVX2(&job)
		}
	}
	return true
}

//go:noescape
func resolveAVX2(upper, lower *uint8, blocks *Block, count int, behind *RGBA, straight bool)

// resolveSIMD resolves what it can of the canvas from its top left, and returns that part's size.
func (c *Canvas) resolveSIMD(frame *image.NRGBA, o *Output) image.Point {
	done := image.Pt(c.Rect.Dx()&^3, c.Rect.Dy()&^1)
	if !simd.On || o.Backdrop != nil || o.Linear || o.Form > Premultiplied || done.X == 0 {
		return image.Point{}
	}
	for y := c.Rect.Min.Y; y < c.Rect.Min.Y+done.Y; y += 2 {
		rows := frame.Pix[frame.PixOffset(c.Rect.Min.X, y):][:frame.Stride+4*done.X]
		resolveAVX2(&rows[0], &rows[frame.Stride], &c.Row(y)[0], done.X/4, &o.Behind, o.Form == Straight)
	}
	return done
}
