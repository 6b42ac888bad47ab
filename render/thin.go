package render

import (
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/particles"
)

// A thinner makes a crowd that has been drawn in colour quick to draw again for each pass.
// Most of a thick cloud is hidden, and is left out.
type thinner struct {
	shows  []bool    // by number in the depth-sorted list
	depths []float32 // the optical depth in front, in cells of the frame
}

// hiddenDepth is an optical depth through which under a thousandth shows, with room for cells that are not evenly filled.
const hiddenDepth = 8

// dropHidden takes out of a list's strokes the particles that have a thick cloud in front of them, and all round that.
func (t *thinner) dropHidden(l *strokeList) {
	t.shows = slices.Grow(t.shows[:0], len(l.ready))[:len(l.ready)]
	clear(t.shows)
	if len(l.ready) == 0 {
		return
	}
	cell := typicalSide(l.ready)
	columns, rows := int(l.lens.frame[0]/cell)+1, int(l.lens.frame[1]/cell)+1
	t.depths = slices.Grow(t.depths[:0], columns*rows)[:columns*rows]
	clear(t.depths)
	perArea := 1 / float32(cell*cell)
	if slices.ContainsFunc(l.sortedBatches, func(b sortedBatch) bool { return b.material.erases() }) {
		perArea = 0
	}
	var run [64]readySprite // as in paintReady
	for i := range slices.Backward(l.strokes) {
		s := &l.strokes[i]
		for end := len(s.sorted); end > 0; end -= len(run) {
			part := s.sorted[max(end-len(run), 0):end]
			for n, entry := range part {
				run[n] = l.ready[uint32(entry)]
			}
			for n, entry := range slices.Backward(part) {
				t.shows[uint32(entry)] = run[n].paint != nil && t.add(&run[n], cell, perArea, columns, rows)
			}
		}
		if s.sorted != nil {
			s.sorted = slices.DeleteFunc(s.sorted, func(entry depthEntry) bool { return !t.shows[uint32(entry)] })
			s.end = len(s.sorted)
		}
	}
}

// typicalSide returns about the mean of the sprites' longer sides, in pixels.
func typicalSide(sprites []readySprite) float32 {
	sum, count := float32(0), float32(1)
	for i := 0; i < len(sprites); i += 64 {
		if s := &sprites[i]; s.paint != nil {
			sum, count = sum+fmath.Clamp(max(fmath.Abs(s.Width), fmath.Abs(s.Height)), 0, 256), count+1
		}
	}
	return max(sum/count*0.75, 3)
}

// add puts a sprite behind those so far, and reports whether it may show.
func (t *thinner) add(s *readySprite, cell, perArea float32, columns, rows int) bool {
	x, y := int(fmath.Clamp(s.X/cell, 0, float32(columns))), int(fmath.Clamp(s.Y/cell, 0, float32(rows)))
	if x < 1 || y < 1 || x > columns-2 || y > rows-2 || !(max(fmath.Abs(s.Width), fmath.Abs(s.Height)) < 2*cell) {
		return true
	}
	at, hidden := y*columns+x, true
	for row := at - columns; hidden && row <= at+columns; row += columns {
		hidden = t.depths[row] > hiddenDepth && t.depths[row-1] > hiddenDepth && t.depths[row+1] > hiddenDepth
	}
	if !hidden {
		opacity := float32(s.Tint.A * (1 - fmath.Clamp(s.Erode, 0, 1)) * s.paint.Texture.Outline(s.Frame).Light)
		t.depths[at] += float32(fmath.Abs(s.Width*s.Height) * opacity * perArea)
	}
	return !hidden
}

// retint gives what shows of a crowd the tints and paints of its materials, which are dyed.
func (t *thinner) retint(l *strokeList, threads int) {
	for i, b := range l.sortedBatches {
		own, shows := l.ready[l.firstNumbers[i]:][:b.batch.Len()], t.shows[l.firstNumbers[i]:]
		paint, d := b.material.paintFor(b.batch), b.material.dye
		parallel.Spans(threads, len(own), strokeLength, func(from, to int) {
			for row := from; row < to; row++ {
				if !shows[row] {
					continue
				}
				times, depth := d.standsFor(b.batch, row), float32(0)
				if b.material.DepthFade != nil {
					depth = b.spot(row).depth
				}
				own[row].paint = nil
				if times > 0 && b.tint(&own[row].Tint, row, depth) {
					own[row].paint, own[row].Tint = paint, faded(own[row].Tint, times)
				}
			}
		})
	}
}

// standsFor returns how many particles of a crowd one is drawn in place of: 0 if it is left out.
// A plate whose alpha is not shown holds only means, which some of the faint ones tell as well as all.
func (d *dye) standsFor(b *particles.Batch, row int) float32 {
	const faint, oneIn = 0.25, 4
	switch {
	case (d.pass != PassMotion && d.pass != PassSixWayB) || b.A[row] > faint:
		return 1
	case b.ID[row]%oneIn == 0:
		return oneIn
	}
	return 0
}

// isDark reports that a list is a crowd alone, and that its tints have no light to speak of.
func (t *thinner) isDark(l *strokeList) bool {
	if len(l.ready) == 0 || len(l.sortedBatches) < len(l.brushes) {
		return false
	}
	for i, shows := range t.shows {
		if c := &l.ready[i].Tint; shows && l.ready[i].paint != nil && max(c.R, c.G, c.B) > max(c.A, 1e-3)/1024 {
			return false
		}
	}
	return true
}
