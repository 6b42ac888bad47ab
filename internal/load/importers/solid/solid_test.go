package solid

import (
	"math"
	"testing"

	"github.com/fxbake/fxbake/internal/load/importers/space"
)

// The signed volume is right only if a shape is closed, of the right size, and faces outwards.
func TestShapesEncloseTheirVolume(t *testing.T) {
	for name, c := range map[string]struct {
		shape  *Shape
		volume float64
	}{
		"box":     {Box(space.Vec{2, 3, 4}, 3, 2), 24},
		"sphere":  {Sphere(2, 2, 96, 48), 4 * math.Pi * 4 / 3},
		"cone":    {Cylinder(1, 2, 3, 96, [2]bool{true, true}), 7 * math.Pi},
		"capsule": {Capsule(1, 5, 96, 24), 3*math.Pi + 4*math.Pi/3},
		"torus":   {Torus(1, 3, 96, 96), 4 * math.Pi * math.Pi},
	} {
		volume, p := 0.0, c.shape.Points
		for _, corners := range c.shape.Triangles {
			volume += space.Basis{p[corners[0]], p[corners[1]], p[corners[2]]}.Volume() / 6
		}
		if math.Abs(volume/c.volume-1) > 0.003 {
			t.Errorf("the %s holds %g, want %g", name, volume, c.volume)
		}
		for _, uv := range c.shape.UVs {
			if min(uv[0], uv[1]) < 0 || max(uv[0], uv[1]) > 1 {
				t.Fatalf("the %s leaves its texture, at %v", name, uv)
			}
		}
	}
}
