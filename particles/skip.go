package particles

import "slices"

// A shortcut says how an emitter gets through a stretch of time whose particles nobody will see, such as most of a prewarm.
type shortcut struct {
	// lingers is how long before it is shown a root particle can be born and still matter. Forever means no shortcut.
	lingers Time
	// jumps says that nothing in the stretch need happen. Otherwise births and deaths must be counted,
	// since caps and the IDs of later particles depend on them; but nothing moves.
	jumps bool
	// window is how much is counted at once, in whole steps.
	window Time
}

func (f family) shortcut() shortcut {
	timing := f.timing()
	if timing.Immortal || slices.ContainsFunc(f, (*pool).birthsFollowMotion) {
		return shortcut{lingers: Forever}
	}
	s := shortcut{lingers: timing.Lingers.plus(step), jumps: f.birthsIgnorePast(), window: 64 * step}
	for _, p := range f {
		// The dead keep their rows to the end of a window, so it must be short beside a life.
		s.window = min(s.window, max(Seconds(p.config.Life.mean()/4)/step, 1)*step)
		if p.config.RateOverDistance > 0 {
			s.window = step
		}
	}
	return s
}

// birthsIgnorePast reports that the schedule alone says which particles are born.
func (f family) birthsIgnorePast() bool {
	root := f[0].config
	return len(f) == 1 && root.MaxParticles == 0 && root.RateOverDistance == 0
}

// birthsFollowMotion reports that where p's particles go decides which others are born, or when.
func (p *pool) birthsFollowMotion() bool {
	f := &p.config.Forces
	kills := (f.Floor != nil && f.Floor.Kill) || (f.Attract != nil && f.Attract.Kill > 0)
	for _, l := range p.links {
		if l.On == OnHit || (l.On == OnUpdate && l.Emitter.RateOverDistance > 0) || (kills && l.On != OnBirth) {
			return true
		}
	}
	return kills && p.config.MaxParticles > 0
}

// skipUnseen takes the shortcut to the last step before which nothing shows at the emitter's time.
// The particles that it leaves alive have no true place or look, but they and all that they cause are gone by then.
func (e *Emitter) skipUnseen() error {
	horizon := (e.now - e.shortcut.lingers).roundDown(step)
	if horizon <= e.emitted {
		return nil
	}
	for _, p := range e.pools {
		p.trails.forget()
		p.unseen = true
	}
	if root := e.pools[0]; e.shortcut.jumps {
		root.dropDead(e.now + 1)
		e.emitted, root.grid = horizon, horizon
	}
	err := e.emitUntil(horizon, e.shortcut.window)
	for _, p := range e.pools {
		p.unseen = false
	}
	return err
}

// fewVolleys is how many of an instance's births a capped pool queues at once.
const fewVolleys = 64

// nextOpening returns the next part of [from, to) in which a capped pool may admit a birth, and
// counts the births before it as dropped. So a rate far above what the cap allows costs little.
func (p *pool) nextOpening(from, to Time) (open, end Time) {
	open = from
	if len(p.alive) >= p.config.MaxParticles {
		open = min(max(from, p.alive[0]), to)
	}
	var due int64
	for i := range p.bases {
		start := p.bases[i].start
		if open > from {
			p.births += p.schedule.countBefore(open-start) - p.schedule.countBefore(from-start)
		}
		due += p.schedule.volleys(open-start, to-start)
	}
	few := min(max(fewVolleys*len(p.bases), p.config.MaxParticles-len(p.alive)), largePool)
	return open, open + min(max((to-open)/Time(due/int64(max(few, 1))+1), 1), to-open)
}
