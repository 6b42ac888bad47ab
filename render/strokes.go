package render

import (
	"math"
	"slices"

	"github.com/fxbake/fxbake/particles"
)

// strokeLength is the number of rows that one thread sets up at a time.
const strokeLength = 4096

// A stroke is a share of a frame's particles: some rows of one batch, or a part of the depth-sorted list.
type stroke struct {
	brush     *brush
	from, end int
	sorted    []depthEntry
}

// A depthEntry holds an item's distance in its high half and its number in its low half, so that it sorts far to near.
type depthEntry uint64

// A strokeList cuts the particles of one instant into strokes, in drawing order.
type strokeList struct {
	materials [][]preparedMaterial
	show      func(emitter string) bool // nil shows all
	lighting  *lighting                 // nil for a list that is never drawn
	group     *Group                    // whose particles it lists; nil is for those in none
	distorts  bool                      // it lists the materials that distort, and no others
	members   *strokeList               // see ofGroup

	lens     lens
	brushes  []brush
	strokes  []stroke
	starts   []brushStart // beside brushes
	threader threader
	faint    []*particles.Batch // see dim
	// measuring is true of a list that is never drawn.
	measuring bool
	// The depth-sorted batches, the number of the first item of each, and all their items.
	sortedBatches []sortedBatch
	firstNumbers  []uint32
	sorted        []depthEntry
	segments      []segment
	spare         []depthEntry
	ready         []readySprite // by number, if the list was projected ahead
}

// A brushStart is a brush's material, and its first stroke.
type brushStart struct {
	slot
	stroke int
}

// A sortedBatch is a batch in the depth-sorted list. Its items are its particles, or else
// the segments of its ribbons: one ribbon may pass both behind something and in front of it.
type sortedBatch struct {
	*brush
	firstSegment int
}

// gather lists the player's particles. Systems outside a frame of the given size are left out, unless that is 0.
func (l *strokeList) gather(p *Player, view lens, width, height float32) {
	l.lens, l.brushes, l.strokes = view, l.brushes[:0], l.strokes[:0]
	l.lens.frame = [2]float32{width, height}
	l.measuring, l.starts, l.threader.used = width == 0, l.starts[:0], 0
	for layer := range p.layers {
		if !slices.ContainsFunc(p.layers[layer].Materials, func(m Material) bool { return m.Group == l.group }) {
			continue
		}
		batches := p.Batches(layer)
		if width > 0 && !view.wraps() && l.outOfView(p.manager.System(p.handles[layer]), batches, l.materials[layer], width, height) {
			continue
		}
		for i := range batches {
			l.addBrush(layer, batches, i)
		}
	}
	l.sortByDepth()
	length := strokeLength
	if width > 0 && view.wraps() {
		length /= 2 * mostCopies // each may be drawn many times
	}
	for i := range l.brushes {
		br := &l.brushes[i]
		l.starts[i].stroke = len(l.strokes)
		if !l.sorts(br) {
			for from := 0; from < br.batch.Len(); from += length {
				l.strokes = append(l.strokes, stroke{brush: br, from: from, end: min(from+length, br.batch.Len())})
			}
		} else if br == l.sortedBatches[0].brush {
			for part := range slices.Chunk(l.sorted, length) {
				l.strokes = append(l.strokes, stroke{sorted: part, end: len(part)})
			}
		}
	}
}

// addBrush lists batch i of a layer, if it belongs in the list.
func (l *strokeList) addBrush(layer int, batches []particles.Batch, i int) {
	b := &batches[i]
	m := &l.materials[layer][b.Material]
	if b.Len() == 0 || m.Group != l.group || (l.show != nil && !l.show(b.Emitter)) || (l.measuring && m.erases()) {
		return
	}
	if (m.Distort != 0) != l.distorts && !l.measuring {
		return
	}
	if m.Ribbon != nil && !b.Strips {
		b = l.threader.thread(batches, i, m.Ribbon)
	}
	if b == nil || b.Len() == 0 {
		return
	}
	l.brushes, l.starts = append(l.brushes, brush{b, m, &l.lens}), append(l.starts, brushStart{slot: slot{layer, b.Material}})
}

// sorts reports whether a batch is in the depth-sorted list. Bounds are the same in any order, and a crowd is quicker to read in its own.
func (l *strokeList) sorts(br *brush) bool {
	return br.material.DepthSort && !l.measuring
}

// outOfView culls a system by its box. It first tries one particle, as finding the box reads them all.
func (l *strokeList) outOfView(system particles.System, batches []particles.Batch, materials []preparedMaterial, width, height float32) bool {
	for i := range batches {
		b := &batches[i]
		if b.Len() == 0 {
			continue
		}
		at := particles.Vec3{X: float64(b.X[0]), Y: float64(b.Y[0]), Z: float64(optional(b.Z, 0, 0))}
		if materials[b.Material].outgrowsBounds() || !l.lens.misses(particles.Box{Min: at, Max: at}, width, height) {
			return false
		}
	}
	return system == nil || l.lens.misses(system.Bounds(), width, height)
}

// outgrowsBounds reports that the material can draw outside the box that a system gives.
func (m *Material) outgrowsBounds() bool {
	return m.Stretch != 0 || m.Anchor != [2]float64{} || m.Model != nil || m.Facing != FacingCamera || m.Ribbon != nil || m.Surface != nil || m.Lit != nil
}

func (l *strokeList) sortByDepth() {
	l.sortedBatches, l.firstNumbers, l.sorted, l.segments = l.sortedBatches[:0], l.firstNumbers[:0], l.sorted[:0], l.segments[:0]
	add := func(depth float32) {
		l.sorted = append(l.sorted, depthEntry(farFirst(depth))<<32|depthEntry(len(l.sorted)))
	}
	for i := range l.brushes {
		br := &l.brushes[i]
		if !l.sorts(br) {
			continue
		}
		l.sortedBatches = append(l.sortedBatches, sortedBatch{br, len(l.segments)})
		l.firstNumbers = append(l.firstNumbers, uint32(len(l.sorted)))
		if br.batch.Strips {
			br.eachSegment(0, br.batch.Len(), func(s *segment) {
				l.segments = append(l.segments, *s)
				add(s.depth)
			})
			continue
		}
		for row := range br.batch.Len() {
			add(br.spot(row).depth)
		}
	}
	l.sorted, l.spare = sortEntries(l.sorted, l.spare)
}

// farFirst returns bits that ascend as depth descends.
func farFirst(depth float32) uint32 {
	if depth > 0 {
		return ^math.Float32bits(depth) &^ (1 << 31)
	}
	return math.Float32bits(depth) | 1<<31
}

// paint adds stroke i to a sink.
func (l *strokeList) paint(i int, to sink) {
	s := &l.strokes[i]
	if s.brush != nil {
		s.brush.paint(to, s.from, s.end)
	}
	if len(l.ready) > 0 {
		l.paintReady(s.sorted, to.chunk)
		return
	}
	for _, entry := range s.sorted {
		// A batch may have no items, so find the last that starts at or before this one.
		next, _ := slices.BinarySearch(l.firstNumbers, uint32(entry)+1)
		b, item := l.sortedBatches[next-1], int(uint32(entry)-l.firstNumbers[next-1])
		if b.batch.Strips {
			to.chunk.Use(b.material.paintFor(b.batch))
			l.segments[b.firstSegment+item].addTo(to.chunk, b.lens)
		} else {
			b.paint(to, item, item+1)
		}
	}
}

// rows returns how many particles and points of ribbons the strokes hold.
func (l *strokeList) rows() (count int) {
	for _, s := range l.strokes {
		count += s.end - s.from
	}
	return count
}
