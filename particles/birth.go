package particles

import (
	"cmp"
	"sort"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/parallel"
)

// admit gives a row to each pending birth that the cap allows and that is alive
// at keepFrom. It returns an error before the pool grows past room rows.
func (p *pool) admit(keepFrom Time, room int, isChild bool) error {
	p.sortPending()
	if n := p.len() + len(p.pending); n > cap(p.id) && n > largePool {
		// Growing a large pool step by step would leave garbage several times its size.
		expected := min(p.steadyCount(Forever/2)*1.15, float64(cmp.Or(p.config.MaxParticles, room)), float64(room))
		_ = p.reserve(int(expected) - p.len()) // the effect may end before it needs so much
	}
	capped := p.config.MaxParticles > 0
	for n := range p.pending {
		l := &p.pending[n]
		l.row = p.len()
		l.id = uint32(p.births)
		p.births += float64(l.count)
		if p.births > limit.Births {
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
