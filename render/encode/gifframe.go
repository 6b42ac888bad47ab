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
	before, picture, after []uint32 // before and after may be nil
	delay                  int64    // hundredths of a second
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

const (
	wavefrontRows = 16   // are painted between reports
	leastSamples  = 4096 // choose a palette, if that many pixels changed
)

// rows returns a row of the source of what is on the screen, and of the picture. The first lasts until the next call.
func (f *gifFrame) rows(y int) (was, is []uint32) {
	width := f.size.X
	is = f.picture[y*width:][:width]
	if y < f.erased.Min.Y || y >= f.erased.Max.Y {
		return f.before[y*width:][:width], is
	}
	f.was = resized(f.was, width)
	if f.before != nil {
		copy(f.was, f.before[y*width:])
	}
	for x := f.erased.Min.X; x < f.erased.Max.X; x++ {
		f.was[x] = quantize.Clear
	}
	return f.was, is
}

// changedBox returns the box round the pixels that must be painted. The first frame's is the whole screen.
func (f *gifFrame) changedBox() (box image.Rectangle) {
	if f.before == nil {
		return image.Rectangle{Max: f.size}
	}
	for y := range f.size.Y {
		was, is := f.rows(y)
		from, to := differing(was, is)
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
	was, is := f.rows(y)
	from, to := f.box.Min.X, f.box.Max.X
	will := is
	if f.after != nil {
		will = f.after[start:]
	}
	if f.style.exact {
		f.painter.copyRow(is[from:to], f.screen[start+from:])
	} else {
		f.painter.paintRow(was[from:to], is[from:to], will[from:to], f.screen[start+from:])
	}
}

// choosePalette returns colours for the pixels that changed. They include the backdrop, unless that is clear.
func (f *gifFrame) choosePalette(backdrop uint32) *quantize.Palette {
	space := quantize.OKLab()
	switch {
	case f.style.palette != nil:
		return f.style.palette
	case f.style.exact:
		var census quantize.Census
		for y := f.box.Min.Y; y < f.box.Max.Y; y++ {
			census.Count(f.picture[y*f.size.X:][f.box.Min.X:f.box.Max.X])
		}
		f.samples = f.samples[:0]
		for _, rgb := range census.Colors {
			f.samples = append(f.samples, space.Color(rgb))
		}
		if len(f.samples) == 0 {
			f.samples = append(f.samples, space.Color(0))
		}
		f.own.Set(f.samples)
		return &f.own
	}
	step := f.sample(backdrop)
	f.own.Fit(f.samples, backdrop, f.style.colors, int64(f.style.tolerance)/int64(step))
	return &f.own
}

// sample takes about one in every step of the pixels that changed.
func (f *gifFrame) sample(backdrop uint32) (step int) {
	const every = 4 // rows, which is enough for an estimate
	changed := 0
	for y := f.box.Min.Y; y < f.box.Max.Y; y += every {
		was, is := f.rows(y)
		for x, to := differing(was, is); x < to; x++ {
			if is[x] != was[x] {
				changed += every
			}
		}
	}
	step = 1 + changed/(leastSamples+changed/64)
	step = max(step, 2*changed/quantize.MaxSamples)
	space, random, wait := quantize.OKLab(), uint32(1), 0
	f.samples = f.samples[:0]
	for y := f.box.Min.Y; y < f.box.Max.Y; y++ {
		was, is := f.rows(y)
		for x, to := differing(was, is); x < to; x++ {
			if is[x] == was[x] || is[x] == backdrop {
				continue
			}
			if wait--; wait < 0 && len(f.samples) < quantize.MaxSamples {
				// Uneven steps cannot fall in with a pattern.
				random = random*1664525 + 1013904223
				wait = int(random>>16) * (2*step - 1) >> 16
				f.samples = append(f.samples, space.Color(is[x]))
			}
		}
	}
	return step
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
