package particles

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// A Shape is the region round an emitter in which particles are born.
type Shape interface {
	// Point returns the place that a uniformly random number stands for, and a
	// colour that tints the particle born there.
	Point(random uint64) (Vec3, Color)
}

// LineShape is the segment between two points.
type LineShape struct{ From, To Vec3 }

// Point implements Shape.
func (s LineShape) Point(random uint64) (Vec3, Color) {
	return s.From.lerp(s.To, fmath.Key(random).Unit()), white
}

// BoxShape is a centred box. With Edge it is the box's surface, or a flat box's outline.
type BoxShape struct {
	Size Vec3 // full sizes
	Edge bool
}

// Point implements Shape.
func (s BoxShape) Point(random uint64) (Vec3, Color) {
	k := fmath.Key(random)
	size := [3]float64{s.Size.X, s.Size.Y, s.Size.Z}
	var p [3]float64
	for i := range p {
		p[i] = float64((k.With(uint64(i)).Unit() - 0.5) * size[i])
	}
	if s.Edge {
		axis := pickFace(size, k.With(3).Unit())
		p[axis] = math.Copysign(float64(size[axis]/2), p[axis])
	}
	return Vec3{p[0], p[1], p[2]}, white
}

// pickFace chooses an axis in proportion to the area, or length, of the faces across it.
func pickFace(size [3]float64, u float64) int {
	var areas [3]float64
	for axis := range areas {
		if size[axis] == 0 {
			continue
		}
		areas[axis] = 1
		for other, length := range size {
			if other != axis && length != 0 {
				areas[axis] = float64(areas[axis] * length)
			}
		}
	}
	u = float64(u * (areas[0] + areas[1] + areas[2]))
	switch {
	case u < areas[0]:
		return 0
	case u < areas[0]+areas[1]:
		return 1
	}
	return 2
}

// CircleShape is a disc in the xy plane, or with Edge its rim.
type CircleShape struct {
	Radius float64
	Edge   bool
}

// Point implements Shape.
func (s CircleShape) Point(random uint64) (Vec3, Color) { return ArcShape{s, 0, 360}.Point(random) }

// ArcShape is the part of a [CircleShape] between two angles. [OrderSweep] goes from the first to the second.
type ArcShape struct {
	CircleShape
	From, To float64 // degrees, counter-clockwise from +x
}

// Point implements Shape.
func (s ArcShape) Point(random uint64) (Vec3, Color) {
	k := fmath.Key(random)
	p := heading(fmath.Lerp(s.From, s.To, k.Unit())).Scale(s.Radius)
	if !s.Edge {
		p = p.Scale(math.Sqrt(k.With(0).Unit()))
	}
	return p, white
}

// SphereShape is a ball, or with Edge its surface.
type SphereShape struct {
	Radius float64
	Edge   bool
}

// Point implements Shape.
func (s SphereShape) Point(random uint64) (Vec3, Color) {
	k := fmath.Key(random)
	p := inCone(Vec3{Z: 1}, 180, k).Scale(s.Radius)
	if !s.Edge {
		p = p.Scale(fmath.Cbrt(k.With(1).Unit()))
	}
	return p, white
}

// heading returns the unit vector in the xy plane at an angle.
func heading(degrees float64) Vec3 {
	sin, cos := fmath.SinCos(degrees)
	return Vec3{X: cos, Y: sin}
}

// inCone returns a unit vector that is uniform within a half angle of the unit vector axis.
func inCone(axis Vec3, halfAngle float64, k fmath.Key) Vec3 {
	_, rim := fmath.SinCos(min(halfAngle, 180))
	along := fmath.Lerp(1, rim, k.Unit())
	across := heading(float64(k.With(0).Unit() * 360)).Scale(math.Sqrt(max(0, 1-float64(along*along))))
	first, second := axis.perpendiculars()
	return axis.Scale(along).Add(first.Scale(across.X)).Add(second.Scale(across.Y))
}
