package encode

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestResidualsAreThreeNumbers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.Int32Range(-16*farthest, 16*(farthest-1)), 3, 3).Draw(t, "parts")
		share := rapid.Int64Range(0, 256).Draw(t, "share")
		r := residual(parts[0]) + residual(parts[1])<<laneBits + residual(parts[2])<<(2*laneBits)
		var scaled, limited [3]int32
		scaled[0], scaled[1], scaled[2] = (2 * r.scaled(share)).halves()
		limited[0], limited[1], limited[2] = (2 * r.limited()).halves()
		for i, v := range parts {
			if math.Abs(float64(scaled[i])-float64(v)*float64(share)/4096) > 0.7 || limited[i] != min(max(v, -farthest), farthest-1) {
				t.Fatalf("scaled to %v, and limited to %v", scaled, limited)
			}
		}
	})
}
