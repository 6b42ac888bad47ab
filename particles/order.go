package particles

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// An Order says how births are spread over a shape.
type Order uint8

// The orders. The last two need an [OrderedShape], and are random on any other.
const (
	OrderRandom Order = iota
	// OrderEven leaves equal gaps between the particles of a burst. Each birth of a rate goes into the widest gap so far.
	OrderEven
	// OrderSweep goes once from the shape's start to its end over all the births, or over each Span of an endless emitter.
	OrderSweep
)

// An OrderedShape is a Shape whose places have an order.
type OrderedShape interface {
	Shape
	// Nth returns one of count places that are evenly spread, and its tint. n is from 0 to count-1.
	// Where the shape has an area, sweep asks for them in order from one side to the other.
	Nth(n, count int, sweep bool) (Vec3, Color)
}

// Steps that never repeat, and leave even gaps however many are taken.
const goldenStep, silverStep = math.Phi - 1, math.Sqrt2 - 1

// roundSteps returns where n steps round a circle of length 1 end.
func roundSteps(n int, step float64) float64 {
	_, part := math.Modf(fmath.MulAdd(float64(n), step, 0.5))
	return part
}

// endToEnd is the share of the way for place n, where the first and the last are at the ends.
func endToEnd(n, count int) float64 {
	if count < 2 {
		return 0.5
	}
	return float64(n) / float64(count-1)
}

// centered is the share of the way for place n, where each is in the middle of an equal part.
func centered(n, count int) float64 { return (float64(n) + 0.5) / float64(count) }

// Nth implements OrderedShape, with the first place at From and the last at To.
func (s LineShape) Nth(n, count int, _ bool) (Vec3, Color) {
	return s.From.lerp(s.To, endToEnd(n, count)), white
}

// Nth implements OrderedShape, counter-clockwise from +x.
func (s CircleShape) Nth(n, count int, sweep bool) (Vec3, Color) {
	return ArcShape{s, 0, 360}.Nth(n, count, sweep)
}

// Nth implements OrderedShape. A disc is filled like a sunflower, unless it is swept.
func (s ArcShape) Nth(n, count int, sweep bool) (Vec3, Color) {
	round, area := float64(n)/float64(count), 1.0
	if math.Abs(s.To-s.From) != 360 {
		round = endToEnd(n, count)
	}
	if !s.Edge {
		area = roundSteps(n, goldenStep)
		if !sweep {
			round, area = area, centered(n, count)
		}
	}
	return heading(fmath.Lerp(s.From, s.To, round)).Scale(s.Radius * math.Sqrt(area)), white
}

// Nth implements OrderedShape, from the bottom to the top.
func (s SphereShape) Nth(n, count int, _ bool) (Vec3, Color) {
	y, radius := fmath.Lerp(-1, 1, centered(n, count)), s.Radius
	round := heading(float64(roundSteps(n, goldenStep) * 360)).Scale(math.Sqrt(1 - float64(y*y)))
	if !s.Edge {
		radius *= fmath.Cbrt(roundSteps(n, silverStep))
	}
	return Vec3{round.X, y, round.Y}.Scale(radius), white
}

// Nth implements OrderedShape: from left to right, or counter-clockwise round a flat outline.
func (s BoxShape) Nth(n, count int, _ bool) (Vec3, Color) {
	size := [3]float64{s.Size.X, s.Size.Y, s.Size.Z}
	var axes []int // that have a length
	for axis, length := range size {
		if length != 0 {
			axes = append(axes, axis)
		}
	}
	shares := [3]float64{centered(n, count), roundSteps(n, goldenStep), roundSteps(n, silverStep)}
	switch {
	case s.Edge && len(axes) == 2:
		shares[0], shares[1] = roundRectangle(size[axes[0]], size[axes[1]], float64(n)/float64(count))
	case s.Edge && len(axes) == 1:
		shares[0] = math.Round(shares[0])
	case s.Edge:
		face := pickFace(size, roundSteps(n, math.E-2))
		shares[face] = math.Round(shares[face])
	}
	var p [3]float64
	for i, axis := range axes {
		p[axis] = float64((shares[i] - 0.5) * size[axis])
	}
	return Vec3{p[0], p[1], p[2]}, white
}

// roundRectangle returns the point at a share of the way round a rectangle from its bottom left, in fractions of its sides.
func roundRectangle(width, height, share float64) (x, y float64) {
	half, part := math.Modf(share + share)
	walked := float64(part * (width + height))
	x, y = min(walked/width, 1), max((walked-width)/height, 0)
	if half > 0 {
		return 1 - x, 1 - y
	}
	return x, y
}

// A series is the births that are placed together: a burst, or one sweep.
type series struct {
	first, count int // the number in it of a launch's first birth, and how many it has; 0 if it has no end
	// key is the same for all the births of a bolt, and of a strand.
	key fmath.Key
}

// seriesOf returns the series that a launch belongs to.
func (p *pool) seriesOf(l *launch) series {
	c := p.config
	s := series{first: int(l.first % (1 << 30)), key: l.base.key}
	isBurst := l.stream >= firstBurstStream && l.count > 1
	if isBurst {
		s = series{count: l.drawnCount(), key: s.key.With(l.stream).With(uint64(l.first))}
	}
	// A lone burst is a sweep of its own, whatever count it draws.
	if c.Order != OrderSweep || l.stream == distanceStream || p.sweep == 0 || (isBurst && p.sweep == l.count) {
		return s
	}
	pass, first := math.Modf((p.schedule.countBefore(l.at-l.base.start) + 0.5) / float64(p.sweep))
	s.first, s.count = int(first*float64(p.sweep)), p.sweep
	if _, hasEnds := c.Shape.(LineShape); hasEnds {
		s.key = s.key.With(uint64(pass))
	}
	return s
}

// sweepCount returns the births in one sweep.
func (p *pool) sweepCount() int {
	length := p.lastDue + 1
	if p.lastDue >= Forever {
		length = p.span
	}
	return int(min(p.schedule.countBefore(length), 1<<30))
}

// birthplace returns where on the shape birth n of a launch is, and its tint.
func (c *EmitterConfig) birthplace(particle fmath.Key, s series, n int) (at Vec3, tint Color) {
	const fine = 1 << 20 // places to choose among, for births with no count
	ordered, isOrdered := c.Shape.(OrderedShape)
	switch {
	case c.Order == OrderRandom || !isOrdered:
		at, tint = c.Shape.Point(uint64(drawShape.of(particle)))
	case s.count == 0:
		at, tint = ordered.Nth(int(roundSteps(s.first+n, 1-silverStep)*fine), fine, false)
	default:
		at, tint = ordered.Nth((s.first+n)%s.count, s.count, c.Order == OrderSweep)
	}
	if line, isLine := c.Shape.(LineShape); isLine && c.Jitter != 0 {
		at = line.bend(at, c.Jitter, drawShape.of(s.key))
	}
	return at, tint
}
