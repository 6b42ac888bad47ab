package native

import (
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// A surfaceSpec is a Surface whose profile may yet come from a named shape.
type surfaceSpec struct {
	render.Surface
	shape  *surfaceShape
	inner  *float64
	smooth bool
	cull   render.Cull
}

// A surfaceShape makes a profile from its inner radius. inner is the default, or -1 if it has none.
type surfaceShape struct {
	inner   float64
	profile func(inner float64) [][2]float64
}

var surfaceShapes = kf.Enum(
	choice("ring", &surfaceShape{0.5, func(inner float64) [][2]float64 { return [][2]float64{{1, 0}, {inner, 0}} }}),
	choice("cylinder", &surfaceShape{-1, func(float64) [][2]float64 { return [][2]float64{{1, 0}, {1, 1}} }}),
	choice("cone", &surfaceShape{0, func(inner float64) [][2]float64 { return [][2]float64{{inner, 0}, {1, 1}} }}),
	choice("dome", &surfaceShape{-1, func(float64) [][2]float64 { return arcProfile(0, 1, 0, 90) }}),
	choice("sphere", &surfaceShape{-1, func(float64) [][2]float64 { return arcProfile(0, 1, -90, 90) }}),
	choice("torus", &surfaceShape{0.5, func(inner float64) [][2]float64 { return arcProfile((1+inner)/2, (1-inner)/2, -180, 180) }}),
)

// arcProfile returns part of a circle, which is round on a particle that is as high as it is wide.
func arcProfile(center, radius float64, from, to int) (profile [][2]float64) {
	const step = 6 // degrees
	for degrees := from; degrees <= to; degrees += step {
		sin, cos := fmath.SinCos(float64(degrees))
		profile = append(profile, [2]float64{fmath.Dot2(center, 1, cos, radius), sin * radius / 2})
	}
	return profile
}

// cutCorners replaces each corner by two points, a quarter of the way to its neighbours. The ends stay.
func cutCorners(profile [][2]float64) [][2]float64 {
	cut, last := [][2]float64{profile[0]}, len(profile)-1
	for i := 1; i < last; i++ {
		for _, next := range [2][2]float64{profile[i-1], profile[i+1]} {
			cut = append(cut, [2]float64{fmath.Lerp(profile[i][0], next[0], 0.25), fmath.Lerp(profile[i][1], next[1], 0.25)})
		}
	}
	return append(cut, profile[last])
}

var profileType = kf.Labelled("list of `[radius, y]`", kf.Then(kf.ListOf(pairOf(kf.Number(-100, 100)), 2, limit.ProfilePoints),
	func(r *kf.Reader, n *kf.Node, profile [][2]float64) [][2]float64 {
		switch negative := slices.IndexFunc(profile, func(p [2]float64) bool { return p[0] < 0 }); {
		case negative >= 0:
			r.Invalid(n.Items[negative], "a radius cannot be negative")
		case !slices.ContainsFunc(profile, func(p [2]float64) bool { return p[0] > tiny }):
			r.Invalid(n, "every radius is 0, so there is nothing to draw")
		case !slices.ContainsFunc(profile, func(p [2]float64) bool { return p != profile[0] }):
			r.Invalid(n, "all of its points are the same, so there is nothing to draw")
		}
		return profile
	}))

var surfaceKeys = kf.Object("surface", nil,
	kf.Key("shape", "", "A ring lies flat, and a sphere and a torus are round the particle. The others stand on it, a cone on its point.",
		surfaceShapes, func(s *surfaceSpec, v *surfaceShape) { s.shape = v }),
	kf.Key("inner", "0.5; 0 for a cone", "The radius of the hole of a ring or a torus, or of the foot of a cone, as a share of the whole.",
		kf.Number(0, 0.9999), func(s *surfaceSpec, v float64) { s.inner = &v }),
	kf.Key("profile", "", "Instead of `shape`, the line to turn, from the texture's bottom to its top. A radius of 1 is half of `size`, and a y of 1 is the height.", profileType,
		func(s *surfaceSpec, v [][2]float64) { s.Profile = v }),
	kf.Key("smooth", "false", "Rounds the corners of `profile`.", kf.Bool, func(s *surfaceSpec, v bool) { s.smooth = v }),
	kf.Key("arc", "360", "Degrees of the turn. Its middle is towards +z.",
		kf.Number(0.01, 360), func(s *surfaceSpec, v float64) { s.Arc = v }),
	kf.Key("twist", "0", "Degrees by which the end of the profile is turned against its start.",
		kf.Number(-3600, 3600), func(s *surfaceSpec, v float64) { s.Twist = v }),
	kf.Key("axis", "`[0, 1, 0]`", "What it turns round. With `facing: velocity`, that is the motion.",
		axisVector, func(s *surfaceSpec, v particles.Vec3) { s.Axis = v }),
	kf.Key("tilt", "0", "Leans each particle by up to this many degrees, at random, so that `spin` makes it wobble.",
		kf.Number(0, 180), func(s *surfaceSpec, v float64) { s.Tilt = v }),
	kf.Key("rim", "0", "Above 0, fades what faces the viewer, as on a bubble. Below 0, fades what is seen edge on, as on a beam.",
		kf.Number(-16, 16), func(s *surfaceSpec, v float64) { s.Rim = v }),
	kf.Key("side", "`both`", "Draws only where the `outside` shows, which is the near side, or the `inside`. Other emitters can then go between.",
		kf.Enum(choice("both", render.CullNone), choice("outside", render.CullBack), choice("inside", render.CullFront)),
		func(s *surfaceSpec, v render.Cull) { s.cull = v }),
)

var surfaceType = kf.Then(
	kf.Either(surfaceShapes.Label+" or "+surfaceKeys.Label, kf.Is(kf.Map), surfaceKeys,
		kf.Convert(surfaceShapes, func(v *surfaceShape) surfaceSpec { return surfaceSpec{shape: v} })),
	func(r *kf.Reader, n *kf.Node, s surfaceSpec) surfaceSpec {
		switch {
		case (s.shape == nil) == (s.Profile == nil):
			r.Invalid(n, "it needs either a shape or a profile")
		case s.inner != nil && (s.shape == nil || s.shape.inner < 0):
			r.Invalid(n.At("inner"), "inner is for a ring, a cone or a torus")
		case s.smooth && s.shape != nil:
			r.Invalid(n.At("smooth"), "smooth is for a profile")
		case s.smooth:
			s.Profile = cutCorners(cutCorners(s.Profile))
		case s.inner != nil:
			s.Profile = s.shape.profile(*s.inner)
		case s.shape != nil:
			s.Profile = s.shape.profile(s.shape.inner)
		}
		return s
	})
