package particles

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// A Vec3 is a point or a direction.
type Vec3 struct{ X, Y, Z float64 }

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v times s.
func (v Vec3) Scale(s float64) Vec3 {
	return Vec3{float64(v.X * s), float64(v.Y * s), float64(v.Z * s)}
}

// Dot returns the dot product of v and w.
func (v Vec3) Dot(w Vec3) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

// Cross returns the cross product of v and w.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{
		float64(v.Y*w.Z) - float64(v.Z*w.Y),
		float64(v.Z*w.X) - float64(v.X*w.Z),
		float64(v.X*w.Y) - float64(v.Y*w.X),
	}
}

// Length returns the length of v.
func (v Vec3) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v at length 1, or the zero vector if v has no length.
func (v Vec3) Unit() Vec3 {
	length := v.Length()
	if length < 1e-30 {
		return Vec3{}
	}
	return v.Scale(1 / length)
}

// Turn returns v turned counter-clockwise about an axis of length 1 that points at the viewer.
func (v Vec3) Turn(axis Vec3, degrees float64) Vec3 { return newRotation(axis, degrees).apply(v) }

func (v Vec3) lerp(w Vec3, t float64) Vec3 { return v.Add(w.Sub(v).Scale(t)) }

// perpendiculars returns two unit vectors at right angles to each other and to the unit vector v.
func (v Vec3) perpendiculars() (Vec3, Vec3) {
	helper := Vec3{X: 1}
	if math.Abs(v.X) > 0.9 {
		helper = Vec3{Y: 1}
	}
	first := v.Cross(helper).Unit()
	return first, v.Cross(first)
}

// A rotation is a turn about an axis. The zero value leaves vectors alone.
type rotation struct {
	axis         Vec3
	sin, versine float64
}

func newRotation(axis Vec3, degrees float64) rotation {
	sin, cos := fmath.SinCos(degrees)
	return rotation{axis, sin, 1 - cos}
}

// apply is Rodrigues' formula.
func (r rotation) apply(v Vec3) Vec3 {
	if r.sin == 0 && r.versine == 0 {
		return v
	}
	across := r.axis.Cross(v)
	return v.Add(across.Scale(r.sin)).Add(r.axis.Cross(across).Scale(r.versine))
}

// A Box is an axis-aligned region. It is empty where Min exceeds Max.
type Box struct{ Min, Max Vec3 }

// Empty reports whether b holds no point.
func (b Box) Empty() bool { return b.Min.X > b.Max.X }

// BoundsOf returns the box that holds the particles of these batches, however
// each is turned. It is what most systems return from Bounds.
func BoundsOf(batches []Batch) Box {
	far := math.Inf(1)
	low, high := Vec3{far, far, far}, Vec3{-far, -far, -far}
	for i := range batches {
		b := &batches[i]
		for j := range b.X {
			p := Vec3{X: float64(b.X[j]), Y: float64(b.Y[j])}
			if b.Z != nil {
				p.Z = float64(b.Z[j])
			}
			reach := float64(fmath.Hypot(float64(b.Width[j]), float64(b.Height[j])) / 2)
			if !fmath.Finite(p.X + p.Y + p.Z + reach) {
				continue
			}
			low = Vec3{min(low.X, p.X-reach), min(low.Y, p.Y-reach), min(low.Z, p.Z-reach)}
			high = Vec3{max(high.X, p.X+reach), max(high.Y, p.Y+reach), max(high.Z, p.Z+reach)}
		}
	}
	return Box{low, high}
}
