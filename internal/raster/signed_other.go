//go:build !amd64

package raster

const signBits = 0
