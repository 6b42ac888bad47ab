package render

import (
	"context"

	"github.com/fxbake/fxbake/particles"
)

type gasTraceKey struct{}

// WithGasTrace returns a context under which every scene that is played tells a trace of its gas.
func WithGasTrace(ctx context.Context, trace *particles.GasTrace) context.Context {
	return context.WithValue(ctx, gasTraceKey{}, trace)
}

func gasTraceOf(ctx context.Context) *particles.GasTrace {
	trace, _ := ctx.Value(gasTraceKey{}).(*particles.GasTrace)
	return trace
}
