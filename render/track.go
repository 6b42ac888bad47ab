package render

import (
	"cmp"
	"slices"
	"sort"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/particles"
)

// A lookahead finds where particles will be in the next frame. It keeps a copy of them to draw, and plays on.
type lookahead struct {
	held     Player
	systems  []frozenSystem
	player   *Player // at the later time
	lens     lens
	seconds  float32 // until then
	gain     float32 // takes that to the time between frames
	threader threader
}

// A frozenSystem is a copy of a system's particles at one instant.
type frozenSystem struct {
	particles.System
	batches []particles.Batch
}

func (s *frozenSystem) Batches() []particles.Batch { return s.batches }
func (s *frozenSystem) Bounds() particles.Box      { return particles.BoundsOf(s.batches) }

// hold returns a player that stays at the last instant of a job, and the time to which the given one must then move.
func (a *lookahead) hold(r *Renderer, j *job, player *Player, now particles.Time) (*Player, particles.Time, error) {
	a.held = Player{layers: player.layers, alive: player.alive}
	a.systems = slices.Grow(a.systems[:0], len(player.layers))[:len(player.layers)]
	for layer := range player.layers {
		s, batches := &a.systems[layer], player.Batches(layer)
		s.batches = slices.Grow(s.batches[:0], len(batches))[:len(batches)]
		for i := range batches {
			if err := s.batches[i].CopyFrom(&batches[i]); err != nil {
				return nil, now, err
			}
		}
		a.held.handles = append(a.held.handles, a.held.manager.Add(s))
	}
	// It stops just short, where what dies with the frame is still there, and a loop has not yet begun again.
	// The ticks that it stops short by also cover the rounding of frames' times.
	interval := cmp.Or(r.options.Interval, defaultInterval)
	later := max(min(j.Time+interval-4, j.following), now)
	a.player, a.lens, a.threader.used = player, r.lens(later), 0
	a.seconds, a.gain = float32((later - now).Seconds()), float32(interval.Seconds()/max(later-now, interval/1000).Seconds())
	return &a.held, later, nil
}

// A track follows the rows of a brush to the next frame.
type track struct {
	now, later    brush
	rows          []int32      // of the later brush, or -1 for a particle that will be gone
	moved         [][2]float32 // pixels, of each one's middle
	seconds, gain float32
}

// track follows some rows of a brush, whose batch is of some layer.
func (a *lookahead) track(br *brush, layer int, drawn []int32, threads int) *track {
	n := br.batch.Len()
	t := &track{now: *br, later: *br, moved: make([][2]float32, n), seconds: a.seconds, gain: a.gain}
	t.later.lens = &a.lens
	batches, most := a.player.Batches(layer), 0
	for i := range batches {
		b := &batches[i]
		if b.Material != br.batch.Material || b.Emitter != br.batch.Emitter {
			continue
		}
		if ribbon := br.material.Ribbon; ribbon != nil && !b.Strips {
			b = a.threader.thread(batches, i, ribbon)
		}
		if b == nil || b.LoopCopy != br.batch.LoopCopy || b.Strips != br.batch.Strips {
			continue
		}
		if rows, found := match(br.batch, b); found > most {
			t.later.batch, t.rows, most = b, rows, found
		}
	}
	if most == 0 {
		t.rows = slices.Repeat([]int32{-1}, n)
	}
	parallel.Spans(threads, len(drawn), strokeLength, func(from, to int) {
		for _, row := range drawn[from:to] {
			if i := int(row); t.rows[i] >= 0 {
				t.moved[i] = minus(t.later.lens.pixel(t.laterSpot(i)), br.lens.pixel(br.spot(i)))
			}
		}
	})
	return t
}

// match finds each row's particle in a later batch, or for a ribbon its head there. It also counts those that it found.
func match(now, later *particles.Batch) (rows []int32, found int) {
	var places map[uint32]int // most batches need none, being in birth order
	if !slices.IsSorted(now.ID) || !slices.IsSorted(later.ID) {
		places = make(map[uint32]int, later.Len())
		for row, id := range slices.Backward(later.ID) {
			places[id] = row
		}
	}
	rows = make([]int32, now.Len())
	row := 0
	for i, id := range now.ID {
		for places == nil && row < later.Len() && later.ID[row] < id {
			row++
		}
		if places != nil {
			row = places[id]
		}
		rows[i] = -1
		if row == later.Len() || later.ID[row] != id {
			continue
		}
		// An ID may have passed to a new particle, or be another sub-emitter's.
		if now.Strips || (later.Age[row] >= now.Age[i] && (now.Random == nil || later.Random == nil || now.Random[i] == later.Random[row])) {
			rows[i], found = int32(row), found+1
		}
	}
	return rows, found
}

// laterSpot returns where a row will be. For a ribbon, that is where the same part of its texture will be.
func (t *track) laterSpot(i int) spot {
	now, later, head := t.now.batch, t.later.batch, int(t.rows[i])
	if !now.Strips {
		return t.later.spot(head)
	}
	share := func(row int) float32 { return later.Age[row] / later.Life[row] }
	wanted := now.Age[i]/now.Life[i] - t.scroll(&t.now.material.Sampling)[0]
	past := head + sort.Search(later.Len()-head, func(n int) bool {
		return later.ID[head+n] != later.ID[head] || share(head+n) >= wanted
	})
	switch {
	case past == head:
		return t.later.spot(head)
	case past == later.Len() || later.ID[past] != later.ID[head]:
		return t.later.spot(past - 1)
	}
	way := fmath.Clamp((wanted-share(past-1))/(share(past)-share(past-1)), 0, 1)
	return spot{}.plus(t.later.spot(past-1), 1-way).plus(t.later.spot(past), way)
}

// mover returns how far a point of a particle moves, as it turns and grows, if it is at another of its points by then.
func (t *track) mover(i int) func(from, to [3]float32) [2]float32 {
	var now, later pose
	t.now.paint(sink{posed: &now}, i, i+1)
	t.later.paint(sink{posed: &later}, int(t.rows[i]), int(t.rows[i])+1)
	if now.axes == [3]spot{} || later.axes == [3]spot{} {
		return func(_, _ [3]float32) [2]float32 { return t.moved[i] }
	}
	return func(from, to [3]float32) [2]float32 {
		return minus(t.later.lens.pixel(later.place(to)), t.now.lens.pixel(now.place(from)))
	}
}

// scroll returns how far a texture slides over its particle, in u and v.
func (t *track) scroll(s *Sampling) [2]float32 {
	u, v := float32(s.Scroll[0]/cmp.Or(s.Repeat[0], 1)), float32(-s.Scroll[1]/cmp.Or(s.Repeat[1], 1))
	return [2]float32{float32(u * t.seconds), float32(v * t.seconds)}
}

// scrolled returns where a texel of a flat particle slides to, in fractions of its sides from its middle.
func (t *track) scrolled(s *Sampling, u, v float32) (float32, float32) {
	step := t.scroll(s)
	if !s.Polar {
		return u + step[0], v + step[1]
	}
	sin, cos := fmath.QuickSinCos(float32(step[0] * 360))
	radius := max(fmath.Hypot(u, v), 0.05)
	growth := max(fmath.MulAdd(step[1], -0.5, radius), 0) / radius
	return float32(fmath.Dot2(u, cos, -v, sin) * growth), float32(fmath.Dot2(u, sin, v, cos) * growth)
}
