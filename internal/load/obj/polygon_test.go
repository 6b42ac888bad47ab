package obj

import (
	"math"
	"slices"
	"testing"

	"github.com/fxbake/fxbake/particles"
)

func cornersOf(xy []float64) (corners []corner) {
	for p := range slices.Chunk(xy, 2) {
		corners = append(corners, corner{at: particles.Vec3{X: p[0], Y: p[1]}})
	}
	return corners
}

// comb has teeth of width 1 and length 2 on a back of height 1.
func comb(teeth int) []float64 {
	xy := []float64{0, 0, float64(2*teeth - 1), 0}
	for x := float64(2*teeth - 1); x > 0; x -= 2 {
		xy = append(xy, x, 1, x, 3, x-1, 3, x-1, 1)
	}
	return xy
}

// Triangles that reach outside a polygon, or overlap, add up to more than its area.
func TestTrianglesCoverAPolygonExactly(t *testing.T) {
	for name, c := range map[string]struct {
		xy   []float64
		area float64
	}{
		"square":         {[]float64{0, 0, 2, 0, 2, 2, 0, 2}, 4},
		"dart":           {[]float64{0, 0, 2, 1, 4, 0, 2, 3}, 4},
		"L":              {[]float64{2, 1, 1, 1, 1, 2, 0, 2, 0, 0, 2, 0}, 3},
		"repeated point": {[]float64{2, 1, 1, 1, 1, 1, 1, 2, 0, 2, 0, 1, 0, 0, 2, 0, 2, 1}, 3},
		"hole":           {[]float64{0, 0, 3, 0, 3, 3, 0, 3, 0, 0, 1, 1, 1, 2, 2, 2, 2, 1, 1, 1}, 8},
		"spiral":         {[]float64{0, 0, 5, 0, 5, 5, 0, 5, 0, 2, 3, 2, 3, 3, 1, 3, 1, 4, 4, 4, 4, 1, 0, 1}, 17},
		"comb":           {comb(6), 23},
	} {
		for variant := range 6 * len(c.xy) / 2 {
			corners := cornersOf(c.xy)
			first := variant / 6
			corners = slices.Concat(corners[first:], corners[:first])
			if variant%2 == 1 {
				slices.Reverse(corners)
			}
			for i := range corners {
				corners[i].at = corners[i].at.Turn(particles.Vec3{X: 0.6, Z: 0.8}, []float64{0, 90, 217}[variant%3])
			}
			area, triangles := 0.0, 0
			exact := new(cutter).cut(corners, func(a, b, c *corner) {
				area += b.at.Sub(a.at).Cross(c.at.Sub(a.at)).Length() / 2
				triangles++
			})
			if !exact || math.Abs(area-c.area) > 1e-9 || triangles != len(corners)-2 {
				t.Errorf("%s, variant %d: %d triangles of area %v, want %v", name, variant, triangles, area, c.area)
			}
		}
	}
}

func TestCuttingAlwaysEnds(t *testing.T) {
	crossed, triangles := cornersOf([]float64{0, 0, 4, 3, 4, 0, 0, 1, 2, 5, 1, -2}), 0
	new(cutter).cut(crossed, func(_, _, _ *corner) { triangles++ })
	weary := cutter{steps: mostSteps - 100}
	if weary.cut(cornersOf(comb(6)), func(_, _, _ *corner) { triangles++ }) || triangles != 4+24 {
		t.Errorf("running out of steps was not reported, or there are %d triangles", triangles)
	}
}
