package volume

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fxbake/fxbake/internal/base/simd"
)

// slopes fills a field with x, y, z and a sum of them, which trilinear reading gives back exactly.
func slopes(g Grid) *Field {
	var rows [4][]float32
	for i := range g.Cells() {
		x, y, z := float32(i%g.X), float32(i/g.SlabCells()), float32(i/g.X%g.Z)
		for c, value := range [4]float32{x, y, z, x - 2*y + z/2} {
			rows[c] = append(rows[c], value)
		}
	}
	f := NewField(g, 1.0/1024)
	f.Store(0, rows)
	return f
}

func TestSamplingIsTrilinearAndAlikeInBothKernels(t *testing.T) {
	defer func(was bool) { simd.On = was }(simd.On)
	kernels := slices.Compact([]bool{false, simd.On})
	random := rand.New(rand.NewPCG(1, 2))
	var points [3]Row
	for axis := range points {
		for i := range BlockLength {
			points[axis][i] = 10*random.Float32() - 4
		}
		copy(points[axis][axis:], []float32{float32(math.NaN()), float32(math.Inf(1)), -1e30})
	}
	const n, wild = 251, 5
	for _, g := range []Grid{{7, 5, 6}, {5, 5, 5}} {
		var results [][4]Row
		for _, simd.On = range kernels {
			f, found := slopes(g), [4]Row{}
			f.Tiles = g.X == g.Y
			f.Sample(&found, &points, n, Placement{2, [3]float32{1, 1, 1}})
			results = append(results, found)
		}
		got := results[len(results)-1]
		for c := range got {
			if !slices.Equal(got[c][:n], results[0][c][:n]) {
				t.Errorf("%v: the kernels differ in value %d", g, c)
			}
		}
		for i := wild; i < n; i++ {
			var want [4]float64
			for axis, side := range [3]int{g.X, g.Y, g.Z} {
				at := 2*float64(points[axis][i]) + 1
				want[axis] = min(max(at, 0), float64(side-1))
				if g.X == g.Y {
					want[axis] = at - 4*math.Floor(at/4)
				}
			}
			want[3] = want[0] - 2*want[1] + want[2]/2
			for c := range want {
				if math.Abs(float64(got[c][i])-want[c]) > 0.005 {
					t.Fatalf("%v: value %d of point %d is %g, not %g", g, c, i, got[c][i], want[c])
				}
			}
		}
	}
}

func TestSplatAndBlurKeepTheAmountAndItsCentre(t *testing.T) {
	g := Grid{11, 19, 9}
	sums, blurred := make([]float32, g.Cells()), make([]float32, g.Cells())
	g.Splat(sums, 4.25, 7.5, 3.875, 2)
	g.Blur(blurred, sums, []float32{0.125, 0.25, 0.25, 0.25, 0.125}, 2)
	var got [4]float32
	for i, amount := range blurred {
		for c, weight := range [4]int{1, i % g.X, i / g.SlabCells(), i / g.X % g.Z} {
			got[c] += amount * float32(weight)
		}
	}
	if want := [4]float32{2, 8.5, 15, 7.75}; got != want || slices.Max(blurred) > 2.0/64 {
		t.Errorf("the amount and its moments are %v, not %v; the most in a cell is %g", got, want, slices.Max(blurred))
	}
}
