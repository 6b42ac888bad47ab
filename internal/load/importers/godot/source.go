package godot

import (
	"math"

	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

func (c *config) source() *stepped.Source {
	s := &stepped.Source{Kind: "godot", Emitter: c.name, Linear: c.linear, New: c.start}
	root := c
	for n := c; n != nil; n = n.feeder {
		root = n
		s.Capacity += n.capacity()
		s.LongestLife += n.longestLife()
	}
	s.WarmsFor, s.EmitsFor = s.LongestLife, root.emitsFor()
	if settled := max(root.lastCue, root.limb.revealedBy); !math.IsInf(settled, 1) {
		s.WarmsFor += settled
	}
	return s
}

// capacity is the memory that the node needs, counted in particles.
func (c *config) capacity() float64 {
	each := float64(c.history / 2)
	for _, p := range c.passes {
		each++
		if p.ribbon != nil {
			each += float64(p.ribbon.sections * p.ribbon.pieces)
		}
	}
	return float64(each * float64(c.amount))
}

// longestLife is in seconds on our clock. A particle can outlast its life by a step.
func (c *config) longestLife() float64 {
	return c.longest/c.slowest + float64(2*c.longestStep())
}

func (c *config) longestStep() float64 {
	if c.isModernGPU() {
		return max(c.fixedStep/min(c.slowest, 1), stepped.Dt)
	}
	return max(c.fixedStep, stepped.Dt)
}

// emitsFor bounds the time of the last birth.
func (c *config) emitsFor() float64 {
	settled := max(c.lastCue, c.limb.revealedBy)
	switch {
	case c.oneShot:
		return settled + c.longestLife()
	case c.endsOn:
		return math.Inf(1)
	}
	return settled + c.fixedStep
}
