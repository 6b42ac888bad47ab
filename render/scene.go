package render

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/limit"
	"github.com/fxbake/fxbake/particles"
)

// A Scene is all that is needed to draw an effect, for any seed.
type Scene struct {
	Layers []Layer // drawn first to last
	Camera Camera
	Post   Post
	// Duration is 0 for "until the last particle dies, or 2 seconds if that never happens".
	Duration particles.Time
	// Loop makes the scene seamless, with its duration as the period.
	Loop bool
	// LinearBlend blends in linear light, rather than on sRGB values as 2D engines do.
	LinearBlend bool
}

// A Layer is a source of particles, and the materials that its batches refer to by index.
type Layer struct {
	Source    particles.Source
	Materials []Material
}

// Resources bounds what work may use. The zero value is every core and 4 GB.
type Resources struct {
	Threads   int
	MaxMemory int64 // bytes
}

func (r Resources) memory() int64 { return cmp.Or(r.MaxMemory, limit.DefaultMemory) }

// bytesPerParticle covers a particle's state, its batch, and its quad in one frame.
const bytesPerParticle = 240

// playback returns how to run a seed with some of the memory already spent.
func (r Resources) playback(ctx context.Context, seed uint64, spent int64) particles.Playback {
	room := min(max((r.memory()-spent)/bytesPerParticle, 1), math.MaxInt32)
	return particles.Playback{Seed: seed, Threads: r.Threads, MaxParticles: int(room), Cancel: ctx.Done()}
}

// NeedsBackground reports whether a blend reads what is behind the effect, so
// that the scene is only approximated on a transparent background.
func (s *Scene) NeedsBackground() bool {
	return slices.ContainsFunc(s.Layers, func(l Layer) bool {
		return slices.ContainsFunc(l.Materials, func(m Material) bool { return m.equation().needsBackground() })
	})
}

// Lead returns how long a looping scene's intro and outro last: a whole number of periods.
func (s *Scene) Lead() particles.Time {
	var lead particles.Time
	for _, l := range s.Layers {
		lead = max(lead, particles.Loop{Source: l.Source, Period: s.Duration}.Lead())
	}
	return lead
}

// ends returns a time by which every particle is gone, or Forever.
func (s *Scene) ends() particles.Time {
	var end particles.Time
	for _, l := range s.Layers {
		end = max(end, l.Source.Timing().Ends())
	}
	return end
}

// A Player runs the systems of a scene for one seed.
type Player struct {
	manager particles.Manager
	handles []particles.Handle // of each layer
	layers  []Layer
	most    int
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
			l.Source = particles.Loop{Source: l.Source, Period: s.Duration, Segment: segment}
		}
		system, err := l.Source.Start(playback)
		if err != nil {
			return nil, err
		}
		p.handles = append(p.handles, p.manager.Add(system))
	}
	return p, nil
}

// Advance moves to a time that is not earlier than the last one.
func (p *Player) Advance(to particles.Time) error {
	if to > limit.Seconds*particles.Second {
		return errTooLong(to)
	}
	if err := p.manager.Update(to); err != nil {
		return err
	}
	if err := limit.CheckLive(p.Alive(), p.most); err != nil {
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

func errTooLong(t particles.Time) error {
	return limit.Exceeded("seconds of simulated time", math.Ceil(t.Seconds()), limit.Seconds)
}

// Alive returns the number of live particles.
func (p *Player) Alive() int { return p.manager.Alive() }

// Finished reports that nothing is alive and nothing more will be born.
func (p *Player) Finished() bool { return !slices.ContainsFunc(p.handles, p.manager.Exists) }

// Batches returns the particles of a layer, which are valid until the next Advance.
func (p *Player) Batches(layer int) []particles.Batch {
	if system := p.manager.System(p.handles[layer]); system != nil {
		return system.Batches()
	}
	return nil
}
