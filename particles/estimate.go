package particles

import (
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
)

// timing works upward from the last sub-emitter.
func (f family) timing() Timing {
	of := make(map[*pool]Timing, len(f))
	for _, p := range slices.Backward(f) {
		c, life := p.config, p.config.longestLife()
		_, settles := p.schedule.last()
		delay := c.Delay + c.ExtraDelay
		t := Timing{Emits: delay.plus(p.lastDue), Settles: delay + settles, Immortal: life >= Forever}
		if !t.Immortal {
			t.Lingers = life
			if c.Trail != nil {
				t.Lingers += c.Trail.Life
			}
		}
		for _, l := range p.links {
			t = t.withChild(of[l.child], l.On, life)
		}
		if c.MaxParticles > 0 && life < Forever {
			t.Settles += 2 * life // a full pool takes a few generations to find its rhythm
		}
		of[p] = t
	}
	t := of[f[0]]
	t.Settles = max(t.Settles-f[0].config.Prewarm, 0)
	return t
}

// withChild extends the timing of particles with this life by that of a sub-emitter.
func (t Timing) withChild(child Timing, on Trigger, life Time) Timing {
	t.Immortal = t.Immortal || child.Immortal
	switch {
	case life >= Forever && on == OnDeath:
	case life >= Forever: // its children are roots
		t.Emits, t.Lingers = t.Emits.plus(child.Emits), max(t.Lingers, child.Lingers)
		if on == OnHit {
			t.Emits = Forever
		}
	case on == OnBirth:
		t.Lingers = max(t.Lingers, child.Emits.plus(child.Lingers))
	case on == OnUpdate:
		t.Lingers = max(t.Lingers, life.plus(child.Lingers))
	default:
		t.Lingers = max(t.Lingers, life.plus(child.Emits).plus(child.Lingers))
	}
	return t
}

// Timing implements Source. It is zero for a config that cannot start.
func (c *EmitterConfig) Timing() Timing {
	f, err := newFamily(c, Playback{})
	if err != nil {
		return Timing{}
	}
	return f.timing()
}

// Check returns the error that running the emitter for some time is certain to
// meet: a cycle of sub-emitters, or more particles than the limits allow.
func (c *EmitterConfig) Check(duration Time) error {
	f, err := newFamily(c, Playback{})
	if err != nil {
		return err
	}
	type load struct{ births, live float64 }
	window := duration.plus(c.Prewarm) - c.Delay
	loads := map[*pool]load{f[0]: {f[0].schedule.countBefore(window), f[0].steadyCount(window)}}
	for _, p := range f {
		own := loads[p]
		if most := float64(p.config.MaxParticles); most > 0 {
			own.live = min(own.live, most)
		}
		switch {
		case own.live > limit.LiveParticles:
			return p.exceeded("live particles", own.live, limit.LiveParticles)
		case own.births > limit.Births:
			return p.exceeded("births", own.births, limit.Births)
		case p.config.MaxParticles > 0:
			own.births = own.live
		}
		life := min(Seconds(p.config.Life.mean()), window)
		for _, l := range p.links {
			if l.On == OnHit || (l.On == OnDeath && life >= window) {
				continue // it may never fire
			}
			reach := window
			if l.On == OnUpdate {
				reach = life
			}
			overlap := min(1, l.Emitter.Life.mean()/life.Seconds())
			sum := loads[l.child]
			sum.births = fmath.MulAdd(own.births, l.child.schedule.countBefore(reach), sum.births)
			sum.live = max(sum.live, own.live*overlap*l.child.steadyCount(reach))
			loads[l.child] = sum
		}
	}
	return nil
}

// steadyCount estimates, from below, the most particles that one instance has alive within a window.
func (p *pool) steadyCount(window Time) float64 {
	most := p.schedule.countBefore(min(Seconds(p.config.Life.mean()), window))
	for _, b := range p.config.Bursts {
		if p.schedule.firedBefore(b, window) > 0 {
			most = max(most, float64(b.Count))
		}
	}
	return most
}
