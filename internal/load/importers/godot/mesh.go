package godot

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/load/importers/solid"
	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/render"
)

// A piece is the part of a mesh that has one material.
type piece struct {
	shape    *solid.Shape
	material *section
	quad     *transform // places a unit square, if that is all that it is
	ribbon   *ribbon    // if it can be a trail
	inverted bool
}

// readMeshes reads how a 3D node is drawn.
func (c *config) readMeshes(n *node) {
	c.alignment, c.transparency = stepped.Whole(n.get("transform_align").number(alignsNothing)), n.get("transparency").within(0, 0, 1)
	if c.alignment > alignsToBoth {
		c.alignment = alignsToBoth
		n.unsupported("a transform_align above 3; it is drawn as 3")
	}
	c.nearness = c.limb.resting.placement.Origin[2] + n.get("sorting_offset").number(0)
	meshes := []*value{n.get("mesh")}
	if c.gpu {
		const mostPasses = 4
		meshes = nil
		for i := range n.get("draw_passes").whole(1, 0, mostPasses) {
			meshes = append(meshes, n.get("draw_pass_"+strconv.Itoa(i+1)))
		}
	}
	override := n.get("material_override").resource()
	for _, mesh := range meshes {
		for _, part := range n.readMesh(mesh.resource(), c.amount) {
			c.addPass(n, part, n.readPass(cmp.Or(override, part.material)))
		}
	}
}

func (c *config) addPass(n *node, part piece, p pass) {
	m := &p.material
	m.Facing, p.oriented, p.shape = c.facing(p.surface), true, space.Unmoved
	if part.inverted && m.Cull != render.CullNone {
		m.Cull = render.CullBack + render.CullFront - m.Cull
	}
	if pixels := p.surface.pointSize; pixels > 0 {
		const across = 256 // pixels
		n.unsupported("a point_size in pixels; the points are sized as if the mesh were 256 across")
		part = piece{shape: part.shape.Dots(pixels / across)}
	}
	isTrail := c.history > 0 && p.surface.takesTrail
	if isTrail && part.ribbon == nil {
		n.unsupported("a trail whose mesh is not a ribbon or a tube; the mesh is drawn rigid")
	}
	switch {
	case isTrail && part.ribbon != nil:
		p.ribbon, m.Texture = part.ribbon, n.newMaterial(n.alongTrail(p.surface.drawn), p.surface.blend, false).Texture
	case part.quad != nil && m.Facing == render.FacingScene:
		p.shape = *part.quad
	case part.quad != nil && part.quad.Basis[2] == (vec{2: 1}) && part.quad.Origin[2] == 0:
		p.shape = *part.quad
		m.Anchor = [2]float64{-p.shape.Origin[0] / cmp.Or(p.shape.Basis[0][0], 1), -p.shape.Origin[1] / cmp.Or(p.shape.Basis[1][1], 1)}
		mirrors := p.shape.Basis[0][0] < 0 || p.shape.Basis[1][1] < 0
		p.oriented = m.Facing != render.FacingCamera || p.surface.billboard == notBillboard || m.Cull == render.CullFront || mirrors
	default:
		model, size, err := part.shape.Model()
		if n.file.Files.Heed(err) != nil {
			n.unsupported("a mesh that cannot be drawn, as " + err.Error())
			return
		}
		m.Model, p.shape.Basis = model, space.Unturned.Scaled(vec{size, size, size})
	}
	c.passes = append(c.passes, p)
}

// idleMeshKey matches the properties that leave a mesh's outline and texture as they are.
var idleMeshKey = lazyregexp.New(`^(` + idleEverywhere + `|subdivide_.*|rings|` +
	`lightmap_size_hint|add_uv2|uv2_padding|custom_aabb|shadow_mesh|blend_shape_mode)$`)

// readMesh returns the pieces of one that some particles show.
func (n *node) readMesh(s *section, amount int) []piece {
	switch {
	case s == nil:
		return nil
	case s.isExternal():
		return n.readMeshFile(s)
	case s.is("ArrayMesh"):
		return n.readArrayMesh(s)
	}
	p := piece{material: s.get("material").resource(), inverted: s.get("flip_faces").flag(false)}
	m := meshReader{s, 64}
	if amount > 16 {
		m.finest = 24 // in a crowd each is small, and more sides would only cost time
	}
	switch s.class {
	case "QuadMesh", "PlaneMesh":
		p.shape, p.quad = solid.Quad(), m.quad()
		p.shape.Place(*p.quad)
	case "RibbonTrailMesh", "TubeTrailMesh":
		p.shape, p.ribbon = m.trail(n.curve(s.get("curve")))
	default:
		p.shape = m.primitive()
	}
	if p.shape == nil {
		return n.standInMesh(s, p.material)
	}
	n.warnOfUnused(idleMeshKey, s)
	return []piece{p}
}

func (n *node) standInMesh(s, material *section) []piece {
	n.unsupported("a mesh that is " + s.describe() + "; a ball is drawn instead")
	return []piece{{shape: solid.Sphere(0.5, 1, 16, 8), material: material}}
}

func (n *node) readMeshFile(s *section) []piece {
	name, ok := n.file.locate(s)
	if !ok || !strings.EqualFold(path.Ext(name), ".obj") {
		return n.standInMesh(s, nil)
	}
	shape, err := solid.ReadOBJ(n.file.Files, name, n.get("material_override") == nil)
	if err != nil {
		n.fail(err)
		return nil
	}
	imported := n.file.readSettings(name + ".import")
	option := func(key string, otherwise vec) vec {
		if text := imported.get(key); strings.HasPrefix(text, "Vector3") {
			return (&value{file: s.file, key: key, text: text, offset: s.offset}).vector(3, otherwise)
		}
		return otherwise
	}
	shape.Place(transform{Basis: space.Unturned.Scaled(option("scale_mesh", vec{1, 1, 1})), Origin: option("offset_mesh", vec{})})
	return []piece{{shape: shape, material: &section{file: s.file, class: "StandardMaterial3D"}}}
}
