//go:build (amd64 || arm64) && !noasm

package lanes

import "github.com/fxbake/fxbake/internal/base/simd"

// A job is the argument of a kernel, and kernelgen names its fields.
type rowJob struct {
	dst, a, b *float32
	length    int
	s, t      float32
}

// vector does an operation on what it can of the rows, and returns how much that was.
func vector(op int, dst, a, b []float32, s, t float32) int {
	if !simd.On || len(dst) < 8 {
		return 0
	}
	job := rowJob{&dst[0], &a[0], &b[0], len(dst) &^ 7, s, t}
	switch op { // through a table of functions, the job would escape to the heap
	case opMix:
		mixVector(&job)
	case opScale:
		scaleVector(&job)
	case opClamp:
		clampVector(&job)
	case opMul:
		mulVector(&job)
	case opMulAdd:
		mulAddVector(&job)
	case opQuadratic:
		quadraticVector(&job)
	case opDiv:
		divVector(&job)
	case opMax:
		maxVector(&job)
	case opSqrt:
		sqrtVector(&job)
	}
	return job.length
}

type combineJob struct {
	dst, weights, rows *float32
	count, strideBytes int
	from, end          int
}

// combineVector is Combine, or reports that it cannot be. The last columns are moved back to end with the row, and so repeat a few.
func combineVector(dst, weights, rows []float32, stride int) bool {
	n := len(dst)
	if !simd.On || n < 8 {
		return false
	}
	job := combineJob{&dst[0], &weights[0], &rows[0], len(weights), 4 * stride, 0, n &^ 31}
	combine32Vector(&job)
	switch rest := n - job.end; {
	case rest == 0:
	case rest > 8 && n >= 32:
		job.from, job.end = n-32, n
		combine32Vector(&job)
	default:
		job.from, job.end = job.end, n&^7
		combine8Vector(&job)
		job.from, job.end = n-8, n
		combine8Vector(&job)
	}
	return true
}
