package particles

import "github.com/fxbake/fxbake/internal/base/fmath"

// A Value is a number that is drawn for each particle: one of Pick if that is
// not empty, and otherwise uniform between Min and Max.
type Value struct {
	Min, Max float64
	Pick     []Value
}

// Const returns a Value that is always x.
func Const(x float64) Value { return Value{Min: x, Max: x} }

// Between returns a Value that is uniform between low and high.
func Between(low, high float64) Value { return Value{Min: low, Max: high} }

// A property names one draw of a particle. The numbers decide every effect's
// motion: add new ones at the end.
type property uint64

const (
	drawLife property = iota
	drawShape
	drawSpeed
	drawDirection
	drawSpread
	drawVelocity
	drawSize
	drawAspect
	drawRotation
	drawSpin
	drawColor
	drawOpacity
	drawIntensity
	drawDrag
	drawRadial
	drawTangential
	drawPosition
	drawEvent
	drawNoise
	drawBounce
	drawDelay
	drawCount
)

func (p property) of(particle fmath.Key) fmath.Key { return particle.With(uint64(p)) }

func (v *Value) draw(particle fmath.Key, p property) float64 {
	if v.constant() {
		return v.Min
	}
	return v.at(p.of(particle))
}

func (v *Value) at(k fmath.Key) float64 {
	if len(v.Pick) > 0 {
		return v.Pick[k.Index(len(v.Pick))].at(k.With(0))
	}
	return fmath.Lerp(v.Min, v.Max, k.Unit())
}

func (v *Value) constant() bool { return v.Min == v.Max && len(v.Pick) == 0 }

func (v *Value) zero() bool { return v.constant() && v.Min == 0 }

// span returns the least and the greatest number that can be drawn.
func (v *Value) span() (low, high float64) {
	if len(v.Pick) == 0 {
		return min(v.Min, v.Max), max(v.Min, v.Max)
	}
	low, high = v.Pick[0].span()
	for i := range v.Pick[1:] {
		l, h := v.Pick[i+1].span()
		low, high = min(low, l), max(high, h)
	}
	return low, high
}

func (v *Value) mean() float64 {
	if len(v.Pick) == 0 {
		return float64((v.Min + v.Max) / 2)
	}
	sum := 0.0
	for i := range v.Pick {
		sum += v.Pick[i].mean()
	}
	return sum / float64(len(v.Pick))
}

// A VectorValue is a vector that is drawn for each particle: one of Pick if
// that is not empty, and otherwise each part on its own.
type VectorValue struct {
	X, Y, Z Value
	Pick    []VectorValue
}

// ConstVector returns a VectorValue that is always v.
func ConstVector(v Vec3) VectorValue { return VectorValue{X: Const(v.X), Y: Const(v.Y), Z: Const(v.Z)} }

func (v *VectorValue) draw(particle fmath.Key, p property) Vec3 {
	if len(v.Pick) == 0 && v.X.constant() && v.Y.constant() && v.Z.constant() {
		return Vec3{v.X.Min, v.Y.Min, v.Z.Min}
	}
	return v.at(p.of(particle))
}

func (v *VectorValue) at(k fmath.Key) Vec3 {
	if len(v.Pick) > 0 {
		return v.Pick[k.Index(len(v.Pick))].at(k.With(0))
	}
	return Vec3{v.X.at(k.With(1)), v.Y.at(k.With(2)), v.Z.at(k.With(3))}
}
