//go:build !(amd64 || arm64) || noasm

package raster

import "image"

var vectorKernels []vectorKernel

// No paint has strips here.
func (c *Chunk) drawQuadsSIMD(*Canvas, *Paint, []uint32) {}

func (c *Chunk) setUpSIMD(from int) int { return from }

// AddBillboards adds what it can of the rows [from, end), and returns the first that it did not: here, none.
func (c *Chunk) AddBillboards(_ *Billboards, from, _ int) int { return from }

func (g *Glare) findSIMD() bool { return false }

func (j *stretchJob) addSIMD() bool { return false }

func (c *Canvas) resolveSIMD(*image.NRGBA, *Output) image.Point { return image.Point{} }
