package lint

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// escapes are the emitters whose gas has left its box.
type escapes struct {
	guard    sync.Mutex
	emitters map[string]bool
}

// watch returns a context under which they are noted.
func (s *escapes) watch(ctx context.Context) context.Context {
	s.emitters = map[string]bool{}
	return render.WithGasTrace(ctx, particles.GasTrace{Escaped: func(emitter string) {
		s.guard.Lock()
		defer s.guard.Unlock()
		s.emitters[emitter] = true
	}})
}

func (s *escapes) warn(e *bake.Effect) {
	for _, name := range slices.Sorted(maps.Keys(s.emitters)) {
		warn(e, problem.GasEscapes, "the gas of emitter %s reaches an open wall, past which it is not simulated; "+
			"enlarge gas.box, move gas.center, or fade it sooner", problem.Quote(name))
	}
}
