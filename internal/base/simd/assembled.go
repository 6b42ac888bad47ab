//go:build !noasm

package simd

const assembled = true
