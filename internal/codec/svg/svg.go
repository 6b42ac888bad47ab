// Package svg draws the plain SVG files that games use as particle textures,
// with the same pixels on every machine.
package svg

import (
	"cmp"
	"encoding/xml"
	"errors"
	"image"
	"io"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/textfile"
)

const mostSide = 2048

type element struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Children []element  `xml:",any"`
}

// get returns a property from the style attribute, or else the last attribute of that name. It is "" if it is inherited.
func (e *element) get(name string) string {
	value, styled := "", ""
	for _, a := range e.Attrs {
		switch a.Name.Local {
		case name:
			value = a.Value
		case "style":
			for rule := range strings.SplitSeq(a.Value, ";") {
				if key, text, _ := strings.Cut(rule, ":"); strings.TrimSpace(key) == name {
					styled, _, _ = strings.Cut(text, "!important")
				}
			}
		}
	}
	value = strings.TrimSpace(cmp.Or(styled, value))
	if value == "inherit" {
		return ""
	}
	return value
}

// style is what an element inherits.
type style struct {
	transform                                     matrix
	viewport                                      point // what percentages are of
	fontSize                                      float64
	color, fill, stroke, rule, cap                string
	opacity, fillOpacity, strokeOpacity, penWidth float64
}

var defaultStyle = style{
	transform: shift(0, 0), fontSize: defaultFontSize, color: "black", fill: "black", stroke: "none",
	opacity: 1, fillOpacity: 1, strokeOpacity: 1, penWidth: 1,
}

type drawing struct {
	canvas
	byID    map[string]*element
	skipped []string
	space   string // the root's: editors keep their own elements in others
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
	d := &drawing{byID: map[string]*element{}, space: root.XMLName.Space}
	size := d.ownSize(&root, defaultStyle)
	if !(min(size.x, size.y) >= 1) {
		return nil, nil, errors.New("the SVG image has no size")
	} else if side := max(size.x, size.y); side > mostSide {
		return nil, nil, limit.Exceeded("pixels on a side of an SVG image", side, mostSide)
	}
	const pixelBytes = 40 // on the canvas, in a shape's mask and in the image
	if err := limit.Reserve("drawing an SVG image", pixelBytes*int64(size.x)*int64(size.y)); err != nil {
		return nil, nil, err
	}
	d.canvas = newCanvas(int(size.x), int(size.y))
	d.index(&root)
	d.drawChildren(&root, d.inherit(&root, defaultStyle).within(&root, size))
	if d.work > mostWork {
		return nil, nil, errors.New("the SVG image is too intricate; save it as a PNG")
	}
	return d.image(), d.skipped, nil
}

func (d *drawing) index(e *element) {
	d.byID[e.get("id")] = e
	switch name := e.XMLName.Local; {
	case name == "style":
		d.skip("style sheets")
	case name == "set" || strings.HasPrefix(name, "animate"):
		d.skip("animation")
	}
	for i := range e.Children {
		d.index(&e.Children[i])
	}
}

func (d *drawing) skip(feature string) {
	const most = 100
	if len(d.skipped) < most && !slices.Contains(d.skipped, feature) {
		d.skipped = append(d.skipped, feature)
	}
}

// undrawn lists the properties that are not followed, each with the values besides "none" at which it does nothing.
var undrawn = [][]string{
	{"filter"}, {"mask"}, {"clip-path"}, {"stroke-dasharray"}, {"marker"}, {"marker-start"}, {"marker-mid"}, {"marker-end"},
	{"mix-blend-mode", "normal"}, {"vector-effect"}, {"transform-origin", "0 0"}, {"transform-box", "view-box"},
	{"background", "transparent"}, {"background-color", "transparent"},
}

// unseen lists the elements that show nothing where they stand.
var unseen = strings.Fields(`defs title desc metadata style view symbol marker pattern mask clipPath filter
	linearGradient radialGradient set animate animateTransform animateMotion`)

// inherit returns an element's style, given its parent's.
func (d *drawing) inherit(e *element, s style) style {
	for _, property := range undrawn {
		if value := e.get(property[0]); value != "" && value != "none" && !slices.Contains(property[1:], value) {
			d.skip(property[0])
		}
	}
	if size := e.get("font-size"); size != "" {
		s.fontSize, _ = length(size, s.fontSize, s.fontSize)
	}
	s.transform = s.transform.times(d.transform(e.get("transform")))
	s.color, s.fill, s.stroke = cmp.Or(e.get("color"), s.color), cmp.Or(e.get("fill"), s.fill), cmp.Or(e.get("stroke"), s.stroke)
	s.rule, s.cap = cmp.Or(e.get("fill-rule"), s.rule), cmp.Or(e.get("stroke-linecap"), s.cap)
	s.opacity, s.penWidth = s.opacity*e.fraction("opacity", 1), d.ruler(e, s)("stroke-width", s.penWidth)
	s.fillOpacity, s.strokeOpacity = e.fraction("fill-opacity", s.fillOpacity), e.fraction("stroke-opacity", s.strokeOpacity)
	return s
}

func (d *drawing) drawChildren(e *element, s style) {
	for i := range e.Children {
		d.draw(&e.Children[i], s)
	}
}

func (d *drawing) draw(e *element, s style) {
	name := e.XMLName.Local
	hidden := e.get("display") == "none" || e.get("visibility") == "hidden" || slices.Contains(unseen, name)
	if hidden || d.work > mostWork {
		return
	}
	s = d.inherit(e, s)
	measure := d.ruler(e, s)
	switch lines, isShape := outline(e, measure); {
	case isShape:
		d.drawShape(lines, s)
	case name == "g" || name == "a":
		d.drawChildren(e, s)
	case name == "svg":
		d.skip("the clipping of an inner <svg>")
		s.transform = s.transform.times(shift(measure("x", 0), measure("y", 0)))
		d.drawChildren(e, s.within(e, point{measure("width", s.viewport.x), measure("height", s.viewport.y)}))
	case e.XMLName.Space == d.space:
		d.skip("<" + name + ">")
	}
}

func (d *drawing) drawShape(lines []polyline, s style) {
	if paint := d.paint(s.fill, lines, s); paint != nil {
		d.fill(lines, s.transform, s.rule == "evenodd", paint, s.opacity*s.fillOpacity)
	}
	if paint := d.paint(s.stroke, lines, s); paint != nil {
		if s.cap == "square" {
			d.skip("square caps")
		}
		d.fill(stroked(lines, s.penWidth/2, s.cap == "round"), s.transform, false, paint, s.opacity*s.strokeOpacity)
	}
}
