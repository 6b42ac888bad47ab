package particles

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/parallel"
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

// admit gives a row to each pending birth that the cap allows and that is alive
// at keepFrom. It returns an error before the pool grows past room rows.
func (p *pool) admit(keepFrom Time, room int, isChild bool) error {
	p.sortPending()
	if n := p.len() + len(p.pending); n > cap(p.id) && n > largePool {
		// Growing a large pool step by step would leave garbage several times its size.
		// The effect may end before it needs so much, so a refusal here is no error.
		_ = p.reserve(int(min(p.steadyCount(Forever/2)*1.15, float64(cmp.Or(p.config.MaxParticles, room)), float64(room))) - p.len())
	}
	capped := p.config.MaxParticles > 0
	for n := range p.pending {
		l := &p.pending[n]
		l.row = p.len()
		l.id = uint32(p.births)
		if p.births += float64(l.count); p.births > limit.Births {
			return p.exceeded("births", p.births, limit.Births)
		}
		if !capped && l.count > 1 {
			if p.len()+l.count > room {
				return errNoRoom
			}
			if err := p.reserve(l.count); err != nil {
				return err
			}
		}
		stream := l.base.key.With(l.stream)
		for i, count := 0, l.drawnCount(); i < count && (!capped || p.hasRoom(l.at)); i++ {
			key := stream.With(uint64(l.first) + uint64(i))
			death := l.at.plus(max(1, Seconds(p.config.Life.draw(key, drawLife))))
			if capped {
				p.alive.add(death)
			}
			if death < keepFrom {
				continue
			}
			if p.len() >= room {
				return errNoRoom
			}
			if p.len() == cap(p.id) {
				if err := p.reserve(1); err != nil {
					return err
				}
			}
			p.id, p.random = append(p.id, l.id+uint32(i)), append(p.random, uint64(key))
			p.birth, p.death = append(p.birth, l.at), append(p.death, death)
			p.nextDeath = min(p.nextDeath, death)
			if isChild {
				p.rootBirth = append(p.rootBirth, min(l.base.rootBirth, l.at))
			}
		}
	}
	return nil
}

const largePool = 1 << 16

// fit gives a column the pool's length, and its capacity.
func (p *pool) fit(column []float32) []float32 {
	if p.len() > cap(column) {
		column = append(make([]float32, 0, cap(p.id)), column...)
	}
	return column[:p.len()]
}

// rowBytes is the memory of a particle's state and its batch, with all the columns that change over life.
const rowBytes = 176

// reserve makes room for n more rows. The float columns follow, when they are next fitted.
func (p *pool) reserve(n int) error {
	if p.len()+n <= cap(p.id) {
		return nil
	}
	if p.riders != nil {
		n = max(n, p.len()) // gas comes in many bursts, and small steps would leave much garbage
	}
	more := max(p.len()+n-cap(p.id), cap(p.id)/4)
	if err := limit.Reserve("its live particles", rowBytes*int64(more)); err != nil {
		return p.named(err)
	}
	p.id, p.random = slices.Grow(p.id, n), slices.Grow(p.random, n)
	p.birth, p.death = slices.Grow(p.birth, n), slices.Grow(p.death, n)
	return nil
}

// drawBirths draws the birth values of the rows from first on, which admit has added.
func (p *pool) drawBirths(first int, place func(*base, Time) pose) {
	var room [32]*[]float32
	for _, column := range p.floatColumns(room[:0]) {
		*column = p.fit(*column)
	}
	if p.config.Strands {
		p.strand = resize(p.strand, p.len())
	}
	if p.unseen {
		return
	}
	parallel.Spans(p.threads, p.len()-first, spanLength/4, func(from, to int) {
		n := sort.Search(len(p.pending), func(n int) bool { return p.pending[n].row > first+from }) - 1
		for i := first + from; i < first+to; n++ {
			end := first + to
			if n+1 < len(p.pending) {
				end = min(end, p.pending[n+1].row)
			}
			l := &p.pending[n]
			together := p.seriesOf(l)
			for emitter := place(&l.base, l.at); i < end; i++ {
				p.drawBirth(i, l, together, emitter)
			}
		}
	})
}

// A pose is an emitter's place and rotation, apart from its drawn Position.
type pose struct {
	offset Vec3
	turn   rotation
	local  bool // particles are kept in the emitter's frame, and posed when shown
}

func (p *pool) drawBirth(i int, l *launch, together series, emitter pose) {
	c, key, b := p.config, fmath.Key(p.random[i]), &l.base
	offset, tint := Vec3{}, white
	if c.Shape != nil {
		offset, tint = c.birthplace(key, together, int(p.id[i]-l.id))
	}
	if c.Strands {
		p.strand[i] = uint64(together.key)
		if together.key == p.key && p.spanRepeats { // the root's own, which never ends
			p.strand[i] = 0
		}
	}
	velocity := c.Velocity.draw(key, drawVelocity)
	if !c.Speed.zero() {
		velocity = velocity.Add(c.launchDirection(key, offset).Scale(c.Speed.draw(key, drawSpeed)))
	}
	origin := Vec3{}
	if !emitter.local {
		origin = b.position.Add(c.Position.draw(key, drawPosition).Add(emitter.offset).Scale(p.scale))
		offset, velocity = emitter.turn.apply(offset), emitter.turn.apply(velocity)
	}
	p.position.set(i, origin.Add(offset.Scale(p.scale)))
	p.velocity.set(i, b.velocity.Add(velocity.Scale(p.scale)))
	if p.origin.x != nil {
		p.origin.set(i, origin)
	}
	if p.travelled != nil {
		p.travelled[i] = 0
	}

	width := c.Size.draw(key, drawSize) * p.scale
	p.width[i], p.height[i] = float32(width), float32(width/c.Aspect.draw(key, drawAspect))
	p.rotation[i], p.spin[i] = float32(c.Rotation.draw(key, drawRotation)), float32(c.Spin.draw(key, drawSpin))
	color := c.Color.at(drawColor.of(key)).times(tint).times(b.tint)
	p.r[i], p.g[i], p.b[i] = color.R, color.G, color.B
	p.a[i] = color.A * float32(c.Opacity.draw(key, drawOpacity))
	p.intensity[i] = float32(c.Intensity.draw(key, drawIntensity))
}

// launchDirection returns the unit vector along which a particle born at an offset leaves.
func (c *EmitterConfig) launchDirection(key fmath.Key, offset Vec3) Vec3 {
	spread := c.Spread.draw(key, drawSpread)
	scatter := drawSpread.of(key).With(7)
	fan := float64(scatter.Signed() * min(spread, 180))
	switch d := &c.Direction; {
	case d.Outward && offset == Vec3{}:
		return heading(float64(drawDirection.of(key).Unit() * 360))
	case d.Outward && offset.Z == 0:
		return offset.Unit().Turn(Vec3{Z: 1}, fan)
	case d.Outward:
		return inCone(offset.Unit(), spread, scatter)
	case d.Vector != nil:
		return inCone(d.Vector.draw(key, drawDirection).Unit(), spread, scatter)
	}
	return heading(c.Direction.Angle.draw(key, drawDirection) + fan)
}
