package pixi

import (
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// A spawn places a newborn, which is the nth of its wave.
type spawn func(p *particle, nth int, d *stepped.Dice)

func rectangle(n *node) spawn {
	corner, size := n.point(), n.span("w", "h")
	return func(p *particle, _ int, d *stepped.Dice) {
		p.at = point{d.Between(corner.x, corner.x+size[0]), d.Between(corner.y, corner.y+size[1])}
	}
}

// torus is uniform in radius, not in area.
func torus(centre point, radii span, turns bool) spawn {
	return func(p *particle, _ int, d *stepped.Dice) {
		angle := d.Between(0, 360)
		p.at = centre.plus(point{1, 0}.turned(angle), radii.draw(d))
		if turns {
			p.angle += angle
		}
	}
}

func burst(start, spacing, distance float64) spawn {
	return func(p *particle, nth int, d *stepped.Dice) {
		p.angle = d.Between(0, 360)
		if spacing != 0 {
			p.angle = fmath.MulAdd(spacing, float64(nth), start)
		}
		if distance != 0 {
			p.at = point{distance, 0}.turned(p.angle)
		}
	}
}

// chains is uniform along a list of points, or several such lists.
func chains(n *node) spawn {
	lists := n.list()
	if len(lists) > 0 && lists[0].kind != array {
		lists = []*node{n}
	}
	var segments [][2]point
	var ends []float64 // the total length up to each segment's end
	total := 0.0
	for _, chain := range lists {
		points := chain.list()
		for i := 1; i < len(points); i++ {
			from, to := points[i-1].point(), points[i].point()
			total += fmath.Hypot(to.x-from.x, to.y-from.y)
			segments, ends = append(segments, [2]point{from, to}), append(ends, total)
		}
	}
	return func(p *particle, _ int, d *stepped.Dice) {
		if i, _ := slices.BinarySearch(ends, d.Between(0, total)); i < len(segments) {
			from, to := segments[i][0], segments[i][1]
			p.at = from.plus(to.plus(from, -1), d.Unit())
		}
	}
}
