// Package raster draws textured quads and triangles into float32 pixels.
//
// Primitives are set up and sorted into tiles in a [Chunk]. One worker owns a
// tile's [Canvas] and draws each chunk's list for it, in order. A pixel's value
// depends on nothing but the primitives that cover it: texture coordinates are
// integers, and a pixel outside a primitive is blended with exactly zero. So
// kernels may visit different pixels, and still agree bit for bit.
//
// Plain quads have kernels of their own. All else is drawn by a program of stages, each of which works
// on a batch of 4x2 blocks: pipeline.go lists the blocks, and program.go chooses the stages.
// internal/kernelgen describes the stages, and writes all the assembly.
package raster
