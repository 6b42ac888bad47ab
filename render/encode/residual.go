package encode

import "github.com/fxbake/fxbake/internal/color/quantize"

// A residual is a difference in OKLab, as l + a<<21 + b<<42. One addition or multiplication serves all three.
type residual int64

const (
	laneBits          = 21
	ones     residual = 1 + 1<<laneBits + 1<<(2*laneBits)
	// farthest bounds each part, so that error cannot pile up where the palette falls short, and then smear.
	farthest = 512
)

func placeOf(c quantize.Color) residual {
	return residual(c.L) + residual(c.A)<<laneBits + residual(c.B)<<(2*laneBits)
}

// scaled multiplies a sum of 16 limited residuals by some 256ths, and divides by 16.
func (r residual) scaled(share int64) residual {
	// A bias keeps the lanes from borrowing from each other. A quarter of the sum leaves room for the product.
	quarter := (r + (16*farthest+2)*ones) >> 2 & (0x1fff * ones)
	return (quarter*residual(share)+512*ones)>>10&(0x7ff*ones) - residual(share)*(4*farthest>>10)*ones
}

// halves returns half of each part.
func (r residual) halves() (l, a, b int32) {
	const bias, mask = 1 << 18, 1<<20 - 1
	r = (r + 2*bias*ones) >> 1
	return int32(r&mask) - bias, int32(r>>laneBits&mask) - bias, int32(r>>(2*laneBits)) - bias
}

func (r residual) limited() residual {
	if (r+farthest*ones)&^((2*farthest-1)*ones) == 0 {
		return r
	}
	return r.clamped()
}

func (r residual) clamped() residual {
	l, a, b := (2 * r).halves()
	part := func(v int32) residual { return residual(min(max(v, -farthest), farthest-1)) }
	return part(l) + part(a)<<laneBits + part(b)<<(2*laneBits)
}
