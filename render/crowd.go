package render

import (
	"slices"

	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/raster"
)

// This file makes a depth-sorted crowd, such as gas, quick to draw. None of it changes a pixel.

// crowdLength is the items from which a list is a crowd.
const crowdLength = 2048

// sortEntries sorts a list whose items' numbers ascend already. It returns that, and memory to pass in next time.
func sortEntries(entries, spare []depthEntry) (sorted, unused []depthEntry) {
	if len(entries) < crowdLength {
		slices.Sort(entries)
		return entries, spare
	}
	const bits, digits = 11, 1 << 11
	var starts [3][digits]uint32
	for _, e := range entries {
		starts[0][e>>32%digits]++
		starts[1][e>>(32+bits)%digits]++
		starts[2][e>>(32+2*bits)]++
	}
	spare = slices.Grow(spare[:0], len(entries))[:len(entries)]
	for pass := range starts {
		next, shift, total := &starts[pass], uint(32+pass*bits)%64, uint32(0)
		for digit, count := range next {
			next[digit], total = total, total+count
		}
		for _, e := range entries {
			at := &next[e>>shift%digits]
			spare[*at] = e
			*at++
		}
		entries, spare = spare, entries
	}
	return entries, spare
}

// A readySprite is a particle of the depth-sorted list, projected ahead of time. Its paint is nil if it cannot show.
type readySprite struct {
	raster.Sprite
	paint *raster.Paint
}

// projectCrowd projects the depth-sorted list in the order of its batches, if all are billboards.
// In order of depth, each of a particle's columns would be another miss of the cache.
func (l *strokeList) projectCrowd(threads int) {
	l.ready = l.ready[:0]
	mixed := slices.ContainsFunc(l.sortedBatches, func(b sortedBatch) bool {
		return b.material.Lit == nil || b.material.style.Mapping != nil || !b.isBillboards()
	})
	if mixed || l.lens.wraps() || len(l.sorted) < crowdLength {
		return
	}
	ready, err := scratch(l.ready, len(l.sorted))
	if err != nil {
		return // they are projected as they are drawn
	}
	l.ready = ready
	for i, b := range l.sortedBatches {
		own := l.ready[l.firstNumbers[i]:][:b.batch.Len()]
		parallel.Spans(threads, len(own), strokeLength, func(from, to int) {
			for row := from; row < to; row++ {
				own[row].paint = nil
			}
			b.billboards(sink{ready: own}, from, to)
		})
	}
}

// paintReady adds some of the depth-sorted list, once it has been projected.
func (l *strokeList) paintReady(entries []depthEntry, to *raster.Chunk) {
	// Copying a run first lets the misses of the cache overlap.
	var run [64]readySprite
	for part := range slices.Chunk(entries, len(run)) {
		for i, entry := range part {
			run[i] = l.ready[uint32(entry)]
		}
		for i := range part {
			if s := &run[i]; s.paint != nil {
				to.Use(s.paint)
				to.AddSprite(&s.Sprite)
			}
		}
	}
}

// sharePaints gives lit materials that are drawn alike the same paints, so that their particles mingle in one run.
func sharePaints(layers [][]preparedMaterial) {
	var lit []*preparedMaterial
	for _, materials := range layers {
		for i := range materials {
			m := &materials[i]
			if m.Lit == nil {
				continue
			}
			like := slices.IndexFunc(lit, func(other *preparedMaterial) bool { return other.style == m.style && other.Softness == m.Softness })
			if like >= 0 {
				m.paints = lit[like].paints
			} else {
				lit = append(lit, m)
			}
		}
	}
}
