package encode

import (
	"slices"

	"github.com/fxbake/fxbake/internal/codec/bitstream"
)

const (
	lzwBits  = 12
	lzwCodes = 1 << lzwBits
	// keepIndex is the transparent index, which leaves what is on the screen.
	keepIndex = 0
	// noString is the code of the empty string, which comes before the first index and has no children.
	noString = lzwCodes
)

// An lzw is GIF's compressor with its table laid open, so that the caller
// can see which indices would extend the current string, and choose among them.
type lzw struct {
	nodes [lzwCodes + 1]lzwNode
	depth uint // bits of an index
	width uint // bits of a code
	next  int  // the first code not in use
	// pace is the mean length of recent strings, in 16ths of an index.
	pace int32
	out  bitstream.Writer
}

// An lzwNode is a string. Those that are one index longer are its children, and 0 stands for none.
type lzwNode struct {
	kept           uint16 // the child that ends in keepIndex
	child, sibling uint16 // a list of the others
	index          uint8  // its last
	extra          uint8  // its length less one, up to longString
}

const longString = 63

func (z *lzw) begin(depth uint) {
	z.depth, z.width, z.pace = depth, depth+1, 4*16
	z.out.Reset()
	z.clear()
}

func (z *lzw) clear() {
	z.out.Put(1<<z.depth, z.width)
	clear(z.nodes[:1<<z.depth])
	z.width, z.next = z.depth+1, 1<<z.depth+2
}

// turn writes a string that index does not extend, and returns the string of that index alone.
func (z *lzw) turn(code, index int) int {
	if code == noString {
		return index
	}
	parent := &z.nodes[code]
	z.out.Put(uint32(code), z.width)
	z.pace += (int32(parent.extra+1)*16 - z.pace) >> 3
	if z.next == lzwCodes { // going on with a full table was measured to gain nothing
		z.clear()
		return index
	}
	node := lzwNode{index: uint8(index), extra: min(parent.extra+1, longString)}
	if index == keepIndex {
		parent.kept = uint16(z.next)
	} else {
		node.sibling, parent.child = parent.child, uint16(z.next)
	}
	z.nodes[z.next] = node
	z.grow()
	return index
}

func (z *lzw) grow() {
	if z.next == 1<<z.width && z.width < lzwBits {
		z.width++
	}
	z.next++
}

// push extends a string by exactly this index.
func (z *lzw) push(code, index int) int {
	child := z.nodes[code].kept
	if index != keepIndex {
		for child = z.nodes[code].child; child != 0 && int(z.nodes[child].index) != index; {
			child = z.nodes[child].sibling
		}
	}
	if child != 0 {
		return int(child)
	}
	return z.turn(code, index)
}

// end writes the last string, and appends the image data to a file.
func (z *lzw) end(file []byte, code int) []byte {
	z.out.Put(uint32(code), z.width)
	z.grow() // as the decoder does
	z.out.Put(1<<z.depth+1, z.width)
	file = append(file, byte(z.depth))
	for block := range slices.Chunk(z.out.Finish(), 255) {
		file = append(append(file, byte(len(block))), block...)
	}
	return append(file, 0)
}
