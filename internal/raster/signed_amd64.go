package raster

// signBits makes the four texels of a word 128 less, since AVX2 multiplies unsigned bytes only by signed ones.
const signBits = 0x80808080
