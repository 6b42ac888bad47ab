package sprite

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

// A lobe is one ball of a puff.
type lobe struct {
	center point
	radius float64
}

// puff is a cartoon cloud: a heap of lit balls, whose shading a step ramp turns into crescents. It erodes by round holes.
func puff(side, variant int) *raster.Bitmap {
	d, pixel := dice{variantKey("puff", variant)}, pixelOf(side)
	var behind, before, holes []lobe
	count, turn := 5+variant%2, d.roll(0, 360)
	for i := range count {
		radius := d.roll(0.3, 0.47)
		l := lobe{polar(d.roll(0.86, 0.96)-radius, turn+float64(i*360/count)+d.roll(-12, 12)), radius}
		if l.center.y > -0.1 {
			behind = append(behind, l)
		} else {
			before = append(before, l)
		}
	}
	lobes := append(append(behind, lobe{polar(0.05, turn), 0.58}), before...)
	for i := range 3 {
		holes = append(holes, lobe{polar(d.roll(0.35, 0.7), turn+float64(120*i)), mul(0.17, float64(2-i))})
	}
	return paint(side, func(x, y float64) texel {
		t := texel{order: 1}
		for _, l := range lobes {
			u, v := (x-l.center.x)/l.radius, (y-l.center.y)/l.radius
			// The light falls off in circles round a point to the upper left, which is how it is drawn by hand.
			grey := fmath.MulAdd(fmath.Dot2(u+0.3, u+0.3, v-0.42, v-0.42), -0.27, 1)
			if cover := inside(mul(1-fmath.Hypot(u, v), l.radius), pixel); cover > 0 {
				t.alpha = fmath.Lerp(t.alpha, 1, cover)
				t.grey = fmath.Lerp(t.grey, grey, cover/t.alpha)
			}
		}
		for _, hole := range holes {
			t.order = min(t.order, fmath.Hypot(x-hole.center.x, y-hole.center.y)-hole.radius)
		}
		return t
	})
}
