package render

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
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
	// Light shines on lit materials. nil means [DefaultLight].
	Light *Light
}

// A Layer is a source of particles, and the materials that its batches refer to by index.
type Layer struct {
	Source    particles.Source
	Materials []Material
	// During, if set, names the segments of a looping scene in which it plays: see [particles.Loop].
	During particles.Segments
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
	return particles.Playback{Seed: seed, Threads: r.Threads, MaxParticles: int(room), Cancel: ctx.Done(), GasTrace: gasTraceOf(ctx)}
}

// NeedsBackground reports whether a blend reads what is behind the effect, so
// that the scene is only approximated on a transparent background.
func (s *Scene) NeedsBackground() bool {
	return slices.ContainsFunc(s.Layers, func(l Layer) bool {
		return slices.ContainsFunc(l.Materials, func(m Material) bool { return m.needsBackground() })
	})
}

// Lead returns how long a looping scene's intro and outro last: a whole number of periods.
func (s *Scene) Lead() particles.Time {
	var lead particles.Time
	for _, l := range s.Layers {
		lead = max(lead, particles.Loop{Source: l.Source, Period: s.Duration, During: l.During}.Lead())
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
