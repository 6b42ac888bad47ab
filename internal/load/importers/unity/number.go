package unity

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
)

// A module is a part of a system. It reads numbers and colours that each draw their own random share for a particle.
type module struct {
	*asset.Node
	salt fmath.Key
}

// moduleOf returns one that reads as all defaults if it is switched off.
func moduleOf(system *asset.Node, name string) module {
	m := module{system.Get(name), fmath.Key(0).WithText(name)}
	if !m.Get("enabled").Flag(true) {
		m.Node = nil
	}
	return m
}

func (m module) on() bool { return m.Node != nil }

// The modes of a MinMaxCurve. A MinMaxGradient has the middle two the other way round.
const (
	constant = iota
	oneCurve
	twoCurves
	twoConstants
)

// A number is a MinMaxCurve. The zero value is 0.
type number struct {
	mode         int
	low, high    float64 // high is the constant, or scales the curves
	lower, upper curve
	salt         uint64
}

// number reads a MinMaxCurve, or the plain number that an older file has in its place.
func (m module) number(otherwise float64, keys ...string) number {
	n := m.Get(keys...)
	v := number{mode: n.Get("minMaxState").Int(constant), high: n.Get("scalar").Number(n.Number(otherwise))}
	v.salt = uint64(m.salt.WithText(keys[0]))
	switch {
	case v.mode == oneCurve || v.mode == twoCurves:
		v.lower, v.upper = readCurve(n.Get("minCurve")), readCurve(n.Get("maxCurve"))
	case v.mode != twoConstants:
		v.mode = constant
	case n.Get("minScalar") != nil:
		v.low = n.Get("minScalar").Number(0)
	default:
		v.low, v.high = float64(v.high*readCurve(n.Get("minCurve")).at(0)), float64(v.high*readCurve(n.Get("maxCurve")).at(0))
	}
	return v
}

// at returns the value at a time from 0 to 1, for the particle with a key.
func (v *number) at(t float64, key fmath.Key) float64 {
	switch v.mode {
	case oneCurve:
		return float64(v.high * v.upper.at(t))
	case twoCurves:
		return float64(v.high * fmath.Lerp(v.lower.at(t), v.upper.at(t), key.With(v.salt).Unit()))
	case twoConstants:
		return fmath.Lerp(v.low, v.high, key.With(v.salt).Unit())
	}
	return v.high
}

// most returns about the greatest value.
func (v *number) most() float64 {
	const samples = 64
	switch v.mode {
	case constant:
		return v.high
	case twoConstants:
		return max(v.low, v.high)
	}
	most := math.Inf(-1)
	for _, c := range []curve{v.upper, v.lower}[:v.mode] {
		for i := range samples + 1 {
			most = max(most, float64(v.high*c.at(float64(i)/samples)))
		}
		for _, k := range c {
			most = max(most, float64(v.high*k.value))
		}
	}
	return most
}

func (v *number) isZero() bool { return v.low == 0 && v.high == 0 }

// numbers are one for each axis.
type numbers [3]number

func (m module) numbers(otherwise float64, x, y, z string) numbers {
	return numbers{m.number(otherwise, x), m.number(otherwise, y), m.number(otherwise, z)}
}

// sizes reads three numbers, or else uses the first for every axis.
func (m module) sizes(separate string, x, y, z string) numbers {
	all := m.numbers(1, x, y, z)
	if !m.Get(separate).Flag(false) {
		all[1], all[2] = all[0], all[0]
	}
	return all
}

// angles reads three numbers, or else only that about z.
func (m module) angles(separate string, x, y, z string) numbers {
	all := m.numbers(0, x, y, z)
	if !m.Get(separate).Flag(false) {
		all[0], all[1] = number{}, number{}
	}
	return all
}

func (v *numbers) at(t float64, key fmath.Key) vec {
	return vec{v[0].at(t, key), v[1].at(t, key), v[2].at(t, key)}
}

func (v *numbers) isZero() bool { return v[0].isZero() && v[1].isZero() && v[2].isZero() }

// A span is a range of speeds, which a module maps to 0..1.
type span [2]float64

func readSpan(n *asset.Node) span { return span{n.Get("x").Number(0), n.Get("y").Number(1)} }

func (s span) share(speed float64) float64 {
	return fmath.Clamp((speed-s[0])/max(s[1]-s[0], 1e-9), 0, 1)
}
