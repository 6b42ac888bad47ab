package svg

import (
	"math"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/lazyregexp"
)

const defaultFontSize = 16

var pixelsPer = map[string]float64{
	"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6, "pt": 96.0 / 72, "pc": 16, "rem": defaultFontSize,
}

// length reads a number with its unit. A percentage is of whole, which is also what unreadable text gives.
func length(text string, whole, fontSize float64) (pixels float64, ok bool) {
	s := scanner{text}
	value, ok := s.number()
	unit, known := pixelsPer[strings.ToLower(s.rest)]
	switch {
	case s.rest == "%":
		unit = 0.01 * whole
	case s.rest == "em":
		unit = fontSize
	case s.rest == "ex":
		unit = fontSize / 2
	case !known || !ok:
		return whole, false
	}
	return float64(value * unit), ok
}

// fraction reads a number or a percentage.
func (e *element) fraction(name string, otherwise float64) float64 {
	if value, ok := length(e.get(name), 1, 1); ok {
		return value
	}
	return otherwise
}

// A ruler reads the lengths of one element.
type ruler func(name string, otherwise float64) float64

func (d *drawing) ruler(e *element, s style) ruler {
	return func(name string, otherwise float64) float64 {
		text := e.get(name)
		if text == "" || text == "auto" {
			return otherwise
		}
		value, ok := length(text, s.whole(name), s.fontSize)
		if !ok {
			d.skip("the length " + text)
			return otherwise
		}
		return value
	}
}

// whole returns what 100% is for an attribute.
func (s style) whole(name string) float64 {
	switch v := s.viewport; {
	case name == "width" || strings.Contains(name, "x"):
		return v.x
	case name == "height" || strings.Contains(name, "y"):
		return v.y
	default:
		return math.Sqrt(fmath.Dot2(v.x, v.x, v.y, v.y) / 2)
	}
}

// viewBox returns the corner and the size of an element's, if it has one.
func (e *element) viewBox() (corner, size point, ok bool) {
	n := numbers(e.get("viewBox"))
	if len(n) != 4 || min(n[2], n[3]) <= 0 {
		return corner, size, false
	}
	return point{n[0], n[1]}, point{n[2], n[3]}, true
}

// ownSize returns the picture's size in whole pixels. A side that is absent, or a percentage, comes from the view box.
func (d *drawing) ownSize(root *element, s style) point {
	measure := d.ruler(root, s)
	size := point{measure("width", 0), measure("height", 0)}
	switch _, view, ok := root.viewBox(); {
	case !ok:
	case size == point{}:
		size = view
	case size.x == 0:
		size.x = size.y * view.x / view.y
	case size.y == 0:
		size.y = size.x * view.y / view.x
	}
	return point{math.Round(size.x), math.Round(size.y)}
}

// within returns the style inside an <svg> of some size, into which its view box is fitted.
func (s style) within(e *element, size point) style {
	corner, view, ok := e.viewBox()
	if !ok {
		view = size
	}
	fit := e.get("preserveAspectRatio")
	scale := point{size.x / view.x, size.y / view.y}
	if strings.Contains(fit, "slice") && !strings.Contains(fit, "none") {
		scale = point{max(scale.x, scale.y), max(scale.x, scale.y)}
	} else if !strings.Contains(fit, "none") {
		scale = point{min(scale.x, scale.y), min(scale.x, scale.y)}
	}
	offset := func(axis string, size, scale, corner, view float64) float64 {
		share := 0.5
		if strings.Contains(fit, axis+"Min") {
			share = 0
		} else if strings.Contains(fit, axis+"Max") {
			share = 1
		}
		return fmath.Dot2(size, share, -scale, fmath.MulAdd(view, share, corner))
	}
	x, y := offset("x", size.x, scale.x, corner.x, view.x), offset("Y", size.y, scale.y, corner.y, view.y)
	s.transform, s.viewport = s.transform.times(matrix{scale.x, 0, 0, scale.y, x, y}), view
	return s
}

type scanner struct{ rest string }

var numberPattern = lazyregexp.New(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?`)

func (s *scanner) skipSpace() { s.rest = strings.TrimLeft(s.rest, ", \t\n") }

func (s *scanner) number() (float64, bool) {
	s.skipSpace()
	text := numberPattern().FindString(s.rest[:min(len(s.rest), 64)])
	s.rest = s.rest[len(text):]
	value, err := strconv.ParseFloat(text, 64)
	return fmath.Clamp(value, -1e9, 1e9), err == nil
}

// flag reads one digit, as an arc's flags need no space between them.
func (s *scanner) flag() (float64, bool) {
	s.skipSpace()
	if s.rest == "" {
		return 0, false
	}
	digit := s.rest[0]
	s.rest = s.rest[1:]
	return float64(digit - '0'), digit == '0' || digit == '1'
}

func numbers(text string) (values []float64) {
	s := scanner{text}
	for value, ok := s.number(); ok; value, ok = s.number() {
		values = append(values, value)
	}
	return values
}
