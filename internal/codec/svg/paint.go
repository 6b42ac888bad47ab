package svg

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/color/css"
)

// A paint gives the straight colour at a point of the canvas.
type paint func(point) rgba

func (d *drawing) color(text string, s style) rgba {
	if strings.EqualFold(text, "currentColor") {
		text = s.color
	}
	c, err := css.Parse(text)
	if err != nil {
		d.skip("the colour " + text)
	}
	b := css.Bytes(c)
	return rgba{float64(b.R) / 255, float64(b.G) / 255, float64(b.B) / 255, float64(b.A) / 255}
}

func (d *drawing) paint(text string, lines []polyline, s style) paint {
	if text == "none" || len(lines) == 0 {
		return nil
	}
	id, refers := strings.CutPrefix(text, "url(")
	if !refers {
		c := d.color(text, s)
		return func(point) rgba { return c }
	}
	id, _, _ = strings.Cut(id, ")")
	if e := d.byID[strings.Trim(id, `#'" `)]; e != nil && strings.HasSuffix(e.XMLName.Local, "Gradient") {
		return d.gradient(d.withTemplates(*e), lines, s)
	}
	d.skip("patterns")
	return nil
}

// withTemplates returns a gradient with the attributes and the stops that it takes from those that it refers to.
func (d *drawing) withTemplates(e element) *element {
	template := &e
	for range limit.Depth {
		id, refers := strings.CutPrefix(template.get("href"), "#")
		template = d.byID[id]
		if !refers || template == nil {
			break
		}
		e.Attrs = slices.Concat(template.Attrs, e.Attrs)
		if len(e.Children) == 0 {
			e.Children = template.Children
		}
	}
	d.work += 64 * int64(len(e.Attrs))
	return &e
}

func (d *drawing) gradient(e *element, lines []polyline, s style) paint {
	stops := slices.DeleteFunc(slices.Clone(e.Children), func(child element) bool { return child.XMLName.Local != "stop" })
	if len(stops) == 0 {
		return nil
	}
	d.work += 64 * int64(len(stops))
	offsets, colors := make([]float64, len(stops)), make([]rgba, len(stops))
	for i := range stops {
		offsets[i], colors[i] = stops[i].fraction("offset", 0), d.color(cmp.Or(stops[i].get("stop-color"), "black"), s)
		colors[i][3] *= stops[i].fraction("stop-opacity", 1)
	}
	if e.get("gradientUnits") != "userSpaceOnUse" {
		low, high := bounds(lines)
		s.transform, s.viewport = s.transform.times(matrix{high.x - low.x, 0, 0, high.y - low.y, low.x, low.y}), point{1, 1}
	}
	back, measure := s.transform.times(d.transform(e.get("gradientTransform"))).inverse(), d.ruler(e, s)
	radial, radius := e.XMLName.Local == "radialGradient", measure("r", s.whole("r")/2)
	from := point{measure("x1", 0), measure("y1", 0)}
	along := point{measure("x2", s.viewport.x) - from.x, measure("y2", 0) - from.y}
	if radial {
		from = point{measure("cx", s.viewport.x/2), measure("cy", s.viewport.y/2)}
	}
	if radial && (from != point{measure("fx", from.x), measure("fy", from.y)} || measure("fr", 0) != 0) {
		d.skip("the focus of a gradient")
	}
	if cmp.Or(e.get("spreadMethod"), "pad") != "pad" {
		d.skip("the repeats of a gradient")
	}
	return func(p point) rgba {
		p = back.apply(p)
		t := fmath.Hypot(p.x-from.x, p.y-from.y) / radius
		if !radial {
			t = fmath.Dot2(p.x-from.x, along.x, p.y-from.y, along.y) / fmath.Dot2(along.x, along.x, along.y, along.y)
		}
		next, _ := slices.BinarySearch(offsets, t)
		before, after := max(next-1, 0), min(next, len(stops)-1)
		c, share := colors[before], fmath.Clamp((t-offsets[before])/(offsets[after]-offsets[before]), 0, 1)
		for i := range c {
			c[i] = fmath.Lerp(c[i], colors[after][i], share)
		}
		return c
	}
}
