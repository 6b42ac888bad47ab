package svg

import (
	"strings"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

type point struct{ x, y float64 }

func (p point) plus(q point) point { return point{p.x + q.x, p.y + q.y} }

func (p point) towards(q point, t float64) point {
	return point{fmath.Lerp(p.x, q.x, t), fmath.Lerp(p.y, q.y, t)}
}

// A matrix is in SVG's order: the x axis, the y axis, the origin.
type matrix [6]float64

func (m matrix) turn(p point) point {
	return point{fmath.Dot2(m[0], p.x, m[2], p.y), fmath.Dot2(m[1], p.x, m[3], p.y)}
}

func (m matrix) apply(p point) point { return m.turn(p).plus(point{m[4], m[5]}) }

func (m matrix) times(n matrix) matrix {
	x, y, origin := m.turn(point{n[0], n[1]}), m.turn(point{n[2], n[3]}), m.apply(point{n[4], n[5]})
	return matrix{x.x, x.y, y.x, y.y, origin.x, origin.y}
}

func (m matrix) inverse() matrix {
	area := fmath.Dot2(m[0], m[3], -m[1], m[2])
	return matrix{m[3] / area, -m[1] / area, -m[2] / area, m[0] / area}.times(shift(-m[4], -m[5]))
}

func shift(x, y float64) matrix { return matrix{1, 0, 0, 1, x, y} }

func rotation(degrees float64) matrix {
	sin, cos := fmath.SinCos(degrees)
	return matrix{cos, sin, -sin, cos}
}

// plainUnits are those that CSS adds to a transform's numbers, and that change nothing.
var plainUnits = strings.NewReplacer("px", "", "deg", "")

func (d *drawing) transform(text string) matrix {
	whole := shift(0, 0)
	for call := range strings.SplitSeq(text, ")") {
		name, arguments, _ := strings.Cut(call, "(")
		name, arguments = strings.Trim(name, ", \t\n"), plainUnits.Replace(arguments)
		if strings.Trim(arguments, "0123456789+-.eE, \t\n") != "" {
			d.skip("the transform " + strings.TrimSpace(call) + ")")
			continue
		}
		var n matrix
		count := copy(n[:], numbers(arguments))
		switch turned := rotation(n[0]); name {
		case "", "none":
		case "matrix":
			whole = whole.times(n)
		case "translate":
			whole = whole.times(shift(n[0], n[1]))
		case "scale":
			whole = whole.times(matrix{n[0], 0, 0, n[max(min(count, 2)-1, 0)]})
		case "rotate":
			whole = whole.times(shift(n[1], n[2])).times(turned).times(shift(-n[1], -n[2]))
		case "skewX":
			whole = whole.times(matrix{1, 0, turned[1] / turned[0], 1})
		case "skewY":
			whole = whole.times(matrix{1, turned[1] / turned[0], 0, 1})
		default:
			d.skip("the transform " + name)
		}
	}
	return whole
}
