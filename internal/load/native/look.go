package native

import (
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// A look is a Material whose texture is not yet loaded.
type look struct {
	render.Material
	texture textureSpec
	ramp    gradientStops
	model   *modelSpec

	mask, warp, erodeMap *textureSpec
	surface              *surfaceSpec
}

var blendType = kf.Enum(choice("alpha", render.BlendAlpha), choice("additive", render.BlendAdditive),
	choice("multiply", render.BlendMultiply), choice("screen", render.BlendScreen), choice("erase", render.BlendErase))

var lookKeys = []kf.Field[emitter]{
	kf.Key("texture", "`glow`", "A [built-in name](effects.md#textures), an image file, a list to choose from at random, or a flipbook.",
		textureType, func(e *emitter, v textureSpec) { e.look.texture = v }),
	kf.Key("blend", "`alpha`", "`multiply` and `screen` need a background. `erase` takes away what earlier emitters drew.",
		blendType, func(e *emitter, v render.Blend) { e.look.Blend = v }),
	kf.Key("facing", "`camera`", "`velocity` also turns the texture's +x along the motion. A plane lays particles in the scene instead, with perspective.", facingType,
		func(e *emitter, v render.Material) { e.look.AlongVelocity, e.look.Normal = v.AlongVelocity, v.Normal }),
	kf.Key("stretch", "0", "Seconds of travel added to the width. It turns the texture along the motion.",
		kf.Number(0, 100), func(e *emitter, v float64) { e.look.Stretch = v }),
	kf.Key("anchor", "`[0.5, 0.5]`", "The point of the texture that sits on the particle, in fractions from its top left. It grows and turns about this point.", pairOf(kf.Number(-100, 100)),
		func(e *emitter, v [2]float64) { e.look.Anchor = [2]float64{v[0] - 0.5, 0.5 - v[1]} }),
	kf.Key("flip", "`none`", "Mirrors half of the particles about their anchor, at random.", axesType,
		func(e *emitter, v [2]bool) { e.look.FlipX, e.look.FlipY = v[0], v[1] }),
	kf.Key("ramp", "none", "Colours each pixel by the texture's brightness times `heat`, from dark at 0 to white at 1.",
		gradient, func(e *emitter, v gradientStops) { e.look.ramp = v }),
	kf.Key("lit", "false", "The particles take the effect's `light`, and shadow each other. `color` is what they reflect, and `ramp`, at their heat, what they emit.",
		litType, func(e *emitter, v *render.Lit) { e.look.Lit = v }),
	kf.Key("distort", "0", "The particles and their trails [displace what is behind](passes.md#distortion) instead of showing: outwards, by up to this length.",
		anyNumber, func(e *emitter, v float64) { e.look.Distort = v }),
	kf.Key("softness", "0.15", "The width of the edge that `erode` leaves, as a share of the whole erosion.",
		kf.Number(0.001, 1), func(e *emitter, v float64) { e.look.Softness = v }),
	kf.Key("sort", "`birth`", "`birth` draws older particles first. `depth` puts them, and their trails, in one back-to-front list with all other such emitters.",
		kf.Enum(choice("birth", false), choice("depth", true)), func(e *emitter, v bool) { e.look.DepthSort = v }),
	kf.Key("depth_fade", "`none`", "Dims particles with distance.",
		kf.Optional(depthFadeType), func(e *emitter, v *render.DepthFade) { e.look.DepthFade = v }),
	kf.Key("model", "`none`", "Draws each particle as a lit 3D model whose longest side is `size`. Models are sorted by depth unless `sort` is given.",
		kf.Optional(modelType), func(e *emitter, v *modelSpec) { e.look.model = v }),
	kf.Key("group", "none", "The name of one of `groups`, into which the particles and their trails are drawn.",
		kf.Word, func(e *emitter, v *kf.Node) { e.group = v }),
	kf.Key("ribbon", "false", "Draws one strip through the particles in birth order, as wide as `size`, in place of each. Every burst, and every start of a sub-emitter, has its own. The texture is `beam` unless given.",
		ribbonType, func(e *emitter, v *render.Ribbon) { e.look.Ribbon = v }),
	kf.Key("trail", "`none`", "A ribbon along each particle's recent path. It outlives the particle.",
		kf.Optional(trailType), func(e *emitter, v *trailSpec) { e.trail = v }),
}

func inPlane(normal particles.Vec3) render.Material { return render.Material{Normal: &normal} }

var facingType = kf.Either("`camera`, `velocity`, `xy`, `xz`, `yz` or [facing](#facing)", kf.Is(kf.Map),
	kf.Object("facing", nil, kf.Key("normal", kf.Required, "At right angles to the plane. `[0, 1, 0.4]` is a floor, seen a little from above by the default camera.", axisVector,
		func(m *render.Material, v particles.Vec3) { *m = inPlane(v) })),
	kf.Enum(choice("camera", render.Material{}), choice("velocity", render.Material{AlongVelocity: true}),
		choice("xy", inPlane(particles.Vec3{Z: 1})), choice("xz", inPlane(particles.Vec3{Y: 1})),
		choice("yz", inPlane(particles.Vec3{X: 1}))))

var depthFadeType = kf.Then(kf.Object("depth_fade", nil,
	kf.Key("near", kf.Required, "The distance from the camera up to which nothing fades. An orthographic camera is at z = 0.",
		anyNumber, func(f *render.DepthFade, v float64) { f.Near = v }),
	kf.Key("far", kf.Required, "The distance at which the fade is complete.",
		anyNumber, func(f *render.DepthFade, v float64) { f.Far = v }),
	kf.Key("opacity", "0", "Multiplies the opacity at `far` and beyond.", share, func(f *render.DepthFade, v float64) { f.Opacity = v }),
), func(r *kf.Reader, n *kf.Node, f render.DepthFade) render.DepthFade {
	if f.Far <= f.Near {
		r.Invalid(n.At("far"), "far must be more than near")
	}
	return f
})
