package particles

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
)

// A family is the pools of an emitter and its sub-emitters, parents before children.
type family []*pool

// newFamily makes one pool for each config and scale that can be reached from root.
func newFamily(root *EmitterConfig, play Playback) (family, error) {
	type identity struct {
		config *EmitterConfig
		scale  float64
	}
	var (
		pools  family
		made   = map[identity]*pool{}
		height = map[*pool]int{}
		visit  func(c *EmitterConfig, scale float64, above []*EmitterConfig) (*pool, error)
	)
	visit = func(c *EmitterConfig, scale float64, above []*EmitterConfig) (*pool, error) {
		if c == nil {
			return nil, errors.New("an event has no emitter")
		}
		if i := slices.Index(above, c); i >= 0 {
			return nil, errCycle(append(above[i:], c))
		}
		p := made[identity{c, scale}]
		if depth := len(above) + height[p]; depth > limit.Depth {
			return nil, fmt.Errorf("emitter %q: %w", c.Name, limit.Exceeded("levels of sub-emitters", float64(depth), limit.Depth))
		}
		if p != nil {
			return p, nil
		}
		if len(made) == limit.Emitters {
			return nil, limit.Exceeded("emitters", limit.Emitters+1, limit.Emitters)
		}
		p = newPool(c, scale, play, above == nil)
		made[identity{c, scale}] = p
		for _, event := range c.Events {
			if event.Scale == 0 {
				event.Scale = 1
			}
			child, err := visit(event.Emitter, scale*event.Scale, append(slices.Clip(above), c))
			if err != nil {
				return nil, err
			}
			p.links = append(p.links, link{event, child})
			height[p] = max(height[p], height[child]+1)
		}
		pools = append(pools, p)
		return p, nil
	}
	_, err := visit(root, 1, nil)
	slices.Reverse(pools)
	return pools, err
}

func errCycle(cycle []*EmitterConfig) error {
	names := make([]string, len(cycle))
	for i, c := range cycle {
		names[i] = fmt.Sprintf("%q", c.Name)
	}
	return fmt.Errorf("sub-emitters form a cycle: %s", strings.Join(names, " starts "))
}

func newPool(c *EmitterConfig, scale float64, play Playback, isRoot bool) *pool {
	if !isRoot {
		play.Period = 0
	}
	p := &pool{
		config: c, scale: scale, key: c.key(play.Seed), threads: play.Threads, most: play.mostParticles(),
		schedule:  newSchedule(c, play.Period),
		stepped:   c.Forces.stepped() || c.paced(),
		span:      cmp.Or(c.Span, defaultSpan),
		nextDeath: Forever,
	}
	p.lastDue, _ = p.schedule.last()
	if n := len(c.Path.Points); c.RateOverDistance > 0 && n > 0 {
		end := max(c.Path.Points[n-1].At-c.Delay+c.Prewarm, 0)
		if c.Path.Repeat {
			end = Forever
		}
		p.lastDue = max(p.lastDue, min(end, p.schedule.end))
	}
	if c.Forces.Noise != nil {
		p.noise = newNoiseField(c.Forces.Noise, scale, drawNoise.of(p.key))
	}
	return p
}
