package unity

import (
	"path"
	"strings"

	"github.com/fxbake/fxbake/internal/load/importers/solid"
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
	shape.Place(transform{Basis: stepped.Unturned.Scaled(vec{-scale, scale, -scale})})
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
