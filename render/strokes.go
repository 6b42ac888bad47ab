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

// A depthEntry holds a particle's distance in its high half and its number in its low half, so that it sorts far to near.
type depthEntry uint64

// A strokeList cuts the particles of one instant into strokes, in drawing order.
type strokeList struct {
	materials [][]preparedMaterial
	show      func(emitter string) bool // nil shows all

	lens    lens
	brushes []brush
	strokes []stroke
	// The depth-sorted batches, the number of the first particle of each, and all their particles.
	sortedBrushes []*brush
	firstNumbers  []uint32
	sorted        []depthEntry
}

// gather lists the player's particles. Systems outside a frame of the given size are left out, unless that is 0.
func (l *strokeList) gather(p *Player, view lens, width, height float32) {
	l.lens, l.brushes, l.strokes = view, l.brushes[:0], l.strokes[:0]
	for layer := range p.layers {
		batches := p.Batches(layer)
		if width > 0 && l.outOfView(p.manager.System(p.handles[layer]), batches, l.materials[layer], width, height) {
			continue
		}
		for i := range batches {
			if b := &batches[i]; b.Len() > 0 && (l.show == nil || l.show(b.Emitter)) {
				l.brushes = append(l.brushes, brush{b, &l.materials[layer][b.Material], &l.lens})
			}
		}
	}
	l.sortByDepth()
	for i := range l.brushes {
		br := &l.brushes[i]
		if !br.sortsByDepth() {
			for from := 0; from < br.batch.Len(); from += strokeLength {
				l.strokes = append(l.strokes, stroke{brush: br, from: from, end: min(from+strokeLength, br.batch.Len())})
			}
		} else if br == l.sortedBrushes[0] {
			for part := range slices.Chunk(l.sorted, strokeLength) {
				l.strokes = append(l.strokes, stroke{sorted: part, end: len(part)})
			}
		}
	}
}

func (br *brush) sortsByDepth() bool { return br.material.DepthSort && !br.batch.Strips }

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
	return m.Stretch != 0 || m.Anchor != [2]float64{} || m.Model != nil
}

func (l *strokeList) sortByDepth() {
	l.sortedBrushes, l.firstNumbers, l.sorted = l.sortedBrushes[:0], l.firstNumbers[:0], l.sorted[:0]
	for i := range l.brushes {
		br := &l.brushes[i]
		if !br.sortsByDepth() {
			continue
		}
		l.sortedBrushes, l.firstNumbers = append(l.sortedBrushes, br), append(l.firstNumbers, uint32(len(l.sorted)))
		for row := range br.batch.Len() {
			l.sorted = append(l.sorted, depthEntry(farFirst(br.spot(row).depth))<<32|depthEntry(len(l.sorted)))
		}
	}
	slices.Sort(l.sorted)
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
	for _, entry := range s.sorted {
		n, first := slices.BinarySearch(l.firstNumbers, uint32(entry))
		if !first {
			n--
		}
		row := int(uint32(entry) - l.firstNumbers[n])
		l.sortedBrushes[n].paint(to, row, row+1)
	}
}

// rows returns how many particles and points of ribbons the strokes hold.
func (l *strokeList) rows() (count int) {
	for _, s := range l.strokes {
		count += s.end - s.from
	}
	return count
}
