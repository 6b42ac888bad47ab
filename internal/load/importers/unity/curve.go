package unity

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
)

// A curve is an AnimationCurve, whose ends hold.
type curve []curveKey

type curveKey struct {
	time, value         float64
	inSlope, outSlope   float64
	inWeight, outWeight float64 // how far its handles reach, as shares of the segments
}

const plainWeight = 1.0 / 3

func readCurve(n *asset.Node) (c curve) {
	const weightedIn, weightedOut = 1, 2
	for _, item := range n.Get("m_Curve").Items() {
		k := curveKey{
			item.Get("time").Number(0), item.Get("value").Number(0),
			item.Get("inSlope").Number(0), item.Get("outSlope").Number(0), plainWeight, plainWeight,
		}
		weighted := item.Get("weightedMode").Int(0)
		if weighted&weightedIn != 0 {
			k.inWeight = fmath.Clamp(item.Get("inWeight").Number(plainWeight), 0, 1)
		}
		if weighted&weightedOut != 0 {
			k.outWeight = fmath.Clamp(item.Get("outWeight").Number(plainWeight), 0, 1)
		}
		c = append(c, k)
	}
	slices.SortStableFunc(c, func(a, b curveKey) int { return cmp.Compare(a.time, b.time) })
	return c
}

func (c curve) at(t float64) float64 {
	next := sort.Search(len(c), func(i int) bool { return c[i].time > t })
	switch {
	case len(c) == 0:
		return 0
	case next == 0:
		return c[0].value
	case next == len(c):
		return c[next-1].value
	}
	from, to := &c[next-1], &c[next]
	if max(math.Abs(from.outSlope), math.Abs(to.inSlope)) >= asset.Largest {
		return from.value
	}
	width := to.time - from.time
	share := (t - from.time) / width
	if from.outWeight != plainWeight || to.inWeight != plainWeight {
		share = stepped.Bezier{0, from.outWeight, 1 - to.inWeight, 1}.Reaches(share)
	}
	out, in := fmath.MulAdd(from.outWeight*width, from.outSlope, from.value), fmath.MulAdd(-to.inWeight*width, to.inSlope, to.value)
	return stepped.Bezier{from.value, out, in, to.value}.At(share)
}
