package native

import (
	"cmp"

	"github.com/fxbake/fxbake/internal/base/limit"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
)

// A pathSpec is a Path whose length may not yet be known.
type pathSpec struct {
	stopList[particles.Vec3]
	duration       particles.Time
	smooth, repeat bool
}

var pathPoints = stopsOf(vector, limit.Seconds)

var pathType = kf.Either("list or stops of vectors, or [path](#path)", hasOptions,
	kf.Object("path", nil,
		kf.Key("stops", kf.Required, "Offsets from `position`: a map from seconds to vectors, or a list spread evenly over `duration`.", pathPoints,
			func(p *pathSpec, v stopList[particles.Vec3]) { p.stops, p.even = v.stops, v.even }),
		kf.Key("duration", "`emit_for`, else the effect's", "How long a list takes.",
			someSeconds, func(p *pathSpec, v particles.Time) { p.duration = v }),
		kf.Key("ease", "`linear`", "Shapes the way from each point to the next.", ease, func(p *pathSpec, v particles.Ease) { p.ease = v }),
		kf.Key("smooth", "false", "Curves through the points. A path that ends where it began has no corner there.",
			kf.Bool, func(p *pathSpec, v bool) { p.smooth = v }),
		kf.Key("repeat", "false", "Starts again after the last point. In a loop, an endless emitter's path starts again each period.",
			kf.Bool, func(p *pathSpec, v bool) { p.repeat = v })),
	kf.Convert(pathPoints, func(l stopList[particles.Vec3]) pathSpec { return pathSpec{stopList: l} }))

// toPath spreads an evenly spaced list from start, over its own duration or else a length.
func (p pathSpec) toPath(start, length particles.Time) particles.Path {
	path := particles.Path{Ease: p.ease, Smooth: p.smooth, Repeat: p.repeat}
	if !p.even {
		start = 0
	}
	for _, s := range p.spreadOver(cmp.Or(p.duration, length).Seconds()) {
		path.Points = append(path.Points, particles.Waypoint{At: start + particles.Seconds(s.at), Offset: s.value})
	}
	return path
}
