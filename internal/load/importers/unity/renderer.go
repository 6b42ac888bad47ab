package unity

import (
	"github.com/fxbake/fxbake/internal/load/importers/solid"
	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
	"github.com/fxbake/fxbake/render"
)

// The render modes.
const (
	billboard = iota
	stretched
	horizontal
	vertical
	meshMode
	trailsOnly
)

// The alignments of billboards and meshes. The fourth faces the camera's position, which is taken for the first.
const (
	alignView = iota
	alignWorld
	alignLocal
	alignFacing
	alignVelocity
)

// A renderer says how a system is drawn.
type renderer struct {
	node                       *asset.Node // nil if it draws nothing
	mode, alignment, sorting   int
	pivot, flip                vec
	lengthScale, velocityScale float64
	freeform, turnsIn3D        bool
	decodes                    bool // the particles' colours, in a linear project
	sheet                      sheet

	mesh     *solid.Shape
	meshSize float64 // its longest side

	look, trailLook *look
	materials       []render.Material
	parts           []stepped.Part // those of the particles, then of the trails
	order           []float64      // among the systems
}

func (r *renderer) draws() bool { return r.node != nil && r.mode != trailsOnly }

func (c *config) readRenderer(n *asset.Node, uv module) renderer {
	const usualMostSize = 0.5
	c.unsupportedIf(n == nil, "a system with no renderer; it draws nothing")
	if n == nil || !n.Get("m_Enabled").Flag(true) {
		return renderer{}
	}
	r := renderer{
		node: n, mode: min(max(n.Get("m_RenderMode").Int(billboard), billboard), trailsOnly), sorting: n.Get("m_SortMode").Int(0),
		alignment: n.Get("m_RenderAlignment").Int(alignView), pivot: vector(n.Get("m_Pivot"), vec{}),
		flip:        vector(n.Get("m_Flip"), vec{uv.Get("flipU").Number(0), uv.Get("flipV").Number(0)}),
		lengthScale: n.Get("m_LengthScale").Number(2), velocityScale: n.Get("m_VelocityScale").Number(0),
		freeform: n.Get("m_FreeformStretching").Flag(false), decodes: n.Get("m_ApplyActiveColorSpace").Flag(false), sheet: readSheet(uv),
	}
	if r.alignment == alignFacing {
		r.alignment = alignView
	}
	if r.mode == meshMode {
		c.unsupportedIf(n.Get("m_Mesh1").Ref().ID != 0, "a choice of meshes; the first is drawn")
		r.mesh = c.mesh(n.Get("m_Mesh").Ref(), "a billboard is drawn instead")
		if r.mesh == nil {
			r.mode = billboard
		}
	}
	turns := []numbers{c.start.rotation, c.motion.spin, c.motion.spinBySpeed}
	r.turnsIn3D = c.shape.aligns
	turnsAtAll := false
	for _, t := range turns {
		r.turnsIn3D = r.turnsIn3D || !t[0].isZero() || !t[1].isZero()
		turnsAtAll = turnsAtAll || !t.isZero()
	}
	c.unsupportedIf(r.mode == stretched && r.freeform && (turnsAtAll || !n.Get("m_RotateWithStretchDirection").Flag(true)),
		"the rotation of freely stretched particles")
	c.unsupportedIf((r.mode == horizontal || r.mode == vertical) && r.pivot != vec{}, "the pivot of a horizontal or vertical billboard")
	c.unsupportedIf(n.Get("m_MinParticleSize").Number(0) > 0 || n.Get("m_MaxParticleSize").Number(1) < usualMostSize,
		"limits on a particle's share of the screen")
	c.unsupportedIf(n.Get("m_MaskInteraction").Flag(false), "sprite masks")
	return r
}

// facing returns what the particles' axes are relative to, and whether they have any.
func (r *renderer) facing() (facing render.Facing, oriented bool) {
	switch {
	case r.mode == stretched || r.mode == vertical:
		return render.FacingRoundY, true
	case r.mode == horizontal || r.alignment != alignView:
		return render.FacingScene, true
	}
	return render.FacingCamera, r.mode == meshMode || r.turnsIn3D
}

// anchor returns the point of a quad that sits on its particle.
func (r *renderer) anchor() [2]float64 {
	switch {
	case r.mode == billboard:
		return [2]float64{-r.pivot[0], -r.pivot[1]}
	case r.mode == stretched && !r.freeform:
		return [2]float64{-0.5, -r.pivot[0]}
	}
	return [2]float64{}
}

// addParticles adds the part that draws them.
func (c *config) addParticles(m *material) (err error) {
	r := &c.renderer
	if r.look, err = c.lookOf(m, &r.sheet); err != nil {
		return err
	}
	drawn, part := r.look.drawn, stepped.Part{}
	drawn.Facing, part.Oriented = r.facing()
	drawn.Anchor = r.anchor()
	if (r.mode == meshMode || drawn.Facing == render.FacingScene) && r.flip == (vec{}) {
		drawn.Cull = m.cull
	}
	if r.mode == meshMode {
		// The pivot is in shares of the mesh's bounds, and its z points at the viewer.
		_, sides := r.mesh.Bounds()
		r.mesh.Place(transform{Basis: space.Unturned, Origin: r.pivot.Times(sides)})
		if drawn.Model, r.meshSize, err = r.mesh.Model(); err != nil {
			return err
		}
	}
	r.materials, r.parts = append(r.materials, drawn), append(r.parts, part)
	return nil
}

func (c *config) addTrails(m *material) (err error) {
	r := &c.renderer
	if r.trailLook, err = c.lookOf(m, &sheet{columns: 1, rows: 1}); err != nil {
		return err
	}
	r.parts = append(r.parts, stepped.Part{Material: len(r.materials), Strips: true})
	r.materials = append(r.materials, r.trailLook.drawn)
	return nil
}
