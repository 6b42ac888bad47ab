package godot

import (
	"cmp"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/render"
)

// The values of transform_align.
const (
	alignsNothing = iota
	alignsToCamera
	alignsToVelocity
	alignsToBoth
)

// facing returns how the renderer is to read the axes that showSolid gives.
func (c *config) facing(s *surface) render.Facing {
	switch {
	case s.billboard == uprightBillboard:
		return render.FacingRoundY
	case s.billboard != notBillboard || c.alignment == alignsToCamera:
		return render.FacingCamera
	case c.alignment == alignsToBoth:
		return render.FacingScreenY
	}
	return render.FacingScene
}

// basis returns a 3D particle's axes with their sizes, before any billboard.
func (c *config) basis(p *particle) space.Basis {
	b := p.axes
	switch {
	case c.flat && !c.alignY:
		b = space.About(2, -c.angleOf(p))
	case c.rotatesY && !c.flat:
		b = space.About(1, c.angleOf(p))
	}
	if !c.gpu { // which scales along the node's axes, and not the particle's
		return space.Unturned.Scaled(c.scaleOf(p)).Times(b)
	}
	b = b.Scaled(c.scaleOf(p))
	if c.alignment == alignsToVelocity {
		directions, lengths := b.Split()
		y, size := cmp.Or(p.velocity.Unit(), directions[1]), lengths.Dot(vec{1, 1, 1})/3
		b = space.Basis{y.Cross(b[2]).Unit(), y, {2: 1}}.Scaled(vec{size, size, size})
	}
	return b
}

func (c *config) showSolid(s *stepped.Particle, p *particle, pass *pass) {
	own, look := c.basis(p), pass.surface
	b := c.drawPlacement.Basis.Times(own)
	_, size := b.Split()
	if look.billboard != notBillboard && !look.keepsScale {
		size = vec{1, 1, 1}
	}
	switch {
	case look.billboard == particleBillboard && pass.oriented:
		b = space.About(2, -c.angleOf(p)).Scaled(size)
	case look.billboard == particleBillboard:
		b, s.Rotation = space.Unturned.Scaled(size), -c.angleOf(p)
	case look.billboard != notBillboard || c.alignment == alignsToBoth:
		b = space.Unturned.Scaled(size)
	case c.alignment == alignsToCamera:
		directions, _ := own.Split()
		b = directions.Scaled(size)
	}
	if pass.material.Facing == render.FacingScene {
		offset := b.Turn(pass.shape.Origin)
		s.X, s.Y, s.Z = s.X+offset[0], s.Y+offset[1], s.Z+offset[2]
	}
	s.Axes, size = b.Times(pass.shape.Basis).Split()
	s.Width, s.Height, s.Depth = size[0], size[1], size[2]
	if pass.material.Facing == render.FacingScreenY {
		s.Axes[1] = c.drawPlacement.Turn(p.velocity).Unit()
	}
	base := c.color
	if c.linear && c.gpu { // only this is decoded, and not the ramps
		base = base.Decoded()
	}
	s.Color, s.Frame = look.shade(pass.albedo, c.colorOf(p, base), s.Frame)
	s.Color[3] *= 1 - c.transparency
}

// arrange puts 3D nodes in the order of drawing, as from the front. The renderer has no depth buffer, so where
// one node hides what is behind it, the particles of all are sorted by depth.
func arrange(configs []*config) {
	hides := func(c *config) bool {
		return slices.ContainsFunc(c.passes, func(p pass) bool { return p.surface.writesDepth })
	}
	rank := func(c *config) float64 {
		if hides(c) {
			return math.Inf(-1)
		}
		return c.passes[0].surface.priority
	}
	slices.Reverse(configs) // of two at one place, the engine draws the later first
	slices.SortStableFunc(configs, func(a, b *config) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.nearness, b.nearness))
	})
	someHide := slices.ContainsFunc(configs, hides)
	for _, c := range configs {
		for i := range c.passes {
			c.passes[i].material.DepthSort = someHide || c.drawOrder == byDepth
		}
	}
}
