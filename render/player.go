package render

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/particles"
)

// A Player runs the systems of a scene for one seed.
type Player struct {
	manager     particles.Manager
	handles     []particles.Handle // of each layer
	layers      []Layer
	alive, most int
}

// Play starts the scene. A looping one must have its Duration set, and plays the given segment.
// Cancelling the context stops a long Advance.
func (s *Scene) Play(ctx context.Context, seed uint64, segment particles.Segment, r Resources) (*Player, error) {
	return s.play(r.playback(ctx, seed, 0), segment)
}

func (s *Scene) play(playback particles.Playback, segment particles.Segment) (*Player, error) {
	p := &Player{layers: s.Layers, most: playback.MaxParticles}
	for _, l := range s.Layers {
		if s.Loop {
			l.Source = particles.Loop{Source: l.Source, Period: s.Duration, Segment: segment, During: l.During}
		}
		system, err := l.Source.Start(playback)
		if err != nil {
			return nil, err
		}
		p.handles = append(p.handles, p.manager.Add(&countedSystem{System: system, player: p}))
	}
	return p, nil
}

// Advance moves to a time that is not earlier than the last one.
func (p *Player) Advance(to particles.Time) error {
	for i, l := range p.layers {
		if p.manager.Exists(p.handles[i]) {
			if err := checkSimulated(l.Source, to); err != nil {
				return err
			}
		}
	}
	p.alive = 0
	if err := p.manager.Update(to); err != nil {
		return err
	}
	for layer := range p.layers {
		for _, b := range p.Batches(layer) {
			if b.Material < 0 || b.Material >= len(p.layers[layer].Materials) {
				return fmt.Errorf("emitter %q: its layer has no material %d", b.Emitter, b.Material)
			}
			if !b.Complete() {
				return fmt.Errorf("emitter %q: a column of its batch is missing or has another length", b.Emitter)
			}
		}
	}
	return nil
}

// A countedSystem stops an update as soon as the systems so far hold too much together.
type countedSystem struct {
	particles.System
	player *Player
}

func (s *countedSystem) Advance(to particles.Time) error {
	if err := s.System.Advance(to); err != nil {
		return err
	}
	s.player.alive += s.Alive()
	return limit.CheckLive(s.player.alive, s.player.most)
}

// checkSimulated refuses a time that is past the limit on the scene's clock, or on that of a source that is sped up.
func checkSimulated(source particles.Source, t particles.Time) error {
	seconds := t.Seconds()
	for seconds <= limit.Seconds {
		switch s := source.(type) {
		case particles.Placement:
			source, seconds = s.Source, (seconds-s.Delay.Seconds())*cmp.Or(s.Pace, 1)
		case recoloredSource:
			source = s.Source
		default:
			return nil
		}
	}
	return limit.Exceeded("seconds of simulated time", math.Ceil(seconds), limit.Seconds)
}

// Alive returns the number of live particles.
func (p *Player) Alive() int { return p.alive }

// Finished reports that nothing is alive and nothing more will be born.
func (p *Player) Finished() bool { return !slices.ContainsFunc(p.handles, p.manager.Exists) }

// Batches returns the particles of a layer, which are valid until the next Advance.
func (p *Player) Batches(layer int) []particles.Batch {
	if system := p.manager.System(p.handles[layer]); system != nil {
		return system.Batches()
	}
	return nil
}
