package render

import "github.com/fxbake/fxbake/internal/raster"

// A Blend is the way that a particle's colour combines with what is behind it.
type Blend uint8

// The blends, for a premultiplied source. Multiply and screen need a background to be exact.
const (
	BlendAlpha    Blend = iota // dst = src + dst·(1 - src.a)
	BlendAdditive              // dst = src + dst
	BlendMultiply              // dst = src·dst + dst·(1 - src.a)
	BlendScreen                // dst = src + dst·(1 - src)
	BlendErase                 // dst = dst·(1 - src.a), for the coverage too. It spares the background
)

// A Factor is an OpenGL blend factor, with OpenGL's number.
type Factor uint16

// The factors. The target's alpha counts as 1, as it does on a game's screen.
const (
	FactorZero             Factor = 0
	FactorOne              Factor = 1
	FactorSrcColor         Factor = 768
	FactorOneMinusSrcColor Factor = 769
	FactorSrcAlpha         Factor = 770
	FactorOneMinusSrcAlpha Factor = 771
	FactorDstAlpha         Factor = 772
	FactorOneMinusDstAlpha Factor = 773
	FactorDstColor         Factor = 774
	FactorOneMinusDstColor Factor = 775
)

// An Equation is a blend as a game engine sets it up: dst = src·Src + dst·Dst,
// where src is the premultiplied texture times the particle's colour.
type Equation struct {
	Src, Dst Factor
	// StraightColor leaves the particle's colour unmultiplied by its alpha.
	StraightColor bool
	// Subtract takes the source's part away from the target's.
	Subtract bool
}

var blendEquations = [...]Equation{
	BlendAlpha:    {Src: FactorOne, Dst: FactorOneMinusSrcAlpha},
	BlendAdditive: {Src: FactorOne, Dst: FactorOne},
	BlendMultiply: {Src: FactorDstColor, Dst: FactorOneMinusSrcAlpha},
	BlendScreen:   {Src: FactorOne, Dst: FactorOneMinusSrcColor},
	BlendErase:    {Src: FactorZero, Dst: FactorOneMinusSrcAlpha},
}

var rasterFactors = map[Factor]raster.Factor{
	FactorZero: raster.Zero, FactorOneMinusDstAlpha: raster.Zero,
	FactorOne: raster.One, FactorDstAlpha: raster.One,
	FactorSrcColor: raster.SrcColor, FactorOneMinusSrcColor: raster.OneMinusSrcColor,
	FactorSrcAlpha: raster.SrcAlpha, FactorOneMinusSrcAlpha: raster.OneMinusSrcAlpha,
	FactorDstColor: raster.DstColor, FactorOneMinusDstColor: raster.OneMinusDstColor,
}

// needsBackground reports that the result cannot be written as light plus coverage.
func (e Equation) needsBackground() bool {
	src, dst := rasterFactors[e.Src], rasterFactors[e.Dst]
	return e.Subtract || src == raster.DstColor || src == raster.OneMinusDstColor ||
		dst == raster.SrcColor || dst == raster.OneMinusSrcColor || dst == raster.DstColor || dst == raster.OneMinusDstColor
}

// style rewrites the equation as the rasterizer's quick one, "over", where it can.
// Additive light is then a source whose alpha is 0.
func (e Equation) style() raster.Style {
	s := raster.Style{Src: rasterFactors[e.Src], Dst: rasterFactors[e.Dst], Subtract: e.Subtract}
	if s.Src == raster.SrcAlpha {
		s.Src, s.AlphaTwice = raster.One, true
	}
	if s.Src == raster.One && s.Dst == raster.One && !s.Subtract {
		s.Dst, s.Light = raster.OneMinusSrcAlpha, true
	}
	return s
}
