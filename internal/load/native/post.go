package native

import (
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/render"
)

// A postSpec is a Post whose files are not yet loaded.
type postSpec struct {
	render.Post
	pixelArt *pixelArtSpec
}

var postType = kf.Object("post", nil,
	kf.Key("motion_blur", "`none`", "Averages several instants into each frame. A number is the shutter angle.",
		kf.Optional(motionBlurType), func(p *postSpec, v *render.MotionBlur) { p.MotionBlur = v }),
	kf.Key("exposure", "0", "Brightens the light, in stops: 1 doubles it and -1 halves it.",
		kf.Number(-16, 16), func(p *postSpec, v float64) { p.Exposure = v }),
	kf.Key("bloom", "`none`", "A halo round bright light. A number is its strength.",
		kf.Optional(bloomType), func(p *postSpec, v *render.Bloom) { p.Bloom = v }),
	kf.Key("tonemap", "`none`", "Brings light above 1 into range smoothly. `soft` leaves values under 0.6 alone.",
		kf.Enum(choice("none", render.TonemapNone), choice("soft", render.TonemapSoft),
			choice("reinhard", render.TonemapReinhard), choice("aces", render.TonemapACES)),
		func(p *postSpec, v render.Tonemap) { p.Tonemap = v }),
	kf.Key("pixel_art", "false", "Hard alpha and a small palette: see [pixel art](pixel-art.md).",
		pixelArtType, func(p *postSpec, v *pixelArtSpec) { p.pixelArt = v }),
)

var (
	bloomStrength = kf.Number(0, 100)
	defaultBloom  = render.Bloom{Strength: 0.6, Radius: 0.04, Threshold: 0.5}

	bloomType = kf.Either("number, or [bloom](#bloom)", kf.Is(kf.Scalar),
		kf.Convert(bloomStrength, func(strength float64) render.Bloom {
			bloom := defaultBloom
			bloom.Strength = strength
			return bloom
		}),
		kf.Object("bloom", func(*kf.Node) render.Bloom { return defaultBloom },
			kf.Key("strength", "0.6", "Multiplies the halo.", bloomStrength, func(b *render.Bloom, v float64) { b.Strength = v }),
			kf.Key("radius", "0.04", "A fraction of the frame's shorter side. A fitted camera leaves room for it.",
				kf.Number(0.001, 0.2), func(b *render.Bloom, v float64) { b.Radius = v }),
			kf.Key("threshold", "0.5", "Only light above this blooms.",
				kf.Number(0, 100), func(b *render.Bloom, v float64) { b.Threshold = v })))

	shutter = kf.Number(0, 360)

	motionBlurType = kf.Either("number, or [motion_blur](#motion_blur)", kf.Is(kf.Scalar),
		kf.Convert(shutter, func(angle float64) render.MotionBlur { return render.MotionBlur{Shutter: angle} }),
		kf.Object("motion_blur", func(*kf.Node) render.MotionBlur { return render.MotionBlur{Shutter: 180} },
			kf.Key("shutter", "180", "How much of the time until the next frame is averaged, in degrees: 360 is all of it.",
				shutter, func(m *render.MotionBlur, v float64) { m.Shutter = v }),
			kf.Key("samples", "8", "The number of instants. Each costs as much as a frame.",
				kf.Whole(2, 64), func(m *render.MotionBlur, v int) { m.Samples = v })))
)
