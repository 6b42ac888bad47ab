// Package raster draws textured quads and triangles into float32 pixels.
//
// Primitives are set up and sorted into tiles in a [Chunk]. One worker owns a
// tile's [Canvas] and draws each chunk's list for it, in order. A pixel's value
// depends on nothing but the primitives that cover it: texture coordinates are
// integers, and a pixel outside a primitive is blended with exactly zero. So
// kernels may visit different pixels, and still agree bit for bit.
//
// shade.go is the general kernel and defines the result. The others, in Go and
// in AVX2 assembly, specialise it.
package raster
