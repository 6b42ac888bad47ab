//go:build !noasm

package volume

import "github.com/fxbake/fxbake/internal/base/simd"

//go:noescape
func storeAVX2(cells *[4]int16, a, b, c, d *float32, n int, scale, most float32)

//go:noescape
func sampleAVX2(into *[4]Row, points *[3]Row, n int, r *reading)

// storeVector stores what it can of the rows, and returns how much that was.
func storeVector(cells [][4]int16, rows *[4][]float32, scale float32) int {
	n := len(cells) &^ 7
	if !simd.On || n == 0 {
		return 0
	}
	storeAVX2(&cells[0], &rows[0][:n][0], &rows[1][:n][0], &rows[2][:n][0], &rows[3][:n][0], n, scale, Most)
	return n
}

// sampleVector is Sample, or reports that it cannot be. It reads up to a multiple of eight points, whatever they hold.
func sampleVector(into *[4]Row, points *[3]Row, n int, r *reading) bool {
	if simd.On {
		sampleAVX2(into, points, min(n, BlockLength), r)
	}
	return simd.On
}
