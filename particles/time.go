package particles

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// Time is an instant or a length of time, in ticks that every common frame rate divides.
type Time int64

const (
	// Second is the number of ticks in a second.
	Second Time = 705_600_000
	// Forever is later than any simulated time. A few of them can be added without overflow.
	Forever Time = 1 << 60
)

// Seconds converts seconds to the nearest tick. Infinity gives Forever.
func Seconds(seconds float64) Time { return roundTicks(float64(seconds * float64(Second))) }

// Seconds returns t in seconds.
func (t Time) Seconds() float64 { return float64(t) / float64(Second) }

func roundTicks(ticks float64) Time {
	return Time(math.Floor(fmath.Clamp(ticks, -float64(Forever), float64(Forever)) + 0.5))
}

// scaled returns t times a factor. Forever stays Forever.
func (t Time) scaled(factor float64) Time {
	if t >= Forever || factor == 1 {
		return t
	}
	return roundTicks(float64(float64(t) * factor))
}

// plus returns t + d, stopping at Forever.
func (t Time) plus(d Time) Time {
	if t >= Forever || d >= Forever {
		return Forever
	}
	return min(t+d, Forever)
}

// modulo returns t within [0, period), also where t is negative.
func (t Time) modulo(period Time) Time { return (t%period + period) % period }

// roundUp returns the first multiple of period that is not before t.
func (t Time) roundUp(period Time) Time { return t + (-t).modulo(period) }

// roundDown returns the last multiple of period that is not after t.
func (t Time) roundDown(period Time) Time { return t - t.modulo(period) }
