package raster

import (
	"math"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/simd"
)

// A Texture is one or more frames, each kept at whatever sizes it is drawn at.
// Widths and heights shrink separately, so a long thin streak stays sharp along its length.
type Texture struct {
	pictures []Picture
	outlines []Outline
	locks    []sync.Mutex // a frame's levels are made one at a time
	mono     bool         // every texel is white, so one channel says all
	crisp    bool         // the border is not clear, so quads need an antialiased edge

	widest        int // frame, in texels
	columns, rows int // of the sizes in a frame's part of a table
	// Levels by frame, height and width, made when first used, in each layout.
	// A paint holds on to the table that it was made with.
	tables [layouts]limit.Cache[[]atomic.Pointer[level]]
	// The same for paints with a Mapping: a *pyramid for each pyramidKey.
	pyramids limit.Cache[*sync.Map]
}

// An Outline bounds what is visible of a frame, in fractions of its size from its centre, y down.
type Outline struct {
	Left, Top, Right, Bottom float32
	Radius                   float32
	Light                    float32 // the mean alpha
}

const (
	crispAlpha   = 16 // a border this opaque would show if it were faded over a texel
	visibleAlpha = 2
)

// NewTexture returns a texture of one or more frames.
func NewTexture(pictures []Picture) *Texture {
	t := &Texture{pictures: pictures, locks: make([]sync.Mutex, len(pictures)), mono: true}
	for _, p := range pictures {
		t.widest = max(t.widest, p.Width)
		t.columns = max(t.columns, levelIndex(float32(p.Width))+1)
		t.rows = max(t.rows, levelIndex(float32(p.Height))+1)
		t.outlines = append(t.outlines, t.inspect(p.Draw(min(p.Probe, p.Width), min(p.Probe, p.Height))))
	}
	return t
}

func (t *Texture) table(in layout) []atomic.Pointer[level] {
	slots := len(t.pictures) * t.rows * t.columns
	return t.tables[in].Get(func() []atomic.Pointer[level] { return make([]atomic.Pointer[level], slots) })
}

// Outline returns the visible part of a frame.
func (t *Texture) Outline(frame int) *Outline { return &t.outlines[frame] }

// White reports whether every texel is white, apart from its alpha.
func (t *Texture) White() bool { return t.mono }

func (t *Texture) inspect(b *Bitmap) Outline {
	o := Outline{Left: 1, Top: 1, Right: -1, Bottom: -1}
	texelW, texelH := 1/float32(b.Width), 1/float32(b.Height)
	var light int64
	for y := range b.Height {
		row := b.Pix[4*y*b.Width:][:4*b.Width]
		first, last := b.Width, -1
		for x := range b.Width {
			p := row[4*x:][:4]
			t.mono = t.mono && p[0] == p[3] && p[1] == p[3] && p[2] == p[3]
			strength := max(p[0], p[1], p[2], p[3])
			light += int64(strength)
			if strength >= visibleAlpha {
				first, last = min(first, x), x
			}
			if strength >= crispAlpha && (x == 0 || y == 0 || x == b.Width-1 || y == b.Height-1) {
				t.crisp = true
			}
		}
		if last >= 0 {
			left, right := fmath.MulAdd(float32(first), texelW, -0.5), fmath.MulAdd(float32(last+1), texelW, -0.5)
			top, bottom := fmath.MulAdd(float32(y), texelH, -0.5), fmath.MulAdd(float32(y+1), texelH, -0.5)
			o.Left, o.Top, o.Right, o.Bottom = min(o.Left, left), min(o.Top, top), max(o.Right, right), max(o.Bottom, bottom)
			o.Radius = max(o.Radius, fmath.Hypot(max(-left, right), max(-top, bottom)))
		}
	}
	o.Light = float32(light) / (255 * float32(b.Width*b.Height))
	return o
}

// levelIndex returns the index of the size nearest to a number of pixels, among
// 1, 2, 3, 4, 6, 8, 12… With two sizes an octave a texel is within a quarter of
// a pixel, which keeps small particles from flickering without blending two levels.
func levelIndex(pixels float32) int {
	return max(int(math.Float32bits(pixels)>>21+1)>>1-255, 0)
}

// levelSize returns the size at an index, for a frame whose sharpest size is full.
func levelSize(index, full int) int {
	switch {
	case index >= levelIndex(float32(full)):
		return full
	case index == 0:
		return 1
	case index%2 == 1:
		return 2 << (index / 2)
	}
	return 3 << (index/2 - 1)
}

// slot returns the place in a table of the level for drawing a frame at a size in pixels.
func (t *Texture) slot(frame int, width, height float32) int {
	return (frame*t.rows+min(levelIndex(height), t.rows-1))*t.columns + min(levelIndex(width), t.columns-1)
}

// build makes the level for a slot of a table, unless the budget refuses.
func (t *Texture) build(table []atomic.Pointer[level], slot int, in layout, budget *Budget) *level {
	frame := slot / (t.rows * t.columns)
	t.locks[frame].Lock()
	defer t.locks[frame].Unlock()
	if l := table[slot].Load(); l != nil {
		return l
	}
	p := t.pictures[frame]
	width, height := levelSize(slot%t.columns, p.Width), levelSize(slot/t.columns%t.rows, p.Height)
	kept, meanwhile := t.levelBytes(width, height, in)
	l := refusedLevel()
	budget.pay(kept, meanwhile+p.PixelBytes*p.Pixels(width, height), func() {
		l = t.drawLevel(frame, width, height, in)
		table[slot].Store(l)
	})
	return l
}

// levelBytes returns the memory of a level, and that of the resized bitmap and the noise that it is made from.
func (t *Texture) levelBytes(width, height int, in layout) (kept, meanwhile int64) {
	kept, meanwhile = 16, 5
	if t.mono {
		kept = 4
		if !simd.On {
			kept += int64(unsafe.Sizeof(cell{}))
		}
	}
	if in == inWordsWithField {
		kept, meanwhile = kept+4, meanwhile+5
	}
	words := int64(before+width+after) * int64(before+height+after)
	return kept * words, meanwhile * words
}

func (t *Texture) drawLevel(frame, width, height int, in layout) *level {
	source := *t.pictures[frame].Draw(width, height)
	if in != inWordsWithField {
		source.Field = nil // it need not be resized
	}
	bitmap := source.Resized(width, height)
	l := newLevel(bitmap, in, t.mono, t.crisp)
	if t.mono && !simd.On {
		l.expanded.Do(l.expand) // now, while its memory is reserved
	}
	if in == inWordsWithField {
		field := bitmap.Field
		if field == nil {
			field = bitmap.noiseField(frame)
		}
		l.field = pack(field, 1, 0, 1, width, height, true)
		if !t.crisp {
			l.remains = newRemains(bitmap, field)
		}
	}
	return l
}
