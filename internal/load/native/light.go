package native

import (
	"slices"

	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

var lightType = kf.Object("light", func(*kf.Node) render.Light { return render.DefaultLight() },
	kf.Key("direction", "`[-0.5, 0.7, 0.4]`", "Towards the sun.", axisVector, func(l *render.Light, v particles.Vec3) { l.Direction = v }),
	kf.Key("color", "`white`", "The sun's colour.", color, func(l *render.Light, v particles.Color) { l.Color = v }),
	kf.Key("ambient", "`#586070`", "The sky's colour. It reaches less into hollows.",
		color, func(l *render.Light, v particles.Color) { l.Ambient = v }),
	kf.Key("shadow", "1", "How much of the sun particles stop, as a multiple of what they hide from the camera.",
		kf.Number(0, 100), func(l *render.Light, v float64) { l.Shadow = v }),
	kf.Key("glow", "1", "How brightly the light of `ramp` falls on particles nearby.",
		kf.Number(0, 100), func(l *render.Light, v float64) { l.Glow = v }),
)

var litType = orSwitch(kf.Object("lit", nil,
	kf.Key("crust", "0", "The heat that a particle loses by being exposed. It leaves bulges dark, and fire in the cracks.",
		kf.Number(0, 16), func(l *render.Lit, v float64) { l.Crust = v }),
	kf.Key("soot", "1", "The opacity that is left where `ramp` is clear. 0 is a clean flame, which casts no shadow.",
		share, func(l *render.Lit, v float64) { l.Clear = 1 - v }),
))

// checkLight warns of light that falls on nothing, and of keys that need a ramp.
func (l *loader) checkLight(d *document) {
	for _, e := range d.emitters {
		if e.node.Get("ramp") == nil {
			l.warnOfIdle(e.node.Get("lit"), "crust", "has no effect without ramp")
			l.warnOfIdle(e.node.Get("lit"), "soot", "has no effect without ramp")
		}
	}
	anyLit := slices.ContainsFunc(d.Scene.Layers, func(layer render.Layer) bool {
		return slices.ContainsFunc(layer.Materials, func(m render.Material) bool { return m.Lit != nil })
	})
	if !anyLit && l.faultless() {
		l.warnOfIdle(d.node, "light", "has no effect, as no emitter is lit")
	}
}
