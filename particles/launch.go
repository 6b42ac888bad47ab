package particles

import (
	"cmp"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
)

// A base is one running instance of an emitter: the root, or a sub-emitter that a particle set off.
type base struct {
	key       fmath.Key
	zero      Time // time 0 of the instance's path and turn
	start     Time // the start of emission
	rootBirth Time // Forever where each particle is its own root
	position  Vec3
	velocity  Vec3 // inherited by the particles
	tint      Color
	travelled float64 // along the emitter's path, up to the grid
}

// A launch is a volley from a base, at an absolute time.
type launch struct {
	volley
	base base
	row  int    // of its first particle, once admitted
	id   uint32 // of its first birth
}

// drawnCount returns how many births the launch has.
func (l *launch) drawnCount() int {
	if l.fewer <= 0 {
		return l.count
	}
	return l.count - drawCount.of(l.base.key).With(l.stream).With(uint64(l.first)).Index(l.fewer+1)
}

// queueTimed queues the births that b's rate and bursts have in [from, to).
func (p *pool) queueTimed(b *base, from, to Time) error {
	due := p.schedule.volleys(from-b.start, to-b.start)
	if due == 0 {
		return nil
	}
	if err := p.expect(float64(due)); err != nil {
		return err
	}
	p.schedule.each(from-b.start, to-b.start, func(v volley) {
		v.at += b.start
		p.pending = append(p.pending, launch{volley: v, base: *b})
	})
	return nil
}

// expect makes room for some more launches. Each takes about a particle's memory, even if the cap then drops it.
func (p *pool) expect(launches float64) (err error) {
	if all := launches + float64(len(p.pending)); !(all <= float64(p.most)) {
		return p.named(limit.Crowded("births in one step", all, p.most))
	}
	p.pending, err = limit.Grow("its births in one step", p.pending, max(int(launches), 0))
	return p.named(err)
}

// A leg is a stretch of travel at even speed, with the distance covered at both ends.
type leg struct {
	from, to     Time
	begun, ended float64
}

// queueByDistance queues the births that fall on a leg and in [from, to).
func (p *pool) queueByDistance(b *base, l leg, from, to Time) error {
	rate := p.config.RateOverDistance / p.scale
	first, end := math.Ceil(l.begun*rate), math.Ceil(l.ended*rate)
	if err := p.expect(end - first); err != nil {
		return err
	}
	for k := first; k < end; k++ {
		share := fmath.Clamp((k/rate-l.begun)/(l.ended-l.begun), 0, 1)
		at := min(l.from+(l.to-l.from).scaled(share), l.to-1)
		if at >= max(from, b.start) && at < min(to, b.start.plus(p.schedule.end)) {
			p.pending = append(p.pending, launch{volley: volley{at, distanceStream, int64(min(k, 1e18)), 1, 0}, base: *b})
		}
	}
	return nil
}

// sortPending puts launches in an order that does not depend on how time was cut into windows.
func (p *pool) sortPending() {
	slices.SortStableFunc(p.pending, func(a, b launch) int {
		return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.base.key, b.base.key), cmp.Compare(b.stream, a.stream))
	})
}
