package render

import (
	"image"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// A Pass is what an image holds. All but PassColor leave out bloom, the tone map and the background.
// Those from PassNormal on are data: not sRGB-encoded, and not multiplied by alpha.
type Pass uint8

// The passes. In directions, x is right, y is up and z is at the viewer.
const (
	PassColor Pass = iota
	// PassEmissive is added and emitted light alone, on opaque black.
	PassEmissive
	// PassNormal is 0.5 + 0.5·n, with the alpha that colour has in its straight form.
	PassNormal
	// PassMotion has 0.5 + 0.5·d/Scale in red and green, where d is the way to the next frame, in fractions of the frame.
	PassMotion
	// PassSixWayA is the light that is seen from the right, the top and the back, and coverage.
	PassSixWayA
	// PassSixWayB is the light that is seen from the left, the bottom and the front, and emission.
	PassSixWayB
	// PassDistort is like PassMotion, where d is how far the scene behind is displaced.
	PassDistort
)

var passNames = [...]string{"color", "emissive", "normal", "motion", "sixway_a", "sixway_b", "distort"}

// String returns the name that the pass has in paths.
func (p Pass) String() string {
	if int(p) >= len(passNames) {
		return "unknown"
	}
	return passNames[p]
}

// HasScale reports whether the pass holds displacements, which are stored as shares of [Finish.Scale].
func (p Pass) HasScale() bool { return p == PassMotion || p == PassDistort }

// hasCoverage reports whether the pass takes its alpha from colour.
func (p Pass) hasCoverage() bool { return p == PassNormal || p == PassSixWayA }

// A Depth is how finely an image is stored.
type Depth uint8

// The depths.
const (
	Depth8 Depth = iota
	// Depth16 gives floats from 0 to 1, which the bytes of Depth8 are roundings of.
	Depth16
	// DepthFloat gives colour as linear, premultiplied light before the tone map, which may exceed 1. Data is as for Depth16.
	DepthFloat
)

// A FloatImage is red, green, blue and alpha as floats, laid out as in an [image.NRGBA].
type FloatImage struct {
	Pix    []float32
	Stride int // in floats
	Rect   image.Rectangle
}

// NewFloatImage returns an image of zeros.
func NewFloatImage(r image.Rectangle) *FloatImage {
	return &FloatImage{Pix: make([]float32, 4*r.Dx()*r.Dy()), Stride: 4 * r.Dx(), Rect: r}
}

// Row returns the floats of a row, counted from the image's top.
func (f *FloatImage) Row(y int) []float32 { return f.Pix[y*f.Stride:][:4*f.Rect.Dx()] }

// Quantize rounds the floats to bytes, in an image of the same size.
func (f *FloatImage) Quantize(into *image.NRGBA) {
	for y := range f.Rect.Dy() {
		out := into.Pix[y*into.Stride:]
		for i, v := range f.Row(y) {
			out[i] = uint8(fmath.MulAdd(fmath.Clamp(v, 0, 1), 255, 0.5))
		}
	}
}

// leastScale is the scale of a pass in which nothing moves.
const leastScale = 0.0001

// FitScale returns the least [Finish.Scale] of six decimals that holds every displacement in an image made with a Scale of 1.
func (f *FloatImage) FitScale() float64 {
	var most float32
	for y := range f.Rect.Dy() {
		for p := range slices.Chunk(f.Row(y), 4) {
			most = max(most, fmath.Abs(p[0]-0.5), fmath.Abs(p[1]-0.5))
		}
	}
	return max(math.Ceil(float64(most)*2e6)/1e6, leastScale)
}

// Rescale turns the displacements of an image that was made with a [Finish.Scale] of 1 into those of another.
func (f *FloatImage) Rescale(scale float64) {
	gain := float32(1 / scale)
	for y := range f.Rect.Dy() {
		for p := range slices.Chunk(f.Row(y), 4) {
			p[0] = fmath.Clamp(fmath.MulAdd(p[0]-0.5, gain, 0.5), 0, 1)
			p[1] = fmath.Clamp(fmath.MulAdd(p[1]-0.5, gain, 0.5), 0, 1)
		}
	}
}
