package particles

import "github.com/fxbake/fxbake/internal/base/fmath"

// An Ease shapes the way from each stop to the next.
type Ease uint8

// The eases. In and Out are quadratic.
const (
	EaseLinear Ease = iota
	EaseIn          // starts slowly
	EaseOut         // ends slowly
	EaseInOut
	EaseStep // holds each value until the next stop
	EaseBack // overshoots by a tenth of the way, and comes back
)

func (e Ease) apply(t float64) float64 {
	switch e {
	case EaseIn:
		return float64(t * t)
	case EaseOut:
		return float64(t * (2 - t))
	case EaseInOut:
		return fmath.Smoothstep(0, 1, t)
	case EaseStep:
		return 0
	case EaseBack:
		const pull = 1.70158
		left := t - 1
		return fmath.MulAdd(float64(left*left), fmath.MulAdd(left, pull+1, pull), 1)
	}
	return t
}

// A Stop is a point of a Curve.
type Stop struct{ At, Value float64 }

// A Curve is a number that changes along its stops, which ascend. The end
// values hold. A Curve with no stops is 1 everywhere.
type Curve struct {
	Stops []Stop
	Ease  Ease
}

// At returns the curve's value at t.
func (c Curve) At(t float64) float64 {
	if len(c.Stops) == 0 {
		return 1
	}
	from := c.Stops[0]
	if t <= from.At {
		return from.Value
	}
	for _, to := range c.Stops[1:] {
		if t < to.At {
			return fmath.Lerp(from.Value, to.Value, c.Ease.apply((t-from.At)/(to.At-from.At)))
		}
		from = to
	}
	return from.Value
}

// factor is At for sizes, rates and the like, which an overshoot must not take below zero.
func (c Curve) factor(t float64) float64 {
	if c.Ease == EaseBack {
		return max(c.At(t), 0)
	}
	return c.At(t)
}

func (c Curve) set() bool { return len(c.Stops) > 0 }
