package vp8l

import (
	"math/bits"
	"slices"
)

// A prefixCode is a canonical Huffman code, by symbol.
type prefixCode []symbol

type symbol struct {
	count uint32
	bits  uint16
	width uint8
}

func (e *Encoder) putSymbol(s symbol) { e.out.Put(uint32(s.bits), uint(s.width)) }

func (c prefixCode) used() (symbols []int) {
	for i, s := range c {
		if s.count > 0 {
			symbols = append(symbols, i)
		}
	}
	return symbols
}

// assign gives the used symbols codes of at most some bits. There are always two
// or more, as decoders treat a code of one symbol as a special case.
func (c prefixCode) assign(widest int) {
	for i := 0; len(c.used()) < 2; i++ {
		c[i].count = max(c[i].count, 1)
	}
	used := c.used()
	slices.SortStableFunc(used, func(a, b int) int { return int(c[a].count) - int(c[b].count) })
	// Raising the rarest counts flattens the tree.
	weights := make([]int64, len(used))
	for floor := uint32(1); ; floor *= 2 {
		for i, s := range used {
			weights[i] = int64(max(c[s].count, floor))
		}
		if depths := huffmanDepths(weights); slices.Max(depths) <= widest {
			for i, s := range used {
				c[s].width = uint8(depths[i])
			}
			break
		}
	}
	next := uint16(0)
	for width := uint8(1); int(width) <= widest; width, next = width+1, next<<1 {
		for i := range c {
			if c[i].width == width {
				c[i].bits = bits.Reverse16(next) >> (16 - width)
				next++
			}
		}
	}
}

// huffmanDepths takes weights in rising order. The joined nodes come out in order too, so two queues do for a heap.
func huffmanDepths(leaves []int64) []int {
	n := len(leaves)
	weights, parents := slices.Concat(leaves, make([]int64, n-1)), make([]int, 2*n-1)
	leaf, joined := 0, n
	for node := n; node < len(weights); node++ {
		for range 2 {
			lightest := &joined
			if leaf < n && (joined == node || weights[leaf] <= weights[joined]) {
				lightest = &leaf
			}
			weights[node] += weights[*lightest]
			parents[*lightest] = node
			*lightest++
		}
	}
	depths := make([]int, len(weights))
	for node := len(depths) - 2; node >= 0; node-- {
		depths[node] = depths[parents[node]] + 1
	}
	return depths[:n]
}

// writeCode makes a code from its counts, and describes it to the decoder.
func (e *Encoder) writeCode(c prefixCode) {
	if used := append(c.used(), 0); len(used) <= 2 && used[0] < 256 {
		const simpleWithOneByte = 0b101
		e.out.Put(simpleWithOneByte|uint32(used[0])<<3, 11) // the symbol then takes no bits
		return
	}
	c.assign(15)

	// The widths have a code of their own, with two symbols for runs of zeros.
	const shortRun, longRun = 17, 18
	type step struct {
		symbol, extra int
		extraBits     uint
	}
	var steps []step
	widths := make(prefixCode, 19)
	for i := 0; i < len(c); {
		zeros := 0
		for i+zeros < len(c) && c[i+zeros].width == 0 && zeros < 138 {
			zeros++
		}
		var s step
		switch {
		case zeros >= 11:
			s, i = step{longRun, zeros - 11, 7}, i+zeros
		case zeros >= 3:
			s, i = step{shortRun, zeros - 3, 3}, i+zeros
		default:
			s, i = step{symbol: int(c[i].width)}, i+1
		}
		steps = append(steps, s)
		widths[s.symbol].count++
	}
	widths.assign(7)
	e.out.Put(uint32(len(widths)-4)<<1, 5)
	for _, s := range [...]int{17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} {
		e.out.Put(uint32(widths[s].width), 3)
	}
	e.out.Put(0, 1) // every symbol's width follows
	for _, s := range steps {
		e.putSymbol(widths[s.symbol])
		e.out.Put(uint32(s.extra), s.extraBits)
	}
}
