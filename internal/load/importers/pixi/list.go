package pixi

import (
	"math"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// A span is the ends of a uniform draw, in either order.
type span [2]float64

func (s span) draw(d *stepped.Dice) float64 { return d.Between(s[0], s[1]) }

type point struct{ x, y float64 }

func (p point) turned(degrees float64) point {
	sin, cos := fmath.SinCos(degrees)
	return point{fmath.Dot2(p.x, cos, -p.y, sin), fmath.Dot2(p.x, sin, p.y, cos)}
}

func (p point) plus(q point, times float64) point {
	return point{fmath.MulAdd(q.x, times, p.x), fmath.MulAdd(q.y, times, p.y)}
}

// An ease is quadratic Bézier segments of equal width. With none, it changes nothing.
type ease [][3]float64

func readEase(n *node) (e ease) {
	for _, segment := range n.list() {
		e = append(e, [3]float64{segment.get("s").number(0), segment.get("cp").number(0), segment.get("e").number(0)})
	}
	return e
}

func (e ease) at(t float64) float64 {
	if len(e) == 0 {
		return t
	}
	along := float64(t * float64(len(e)))
	i := int(fmath.Clamp(along, 0, float64(len(e)-1)))
	u := along - float64(i)
	return fmath.Lerp(fmath.Lerp(e[i][0], e[i][1], u), fmath.Lerp(e[i][1], e[i][2], u), u)
}

// A list is a value over a particle's life: a number in the first channel, or a colour of 0..255.
type list struct {
	times   []float64
	values  []stepped.Color
	stepped bool
	ease    ease
}

func constant(value stepped.Color) list {
	return list{times: []float64{0}, values: []stepped.Color{value}}
}

var one = constant(stepped.Color{1})

func numberValue(n *node) stepped.Color { return stepped.Color{n.required().number(0)} }

func colorValue(n *node) stepped.Color {
	digits := strings.TrimPrefix(strings.TrimPrefix(n.required().word(), "#"), "0x")
	rgb, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || (len(digits) != 6 && len(digits) != 8) {
		n.fail(`expected a colour such as "ff8000", found %s`, problem.Quote(n.text))
	}
	return stepped.Color{float64(rgb >> 16 & 255), float64(rgb >> 8 & 255), float64(rgb & 255)}
}

// readList takes a list of points, or a start and an end.
func readList(n *node, value func(*node) stepped.Color) list {
	if start := n.required().get("start"); start.exists() {
		return list{times: []float64{0, 1}, values: []stepped.Color{value(start), value(n.get("end"))}}
	}
	l := list{stepped: n.get("isStepped").flag(), ease: readEase(n.get("ease"))}
	for _, p := range n.get("list").list() {
		l.times, l.values = append(l.times, p.get("time").number(0)), append(l.values, value(p.get("value")))
	}
	if len(l.times) == 0 {
		n.fail("expected a list of points, or start and end")
		return one
	}
	return l
}

func (l *list) at(t float64) stepped.Color {
	t = l.ease.at(t)
	if len(l.times) > 1 && l.times[1] >= 1 { // the runtime then ignores the times, and isStepped
		return l.values[0].Mix(l.values[1], t)
	}
	i := 0
	for i+1 < len(l.times) && t > l.times[i+1] {
		i++
	}
	if l.stepped || i+1 == len(l.times) || l.times[i+1] == l.times[i] {
		return l.values[i]
	}
	return l.values[i].Mix(l.values[i+1], (t-l.times[i])/(l.times[i+1]-l.times[i]))
}

func (l *list) number(t float64) float64 { return l.at(t)[0] }

func (l *list) color(t float64) stepped.Color {
	c := l.at(t)
	for i := range c {
		c[i] = math.Trunc(c[i]) / 255
	}
	return c
}

func (l *list) isConstant() bool {
	return len(l.values) == 1 || (len(l.values) == 2 && l.values[0] == l.values[1])
}
