// Package svg draws the plain SVG files that games use as particle textures,
// with the same pixels on every machine.
package svg

import (
	"cmp"
	"encoding/xml"
	"errors"
	"image"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/color/css"
	"github.com/fxbake/fxbake/internal/files/textfile"
)

const mostSide = 2048

type element struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Children []element  `xml:",any"`
}

// get returns a property from the style attribute, or else the attribute of that name.
func (e *element) get(name string) string {
	value := ""
	for _, a := range e.Attrs {
		switch a.Name.Local {
		case name:
			value = a.Value
		case "style":
			for rule := range strings.SplitSeq(a.Value, ";") {
				if key, styled, _ := strings.Cut(rule, ":"); strings.TrimSpace(key) == name {
					return strings.TrimSpace(styled)
				}
			}
		}
	}
	return strings.TrimSpace(value)
}

func (e *element) number(name string, otherwise float64) float64 {
	return length(e.get(name), otherwise)
}

// length reads a number with its unit. A percentage gives a fraction.
func length(text string, otherwise float64) float64 {
	s := scanner{text}
	value, ok := s.number()
	if !ok {
		return otherwise
	}
	units := map[string]float64{"%": 0.01, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "pt": 96.0 / 72}
	return float64(value * cmp.Or(units[s.rest], 1))
}

// style is what an element inherits.
type style struct {
	transform                                     matrix
	fill, stroke, rule, cap                       string
	opacity, fillOpacity, strokeOpacity, penWidth float64
}

type drawing struct {
	canvas
	byID    map[string]*element
	skipped []string
}

// Draw returns the picture at its own size, and the names of the features in it that were not drawn.
func Draw(data []byte) (picture *image.NRGBA, skipped []string, err error) {
	var root element
	text := textfile.Decode(data)
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Strict, decoder.CharsetReader = false, func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	if err := decoder.Decode(&root); err != nil || root.XMLName.Local != "svg" {
		return nil, nil, errors.New("it is not an SVG image, or is damaged" + problem.Misencoded(text))
	}
	size := func(name string, otherwise float64) float64 {
		if strings.HasSuffix(root.get(name), "%") {
			return otherwise
		}
		return root.number(name, otherwise)
	}
	view := numbers(root.get("viewBox"))
	if len(view) != 4 {
		view = []float64{0, 0, size("width", 0), size("height", 0)}
	}
	width, height := math.Round(size("width", view[2])), math.Round(size("height", view[3]))
	if min(width, height) < 1 || min(view[2], view[3]) <= 0 {
		return nil, nil, errors.New("the SVG image has no size")
	} else if side := max(width, height); side > mostSide {
		return nil, nil, limit.Exceeded("pixels on a side of an SVG image", side, mostSide)
	}
	d := &drawing{canvas: newCanvas(int(width), int(height)), byID: map[string]*element{}}
	d.index(&root)
	scale := min(width/view[2], height/view[3])
	fit := matrix{scale, 0, 0, scale, fmath.Dot2(width, 0.5, -scale, fmath.MulAdd(view[2], 0.5, view[0])), fmath.Dot2(height, 0.5, -scale, fmath.MulAdd(view[3], 0.5, view[1]))}
	d.draw(&root, style{transform: fit, fill: "black", stroke: "none", opacity: 1, fillOpacity: 1, strokeOpacity: 1, penWidth: 1})
	if d.work > mostWork {
		return nil, nil, errors.New("the SVG image is too intricate; save it as a PNG")
	}
	return d.image(), d.skipped, nil
}

func (d *drawing) index(e *element) {
	d.byID[e.get("id")] = e
	if e.XMLName.Local == "style" {
		d.skip("style sheets")
	}
	for i := range e.Children {
		d.index(&e.Children[i])
	}
}

func (d *drawing) skip(feature string) {
	if !slices.Contains(d.skipped, feature) {
		d.skipped = append(d.skipped, feature)
	}
}

func (d *drawing) draw(e *element, s style) {
	if e.get("display") == "none" || e.get("visibility") == "hidden" || d.work > mostWork {
		return
	}
	s = style{
		transform: s.transform.times(parseTransform(e.get("transform"))),
		fill:      cmp.Or(e.get("fill"), s.fill), stroke: cmp.Or(e.get("stroke"), s.stroke),
		rule: cmp.Or(e.get("fill-rule"), s.rule), cap: cmp.Or(e.get("stroke-linecap"), s.cap),
		opacity: s.opacity * e.number("opacity", 1), penWidth: e.number("stroke-width", s.penWidth),
		fillOpacity: e.number("fill-opacity", s.fillOpacity), strokeOpacity: e.number("stroke-opacity", s.strokeOpacity),
	}
	for _, feature := range []string{"filter", "mask", "clip-path", "stroke-dasharray"} {
		if value := e.get(feature); value != "" && value != "none" {
			d.skip(feature)
		}
	}
	switch name := e.XMLName.Local; name {
	case "svg", "g", "a":
		for i := range e.Children {
			d.draw(&e.Children[i], s)
		}
	case "text", "image", "use", "switch", "foreignObject":
		d.skip("<" + name + ">")
	default:
		lines := outline(e)
		if paint := d.paint(s.fill, lines, s.transform); paint != nil {
			d.fill(lines, s.transform, s.rule == "evenodd", paint, s.opacity*s.fillOpacity)
		}
		if paint := d.paint(s.stroke, lines, s.transform); paint != nil {
			d.fill(stroked(lines, s.penWidth/2, s.cap == "round"), s.transform, false, paint, s.opacity*s.strokeOpacity)
		}
	}
}

// A paint gives the straight colour at a point of the canvas.
type paint func(point) rgba

func (d *drawing) color(text string) rgba {
	c, err := css.Parse(text)
	if err != nil {
		d.skip("the colour " + text)
	}
	b := css.Bytes(c)
	return rgba{float64(b.R) / 255, float64(b.G) / 255, float64(b.B) / 255, float64(b.A) / 255}
}

func (d *drawing) paint(text string, lines []polyline, transform matrix) paint {
	if text == "none" || len(lines) == 0 {
		return nil
	}
	id, refers := strings.CutPrefix(text, "url(")
	if !refers {
		c := d.color(text)
		return func(point) rgba { return c }
	}
	id, _, _ = strings.Cut(id, ")")
	if e := d.byID[strings.Trim(id, `#'" `)]; e != nil && strings.HasSuffix(e.XMLName.Local, "Gradient") {
		return d.gradient(e, lines, transform)
	}
	d.skip("patterns")
	return nil
}

func (d *drawing) gradient(e *element, lines []polyline, transform matrix) paint {
	stops := e.Children
	if shared := d.byID[strings.TrimPrefix(e.get("href"), "#")]; len(stops) == 0 && e.get("href") != "" && shared != nil {
		stops = shared.Children
	}
	if len(stops) == 0 {
		return nil
	}
	d.work += 64 * int64(len(stops))
	offsets, colors := make([]float64, len(stops)), make([]rgba, len(stops))
	for i := range stops {
		offsets[i], colors[i] = stops[i].number("offset", 0), d.color(cmp.Or(stops[i].get("stop-color"), "black"))
		colors[i][3] *= stops[i].number("stop-opacity", 1)
	}
	if e.get("gradientUnits") != "userSpaceOnUse" {
		low, high := bounds(lines)
		transform = transform.times(matrix{high.x - low.x, 0, 0, high.y - low.y, low.x, low.y})
	}
	back := transform.times(parseTransform(e.get("gradientTransform"))).inverse()
	radial, radius := e.XMLName.Local == "radialGradient", e.number("r", 0.5)
	from := point{e.number("x1", 0), e.number("y1", 0)}
	along := point{e.number("x2", 1) - from.x, e.number("y2", 0) - from.y}
	if radial {
		from = point{e.number("cx", 0.5), e.number("cy", 0.5)}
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
