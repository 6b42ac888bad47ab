package unity

import (
	"math"
	"strconv"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// tie is the seconds, or the share of a particle, within which sums that should be equal count as equal.
const tie = 1e-6

type emission struct {
	rate, perMetre number
	bursts         []burst
}

// isSilent is for an emitter that stands still.
func (e *emission) isSilent() bool { return e.rate.isZero() && len(e.bursts) == 0 }

type burst struct {
	time, interval, probability float64
	times                       float64 // in a cycle; may be +Inf
	count                       number
}

func readEmission(m module) emission {
	const mostBursts, shortestInterval = 64, 1e-4
	e := emission{rate: m.number(0, "rateOverTime", "rate"), perMetre: m.number(0, "rateOverDistance")}
	if m.Get("rateOverTime") == nil && m.Get("m_Type").Flag(false) {
		e.rate, e.perMetre = number{}, e.rate
	}
	listed := m.Get("m_Bursts").Items()
	for i := range min(m.Get("m_BurstCount").Int(len(listed)), mostBursts) {
		suffix := strconv.Itoa(i)
		b := burst{time: m.Get("time" + suffix).Number(0), interval: 1, probability: 1, times: 1}
		least, most := m.Get("cnt"+suffix), m.Get("cntmax"+suffix, "cnt"+suffix)
		var item module
		if i < len(listed) {
			item = module{listed[i], m.salt}
			b.time, b.probability = item.Get("time").Number(0), item.Get("probability").Number(1)
			b.times, b.interval = float64(item.Get("cycleCount").Int(1)), max(item.Get("repeatInterval").Number(0.01), shortestInterval)
			least, most = item.Get("minCount"), item.Get("maxCount")
		}
		if b.times <= 0 {
			b.times = math.Inf(1)
		}
		b.count = number{mode: twoConstants, low: least.Number(0), high: most.Number(0)}
		if item.Get("countCurve") != nil {
			b.count = item.number(0, "countCurve")
		}
		if !b.count.isZero() {
			e.bursts = append(e.bursts, b)
		}
	}
	return e
}

// A clock is one playing of a system's emission: its own, or that for one particle of its parent.
type clock struct {
	key  fmath.Key
	time float64 // since emission began; negative during the delay
	owed float64 // the part of a particle that is due
}

func (c *config) newClock(key fmath.Key) clock {
	return clock{key: key, time: -max(c.delay.at(0, key), 0)}
}

// phase returns the share of the cycle that has passed at a time.
func (c *config) phase(time float64) float64 {
	if c.looping && time > 0 {
		return fraction(time / c.cycle)
	}
	return fmath.Clamp(time/c.cycle, 0, 1)
}

func fraction(x float64) float64 { return float64(x) - math.Floor(x) }

// A birth is the circumstances of one.
type birth struct {
	time, age float64 // on its clock, and at the end of the step
	// It is number index, from 0, of a burst of count. count is 0 outside a burst.
	index, count int
	parent       *parent
}

// emit runs a clock for a step.
func (s *system) emit(k *clock, dt float64, from *parent) {
	began, now := max(k.time, 0), k.time+dt
	ended := now
	k.time = now
	if !s.looping {
		ended = min(now, s.cycle)
	}
	if ended <= began {
		return
	}
	phase, key := s.phase(ended), k.key.With(math.Float64bits(now))
	rate := max(s.emission.rate.at(phase, key), 0)
	if from != nil {
		rate = fmath.MulAdd(max(s.emission.perMetre.at(phase, key), 0), from.velocity.Length(), rate)
	}
	k.owed = fmath.Clamp(fmath.MulAdd(rate, ended-began, k.owed), -1, 1e9)
	due := math.Floor(k.owed + tie)
	for n := 1.0; n <= due && s.hasRoom(); n++ {
		time := fmath.Clamp(ended-(k.owed-n)/rate, began, ended)
		s.bear(birth{time: time, age: now - time, parent: from})
	}
	k.owed -= due
	for cycle := math.Floor(began / s.cycle); float64(cycle*s.cycle) < ended-tie && cycle < 1e15; cycle++ {
		s.fireBursts(k.key, float64(cycle*s.cycle), began, ended, birth{age: now - began, parent: from})
	}
}

// fireBursts fires those of one cycle that fall between two times. As in Unity, their particles are as old as the step.
func (s *system) fireBursts(key fmath.Key, cycleStart, began, ended float64, b birth) {
	from, to := max(began-cycleStart, 0)-tie, min(ended-cycleStart, s.cycle)-tie
	for i := range s.emission.bursts {
		u := &s.emission.bursts[i]
		first := max(math.Ceil((from-u.time)/u.interval), 0)
		for n := first; n < min(u.times, 1e15) && fmath.MulAdd(n, u.interval, u.time) < to && s.hasRoom(); n++ {
			b.time = cycleStart + fmath.MulAdd(n, u.interval, u.time)
			s.fire(u, key.With(uint64(i)).With(math.Float64bits(b.time)), b)
		}
	}
}

func (s *system) fire(u *burst, key fmath.Key, b birth) {
	if !s.run.Attempt() || key.Unit() >= u.probability {
		return
	}
	b.count = stepped.Whole(math.Round(u.count.at(s.phase(b.time), key)))
	for ; b.index < b.count && s.hasRoom(); b.index++ {
		s.bear(b)
	}
}
