package raster

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/color/srgb"
)

// A fragment is one pixel's worth of a primitive, with fields as in quad.
type fragment struct {
	u, v            uint32
	tint            RGBA
	heat, threshold float32
	coverage        float32
}

// The weights of red, green and blue in a texel's brightness.
const lumaR, lumaG, lumaB = 0.2126, 0.7152, 0.0722

// shade blends one fragment into a pixel. The assembly does the same
// operations in the same order: change both or neither.
func (p *Paint) shade(block *Block, lane int, l *level, f *fragment) {
	index := l.index(f.u, f.v)
	var (
		texel      RGBA
		brightness float32
	)
	if p.has(withColor) {
		words := l.words[4*index:][:4]
		texel = RGBA{filter(words[0], f.u, f.v), filter(words[1], f.u, f.v), filter(words[2], f.u, f.v), filter(words[3], f.u, f.v)}
		brightness = fmath.Dot2(texel.R, lumaR, texel.G, lumaG) + float32(texel.B*lumaB)
	} else {
		brightness = filter(l.words[index], f.u, f.v)
		texel = RGBA{brightness, brightness, brightness, brightness}
	}
	mask := f.coverage
	if p.has(withWholeQuad) {
		mask = 1
	}
	if p.has(withErosion) {
		mask *= fmath.Clamp((filter(l.field[index], f.u, f.v)-f.threshold)*p.erodeGain, 0, 1)
	}
	if p.has(withRamp) {
		texel = p.Ramp[int32(smaller(fmath.MulAdd(brightness, f.heat, 0.5), RampSize-1))].times(texel.A)
	}
	if p.has(withLinear) && texel.A > 0 {
		texel = texel.decoded()
	}
	if p.has(withAlphaTwice) {
		alpha := texel.A
		texel = texel.times(alpha * (1.0 / fullSample))
		texel.A = alpha
	}
	p.deposit(block, lane, texel.times(mask), f.tint, f.coverage)
}

// deposit blends a shaded texel into a pixel.
func (p *Paint) deposit(block *Block, lane int, texel, tint RGBA, coverage float32) {
	src, dst := texel.tinted(tint), block.At(lane)
	var out RGBA
	if p.has(withFactors) {
		out = p.blend(src, dst, coverage)
	} else {
		out = src.over(dst)
	}
	if p.has(withClamp) && (texel.A > 0 || p.has(withWholeQuad)) {
		out = RGBA{smaller(out.R, 1), smaller(out.G, 1), smaller(out.B, 1), out.A}
	}
	block.Set(lane, out)
}

// blend applies any pair of factors. Alpha records how much of what lay behind is lost.
func (p *Paint) blend(src, dst RGBA, coverage float32) RGBA {
	added, kept := src.tinted(p.Src.of(src, dst)), p.Dst.of(src, dst)
	if p.Subtract {
		added = added.times(-1)
	}
	left := dst.tinted(kept)
	out := RGBA{larger(left.R+added.R, 0), larger(left.G+added.G, 0), larger(left.B+added.B, 0), 0}
	through := kept.R + kept.G + kept.B
	if p.Src == DstColor {
		through += src.R + src.G + src.B
	}
	through = smaller(through/3, 1)
	out.A = fmath.MulAdd(dst.A, through, 1-through)
	if !p.has(withWholeQuad) {
		return out
	}
	return RGBA{
		fmath.Lerp(dst.R, out.R, coverage), fmath.Lerp(dst.G, out.G, coverage),
		fmath.Lerp(dst.B, out.B, coverage), fmath.Lerp(dst.A, out.A, coverage),
	}
}

// of returns the factor's value, which like OpenGL's is from 0 to 1.
func (f Factor) of(src, dst RGBA) RGBA {
	var c RGBA
	switch f {
	case SrcColor, OneMinusSrcColor:
		c = src.Clamped()
	case SrcAlpha, OneMinusSrcAlpha:
		c = RGBA{src.A, src.A, src.A, src.A}.Clamped()
	case DstColor, OneMinusDstColor:
		c = dst.Clamped()
	case One, Zero:
	}
	if f == One || f == OneMinusSrcColor || f == OneMinusSrcAlpha || f == OneMinusDstColor {
		return RGBA{1 - c.R, 1 - c.G, 1 - c.B, 1 - c.A}
	}
	return c
}

// decoded takes a premultiplied sRGB colour with some alpha to linear light.
func (c RGBA) decoded() RGBA {
	decode := srgb.Decoder()
	return RGBA{decode.At(c.R / c.A), decode.At(c.G / c.A), decode.At(c.B / c.A), 1}.times(c.A)
}

func (c RGBA) times(s float32) RGBA {
	return RGBA{float32(c.R * s), float32(c.G * s), float32(c.B * s), float32(c.A * s)}
}

func (c RGBA) tinted(d RGBA) RGBA {
	return RGBA{float32(c.R * d.R), float32(c.G * d.G), float32(c.B * d.B), float32(c.A * d.A)}
}

func (c RGBA) over(behind RGBA) RGBA {
	keep := 1 - c.A
	return RGBA{c.R + float32(behind.R*keep), c.G + float32(behind.G*keep), c.B + float32(behind.B*keep), c.A + float32(behind.A*keep)}
}

// Clamped returns c with every channel limited to 0..1.
func (c RGBA) Clamped() RGBA {
	return RGBA{fmath.Clamp(c.R, 0, 1), fmath.Clamp(c.G, 0, 1), fmath.Clamp(c.B, 0, 1), fmath.Clamp(c.A, 0, 1)}
}
