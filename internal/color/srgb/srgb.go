// Package srgb converts between sRGB values and linear light, alike on every CPU.
package srgb

import (
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// ToLinear decodes an sRGB value.
func ToLinear(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return fmath.Pow((v+0.055)/1.055, 2.4)
}

// FromLinear encodes linear light.
func FromLinear(light float64) float64 {
	if light <= 0.0031308 {
		return float64(light * 12.92)
	}
	return fmath.MulAdd(1.055, fmath.Pow(light, 1/2.4), -0.055)
}

const tableSteps = 2048

// A Table is one of the two conversions for inner loops, good to 1e-3.
type Table [tableSteps + 2]float32

// Decoder and Encoder return the tables of ToLinear and FromLinear.
var (
	Decoder = sync.OnceValue(func() *Table { return tabulate(ToLinear) })
	Encoder = sync.OnceValue(func() *Table { return tabulate(FromLinear) })
)

func tabulate(convert func(float64) float64) *Table {
	var t Table
	for i := range t {
		t[i] = float32(convert(float64(float64(min(i, tableSteps)) / tableSteps)))
	}
	return &t
}

// At converts x, which is first clamped to 0..1.
func (t *Table) At(x float32) float32 {
	x = float32(fmath.Clamp(x, 0, 1) * tableSteps)
	i := int(x)
	return fmath.Lerp(t[i], t[i+1], x-float32(i))
}
