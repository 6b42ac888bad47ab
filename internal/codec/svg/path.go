package svg

import (
	"math"
	"strings"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// A polyline is closed if it ends where it starts.
type polyline []point

// A pen flattens a path.
type pen struct {
	lines       []polyline
	at, control point // control is the last curve's, for a smooth one to mirror
}

func (p *pen) move(to point) { p.lines, p.at = append(p.lines, polyline{to}), to }

func (p *pen) line(to point) {
	if len(p.lines) == 0 {
		p.move(p.at)
	}
	last := &p.lines[len(p.lines)-1]
	*last, p.at = append(*last, to), to
}

func (p *pen) close() {
	if len(p.lines) > 0 {
		p.line(p.lines[len(p.lines)-1][0])
	}
}

func (p *pen) cubic(b, c, d point) {
	const pieces = 16
	a := p.at
	for i := range pieces {
		t := float64(float64(i+1) / pieces)
		middle := b.towards(c, t)
		p.line(a.towards(b, t).towards(middle, t).towards(middle.towards(c.towards(d, t), t), t))
	}
}

// arc works where the ellipse is a unit circle.
func (p *pen) arc(radii point, tilt float64, large, sweep bool, to point) {
	if radii.x == 0 || radii.y == 0 || to == p.at {
		p.line(to)
		return
	}
	frame := rotation(tilt).times(matrix{math.Abs(radii.x), 0, 0, math.Abs(radii.y)})
	a, b := frame.inverse().apply(p.at), frame.inverse().apply(to)
	chord := fmath.Hypot(b.x-a.x, b.y-a.y)
	half := float64(chord / 2)
	radius := max(half, 1)
	aside := math.Sqrt(max(fmath.Dot2(radius, radius, -half, half), 0)) / chord
	if large == sweep {
		aside = -aside
	}
	centre := a.towards(b, 0.5).plus(point{float64((a.y - b.y) * aside), float64((b.x - a.x) * aside)})
	start := fmath.Atan2(a.y-centre.y, a.x-centre.x)
	turn := math.Mod(fmath.Atan2(b.y-centre.y, b.x-centre.x)-start+720, 360)
	if !sweep {
		turn -= 360
	}
	const pieces = 32
	for i := 1; i < pieces; i++ {
		p.line(frame.apply(centre.plus(rotation(fmath.MulAdd(turn, float64(i)/pieces, start)).turn(point{radius, 0}))))
	}
	p.line(to)
}

var argumentCounts = map[byte]int{'m': 2, 'l': 2, 'h': 1, 'v': 1, 'c': 6, 's': 4, 'q': 4, 't': 2, 'a': 7}

// path follows path data up to its first mistake, as the standard asks.
func (p *pen) path(data string) {
	const lowerCase = 0x20
	s, command := scanner{data}, byte(0)
	for s.skipSpace(); s.rest != ""; s.skipSpace() {
		if s.rest[0] >= 'A' {
			command, s.rest = s.rest[0], s.rest[1:]
		}
		kind := command | lowerCase
		if kind == 'z' {
			p.close()
			command = 0
			continue
		}
		var n [7]float64
		ok := false
		for i := range argumentCounts[kind] {
			read := s.number
			if kind == 'a' && (i == 3 || i == 4) {
				read = s.flag
			}
			if n[i], ok = read(); !ok {
				break
			}
		}
		if !ok {
			return
		}
		p.follow(kind, command == kind, n)
		if kind == 'm' {
			command-- // more pairs after M are an L, and after m an l
		}
	}
}

func (p *pen) follow(kind byte, relative bool, n [7]float64) {
	var origin point
	if relative {
		origin = p.at
	}
	pair := func(i int) point { return origin.plus(point{n[i], n[i+1]}) }
	mirrored := p.control.towards(p.at, 2)
	quadratic := func(control, to point) {
		p.control = control
		p.cubic(p.at.towards(control, 2.0/3), to.towards(control, 2.0/3), to)
	}
	switch kind {
	case 'm':
		p.move(pair(0))
	case 'l':
		p.line(pair(0))
	case 'h':
		p.line(point{origin.x + n[0], p.at.y})
	case 'v':
		p.line(point{p.at.x, origin.y + n[0]})
	case 'a':
		p.arc(point{n[0], n[1]}, n[2], n[3] != 0, n[4] != 0, pair(5))
	case 'c':
		p.control = pair(2)
		p.cubic(pair(0), pair(2), pair(4))
	case 's':
		p.control = pair(0)
		p.cubic(mirrored, pair(0), pair(2))
	case 'q':
		quadratic(pair(0), pair(2))
	case 't':
		quadratic(mirrored, pair(0))
	}
	if strings.IndexByte("csqt", kind) < 0 {
		p.control = p.at
	}
}

func (p *pen) ellipse(centre, radii point) {
	p.move(centre.plus(point{radii.x, 0}))
	p.arc(radii, 0, false, true, centre.plus(point{-radii.x, 0}))
	p.arc(radii, 0, false, true, centre.plus(point{radii.x, 0}))
}

// outline returns a shape's lines.
func outline(e *element, measure ruler) (lines []polyline, isShape bool) {
	var p pen
	pair := func(x, y string) point { return point{measure(x, 0), measure(y, 0)} }
	radii := func() point { return point{measure("rx", measure("ry", 0)), measure("ry", measure("rx", 0))} }
	switch e.XMLName.Local {
	case "path":
		p.path(e.get("d"))
	case "polyline":
		p.path("M" + e.get("points"))
	case "polygon":
		p.path("M" + e.get("points") + "Z")
	case "line":
		p.move(pair("x1", "y1"))
		p.line(pair("x2", "y2"))
	case "circle":
		p.ellipse(pair("cx", "cy"), pair("r", "r"))
	case "ellipse":
		p.ellipse(pair("cx", "cy"), radii())
	case "rect":
		low, size := pair("x", "y"), pair("width", "height")
		high := low.plus(size)
		r := point{min(radii().x, float64(size.x/2)), min(radii().y, float64(size.y/2))}
		p.move(point{low.x + r.x, low.y})
		for _, corner := range [][2]point{
			{{high.x - r.x, low.y}, {high.x, low.y + r.y}}, {{high.x, high.y - r.y}, {high.x - r.x, high.y}},
			{{low.x + r.x, high.y}, {low.x, high.y - r.y}}, {{low.x, low.y + r.y}, {low.x + r.x, low.y}},
		} {
			p.line(corner[0])
			p.arc(r, 0, false, true, corner[1])
		}
	default:
		return nil, false
	}
	return p.lines, true
}

// stroked returns shapes whose union is the stroke of some lines. Every join is round.
func stroked(lines []polyline, radius float64, roundCaps bool) []polyline {
	const mostJoints = 50_000 // past this, filling gives up anyway
	var shapes []polyline
	for _, line := range lines {
		for i, at := range line[:min(len(line), max(mostJoints-len(shapes), 0))] {
			if last := len(line) - 1; roundCaps || (i > 0 && i < last) || line[0] == line[last] {
				var disc polyline
				for angle := 0.0; angle < 360; angle += 15 {
					disc = append(disc, at.plus(rotation(angle).turn(point{radius, 0})))
				}
				shapes = append(shapes, disc)
			}
			if from := line[max(i-1, 0)]; from != at {
				turned := rotation(fmath.Atan2(at.y-from.y, at.x-from.x))
				left, right := turned.turn(point{0, -radius}), turned.turn(point{0, radius})
				shapes = append(shapes, polyline{from.plus(left), at.plus(left), at.plus(right), from.plus(right)})
			}
		}
	}
	return shapes
}
