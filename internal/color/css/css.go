// Package css reads colours as CSS writes them.
package css

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/image/colornames"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/color/oklab"
)

// A Color is straight sRGB, with each part from 0 to 1.
type Color struct{ R, G, B, A float32 }

// Parse reads a name, #rgb, #rgba, #rrggbb, #rrggbbaa, rgb(…) or oklch(…).
func Parse(text string) (Color, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	if named, ok := colornames.Map[lower]; ok {
		return FromBytes(color.NRGBA(named)), nil
	}
	switch name, arguments, call := strings.Cut(lower, "("); {
	case lower == "transparent":
		return Color{}, nil
	case lower == "rebeccapurple":
		return Parse("#639")
	case strings.HasPrefix(lower, "#"):
		if c, ok := parseHex(lower[1:]); ok {
			return c, nil
		}
		return Color{}, fmt.Errorf("%s is not a colour: after # come 3, 4, 6 or 8 hex digits", problem.Quote(text))
	case call:
		if c, ok := parseCall(strings.TrimSpace(name), arguments); ok {
			return c, nil
		}
		return Color{}, fmt.Errorf("%s is not a colour: write rgb(255 128 0), with each part from 0 to 255, "+
			"or oklch(0.8 0.15 60); either may end in / 0.5 for alpha", problem.Quote(text))
	}
	hint := problem.Suggest(lower, slices.Concat(colornames.Names, []string{"transparent"}))
	if strings.ContainsFunc(lower, func(r rune) bool { return r > unicode.MaxASCII }) {
		hint = fmt.Sprintf(": it has characters that are not ASCII (%+.20q)", lower)
	}
	if _, ok := parseHex(lower); ok {
		hint = fmt.Sprintf("; did you mean \"#%s\"?", lower)
	}
	return Color{}, fmt.Errorf("%s is not a colour%s", problem.Quote(text), hint)
}

// FromBytes converts 8-bit straight sRGB.
func FromBytes(c color.NRGBA) Color {
	return Color{R: float32(c.R) / 255, G: float32(c.G) / 255, B: float32(c.B) / 255, A: float32(c.A) / 255}
}

// Bytes converts to 8-bit straight sRGB.
func Bytes(c Color) color.NRGBA {
	round := func(v float32) uint8 { return uint8(fmath.MulAdd(fmath.Clamp(v, 0, 1), 255, 0.5)) }
	return color.NRGBA{R: round(c.R), G: round(c.G), B: round(c.B), A: round(c.A)}
}

func parseHex(digits string) (Color, bool) {
	if len(digits) == 3 || len(digits) == 4 {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	v, err := strconv.ParseUint(digits, 16, 32)
	return FromBytes(color.NRGBA{R: uint8(v >> 24), G: uint8(v >> 16), B: uint8(v >> 8), A: uint8(v)}), err == nil && len(digits) == 8
}

func parseCall(name, arguments string) (Color, bool) {
	arguments, ok := strings.CutSuffix(arguments, ")")
	words := strings.FieldsFunc(arguments, func(r rune) bool { return r == ',' || r == '/' || r == ' ' || r == '\t' })
	if !ok || len(words) < 3 || len(words) > 4 {
		return Color{}, false
	}
	words = append(words, "1")
	// part reads a number, or a percentage of whole, that must lie from low to high.
	part := func(word string, whole, low, high float64) float64 {
		digits, percent := strings.CutSuffix(word, "%")
		v, err := strconv.ParseFloat(digits, 64)
		if percent {
			v = v * whole / 100
		}
		ok = ok && err == nil && v >= low && v <= high
		return v
	}
	var r, g, b float64
	switch name {
	case "rgb", "rgba":
		r, g, b = part(words[0], 255, 0, 255)/255, part(words[1], 255, 0, 255)/255, part(words[2], 255, 0, 255)/255
	case "oklch":
		hue := strings.TrimSuffix(words[2], "deg")
		r, g, b = oklab.FromPolar(part(words[0], 1, 0, 1), part(words[1], 0.4, 0, 1), part(hue, 360, -720, 720)).SRGB()
	default:
		ok = false
	}
	alpha := part(words[3], 1, 0, 1)
	return Color{R: float32(r), G: float32(g), B: float32(b), A: float32(alpha)}, ok
}
