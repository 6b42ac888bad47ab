package godot

import (
	"cmp"
	"image"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// A ribbon is a trail's mesh, which hangs on joints: the particle as it was at earlier steps.
type ribbon struct {
	sections, pieces int     // between joints, and in each section
	width, depth     float64 // across the particle's x and z
	crossed          bool    // it has a second sheet along z
	taper            curve
}

const mostSections, mostPieces = 128, 1024

// readHistory returns how many steps a trail goes back, or 0 if there is none.
func (c *config) readHistory(n *node) int {
	if !n.get("trail_enabled").flag(false) {
		return 0
	}
	const longest = 60 // seconds
	steps := n.get("trail_lifetime").within(0.3, 0, longest) / cmp.Or(c.fixedStep, stepped.Dt)
	return max(int(steps+1e-6), 1)
}

func readRibbon(sections, pieces *value, usualSections, usualPieces float64) *ribbon {
	const finest = 8 // more pieces than this show no more of a taper
	return &ribbon{
		sections: sections.whole(usualSections, 1, mostSections),
		pieces:   min(pieces.whole(usualPieces, 1, mostPieces), finest),
	}
}

// remember adds the step that a particle has just taken to its past.
func (p *particle) remember() {
	if p.past != nil {
		p.past[p.steps%len(p.past)] = p.moment
		p.steps++
	}
}

// showTrail passes on the points of a particle's trail, from its head.
func (c *config) showTrail(p *particle, pass *pass, remainder float64, add func(stepped.Particle)) {
	r := pass.ribbon
	joint := func(i int) stepped.Particle {
		then := *p
		then.moment = p.past[max(p.steps-1-i*c.history/(r.sections+1), 0)%len(p.past)]
		return c.shown(&then, pass, remainder)
	}
	for sheet := 0; sheet == 0 || (sheet == 1 && r.crossed); sheet++ {
		var from stepped.Particle
		to, rows := joint(0), r.sections*r.pieces
		for row := 0; row <= rows; row++ {
			if row%r.pieces == 0 {
				from, to = to, joint(min(row/r.pieces+1, r.sections))
			}
			point := between(from, &to, float64(row%r.pieces)/float64(r.pieces))
			point.Part, point.Age, point.Life = pass.part+sheet, float64(row)/float64(rows), 1
			taper := r.taper.at(point.Age, 1)
			if sheet == 0 {
				point.Width, point.Depth = point.Width*r.width*taper, point.Depth*r.depth*taper
			} else {
				point.Width, point.Depth = 0, point.Depth*r.width*taper
			}
			add(point)
		}
	}
}

func between(a stepped.Particle, b *stepped.Particle, t float64) stepped.Particle {
	a.X, a.Y, a.Z = fmath.Lerp(a.X, b.X, t), fmath.Lerp(a.Y, b.Y, t), fmath.Lerp(a.Z, b.Z, t)
	a.VX, a.VY, a.VZ = fmath.Lerp(a.VX, b.VX, t), fmath.Lerp(a.VY, b.VY, t), fmath.Lerp(a.VZ, b.VZ, t)
	a.Width, a.Depth, a.Color = fmath.Lerp(a.Width, b.Width, t), fmath.Lerp(a.Depth, b.Depth, t), a.Color.Mix(b.Color, t)
	for i := range a.Axes {
		a.Axes[i] = a.Axes[i].Mix(b.Axes[i], t)
	}
	return a
}

// alongTrail turns the pictures for a ribbon: the engine has their top at the head, and the renderer their right.
func (n *node) alongTrail(pictures []picture) []picture {
	return n.repaint(pictures, func(source image.Image) artwork.Painting {
		size := source.Bounds().Size()
		turned := func(x, y int) stepped.Color { return artwork.Texel(source, y, size.Y-1-x) }
		return artwork.Painting{Size: image.Pt(size.Y, size.X), At: turned}
	})
}
