package pngread

import "encoding/binary"

// unfilters are indexed by a row's filter type. Each works on a whole pixel at a
// time, as four bytes in a word, and sets the bits of opaque in every result.
var unfilters = [...]func(row, deltas, above []byte, opaque uint32){unfilterNone, unfilterSub, unfilterUp, unfilterAverage, unfilterPaeth}

func load(pixel []byte) uint32         { return binary.LittleEndian.Uint32(pixel) }
func store(pixel []byte, value uint32) { binary.LittleEndian.PutUint32(pixel, value) }

// addBytes adds byte to byte, with no carry between them.
func addBytes[W uint32 | uint64](a, b W) W {
	low := ^W(0) / 0xff * 0x7f
	return (a&low + b&low) ^ (a^b)&^low
}

func unfilterNone(row, deltas, _ []byte, opaque uint32) {
	copy(row, deltas)
	for i := 3; opaque != 0 && i < len(row); i += 4 {
		row[i] = 0xff
	}
}

func unfilterSub(row, deltas, _ []byte, opaque uint32) {
	var left uint32
	for i := 0; i+4 <= len(row); i += 4 {
		if delta := load(deltas[i : i+4]); delta != 0 {
			left = addBytes(left, delta)
		}
		store(row[i:i+4], left|opaque)
	}
}

func unfilterUp(row, deltas, above []byte, opaque uint32) {
	both := uint64(opaque)<<32 | uint64(opaque)
	i := 0
	for ; i+8 <= len(row); i += 8 {
		sum := addBytes(binary.LittleEndian.Uint64(deltas[i:i+8]), binary.LittleEndian.Uint64(above[i:i+8]))
		binary.LittleEndian.PutUint64(row[i:i+8], sum|both)
	}
	if i < len(row) {
		store(row[i:], addBytes(load(deltas[i:]), load(above[i:]))|opaque)
	}
}

func unfilterAverage(row, deltas, above []byte, opaque uint32) {
	var left uint32
	for i := 0; i+4 <= len(row); i += 4 {
		up := load(above[i : i+4])
		left = addBytes(left&up+(left^up)>>1&0x7f7f7f7f, load(deltas[i:i+4])) | opaque
		store(row[i:i+4], left)
	}
}

func unfilterPaeth(row, deltas, above []byte, opaque uint32) {
	var left, corner uint32
	for i := 0; i+4 <= len(row); i += 4 {
		up := load(above[i : i+4])
		switch {
		case up == corner: // as in every flat area
		case left == corner:
			left = up
		default:
			left = gather(paeth(spread(left), spread(up), spread(corner)))
		}
		left, corner = addBytes(left, load(deltas[i:i+4]))|opaque, up
		store(row[i:i+4], left)
	}
}

// lanes has the lowest bit of each of four 16-bit lanes.
const lanes = 0x0001_0001_0001_0001

// spread puts each byte in a lane of its own, and gather undoes it.
func spread(pixel uint32) uint64 { return (uint64(pixel) | uint64(pixel)<<24) & (lanes * 0xff) }
func gather(wide uint64) uint32  { return uint32(wide | wide>>24) }

// atLeast returns 0xff in each lane where a >= b. Lanes hold less than 2¹⁵.
func atLeast(a, b uint64) uint64 {
	signs := (a | lanes<<15 - b) & (lanes << 15)
	return signs>>7 - signs>>15
}

// paeth predicts four channels with no branch. Whichever of the three is nearest to
// left + up - corner depends only on where 3·corner - left - up lies against left and up.
func paeth(left, up, corner uint64) uint64 {
	swap := (left ^ up) & atLeast(left, up)
	low, high := left^swap, up^swap
	thrice, sum := 3*corner, left+up
	guess := corner ^ (corner^low)&atLeast(thrice, high+sum)
	return guess ^ (guess^high)&atLeast(low+sum, thrice)
}
