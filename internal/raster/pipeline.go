package raster

import (
	"sync"
	"unsafe"
)

// A fragment is one block's worth of a primitive, on its way through the stages. kernelgen names its fields.
type fragment struct {
	target *Block
	shape  *shape
	x, y   int32 // of the block's first pixel
	row    blockRow
	_      [24]byte // the lanes start at a cache line

	texelU, texelV [8]int32 // word coordinates in a level, 16.16
	word           [8]int32
	shown          lanes // the share of the texel that edges and erosion leave
	depth          lanes // one over a facet's nearness, and 0 outside it
	r, g, b, a     lanes
	opacity        lanes // alpha, once it is tinted
	coverage       lanes
	spaces         [3]coordinates
	samples        [4]sampled
	_              lanes // so that the next starts at a cache line too
}

type lanes = [8]float32

// A blockRow is two rows of pixels. In each, a facet has the pixels between two others.
type blockRow struct {
	before, past [2]int32
}

// coordinates run from 0 to 1 over a texture. The spreads are the squares of their changes in a pixel.
type coordinates struct{ u, v, spreadU, spreadV lanes }

// The coordinates of a fragment.
const flatSpace, polarSpace, warpedSpace = 0, 1, 2

// sampled is one channel of a texture, from 0 to fullSample.
type sampled struct{ value lanes }

// The samples of a fragment.
const orderSample, maskSample, pushUSample, pushVSample = 0, 1, 2, 3

// A shape is what the stages know of a primitive.
type shape struct {
	level           *level
	layers          *layers
	tint            RGBA // divided by fullSample
	heat, threshold float32

	// For a facet: its attributes times its nearness, counted from the pixel x, y.
	x, y                       int32
	leastNearness              float32
	nearness, u, v, r, g, b, a plane

	// For a quad.
	steps steps
	edge  edge
}

// A plane is a value at the centre of a pixel, and its changes a pixel to the right and a pixel down.
type plane struct{ at, perX, perY float32 }

// steps are a quad's coordinates.
type steps struct{ u, v, uPerX, vPerX, uPerY, vPerY uint32 }

func pick(condition bool, yes, no float32) float32 {
	if condition {
		return yes
	}
	return no
}

// batchLength is enough fragments to hide the cost of calling each stage, and few enough to stay in the first-level cache.
const batchLength = 32

// A pipeline gathers fragments, of any number of primitives, and runs a program on each full batch.
type pipeline struct {
	fragments [batchLength]fragment
	// Quads and solids have no shapes of their own, and use these in turn. One is always free.
	shapes    [batchLength + 1]shape
	lastShape int
	shapeUsed bool

	count   int
	program program
	target  *Canvas
	rows    [TileHeight / 2]blockRow // of the facet in hand
	facets  [32]facet                // see listFacets
}

// Go starts whatever is over 32 kB at a page, which keeps the lanes aligned.
const _ = uint(unsafe.Sizeof(pipeline{}) - 32<<10)

var pipelines = sync.Pool{New: func() any { return new(pipeline) }}

// drawInStages draws primitives of one kind and one paint.
func (c *Chunk) drawInStages(target *Canvas, paint *Paint, kind primitive, order []uint32) {
	if paint.Erase && target.Background != nil {
		target.Background(-1)
		defer target.Background(1)
	}
	p := pipelines.Get().(*pipeline)
	p.program, p.target = paint.programs[kind](), target
	switch kind {
	case aQuad:
		for _, index := range order {
			c.listQuad(p, paint, index)
		}
	case aSolid:
		c.drawSolids(p, order)
	default:
		c.listFacets(p, order)
	}
	p.flush()
	pipelines.Put(p)
}

func (p *pipeline) flush() {
	if p.count > 0 {
		p.program.run(p.fragments[:p.count])
	}
	p.count = 0
}

// next returns the fragment that will be added next.
func (p *pipeline) next() *fragment { return &p.fragments[p.count] }

// nextShape returns a shape that no waiting fragment refers to.
func (p *pipeline) nextShape() *shape {
	if p.shapeUsed {
		p.lastShape = (p.lastShape + 1) % len(p.shapes)
	}
	p.shapeUsed = false
	return &p.shapes[p.lastShape]
}

// addRow adds the blocks that hold the pixels [left, right) of a row. There must be some. Only facets have a blockRow.
func (p *pipeline) addRow(s *shape, y, left, right int32, row *blockRow) {
	r, x, count := &p.target.Rect, left&^3, p.count
	first := (int(y)-r.Min.Y)>>1*p.target.stride + (int(x)-r.Min.X)>>2
	blocks := p.target.blocks[first:][:(right-x+3)>>2]
	for i := range blocks {
		f := &p.fragments[count&(batchLength-1)]
		if f.target, f.shape, f.x, f.y = &blocks[i], s, x, y; row != nil {
			f.row = *row
		}
		x += 4
		if count++; count == batchLength {
			p.program.run(p.fragments[:])
			count = 0
		}
	}
	p.count, p.shapeUsed = count, true
}

// within returns the part of a record's box that is on the canvas.
func (q *quad) within(c *Canvas) (left, top, right, bottom int32) {
	r := &c.Rect
	return max(int32(q.left), int32(r.Min.X)), max(int32(q.top), int32(r.Min.Y)), min(int32(q.right), int32(r.Max.X)), min(int32(q.bottom), int32(r.Max.Y))
}

// listQuad adds the blocks of a quad's box that touch its level's octagon.
func (c *Chunk) listQuad(p *pipeline, paint *Paint, index uint32) {
	q, s := &c.quads[index], p.nextShape()
	s.level, s.tint, s.heat, s.threshold = paint.levels[q.level].Load(), q.tint, q.heat, q.threshold
	s.steps = steps{q.u, q.v, q.uPerX, q.vPerX, q.uPerY, q.vPerY}
	if paint.has(withEdge) {
		s.edge = c.edges[index]
	}
	left, top, right, bottom := q.within(p.target)
	y := top &^ 1
	if right-left <= narrowQuad && bottom-top <= narrowQuad || paint.has(withWholeQuad) {
		for ; y < bottom; y += 2 {
			p.addRow(s, y, left, right, nil)
		}
		return
	}
	skips := s.level.remains.serves(q)
	// Each band becomes wide enough for two rows, in 1/65536 of a pixel.
	var from, to, perRow [4]int64
	for i, b := range q.bands(s.level, int(left), int(y)) {
		step := int64(b.perRow * texelOne)
		from[i], to[i], perRow[i] = int64(b.from*texelOne)+min(step, 0), int64(b.to*texelOne)+max(step, 0), 2*step
	}
	for ; y < bottom; y += 2 {
		first := max(from[0], from[1], from[2], from[3], 0) >> 16
		end := min(min(to[0], to[1], to[2], to[3])>>16, int64(right-left))
		if first < end && skips {
			p.addRemains(s, y, left+int32(first), left+int32(end))
		} else if first < end {
			p.addRow(s, y, left+int32(first), left+int32(end), nil)
		}
		from[0], from[1], from[2], from[3] = from[0]+perRow[0], from[1]+perRow[1], from[2]+perRow[2], from[3]+perRow[3]
		to[0], to[1], to[2], to[3] = to[0]+perRow[0], to[1]+perRow[1], to[2]+perRow[2], to[3]+perRow[3]
	}
}
