//go:build !amd64

package raster

import "image"

func (c *Chunk) drawQuadsSIMD(*Canvas, *Paint, []uint32) bool { return false }

func (c *Chunk) setUpSIMD(from int) int { return from }

func (c *Canvas) resolveSIMD(*image.NRGBA, *Output) image.Point { return image.Point{} }
