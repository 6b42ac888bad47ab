package encode

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/fxbake/fxbake/internal/color/quantize"
)

// A gifTask is one picture to encode, with its neighbours.
type gifTask struct {
	style                  gifStyle
	size                   image.Point
	before, picture, after []uint32 // nothing is before the first, and the first is after the last
	first                  []uint32
	delay                  int64 // hundredths of a second
	// erased was cleared by the frame before, and erase is to be cleared after this one.
	erased, erase image.Rectangle

	// screen is what a player shows. All frames share it, each a wavefront behind the one that it follows.
	screen            []quantize.Color
	follows, progress *wavefront
}

// A gifFrame is a task, and the memory to do it in.
type gifFrame struct {
	gifTask
	box     image.Rectangle
	was     []uint32 // a row of the picture before, less what was erased
	samples []quantize.Color
	own     quantize.Palette
	painter painter
	out     []byte
}

// wavefrontRows are painted between reports.
const wavefrontRows = 16

// A sourceRow is one row of the source at four times: in the first frame, and in the frames before, now and after.
type sourceRow struct{ first, was, is, will []uint32 }

// isScenery reports whether a pixel is at rest with the colour that it began with. Such a pixel is likely to stay for long.
func (r *sourceRow) isScenery(x int) bool { return r.is[x] == r.will[x] && r.will[x] == r.first[x] }

func (r *sourceRow) part(from, to int) sourceRow {
	return sourceRow{r.first[from:to], r.was[from:to], r.is[from:to], r.will[from:to]}
}

// row returns a row, in which what has been erased was clear. It lasts until the next call.
func (f *gifFrame) row(y int) sourceRow {
	from, to := y*f.size.X, (y+1)*f.size.X
	r := sourceRow{first: f.first[from:to], is: f.picture[from:to], will: f.after[from:to]}
	if y < f.erased.Min.Y || y >= f.erased.Max.Y {
		r.was = f.before[from:to]
		return r
	}
	f.was = resized(f.was, f.size.X)
	if f.before != nil {
		copy(f.was, f.before[from:to])
	}
	for x := f.erased.Min.X; x < f.erased.Max.X; x++ {
		f.was[x] = quantize.Clear
	}
	r.was = f.was
	return r
}

// changedBox returns the box round the pixels that must be painted. The first frame's is the whole screen.
func (f *gifFrame) changedBox() (box image.Rectangle) {
	if f.before == nil {
		return image.Rectangle{Max: f.size}
	}
	for y := range f.size.Y {
		r := f.row(y)
		from, to := differing(r.was, r.is)
		box = box.Union(image.Rect(from, y, to, y+1))
	}
	return box
}

// differing returns the span of a row from its first change to its last.
func differing(was, is []uint32) (from, to int) {
	type block = [32]uint32 // which compares with vector instructions
	const size = len(block{})
	to = len(is)
	for from+size <= to && *(*block)(was[from:]) == *(*block)(is[from:]) {
		from += size
	}
	for from < to && was[from] == is[from] {
		from++
	}
	for from+size <= to && *(*block)(was[to-size:]) == *(*block)(is[to-size:]) {
		to -= size
	}
	for from < to && was[to-1] == is[to-1] {
		to--
	}
	return from, to
}

func (f *gifFrame) encode() {
	if f.box = f.erase; f.box.Empty() {
		f.box = f.changedBox()
	}
	if f.box.Empty() {
		f.box = image.Rect(0, 0, 1, 1)
	}
	backdrop := quantize.Backdrop(f.picture)
	p := &f.painter
	p.begin(&f.style, f.choosePalette(backdrop), backdrop, f.box.Dx())
	for y := range f.size.Y {
		if y%wavefrontRows == 0 {
			f.progress.reach(y)
			f.follows.await(min(y+wavefrontRows, f.size.Y))
		}
		f.paintRow(y)
	}
	f.progress.reach(f.size.Y)
	f.assemble()
}

func (f *gifFrame) paintRow(y int) {
	start := y * f.size.X
	if y >= f.erased.Min.Y && y < f.erased.Max.Y {
		for x := f.erased.Min.X; x < f.erased.Max.X; x++ {
			f.screen[start+x] = quantize.Color{RGB: quantize.Clear}
		}
	}
	if y < f.box.Min.Y || y >= f.box.Max.Y {
		return
	}
	r, screen := f.row(y), f.screen[start+f.box.Min.X:]
	r = r.part(f.box.Min.X, f.box.Max.X)
	if f.style.exact {
		f.painter.copyRow(r.is, screen)
	} else {
		f.painter.paintRow(&r, screen)
	}
}

// assemble writes the painted frame. A delay that overflows 16 bits is shared with frames that change nothing.
func (f *gifFrame) assemble() {
	p := &f.painter
	f.out = f.out[:0]
	parts := (f.delay + math.MaxUint16 - 1) / math.MaxUint16
	for part := range parts {
		const hasTransparency, leave, clearAfter, hasTable = 1, 1 << 2, 2 << 2, 0x80
		control := byte(leave)
		if part == parts-1 && !f.erase.Empty() {
			control = clearAfter
		}
		if f.before != nil || part > 0 || f.style.transparent {
			control |= hasTransparency
		}
		delay := f.delay*(part+1)/parts - f.delay*part/parts
		f.out = append(littleEndian(append(f.out, 0x21, 0xf9, 4, control), int(delay)), keepIndex, 0, 0x2c)
		f.out = littleEndian(f.out, f.box.Min.X, f.box.Min.Y, f.box.Dx(), f.box.Dy())
		if part > 0 {
			p.lzw.begin(2)
			code := noString
			for range f.box.Dx() * f.box.Dy() {
				code = p.push(code, keepIndex)
			}
			f.out = p.end(append(f.out, 0), code)
			continue
		}
		depth := bits.Len(uint(len(p.palette.Colors)))
		f.out = append(f.out, hasTable|byte(depth-1), 0, 0, 0)
		for _, c := range p.palette.Colors {
			f.out = append(f.out, byte(c.RGB), byte(c.RGB>>8), byte(c.RGB>>16))
		}
		f.out = append(f.out, slices.Repeat([]byte{0, 0, 0}, 1<<depth-1-len(p.palette.Colors))...)
		f.out = p.end(f.out, p.code)
	}
}
