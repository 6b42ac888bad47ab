package godot

import (
	"math"
	"slices"
	"sort"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// The loop modes of an animation.
const (
	playsOnce = iota
	repeats
	bounces
)

// A clip is an animation's clock.
type clip struct {
	length, speed float64
	loop          int
}

// position returns where the animation is some seconds after its start, and how often it has reached an end.
func (c clip) position(seconds float64) (at, laps float64) {
	const slack = 1e-6 // keys are saved with few digits
	at = fmath.MulAdd(seconds, c.speed, slack)
	if c.loop == playsOnce || at < 0 {
		return min(at, c.length+slack), 0
	}
	laps, at = math.Floor(at/c.length), math.Mod(at, c.length)
	if c.runsBack(laps) {
		at = c.length - at
	}
	return at, laps
}

func (c clip) runsBack(laps float64) bool { return c.loop == bounces && math.Mod(laps, 2) == 1 }

// seconds is the length of one lap on our clock.
func (c clip) seconds() float64 { return min(c.length/c.speed, limit.Seconds) }

// How a track gets from one key to the next. The first five are the engine's numbers.
const (
	holds = iota
	straight
	cubic
	straightAngle
	cubicAngle
	spherical
	bezier
	discrete // it acts only as its keys are passed
)

// A track is the keys of one property, in order. It has at least one, and their values have one length.
type track struct {
	clip
	keys  []key
	blend int
	wraps bool // the last key leads into the first
}

type key struct {
	time, transition float64
	value            []float64
	in, out          [2]float64 // the handles of a Bézier key: time and value
}

// upTo counts the keys that are not after a position.
func (t *track) upTo(at float64) int {
	return sort.Search(len(t.keys), func(i int) bool { return t.keys[i].time > at })
}

// key returns one by an index that may lie past either end.
func (t *track) key(i int) key {
	n := len(t.keys)
	if !t.wraps {
		return t.keys[min(max(i, 0), n-1)]
	}
	within := (i%n + n) % n
	k := t.keys[within]
	k.time = fmath.MulAdd(float64((i-within)/n), t.length, k.time)
	return k
}

// at returns the value at some seconds, or nil if the track has not yet set one.
func (t *track) at(seconds float64) []float64 {
	at, laps := t.position(seconds)
	next := t.upTo(at)
	if t.blend == discrete {
		switch {
		case t.runsBack(laps):
			return t.keys[min(next, len(t.keys)-1)].value
		case next == 0 && laps == 0:
			return nil
		case next == 0 && t.loop == repeats:
			next = len(t.keys)
		}
		return t.keys[max(next-1, 0)].value
	}
	from, to := t.key(next-1), t.key(next)
	if t.blend == holds || to.time <= from.time {
		return from.value
	}
	if t.blend == bezier {
		return []float64{alongBezier(from, to, at)}
	}
	share := eased((at-from.time)/(to.time-from.time), from.transition)
	if t.blend == spherical && len(from.value) == 4 {
		return slerp(from.value, to.value, share)
	}
	around := [4]key{t.key(next - 2), from, to, t.key(next + 1)}
	value := make([]float64, len(from.value))
	for i := range value {
		value[i] = t.between(&around, i, share)
	}
	return value
}

// between blends one number of the middle two of four keys.
func (t *track) between(keys *[4]key, component int, share float64) float64 {
	var v [4]float64
	for i := range v {
		v[i] = keys[i].value[component]
	}
	if t.blend == straightAngle || t.blend == cubicAngle {
		shortWay := func(from, to float64) float64 { return from + math.Remainder(to-from, 2*math.Pi) }
		v[0], v[2] = shortWay(v[1], v[0]), shortWay(v[1], v[2])
		v[3] = shortWay(v[2], v[3])
	}
	if t.blend != cubic && t.blend != cubicAngle {
		return fmath.Lerp(v[1], v[2], share)
	}
	// Barry and Goldman's pyramid, for keys at uneven times.
	now := fmath.Lerp(keys[1].time, keys[2].time, share)
	mix := func(a, b float64, from, to int) float64 {
		if keys[to].time == keys[from].time {
			return a
		}
		return fmath.Lerp(a, b, (now-keys[from].time)/(keys[to].time-keys[from].time))
	}
	middle := mix(v[1], v[2], 1, 2)
	return mix(mix(mix(v[0], v[1], 0, 1), middle, 0, 2), mix(middle, mix(v[2], v[3], 2, 3), 1, 3), 1, 2)
}

// eased bends a share by a key's transition.
func eased(x, bend float64) float64 {
	switch {
	case bend == 1:
		return x
	case bend > 1:
		return fmath.Pow(x, bend)
	case bend > 0:
		return 1 - fmath.Pow(1-x, 1/bend)
	case bend == 0:
		return 0
	case x < 0.5:
		return float64(fmath.Pow(x+x, -bend) / 2)
	}
	return 1 - float64(fmath.Pow(2-x-x, -bend)/2)
}

func slerp(from, to []float64, share float64) []float64 {
	cos := fmath.MulAdd(from[3], to[3], vec(from[:3]).Dot(vec(to[:3])))
	angle := fmath.Atan2(math.Sqrt(max(fmath.MulAdd(-cos, cos, 1), 1e-12)), math.Abs(cos))
	a, _ := fmath.SinCos(float64(angle * (1 - share)))
	b, _ := fmath.SinCos(float64(angle * share))
	value := make([]float64, 4) // its length does not matter
	for i := range value {
		value[i] = fmath.Dot2(from[i], a, to[i], math.Copysign(b, cos))
	}
	return value
}

func alongBezier(from, to key, at float64) float64 {
	t := stepped.Bezier{from.time, from.time + from.out[0], to.time + to.in[0], to.time}.Reaches(at)
	return stepped.Bezier{from.value[0], from.value[0] + from.out[1], to.value[0] + to.in[1], to.value[0]}.At(t)
}

// passed returns the keys that are passed after one time and up to another.
// A track that is not discrete sets its value in every step, until its animation ends.
func (t *track) passed(from, to float64) (keys []key) {
	a, lapsBefore := t.position(from)
	b, laps := t.position(to)
	cross := func(a, b float64) {
		part := slices.Clone(t.keys[t.upTo(min(a, b)):t.upTo(max(a, b))])
		if b < a {
			slices.Reverse(part)
		}
		keys = append(keys, part...)
	}
	switch {
	case t.blend != discrete:
		if a != b {
			keys = []key{{value: t.at(to)}}
		}
	case laps == lapsBefore:
		cross(a, b)
	case t.runsBack(lapsBefore):
		cross(a, -1)
		cross(0, b)
	case t.loop == bounces:
		cross(a, math.Inf(1))
		cross(t.length, b)
	default:
		cross(a, math.Inf(1))
		cross(-1, b)
	}
	return keys
}

// span returns the least and the most that the keys have for their last number.
func (t *track) span() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, k := range t.keys {
		low, high = min(low, k.value[len(k.value)-1]), max(high, k.value[len(k.value)-1])
	}
	return low, high
}
