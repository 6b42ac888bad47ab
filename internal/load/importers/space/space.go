// Package space has the vectors, bases and transforms in which other engines place things.
package space

import "github.com/fxbake/fxbake/internal/base/fmath"

// A Vec is a point or a direction, with axes that can be counted through.
type Vec [3]float64

// Plus returns v + w·times.
func (v Vec) Plus(w Vec, times float64) Vec {
	return Vec{fmath.MulAdd(w[0], times, v[0]), fmath.MulAdd(w[1], times, v[1]), fmath.MulAdd(w[2], times, v[2])}
}

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return v.Plus(w, 1) }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return v.Plus(w, -1) }

// Mix returns v at t = 0 and w at t = 1.
func (v Vec) Mix(w Vec, t float64) Vec { return v.Plus(w.Sub(v), t) }

// Scaled multiplies every axis alike.
func (v Vec) Scaled(factor float64) Vec { return v.Times(Vec{factor, factor, factor}) }

// Times multiplies axis by axis.
func (v Vec) Times(w Vec) Vec {
	return Vec{float64(v[0] * w[0]), float64(v[1] * w[1]), float64(v[2] * w[2])}
}

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float64 { return fmath.Dot2(v[0], w[0], v[1], w[1]) + float64(v[2]*w[2]) }

// Cross returns the cross product.
func (v Vec) Cross(w Vec) Vec {
	return Vec{fmath.Dot2(v[1], w[2], -v[2], w[1]), fmath.Dot2(v[2], w[0], -v[0], w[2]), fmath.Dot2(v[0], w[1], -v[1], w[0])}
}

// Length returns the length.
func (v Vec) Length() float64 { return fmath.Sqrt(v.Dot(v)) }

// Unit returns v at length 1. It leaves zero as it is.
func (v Vec) Unit() Vec {
	if length := v.Length(); length > 0 {
		return v.Scaled(1 / length)
	}
	return Vec{}
}

// A Basis is where x, y and z point: the columns of a matrix.
type Basis [3]Vec

// Unturned is the basis that changes nothing.
var Unturned = Basis{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

// About returns a turn about axis 0, 1 or 2. A positive one about z takes x towards y.
func About(axis int, degrees float64) Basis {
	sin, cos := fmath.SinCos(degrees)
	b, from, to := Unturned, (axis+1)%3, (axis+2)%3
	b[from][from], b[from][to], b[to][from], b[to][to] = cos, sin, -sin, cos
	return b
}

// Euler returns a turn about z, then x, then y, in degrees. That is the order in Godot and in Unity.
func Euler(degrees Vec) Basis {
	return About(1, degrees[1]).Times(About(0, degrees[0])).Times(About(2, degrees[2]))
}

// Quaternion returns the turn of x, y, z and w, which need not have length 1.
func Quaternion(q [4]float64) Basis {
	axis, b := Vec(q[:3]), Unturned
	norm := fmath.MulAdd(q[3], q[3], axis.Dot(axis))
	for i := 0; i < 3 && norm > 0; i++ {
		b[i] = b[i].Plus(axis.Cross(axis.Cross(b[i]).Plus(b[i], q[3])), 2/norm)
	}
	return b
}

// Turn returns a vector that is given in the basis's axes.
func (b Basis) Turn(v Vec) Vec { return b[2].Scaled(v[2]).Plus(b[0], v[0]).Plus(b[1], v[1]) }

// Times returns the basis that applies inner, and then b.
func (b Basis) Times(inner Basis) Basis {
	return Basis{b.Turn(inner[0]), b.Turn(inner[1]), b.Turn(inner[2])}
}

// Scaled stretches each axis.
func (b Basis) Scaled(by Vec) Basis {
	return Basis{b[0].Scaled(by[0]), b[1].Scaled(by[1]), b[2].Scaled(by[2])}
}

// Split returns the axes at length 1, and their lengths. An axis with no length is left unturned.
func (b Basis) Split() (directions Basis, lengths Vec) {
	directions = Unturned
	for i, axis := range b {
		lengths[i] = axis.Length()
		if lengths[i] > 0 {
			directions[i] = axis.Scaled(1 / lengths[i])
		}
	}
	return directions, lengths
}

// Volume returns the determinant, which is negative if the basis mirrors.
func (b Basis) Volume() float64 { return b[0].Dot(b[1].Cross(b[2])) }

// A Transform places one space in another.
type Transform struct {
	Basis  Basis
	Origin Vec
}

// Unmoved is the transform that changes nothing.
var Unmoved = Transform{Basis: Unturned}

// Turn places a direction.
func (t Transform) Turn(v Vec) Vec { return t.Basis.Turn(v) }

// Apply places a point.
func (t Transform) Apply(v Vec) Vec { return t.Origin.Add(t.Turn(v)) }

// Times returns the transform that applies inner, and then t.
func (t Transform) Times(inner Transform) Transform {
	return Transform{t.Basis.Times(inner.Basis), t.Apply(inner.Origin)}
}

// Inverse undoes the transform. That of one with no volume takes everything to the origin.
func (t Transform) Inverse() (inverse Transform) {
	b, volume := t.Basis, t.Basis.Volume()
	for row := 0; row < 3 && volume != 0; row++ {
		for column, x := range b[(row+1)%3].Cross(b[(row+2)%3]) {
			inverse.Basis[column][row] = x / volume
		}
	}
	inverse.Origin = inverse.Turn(t.Origin).Scaled(-1)
	return inverse
}
