package godot

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/space"
)

// These are in the scene's own axes: y is down in 2D, and up in 3D.
type (
	vec       = space.Vec
	transform = space.Transform
)

const degreesInRadian = 180 / math.Pi

// clockwise turns a quarter on a 2D screen.
func clockwise(v vec) vec { return vec{-v[1], v[0]} }

// heading returns the unit vector at an angle in degrees, clockwise on a 2D screen.
func heading(degrees float64) vec {
	sin, cos := fmath.SinCos(degrees)
	return vec{cos, sin}
}

func angleOf(v vec) float64 { return fmath.Atan2(v[1], v[0]) }

// shears reports whether two directions at a right angle in the plane stop being so.
func shears(t transform, x vec) bool {
	return math.Abs(t.Turn(x).Unit().Dot(t.Turn(clockwise(x)).Unit())) > 0.02
}

// eulerOf undoes [space.Euler].
func eulerOf(b space.Basis) vec {
	level := fmath.Hypot(b[2][0], b[2][2])
	pitch := fmath.Atan2(-b[2][1], level)
	if level < 1e-6 {
		return vec{pitch, fmath.Atan2(-b[0][2], b[0][0]), 0}
	}
	return vec{pitch, fmath.Atan2(b[2][0], b[2][2]), fmath.Atan2(b[0][1], b[1][1])}
}
