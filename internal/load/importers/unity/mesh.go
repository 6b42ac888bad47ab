package unity

import (
	"path"
	"sort"
	"strings"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/solid"
	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
)

// mesh returns a built-in mesh or an OBJ file's, in our right-handed space. For any other it says what happens instead.
func (c *config) mesh(ref asset.Ref, instead string) *solid.Shape {
	if shape := builtinMesh(ref.ID); shape != nil && ref.Builtin() {
		return shape
	}
	name, found := "", false
	if ref.GUID != "" && !ref.Builtin() {
		name, found = c.project.Locate(ref.GUID, asset.Meshes)
	}
	switch {
	case !found:
		c.unsupported("a mesh that is missing; " + instead)
		return nil
	case !strings.EqualFold(path.Ext(name), ".obj"):
		c.unsupported("the mesh in " + path.Base(name) + "; " + instead)
		return nil
	}
	shape, err := solid.ReadOBJ(c.Files, name, false)
	if err != nil {
		c.unsupported("a mesh (" + err.Error() + "); " + instead)
		return nil
	}
	// Unity mirrors a model's x, and we mirror its z.
	scale := c.importSettings(name).Get("ModelImporter").Get("meshes").Get("globalScale").Number(1)
	shape.Place(transform{Basis: space.Unturned.Scaled(vec{-scale, scale, -scale})})
	return shape
}

func builtinMesh(id int64) *solid.Shape {
	const cube, cylinder, ball, capsule, ground, quad = 10202, 10206, 10207, 10208, 10209, 10210
	const sides = 20
	switch id {
	case cube:
		return solid.Box(ones, 1, 1)
	case cylinder:
		return solid.Cylinder(0.5, 0.5, 2, sides, [2]bool{true, true})
	case ball:
		return solid.Sphere(0.5, 1, sides, sides/2)
	case capsule:
		return solid.Capsule(0.5, 2, sides, sides/4)
	case ground:
		shape := solid.Quad()
		shape.Place(transform{Basis: basis{{-10, 0, 0}, {0, 0, 10}, {0, 10, 0}}})
		return shape
	case quad:
		return solid.Quad()
	}
	return nil
}

// A meshSurface is a mesh that particles are born on.
type meshSurface struct {
	*solid.Shape
	areas     []float64 // of the triangles up to each
	placement int
	lift      float64
}

func newMeshSurface(mesh *solid.Shape, m module) meshSurface {
	s, total := meshSurface{Shape: mesh, placement: m.Get("placementMode").Int(0), lift: m.Get("m_MeshNormalOffset").Number(0)}, 0.0
	for i := 0; mesh != nil && i < len(mesh.Triangles); i++ {
		_, _, _, normal := s.triangle(i)
		total += normal.Length()
		s.areas = append(s.areas, total)
	}
	return s
}

func (s *meshSurface) triangle(i int) (a, b, c, normal vec) {
	t := s.Triangles[i]
	a, b, c = s.Points[t[0]], s.Points[t[1]], s.Points[t[2]]
	return a, b, c, b.Sub(a).Cross(c.Sub(a))
}

func (s *meshSurface) sample(dice *stepped.Dice) (at, direction vec) {
	const onVertices, onEdges = 0, 1
	if len(s.areas) == 0 {
		return vec{}, forward
	}
	last := len(s.areas) - 1
	a, b, c, normal := s.triangle(min(sort.SearchFloat64s(s.areas, dice.Between(0, s.areas[last])), last))
	for range dice.Index(3) {
		a, b, c = b, c, a
	}
	switch s.placement {
	case onVertices:
		at = a
	case onEdges:
		at = a.Mix(b, dice.Unit())
	default:
		at = a.Mix(b.Mix(c, dice.Unit()), fmath.Sqrt(dice.Unit()))
	}
	return mirrored(at.Plus(normal.Unit(), s.lift)), mirrored(normal.Unit())
}
