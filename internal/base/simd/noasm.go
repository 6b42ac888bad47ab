//go:build noasm

package simd

const assembled = false
