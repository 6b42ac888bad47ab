package native

import (
	"slices"

	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
)

type overLife struct {
	particles.OverLife
	color gradientStops
}

func (o *overLife) in(space particles.ColorSpace) particles.OverLife {
	curves := o.OverLife
	curves.Color = toGradient(o.color, space)
	return curves
}

var overLifeType = kf.Object("over_life", nil,
	kf.Key("size", "1", "Multiplies the width and the height.", factorCurve, func(o *overLife, v particles.Curve) { o.Size = v }),
	kf.Key("width", "1", "Multiplies the width.", factorCurve, func(o *overLife, v particles.Curve) { o.Width = v }),
	kf.Key("height", "1", "Multiplies the height.", factorCurve, func(o *overLife, v particles.Curve) { o.Height = v }),
	kf.Key("speed", "1", "Multiplies how far the velocity carries a particle.",
		curveOf(kf.Number(-1e6, 1e6)), func(o *overLife, v particles.Curve) { o.Speed = v }),
	kf.Key("rotation", "0", "Degrees that are added.", curveOf(anyNumber), func(o *overLife, v particles.Curve) { o.Rotation = v }),
	kf.Key("opacity", "1", "Multiplies the opacity.", shareCurve, func(o *overLife, v particles.Curve) { o.Opacity = v }),
	kf.Key("intensity", "1", "Multiplies the intensity.", factorCurve, func(o *overLife, v particles.Curve) { o.Intensity = v }),
	kf.Key("color", "`white`", "Multiplies the colour.", gradient, func(o *overLife, v gradientStops) { o.color = v }),
	kf.Key("erode", "0", "The share of the texture that noise has eaten away.",
		shareCurve, func(o *overLife, v particles.Curve) { o.Erode = v }),
	kf.Key("heat", "1", "Multiplies the place on `ramp`.", factorCurve, func(o *overLife, v particles.Curve) { o.Heat = v }),
	kf.Key("additive", "by `blend`", "Slides between alpha blending, at 0, and additive, at 1.",
		shareCurve, func(o *overLife, v particles.Curve) { o.Additive = v }),
)

// changes reports whether any curve has more than one stop. A constant works on any particle.
func (o *overLife) changes() bool {
	curves := []particles.Curve{o.Size, o.Width, o.Height, o.Speed, o.Opacity, o.Intensity, o.Erode, o.Heat, o.Additive, o.Rotation}
	return len(o.color.stops) > 1 || slices.ContainsFunc(curves, func(c particles.Curve) bool { return len(c.Stops) > 1 })
}
