package render

import (
	"context"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/internal/raster/cel"
	"github.com/fxbake/fxbake/particles"
)

// A groupProbe finds how much of its particles' extent a threshold leaves, by drawing them small.
type groupProbe struct {
	chunk    raster.Chunk
	canvases []raster.Canvas
}

const (
	probeSide = 192
	// probeShare of the threshold counts as the edge, as thin spikes are fainter when they are drawn small.
	probeShare = 0.8
)

// measureGroups adds what each group shows at an instant to the bounds.
func (v *surveyor) measureGroups(p *Player, t particles.Time) {
	for _, g := range v.groups {
		if g.Hidden || g.Blend == BlendErase {
			continue
		}
		members := v.list.ofGroup(g.Group)
		members.gather(p, v.list.lens, 0, 0)
		seen, spread := v.gauge(members, p), fmath.MulAdd(g.Blur, 2.5, g.Outline)
		if seen.Empty() || v.bounds.Union(seen.grown(spread)) == v.bounds {
			continue
		}
		if g.Threshold > 0 && v.hasLargeParticles(members, seen) {
			seen = v.probe(g.Group, members, p, t, seen)
		}
		v.bounds = v.bounds.Union(seen.grown(spread))
	}
}

// grown returns r with a margin all round. An empty one stays so.
func (r Rect) grown(by float64) Rect {
	return Rect{r.Left - by, r.Bottom - by, r.Right + by, r.Top + by}
}

// hasLargeParticles reports whether a list that was just gauged would show in a probe. Small ones leave little to gain anyway.
func (v *surveyor) hasLargeParticles(list *strokeList, seen Rect) bool {
	width, height := seen.Size()
	large := func(s lightSample) bool { return float64(min(s.right-s.left, s.bottom-s.top)) > max(width, height)/20 }
	return slices.ContainsFunc(v.gauges[:len(list.strokes)], func(g gauge) bool { return slices.ContainsFunc(g.samples, large) })
}

// probe returns the part of what was seen of a group's particles that is within its threshold.
func (v *surveyor) probe(g *Group, members *strokeList, p *Player, t particles.Time, seen Rect) Rect {
	width, height := seen.Size()
	scale := probeSide / max(width, height)
	view, grid := View{scale, -seen.Left * scale, seen.Top * scale, v.distance}, raster.NewGrid(probeSide, probeSide)
	members.gather(p, v.scene.Camera.lens(view, t), probeSide, probeSide)
	members.dim()
	v.chunk.Reset(grid, members.rows())
	for i := range members.strokes {
		members.paint(i, sink{chunk: &v.chunk})
	}
	v.chunk.Bin()
	level := float32(g.Threshold * probeShare)
	if g.sums() {
		level *= cel.Faint
	}
	box := cel.Extent(drawTouched(context.Background(), &v.canvases, []*raster.Chunk{&v.chunk}, grid, 1), level)
	if box.Empty() {
		return emptyRect
	}
	box = box.Inset(-1)
	return Rect{
		max(seen.Left+float64(box.Min.X)/scale, seen.Left), max(seen.Top-float64(box.Max.Y)/scale, seen.Bottom),
		min(seen.Left+float64(box.Max.X)/scale, seen.Right), min(seen.Top-float64(box.Min.Y)/scale, seen.Top),
	}
}
