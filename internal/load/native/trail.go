package native

import (
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

type trailSpec struct {
	particles.Trail
	color   gradientStops
	texture textureSpec
	blend   *render.Blend
}

func newTrail(n *kf.Node) trailSpec {
	fade := particles.Curve{Stops: []particles.Stop{{At: 0, Value: 1}, {At: 1, Value: 0}}}
	return trailSpec{
		Trail:   particles.Trail{Life: particles.Seconds(0.25), Taper: fade, Opacity: fade},
		texture: textureSpec{images: []*kf.Node{n.Word("beam")}},
	}
}

var trailType = kf.Object("trail", newTrail,
	kf.Key("life", "0.25", "How long each point of the ribbon lasts.", someSeconds, func(t *trailSpec, v particles.Time) { t.Life = v }),
	kf.Key("width", "the particle's", "The width at the head.", positive, func(t *trailSpec, v float64) { t.Width = v }),
	kf.Key("taper", "`[1, 0]`", "Multiplies the width, from head to tail.",
		factorCurve, func(t *trailSpec, v particles.Curve) { t.Taper = v }),
	kf.Key("opacity", "`[1, 0]`", "Multiplies the particle's opacity, from head to tail.",
		shareCurve, func(t *trailSpec, v particles.Curve) { t.Opacity = v }),
	kf.Key("color", "`white`", "Multiplies the particle's colour, from head to tail.",
		gradient, func(t *trailSpec, v gradientStops) { t.color = v }),
	kf.Key("texture", "`beam`", "Stretched along the ribbon, with its right edge at the head.",
		textureType, func(t *trailSpec, v textureSpec) { t.texture = v }),
	kf.Key("blend", "the emitter's", "How the ribbon is blended.", blendType, func(t *trailSpec, v render.Blend) { t.blend = &v }),
)
