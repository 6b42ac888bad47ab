// Package fmath is arithmetic that gives the same bits on every CPU.
//
// Go may fuse x*y+z into one instruction that rounds once, and does so on
// arm64 but not on amd64. An explicit conversion, float64(x*y)+z, forbids it.
// That is why products are wrapped in conversions throughout this module: they
// must stay. The standard Sin, Cos, Atan2, Exp, Log and Pow differ between
// CPUs too, so anything that reaches a pixel uses the ones here.
package fmath

import "math"

// Float is either floating-point type.
type Float interface{ ~float32 | ~float64 }

// MulAdd returns x*y + z with the product rounded first.
func MulAdd[T Float](x, y, z T) T { return T(x*y) + z }

// Dot2 returns a*b + c*d with both products rounded first.
func Dot2[T Float](a, b, c, d T) T { return T(a*b) + T(c*d) }

// Lerp returns a at t = 0 and b at t = 1.
func Lerp[T Float](a, b, t T) T { return a + T((b-a)*t) }

// Clamp limits x to lo..hi. NaN gives lo, so the result is safe to convert to an integer.
func Clamp[T Float](x, lo, hi T) T {
	if x > hi {
		return hi
	}
	if x >= lo {
		return x
	}
	return lo
}

// Smaller is min without its slow care for signed zeros. A NaN gives b, as it does in the assembly.
func Smaller(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// Larger is the same for max.
func Larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// Abs returns the magnitude of x.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Sqrt returns the square root of x.
func Sqrt[T Float](x T) T { return T(math.Sqrt(float64(x))) }

// Hypot returns the length of (x, y). It does not guard against overflow.
func Hypot[T Float](x, y T) T { return Sqrt(Dot2(x, x, y, y)) }

// Smoothstep rises from 0 at x = from to 1 at x = to, with level ends. from may exceed to.
func Smoothstep[T Float](from, to, x T) T {
	t := Clamp((x-from)/(to-from), 0, 1)
	return T(t * t * (3 - (t + t)))
}

// Finite reports whether x is neither NaN nor infinite.
func Finite[T Float](x T) bool { return math.Abs(float64(x)) <= math.MaxFloat64 }

// polynomial evaluates coefficients at x, highest power first.
func polynomial(x float64, coefficients ...float64) float64 {
	sum := 0.0
	for _, c := range coefficients {
		sum = float64(sum*x) + c
	}
	return sum
}
