package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/raster"
)

// A thinner makes a crowd that has been drawn in colour quick to draw again for each pass.
// It walks the crowd from the front, and keeps count of how much can still be seen in each cell of the frame.
type thinner struct {
	// unhidden is all that can show. sample is enough of that to tell a mean, which is all that a plate of data holds.
	unhidden, sample selection

	specks  []speck // by number in the depth-sorted list
	cells   []thinCell
	columns int
	all     []int32 // 0, 1, 2 and so on
}

// A selection is some of a crowd.
type selection struct {
	entries []depthEntry // far to near
	weights []float32    // by number: how many particles each is drawn in place of, or 0
	rows    map[*brush][]int32
	memory  []int32 // of the rows
}

// A speck is a sprite of a crowd, as shares of the cell that it is in.
type speck struct {
	cell  int32 // or one of the constants
	hides float32
	shows float32 // which is more, if it adds light
}

const (
	unseenSpeck = -1
	largeSpeck  = -2 // which is always drawn
)

type thinCell struct {
	clear float32 // the share of it that can still be seen through
	owed  float32 // the chances of the particles that were passed over, until they add up to one
}

const (
	// leastSeen is the share of a particle that must be seen for it to count as unhidden.
	leastSeen = 1.0 / 2048
	// sampleShare is the share of a cell's mean that each of the sample stands for. It trades the time
	// of BenchmarkPasses against the error of TestSixWayMatchesALitRender.
	sampleShare = 0.05
	// leastChance is that of a particle in full view, however faint it is.
	leastChance = 1.0 / 8
	// thinMargin is the cells round the frame. What is further out is put in the second, where it hides nothing that shows.
	thinMargin = 4
)

// choose makes both selections. They are empty unless the list is a crowd.
func (t *thinner) choose(l *strokeList, threads int) (err error) {
	n := len(l.ready)
	t.specks, err = scratch(t.specks, n)
	if err := cmp.Or(err, t.unhidden.reset(n), t.sample.reset(n)); err != nil || n == 0 {
		return err
	}
	t.measure(l, threads)
	var run [64]speck // as in paintReady
	for end := len(l.sorted); end > 0; end -= len(run) {
		part := l.sorted[max(end-len(run), 0):end]
		for i, entry := range part {
			run[i] = t.specks[uint32(entry)]
		}
		for i := len(part) - 1; i >= 0; i-- {
			t.consider(part[i], &run[i])
		}
	}
	parallel.For(threads, 2, func(i int) { [2]*selection{&t.unhidden, &t.sample}[i].finish(l) })
	return nil
}

// measure lays out cells that are a little smaller than the crowd's sprites, and finds the speck of each.
func (t *thinner) measure(l *strokeList, threads int) {
	side := max(typicalSide(l.ready)*0.75, 3)
	columns, rows := int(l.lens.frame[0]/side)+1+2*thinMargin, int(l.lens.frame[1]/side)+1+2*thinMargin
	t.columns, t.cells = columns, slices.Grow(t.cells[:0], columns*rows)[:columns*rows]
	for i := range t.cells {
		t.cells[i] = thinCell{clear: 1, owed: 0.5}
	}
	opaque := float32(1)
	if slices.ContainsFunc(l.sortedBatches, func(b sortedBatch) bool { return b.material.erases() }) {
		opaque = 0
	}
	perSide := 1 / side
	along := func(at float32, cells int) int {
		return int(fmath.Clamp(fmath.MulAdd(at, perSide, thinMargin), 1, float32(cells-2)))
	}
	parallel.Spans(threads, len(l.ready), strokeLength, func(from, to int) {
		for i := from; i < to; i++ {
			s := &l.ready[i]
			width, height := fmath.Abs(s.Width)*perSide, fmath.Abs(s.Height)*perSide
			switch {
			case s.paint == nil:
				t.specks[i].cell = unseenSpeck
			case !(width < 2 && height < 2):
				t.specks[i].cell = largeSpeck
			default:
				area := width * height * (1 - fmath.Clamp(s.Erode, 0, 1)) * s.paint.Texture.Outline(s.Frame).Light
				cell := along(s.Y, rows)*columns + along(s.X, columns)
				t.specks[i] = speck{int32(cell), area * s.Tint.A * opaque, area * presence(s.Tint)}
			}
		}
	})
}

// presence returns the opacity of a tint, or the brightness of one that only adds light.
func presence(c raster.RGBA) float32 {
	if c.A > 0 {
		return c.A
	}
	return max(c.R, c.G, c.B)
}

// typicalSide returns about the mean of the sprites' longer sides, in pixels.
func typicalSide(sprites []readySprite) float32 {
	sum, count := float32(0), float32(1)
	for i := 0; i < len(sprites); i += 64 {
		if s := &sprites[i]; s.paint != nil {
			sum, count = sum+fmath.Clamp(max(fmath.Abs(s.Width), fmath.Abs(s.Height)), 0, 256), count+1
		}
	}
	return sum / count
}

// consider puts a particle behind those so far. Its chance of being in the sample goes with how much of it is seen.
// Adding chances up in each cell, rather than drawing lots, spreads the sample evenly through the depth.
func (t *thinner) consider(entry depthEntry, s *speck) {
	if s.cell == largeSpeck {
		t.unhidden.add(entry, 1)
		t.sample.add(entry, 1)
	}
	if s.cell < 0 {
		return
	}
	seen := t.seenAround(int(s.cell))
	if seen < leastSeen {
		return
	}
	t.unhidden.add(entry, 1)
	cell := &t.cells[s.cell]
	if cell.clear > leastSeen/64 { // or it would go on to be denormal
		cell.clear /= 1 + s.hides
	}
	chance := float32(seen * fmath.Clamp(s.shows*(1/sampleShare), leastChance, 1/leastSeen))
	if chance >= 1 {
		t.sample.add(entry, 1)
		return
	}
	cell.owed += chance
	if cell.owed >= 1 {
		cell.owed--
		t.sample.add(entry, 1/chance)
	}
}

// seenAround returns how much can be seen of a sprite in a cell. It may reach into the eight round that, and errs on the high side.
func (t *thinner) seenAround(cell int) float32 {
	row := func(middle int) float32 {
		three := (*[3]thinCell)(t.cells[middle-1:])
		return three[0].clear + three[1].clear + three[2].clear
	}
	return fmath.Clamp((row(cell-t.columns)+row(cell)+row(cell+t.columns))/4, 0, 1)
}

func (s *selection) reset(crowd int) (err error) {
	s.rows = nil
	if s.weights, err = scratch(s.weights, crowd); err != nil {
		return err
	}
	clear(s.weights)
	s.entries, err = scratch(s.entries, crowd)
	s.entries = s.entries[:0]
	return err
}

func (s *selection) add(entry depthEntry, weight float32) {
	s.entries, s.weights[uint32(entry)] = append(s.entries, entry), weight
}

// finish turns the entries round, and lists the rows of each brush.
func (s *selection) finish(l *strokeList) {
	slices.Reverse(s.entries)
	s.rows = map[*brush][]int32{}
	s.memory = slices.Grow(s.memory[:0], len(s.entries)+1)[:len(s.entries)+1]
	left := s.memory
	for i, b := range l.sortedBatches {
		count := 0
		for row, weight := range s.weights[l.firstNumbers[i]:][:b.batch.Len()] {
			left[count] = int32(row)
			count += int(min(math.Float32bits(weight), 1)) // with no branch to mispredict
		}
		s.rows[b.brush], left = left[:count], left[count:]
	}
}

// selectionFor returns the part of a crowd that a pass is drawn from.
func (t *thinner) selectionFor(pass Pass) *selection {
	if pass == PassEmissive {
		return &t.unhidden
	}
	return &t.sample
}

// rows returns those of a brush that a pass is drawn from, in ascending order: all, unless it is of the crowd.
func (t *thinner) rows(br *brush, pass Pass) []int32 {
	if rows, found := t.selectionFor(pass).rows[br]; found {
		return rows
	}
	for len(t.all) < br.batch.Len() {
		t.all = append(t.all, int32(len(t.all)))
	}
	return t.all[:br.batch.Len()]
}

// narrow leaves in a crowd's strokes only the selection, with the tints and paints of its materials, which are dyed.
func (s *selection) narrow(l *strokeList, threads int) {
	entries := s.entries
	for i := range l.strokes {
		if stroke := &l.strokes[i]; stroke.brush == nil {
			stroke.end = min(len(entries), strokeLength)
			stroke.sorted, entries = entries[:stroke.end], entries[stroke.end:]
		}
	}
	for i, b := range l.sortedBatches {
		own, weights, rows := l.ready[l.firstNumbers[i]:], s.weights[l.firstNumbers[i]:], s.rows[b.brush]
		parallel.Spans(threads, len(rows), strokeLength, func(from, to int) {
			for _, row := range rows[from:to] {
				b.retint(&own[row], int(row), weights[row])
			}
		})
	}
}

// retint makes the sprite of a row stand for some particles, as far as it can without being more than opaque.
func (br *brush) retint(s *readySprite, row int, weight float32) {
	var depth float32
	if br.material.DepthFade != nil {
		depth = br.spot(row).depth
	}
	if !br.tint(&s.Tint, row, depth) {
		s.paint = nil
		return
	}
	if weight*s.Tint.A > 1 {
		weight = 1 / s.Tint.A
	}
	s.paint, s.Tint = br.material.paintFor(br.batch), s.Tint.Times(weight)
}
