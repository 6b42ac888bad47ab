package native

import (
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

var ribbonType = orSwitch(kf.Object("ribbon", nil,
	kf.Key("taper", "1", "Multiplies the width along the strip, from its oldest particle to its newest.",
		factorCurve, func(r *render.Ribbon, v particles.Curve) { r.Taper = v }),
	kf.Key("opacity", "1", "Multiplies the opacity likewise.", shareCurve, func(r *render.Ribbon, v particles.Curve) { r.Opacity = v }),
	kf.Key("closed", "false", "Joins the newest particle to the oldest.", kf.Bool, func(r *render.Ribbon, v bool) { r.Closed = v }),
))

// quadOnlyKeys shape or turn a particle's own picture, which a ribbon replaces.
var quadOnlyKeys = []string{"stretch", "facing", "anchor", "flip", "aspect", "rotation", "spin"}

func (l *loader) checkRibbon(e *emitter) {
	if e.look.Ribbon == nil {
		return
	}
	if e.look.model != nil || e.node.Get("surface") != nil {
		l.reader.Errorf(e.node.At("ribbon"), "a ribbon is drawn in place of the particles, so they cannot be models or surfaces too")
	}
	for _, key := range quadOnlyKeys {
		l.warnOfIdle(e.node, key, "has no effect on a ribbon")
	}
}
