package render

import (
	"context"

	"github.com/fxbake/fxbake/particles"
)

type gasTraceKey struct{}

// WithGasTrace returns a context under which every scene that is played tells a trace of its gas.
// Where the trace has no function, that of the parent context stays.
func WithGasTrace(ctx context.Context, trace particles.GasTrace) context.Context {
	if outer := gasTraceOf(ctx); outer != nil {
		if trace.Solved == nil {
			trace.Solved = outer.Solved
		}
		if trace.Escaped == nil {
			trace.Escaped = outer.Escaped
		}
	}
	return context.WithValue(ctx, gasTraceKey{}, &trace)
}

func gasTraceOf(ctx context.Context) *particles.GasTrace {
	trace, _ := ctx.Value(gasTraceKey{}).(*particles.GasTrace)
	return trace
}
