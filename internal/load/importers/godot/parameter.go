package godot

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// The properties that each particle draws.
const (
	initialVelocity = iota
	angularVelocity
	orbitVelocity
	linearAccel
	radialAccel
	tangentialAccel
	damping
	angle
	scale
	hueVariation
	animSpeed
	animOffset
	radialVelocity // these two are only in a Godot 4 material
	directionalVelocity
	parameterCount
)

var parameterKeys = [parameterCount]string{
	"initial_velocity", "angular_velocity", "orbit_velocity", "linear_accel", "radial_accel", "tangential_accel",
	"damping", "angle", "scale", "hue_variation", "anim_speed", "anim_offset", "radial_velocity", "directional_velocity",
}

// A parameter is a property that each particle draws for itself, and that a curve changes over its life.
type parameter struct {
	// Godot 4 draws from low to high. Godot 3 has low, and takes a share of it away at random.
	low, high, random float64
	curve             curve
}

func (n *node) parameter(s *section, key string, otherwise float64) parameter {
	p := parameter{low: otherwise, high: otherwise}
	if n.version() == 3 {
		p.low, p.random = s.get(key).number(otherwise), s.get(key+"_random").number(0)
		return p
	}
	// Setting either end pushes the other out of its way, so the order in the file matters.
	low, high := s.get(key+"_min"), s.get(key+"_max")
	p.low, p.high = low.number(otherwise), high.number(otherwise)
	if high != nil && (low == nil || low.offset < high.offset) {
		p.low = math.Min(p.low, p.high)
	} else {
		p.high = math.Max(p.low, p.high)
	}
	return p
}

func (p *parameter) isSet() bool { return p.low != 0 || p.high != 0 || p.curve != nil }

func (c *config) readParameters(n *node, s *section) {
	for i, key := range parameterKeys {
		otherwise := 0.0
		switch {
		case i >= radialVelocity && !c.isModernGPU():
			continue
		case i == scale && !c.gpu:
			key, otherwise = "scale_amount", 1
		case i == scale || i == directionalVelocity:
			otherwise = 1
		}
		c.parameters[i] = n.parameter(s, key, otherwise)
		if i == initialVelocity {
			continue
		}
		switch curves := n.curves(s.get(key + "_curve")); i {
		case scale:
			c.scaleCurves = curves
		case directionalVelocity:
			c.directionCurves = curves
		case orbitVelocity:
			c.parameters[i].curve, c.orbitCurves = curves[2], curves
		default:
			c.parameters[i].curve = curves[0]
		}
	}
	if x, y, z := s.get("scale_curve_x"), s.get("scale_curve_y"), s.get("scale_curve_z"); s.get("split_scale").flag(false) {
		c.scaleCurves = [3]curve{n.curve(x), n.curve(y), n.curve(z)}
	}
}

// share is a particle's position on its curves.
func (c *config) share(p *particle) float64 {
	if c.version == 3 {
		return p.age / c.lifetime
	}
	return p.age / p.life
}

// value returns a property of a particle, by the formula of its version.
func (c *config) value(p *particle, which int) float64 {
	q, u := &c.parameters[which], float64(p.draws[which])
	switch {
	case c.version == 4 && c.gpu && which == animOffset:
		return fmath.Lerp(q.low, q.high, u) + q.curve.at(c.share(p), 0)
	case c.version == 4 && !c.gpu && which == hueVariation && q.curve == nil:
		return 0
	case c.version == 4:
		return float64(fmath.Lerp(q.low, q.high, u) * q.curve.at(c.share(p), 1))
	case which == scale:
		return fmath.Lerp(q.low, 1, u*q.random)
	case which == angularVelocity || which == hueVariation:
		u = u + u - 1
	}
	return float64((q.low + q.curve.at(c.share(p), 0)) * fmath.Lerp(1, u, q.random))
}
