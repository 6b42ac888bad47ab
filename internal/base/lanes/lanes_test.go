package lanes

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fxbake/fxbake/internal/base/simd"
)

func TestEachOperationIsItsFormulaInBothKernels(t *testing.T) {
	defer func(was bool) { simd.On = was }(simd.On)
	kernels := slices.Compact([]bool{false, simd.On})
	type row = []float32
	operations := map[string]struct {
		do      func(dst, a, b row)
		formula func(old float64, a, b row) float64
	}{
		"mix":     {func(d, a, b row) { Mix(d, a, 3, b, -0.3) }, func(_ float64, a, b row) float64 { return float64(3*a[0] - 0.3*b[0]) }},
		"scale":   {func(d, a, _ row) { Scale(d, a, 0.7, 2) }, func(_ float64, a, _ row) float64 { return float64(0.7*a[0] + 2) }},
		"clamp":   {func(d, a, _ row) { Clamp(d, a, 0, 0.5) }, func(_ float64, a, _ row) float64 { return float64(min(max(a[0], 0), 0.5)) }},
		"mul":     {Mul, func(_ float64, a, b row) float64 { return float64(a[0] * b[0]) }},
		"mul add": {func(d, a, b row) { MulAdd(d, a, b, 0.3) }, func(old float64, a, b row) float64 { return old + float64(0.3*a[0]*b[0]) }},
		"div":     {func(d, a, b row) { Div(d, a, b, 3) }, func(_ float64, a, b row) float64 { return float64(a[0] / (b[0] + 3)) }},
		"max":     {Max, func(_ float64, a, b row) float64 { return float64(max(a[0], b[0])) }},
		"quadratic": {func(d, a, b row) { Quadratic(d, a, 0.3, b) },
			func(old float64, a, b row) float64 { return old + float64(0.3*a[0]*a[0]+b[0]*a[0]) }},
		"length": {func(d, a, b row) { Length(d, a, b, a[1:]) },
			func(_ float64, a, b row) float64 { return math.Sqrt(float64(a[0]*a[0] + b[0]*b[0] + a[1]*a[1])) }},
		"combine": {func(d, a, _ row) { Combine(d, row{0.3, -2, 0.7}, a, 5) },
			func(_ float64, a, _ row) float64 { return float64(0.3*a[0] - 2*a[5] + 0.7*a[10]) }},
	}
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(n int) row {
		r := make(row, n)
		for i := range r {
			r[i] = 2*random.Float32() - 1
		}
		return r
	}
	for name, op := range operations {
		for n := range 80 {
			old, a, b := draw(n+8), draw(n+10), draw(n)
			var results []row
			for _, simd.On = range kernels {
				dst := slices.Clone(old)
				op.do(dst[:n], a, b)
				results = append(results, dst)
			}
			got := results[len(results)-1]
			if !slices.Equal(got, results[0]) || !slices.Equal(got[n:], old[n:]) {
				t.Fatalf("%s of %d: the kernels differ, or wrote past the end", name, n)
			}
			for i := range n {
				if want := op.formula(float64(old[i]), a[i:], b[i:]); math.Abs(float64(got[i])-want) > 1e-5 {
					t.Fatalf("%s of %d: number %d is %g, not %g", name, n, i, got[i], want)
				}
			}
		}
	}
}
