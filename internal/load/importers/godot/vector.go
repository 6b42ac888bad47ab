package godot

import "github.com/fxbake/fxbake/internal/base/fmath"

// A vec has y down. Only a process material that is not kept flat uses its z.
type vec [3]float64

func (v vec) plus(w vec, times float64) vec {
	return vec{fmath.MulAdd(w[0], times, v[0]), fmath.MulAdd(w[1], times, v[1]), fmath.MulAdd(w[2], times, v[2])}
}

func (v vec) scaled(factor float64) vec { return v.times(vec{factor, factor, factor}) }

func (v vec) times(w vec) vec {
	return vec{float64(v[0] * w[0]), float64(v[1] * w[1]), float64(v[2] * w[2])}
}

func (v vec) dot(w vec) float64 { return fmath.Dot2(v[0], w[0], v[1], w[1]) + float64(v[2]*w[2]) }

func (v vec) length() float64 { return fmath.Sqrt(v.dot(v)) }

// unit leaves zero as it is.
func (v vec) unit() vec {
	if length := v.length(); length > 0 {
		return v.scaled(1 / length)
	}
	return vec{}
}

func (v vec) cross(w vec) vec {
	return vec{fmath.Dot2(v[1], w[2], -v[2], w[1]), fmath.Dot2(v[2], w[0], -v[0], w[2]), fmath.Dot2(v[0], w[1], -v[1], w[0])}
}

// clockwise turns a quarter on screen.
func (v vec) clockwise() vec { return vec{-v[1], v[0]} }

// heading returns the unit vector at an angle in degrees, clockwise on screen.
func heading(degrees float64) vec {
	sin, cos := fmath.SinCos(degrees)
	return vec{cos, sin}
}

func (v vec) angle() float64 { return fmath.Atan2(v[1], v[0]) }

// A transform is the axes and the origin of a plane. It leaves z alone.
type transform struct{ x, y, origin vec }

var identity = transform{x: vec{1}, y: vec{0, 1}}

func rotation(degrees float64) transform {
	x := heading(degrees)
	return transform{x: x, y: x.clockwise()}
}

func (t transform) turn(v vec) vec { return vec{2: v[2]}.plus(t.x, v[0]).plus(t.y, v[1]) }

func (t transform) apply(v vec) vec { return t.origin.plus(t.turn(v), 1) }

func (t transform) times(inner transform) transform {
	return transform{t.turn(inner.x), t.turn(inner.y), t.apply(inner.origin)}
}

// shears reports whether two directions at a right angle stop being so.
func (t transform) shears(x vec) bool {
	cos := t.turn(x).unit().dot(t.turn(x.clockwise()).unit())
	return cos > 0.02 || cos < -0.02
}
