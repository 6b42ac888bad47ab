// Package lanes is arithmetic on whole rows of numbers, eight at a time where the CPU allows.
// Each loop here is the twin of one in the assembly, with the same bits, and finishes what that leaves.
//
// A result has the length of dst. It may be written over an operand, except in Combine.
package lanes

import "github.com/fxbake/fxbake/internal/base/fmath"

// The operations of the assembly.
const (
	opMix = iota
	opScale
	opClamp
	opMul
	opMulAdd
	opQuadratic
	opDiv
	opMax
	opSqrt
)

// Mix sets dst to a·s + b·t.
func Mix(dst, a []float32, s float32, b []float32, t float32) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := vector(opMix, dst, a, b, s, t); i < len(dst); i++ {
		dst[i] = fmath.Dot2(a[i], s, b[i], t)
	}
}

// Add adds a·s to dst.
func Add(dst, a []float32, s float32) { Mix(dst, dst, 1, a, s) }

// Scale sets dst to a·s + offset.
func Scale(dst, a []float32, s, offset float32) {
	a = a[:len(dst)]
	for i := vector(opScale, dst, a, a, s, offset); i < len(dst); i++ {
		dst[i] = fmath.MulAdd(a[i], s, offset)
	}
}

// Clamp sets dst to a, limited to low..high. NaN gives low.
func Clamp(dst, a []float32, low, high float32) {
	a = a[:len(dst)]
	for i := vector(opClamp, dst, a, a, low, high); i < len(dst); i++ {
		dst[i] = Limit(a[i], low, high)
	}
}

// Limit is Clamp for one number. Unlike fmath.Clamp, it gives the zero that the assembly does.
func Limit(x, low, high float32) float32 {
	if !(x > low) {
		return low
	}
	if x < high {
		return x
	}
	return high
}

// Mul sets dst to a·b.
func Mul(dst, a, b []float32) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := vector(opMul, dst, a, b, 0, 0); i < len(dst); i++ {
		dst[i] = a[i] * b[i]
	}
}

// MulAdd adds a·b·s to dst.
func MulAdd(dst, a, b []float32, s float32) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := vector(opMulAdd, dst, a, b, s, 0); i < len(dst); i++ {
		dst[i] = fmath.MulAdd(float32(a[i]*b[i]), s, dst[i])
	}
}

// Quadratic adds (a·s + b)·a to dst.
func Quadratic(dst, a []float32, s float32, b []float32) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := vector(opQuadratic, dst, a, b, s, 0); i < len(dst); i++ {
		dst[i] = fmath.MulAdd(fmath.MulAdd(a[i], s, b[i]), a[i], dst[i])
	}
}

// Div sets dst to a / (b + offset).
func Div(dst, a, b []float32, offset float32) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := vector(opDiv, dst, a, b, offset, 0); i < len(dst); i++ {
		dst[i] = a[i] / (b[i] + offset)
	}
}

// Max sets dst to the greater of a and b.
func Max(dst, a, b []float32) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := vector(opMax, dst, a, b, 0, 0); i < len(dst); i++ {
		dst[i] = fmath.Larger(a[i], b[i])
	}
}

// Length sets dst, which must be none of the others, to the length of each (x, y, z).
func Length(dst, x, y, z []float32) {
	Mul(dst, x, x)
	MulAdd(dst, y, y, 1)
	MulAdd(dst, z, z, 1)
	for i := vector(opSqrt, dst, dst, dst, 0, 0); i < len(dst); i++ {
		dst[i] = fmath.Sqrt(dst[i])
	}
}

// Combine sets dst to a weighted sum of rows that start stride apart: dst[j] = Σ weights[i]·rows[i·stride + j].
// That is a row of a matrix product, or with a short stride, a filter.
func Combine(dst, weights, rows []float32, stride int) {
	rows = rows[:(len(weights)-1)*stride+len(dst)]
	if combineVector(dst, weights, rows, stride) {
		return
	}
	j := 0
	for ; j+4 <= len(dst); j += 4 {
		var a, b, c, d float32
		for i, w := range weights {
			row := (*[4]float32)(rows[i*stride+j:])
			a, b, c, d = a+float32(row[0]*w), b+float32(row[1]*w), c+float32(row[2]*w), d+float32(row[3]*w)
		}
		dst[j], dst[j+1], dst[j+2], dst[j+3] = a, b, c, d
	}
	for ; j < len(dst); j++ {
		var sum float32
		for i, w := range weights {
			sum += float32(rows[i*stride+j] * w)
		}
		dst[j] = sum
	}
}
