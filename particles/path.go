package particles

import (
	"sort"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// A Waypoint is where an emitter is at a time.
type Waypoint struct {
	At     Time
	Offset Vec3 // from the emitter's position
}

// A Path moves an emitter through waypoints whose times ascend. The ends hold.
type Path struct {
	Points []Waypoint
	Ease   Ease
	Smooth bool // curves through the points, rather than joining them with straight lines
	Repeat bool // starts again from time 0 after the last point
}

// At returns the offset at a time.
func (p *Path) At(t Time) Vec3 {
	n := len(p.Points)
	if n == 0 {
		return Vec3{}
	}
	if end := p.Points[n-1].At; p.Repeat && end > 0 {
		t = t.modulo(end)
	}
	next := sort.Search(n, func(i int) bool { return p.Points[i].At > t })
	if next == 0 || next == n {
		return p.Points[max(next-1, 0)].Offset
	}
	from, to := p.Points[next-1], p.Points[next]
	length := float64(to.At - from.At)
	u := p.Ease.apply(float64(t-from.At) / length)
	if !p.Smooth {
		return from.Offset.lerp(to.Offset, u)
	}
	// A cubic Hermite segment.
	leave := p.slope(next - 1).Scale(length * u * (1 - u) * (1 - u))
	arrive := p.slope(next).Scale(length * u * u * (1 - u))
	return from.Offset.lerp(to.Offset, fmath.Smoothstep(0, 1, u)).Add(leave).Sub(arrive)
}

// slope returns the velocity through point i in units a tick. A closed path has no corner at its ends.
func (p *Path) slope(i int) Vec3 {
	last := len(p.Points) - 1
	before, after := p.Points[max(i-1, 0)], p.Points[min(i+1, last)]
	if (i == 0 || i == last) && p.Points[0].Offset == p.Points[last].Offset {
		before, after = p.Points[last-1], p.Points[1]
		before.At -= p.Points[last].At - p.Points[0].At
	}
	return after.Offset.Sub(before.Offset).Scale(1 / float64(max(after.At-before.At, 1)))
}

// A Turn rotates an emitter, and with it its shape and the directions that it emits in.
type Turn struct {
	Axis  Vec3    // zero means z
	Angle float64 // degrees at time 0
	Speed float64 // degrees a second
}

func (r Turn) at(t Time) rotation {
	if r.Angle == 0 && r.Speed == 0 {
		return rotation{}
	}
	return newRotation(r.axis(), fmath.MulAdd(r.Speed, t.Seconds(), r.Angle))
}

func (r Turn) axis() Vec3 {
	if r.Axis == (Vec3{}) {
		return Vec3{Z: 1}
	}
	return r.Axis.Unit()
}
