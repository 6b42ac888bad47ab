package sprite

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

// The sprites in this file are made of polygons.

func starCorners() []point {
	corners := make([]point, 10)
	for i := range corners {
		corners[i] = polar([]float64{0.97, 0.45}[i%2], float64(90+36*i))
	}
	return corners
}

func star(side, _ int) *raster.Bitmap { return fill(side, facet{255, starCorners()}) }

func gemStar(side, _ int) *raster.Bitmap { return fill(side, gem(starCorners(), point{}, 0.6)...) }

func impact(side, variant int) *raster.Bitmap {
	d := dice{variantKey("impact", variant)}
	points := 8 + variant%2*2
	step := 360 / float64(points)
	tips := make([]point, points)
	for i := range tips {
		reach := d.roll(0.75, 0.97)
		if i%2 == 1 {
			reach = d.roll(0.36, 0.6)
		}
		tips[i] = polar(reach, mul(float64(i)+d.roll(-0.28, 0.28), step))
	}
	var corners []point
	for i, tip := range tips {
		// Each side sags towards the centre, as a quadratic curve.
		valley := polar(d.roll(0.04, 0.12), mul(float64(i)+0.5, step))
		for k := range 24 {
			t := float64(k) / 24
			corners = append(corners, between(between(tip, valley, t), between(valley, tips[(i+1)%points], t), t))
		}
	}
	b := fill(side, facet{255, corners})
	// It erodes from the middle, which leaves the points flying.
	b.Field = make([]uint8, side*side)
	eachPixel(side, func(i int, x, y float64) { b.Field[i] = toByte(mul(fmath.Hypot(x, y), 1.2)) })
	return b
}

// gem returns a polygon cut into facets that meet at a peak, lit from the upper left.
func gem(corners []point, peak point, darkest float64) []facet {
	facets := []facet{{int(mul(255, fmath.Lerp(darkest, 1, 0.5))), corners}} // hides the seams
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		_, facing := fmath.SinCos(fmath.Atan2(a.x-b.x, b.y-a.y) - 120)
		facets = append(facets, facet{int(mul(255, fmath.Lerp(darkest, 1, fmath.MulAdd(facing, 0.5, 0.5)))), []point{a, b, peak}})
	}
	return facets
}

func shard(side, variant int) *raster.Bitmap {
	d := dice{variantKey("shard", variant)}
	corners := []point{
		{0.96, d.roll(-0.2, 0.2)}, {d.roll(-0.5, 0.1), d.roll(0.6, 0.94)},
		{-0.96, d.roll(-0.3, 0.3)}, {d.roll(-0.7, -0.1), d.roll(-0.94, -0.5)},
	}
	return fill(side, gem(corners, point{d.roll(-0.5, -0.1), d.roll(-0.15, 0.15)}, 0.5)...)
}

func rock(side, variant int) *raster.Bitmap {
	d := dice{variantKey("rock", variant)}
	rim := outline(6+variant%2, func(t float64) point { return polar(d.roll(0.62, 0.96), fmath.MulAdd(t, 360, d.roll(-16, 16))) })
	peak, top := point{-0.15, 0.2}, facet{grey: 215}
	for _, corner := range rim.corners {
		top.corners = append(top.corners, between(peak, corner, 0.5))
	}
	return fill(side, append(gem(rim.corners, peak, 0.4), top)...)
}

func snowflake(side, variant int) *raster.Bitmap {
	// Each twig is a place along the arm and a length.
	twigs := [][][2]float64{
		{{0.38, 0.24}, {0.64, 0.24}},
		{{0.3, 0.14}, {0.5, 0.32}, {0.72, 0.16}},
		{{0.62, 0.28}},
	}[variant]
	var facets []facet
	for arm := range 6 {
		heading := float64(30 + 60*arm)
		facets = append(facets, line(point{}, polar(0.92, heading), 0.055, 0.035))
		for _, twig := range twigs {
			root := polar(twig[0], heading)
			for _, turn := range []float64{-55, 55} {
				facets = append(facets, line(root, root.plus(polar(twig[1], heading+turn)), 0.04, 0.028))
			}
		}
		if variant == 2 {
			facets = append(facets, line(polar(0.36, heading), polar(0.36, heading+60), 0.035, 0.035))
		}
	}
	return fill(side, facets...)
}

func runeCircle(side, _ int) *raster.Bitmap {
	const thin = 0.007
	facets := []facet{hoop(point{}, 0.945, 0.015), hoop(point{}, 0.9, thin), hoop(point{}, 0.71, 0.011), hoop(point{}, 0.21, thin)}
	for i := range 8 {
		heading := float64(45 * i)
		facets = append(facets, line(polar(0.7, heading), polar(0.7, heading+135), thin, thin), hoop(polar(0.58, heading+22.5), 0.06, thin))
	}
	// A glyph is a stem and two strokes between points of a 3 by 3 lattice.
	// There are six, repeated, so that a quarter of a turn loops.
	for i := range 24 {
		d := dice{variantKey("rune", i%6)}
		at := func(across, up int) point {
			return point{fmath.MulAdd(float64(up), 0.055, 0.805), mul(float64(across), 0.05)}.turned(float64(15 * i))
		}
		stem := i%3 - 1
		facets = append(facets, line(at(stem, -1), at(stem, 1), thin, thin))
		for stroke := range 2 {
			tip := at((stem+2+stroke)%3-1, int(d.roll(0, 3))-1)
			facets = append(facets, line(at(stem, 1-stroke), tip, thin, thin))
		}
	}
	return fill(side, facets...)
}

func bolt(side, variant int) *raster.Bitmap {
	d := dice{variantKey("bolt", variant)}
	var facets []facet
	var jag func(a, b point, from, to float64, depth int)
	jag = func(a, b point, from, to float64, depth int) {
		if depth == 0 {
			facets = append(facets, line(a, b, from, to))
			return
		}
		middle, width := between(a, b, d.roll(0.35, 0.65)), mul(from+to, 0.5)
		middle.y = fmath.Clamp(fmath.MulAdd(b.x-a.x, d.roll(-0.3, 0.3), middle.y), -0.9, 0.9)
		jag(a, middle, from, width, depth-1)
		jag(middle, b, width, to, depth-1)
		if depth >= 4 && to > 0.01 {
			tip := point{min(middle.x+d.roll(0.25, 0.55), 0.9), fmath.Clamp(middle.y+d.roll(-0.75, 0.75), -0.85, 0.85)}
			jag(middle, tip, mul(width, 0.6), 0.002, 3)
		}
	}
	jag(point{-0.94, 0}, point{0.94, 0}, 0.022, 0.014, 5)
	return fill(side, facets...)
}
