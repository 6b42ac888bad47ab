package lanes

import "github.com/fxbake/fxbake/internal/base/simd"

//go:noescape
func applyAVX2(op int, dst, a, b *float32, n int, s, t float32)

//go:noescape
func combineAVX2(dst *float32, n int, weights *float32, count int, rows *float32, stride int)

// vector does an operation on what it can of the rows, and returns how much that was.
func vector(op int, dst, a, b []float32, s, t float32) int {
	n := len(dst) &^ 7
	if !simd.On || n == 0 {
		return 0
	}
	applyAVX2(op, &dst[0], &a[0], &b[0], n, s, t)
	return n
}

// combineVector is Combine, or reports that it cannot be.
func combineVector(dst, weights, rows []float32, stride int) bool {
	if !simd.On || len(dst) < 8 {
		return false
	}
	combineAVX2(&dst[0], len(dst), &weights[0], len(weights), &rows[0], stride)
	return true
}
