//go:build (amd64 || arm64) && !noasm

package raster

import (
	"image"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/simd"
)

// This file and vector_quads.go call the assembly. A job is the argument of a kernel, and kernelgen names its fields.

// A packing closes the gaps between the lanes that a mask keeps.
type packing struct {
	sources          [8]int32 // the offsets of those lanes in a vector, in bytes
	quadOffsets      [8]int32 // where each lane's quad goes. The others go to the last place, which they leave free
	bytes, quadBytes int      // of what is kept
	_                [48]byte
}

// packings is indexed by the mask.
var packings = func() *[256]packing {
	const quadSize = int(unsafe.Sizeof(quad{}))
	table := new([256]packing)
	for mask := range table {
		p := &table[mask]
		for lane := range 8 {
			p.quadOffsets[lane] = int32(7 * quadSize)
			if mask>>lane&1 != 0 {
				place := bits.OnesCount(uint(mask) & (1<<lane - 1))
				p.sources[place], p.quadOffsets[lane] = int32(4*lane), int32(place*quadSize)
				p.bytes, p.quadBytes = p.bytes+4, p.quadBytes+quadSize
			}
		}
	}
	return table
}()

// A projectJob's kernel moves next on.
type projectJob struct {
	billboards *Billboards
	next, end  int
	to         *float32 // the first free row of a spriteRun
	circle     *float32
	alphaMask  int32
}

// AddBillboards adds what it can of the rows [from, end) with the current paint, and returns the first that it did not.
func (c *Chunk) AddBillboards(b *Billboards, from, end int) int {
	if !simd.On || b.shortest() < end || c.paint.has(withRamp|withErosion|withMapping) {
		return from
	}
	job := projectJob{billboards: b, next: from, end: from, circle: &fmath.Circle[0][0], alphaMask: -1}
	if c.paint.Light {
		job.alphaMask = 0
	}
	for job.next == job.end && end-job.next >= 8 {
		first := job.next
		job.to, job.end = &c.run.x[c.run.count], first+min(end-first, runLength-c.run.count)&^7
		projectVector(&job)
		c.run.count += job.next - first
		if c.run.count > runLength-8 {
			c.flush()
		}
	}
	return job.next
}

// A setUpJob's kernel moves next on, and leaves in last the end of the quads that it wrote.
type setUpJob struct {
	sprites                      *spriteRun
	next, end                    int
	quads                        *quad
	last                         uintptr
	levels                       *atomic.Pointer[level]
	packings                     *[256]packing
	waiting                      *waiting
	width, height, rows, columns int32
	widens                       float32
	paint                        uint32
}

// setUpSIMD sets up waiting sprites as setUp does, and returns the first that it did not.
func (c *Chunk) setUpSIMD(from int) int {
	p, count := c.paint, (c.run.count-from)&^7
	if !simd.On || p.has(withEdge) || count == 0 {
		return from
	}
	room := &c.quads[len(c.quads):][:count][0]
	start := uintptr(unsafe.Pointer(room))
	job := setUpJob{
		sprites: &c.run, next: from, end: from + count, quads: room, last: start, levels: &p.levels[0],
		packings: packings, waiting: &c.waiting, widens: p.widens, paint: c.paintID,
		width: int32(c.grid.Width), height: int32(c.grid.Height), rows: int32(p.Texture.rows), columns: int32(p.Texture.columns),
	}
	setUpVector(&job)
	c.quads = c.quads[:len(c.quads)+int((job.last-start)/unsafe.Sizeof(quad{}))]
	return job.next
}

// findSIMD does Find's work, if the assembly is in use.
func (g *Glare) findSIMD() bool {
	if simd.On {
		findGlareVector(g)
	}
	return simd.On
}

// addSIMD does AddStretched's work, if the cells of a block lie within eight floats.
func (j *stretchJob) addSIMD() bool {
	if !simd.On || j.stretches[0].offsets[3] >= 8 {
		return false
	}
	addStretchedVector(j)
	return true
}

type resolveJob struct {
	upper, lower *uint8
	blocks       *Block
	count        int
	behind       RGBA
}

// resolveSIMD resolves what it can of the canvas from its top left, and returns that part's size.
func (c *Canvas) resolveSIMD(frame *image.NRGBA, o *Output) image.Point {
	done := image.Pt(c.Rect.Dx()&^3, c.Rect.Dy()&^1)
	if !simd.On || o.Backdrop != nil || o.Linear || o.Form > Premultiplied || done.X == 0 {
		return image.Point{}
	}
	job := resolveJob{count: done.X / 4, behind: o.Behind}
	for y := c.Rect.Min.Y; y < c.Rect.Min.Y+done.Y; y += 2 {
		rows := frame.Pix[frame.PixOffset(c.Rect.Min.X, y):][:frame.Stride+4*done.X]
		job.upper, job.lower, job.blocks = &rows[0], &rows[frame.Stride], &c.Row(y)[0]
		if o.Form == Straight {
			resolveStraightVector(&job)
		} else {
			resolvePremultipliedVector(&job)
		}
	}
	return done
}
