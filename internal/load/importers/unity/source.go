package unity

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

func (c *config) source() *stepped.Source {
	s := &stepped.Source{Kind: "unity", Emitter: c.name, Parts: c.renderer.parts}
	s.New = func(run *stepped.Run) stepped.Simulation { return newFamily(c, run) }
	s.EmitsFor, s.LongestLife = c.timing()
	for _, member := range c.ancestry() {
		s.Capacity += float64(member.capacity)
		s.WarmsFor = max(s.WarmsFor, s.LongestLife+member.delay.most()/member.pace)
	}
	return s
}

// timing returns upper bounds, in seconds on our clock, for the last birth of a root particle and for all that follows from one.
func (c *config) timing() (emits, lingers float64) {
	after := map[*config]float64{}
	for _, s := range c.ancestry() {
		for _, feeder := range s.feeders {
			after[s] = max(after[s], after[feeder])
		}
		after[s] += max(s.start.life.most(), 0) / s.pace
		if !s.isChild {
			emits = max(emits, s.emitsFor())
		}
	}
	if c.trail != nil && !c.trail.diesWithParticle {
		after[c] += float64(max(c.trail.life.most(), 0)*max(c.start.life.most(), 0)) / c.pace
	}
	return emits, after[c]
}

func (c *config) emitsFor() float64 {
	e, last := &c.emission, 0.0
	switch {
	case e.isSilent():
		return 0
	case c.looping:
		return math.Inf(1)
	case !e.rate.isZero():
		last = c.cycle
	}
	for _, b := range e.bursts {
		last = max(last, min(fmath.MulAdd(b.times-1, b.interval, b.time), c.cycle))
	}
	return (max(c.delay.most(), 0) + last) / c.pace
}

// duration returns the seconds that show a whole cycle of an effect that goes on and on, or 0 for one that soon ends.
func duration(configs []*config) float64 {
	const shortest, longest, endless = 2, 10, 60
	ends, telling := 0.0, 0.0
	for _, c := range configs {
		emits, lingers := c.timing()
		ends = max(ends, emits+lingers)
		switch {
		case !math.IsInf(emits, 1):
			telling = max(telling, emits+lingers)
		case len(c.emission.bursts) > 0:
			telling = max(telling, (c.delay.most()+c.cycle)/c.pace)
		case !c.prewarm:
			telling = max(telling, c.delay.most()/c.pace+lingers)
		}
	}
	if ends < endless {
		return 0
	}
	return math.Ceil(fmath.Clamp(telling, shortest, longest))
}
