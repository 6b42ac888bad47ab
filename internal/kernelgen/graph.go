package main

import "math"

// An op is an operation, mostly on eight lanes.
type op string

// The operations on lanes. Floats are 32 bits, and so are integers, which wrap.
const (
	opConstant op = "constant"
	opColumn   op = "column"   // of each lane in its block, 0 to 3, or in its half
	opRow      op = "row"      // 0 or 1
	opLane     op = "lane"     // 0 to 7
	opUniform  op = "uniform"  // one number in memory, for all lanes
	opRepeated op = "repeated" // the same, stored eight times, which is quicker to use
	opLanes    op = "lanes"    // eight numbers in memory
	opLookUp   op = "lookUp"   // in a table of at most eight
	opGather   op = "gather"   // in an array of any length
	opGather4  op = "gather4"  // in an array of groups of four, which opPart takes apart
	opFollow4  op = "follow4"  // the same through an array of pointers. A nil one ends the routine
	opPart     op = "part"

	opAdd     op = "add"
	opSub     op = "sub"
	opMul     op = "mul"
	opDiv     op = "div"
	opMin     op = "min" // a if a < b, else b: so a NaN on the left gives b
	opMax     op = "max"
	opAbs     op = "abs"
	opSqrt    op = "sqrt"
	opFloor   op = "floor"
	opAnd     op = "and"
	opOr      op = "or"
	opXor     op = "xor"
	opPair    op = "pair"  // the low 16 bits of one integer, under those of another
	opShift   op = "shift" // to the right, filling with zeros
	opRaise   op = "raise" // to the left
	opAbove   op = "above"
	opAtLeast op = "atLeast" // of floats
	opPick    op = "pick"

	opToFloat op = "toFloat"
	opToInt   op = "toInt" // towards zero. CPUs differ out of range, so clamp first
	opBits    op = "bits"  // the same bits, as another kind
)

// The operations of bilinear filtering. Each back end keeps weights, stencils and taps in a form of its own.
const (
	opWeights op = "weights" // of the four texels round 16.16 coordinates
	opFilter  op = "filter"  // a word of four texels, by weights
	opStencil op = "stencil" // each lane's 16.16 offset, of at most two texels, from the least coordinates in its patch
	opPatch   op = "patch"   // the bytes to the patch at 16.16 coordinates, from the last word and the steps, as pairs of u and v
	opTaps    op = "taps"    // a stencil, moved by a fraction: which texels of its patch each lane takes, and their weights
	opSample  op = "sample"  // by taps, from one patch of 4x4 texels, or from one for each 2x2 half of the block
)

// A kind is the type of a value.
type kind uint8

const (
	float kind = iota
	integer
	truth
	scalar // one 64-bit address or count
	nothing
)

// A value is a node of a routine's graph. A step with only an effect is one too.
type value struct {
	op   op
	kind kind
	args []*value
	at   place  // of what is loaded or stored
	bits uint32 // of a constant, a shift or a part
	text string // a number of bytes or a field, in the names of go_asm.h
	name string // of a pointer, in Go

	// These are set once it is a step of a routine.
	bodies [][]*value // of a loop or a choice
	depth  int        // how many bodies it is within
	last   *value     // the last step at that depth to need it
}

func number(x float32) *value { return &value{op: opConstant, kind: float, bits: math.Float32bits(x)} }
func whole(n int32) *value    { return &value{op: opConstant, kind: integer, bits: uint32(n)} }

var (
	zero, half, one = number(0), number(0.5), number(1)

	column, columnInHalf = &value{op: opColumn, kind: integer, bits: 3}, &value{op: opColumn, kind: integer, bits: 1}
	row, lane            = apply(opRow, integer), apply(opLane, integer)
)

func apply(o op, k kind, args ...*value) *value { return &value{op: o, kind: k, args: args} }

// isLeaf reports a value that has no register, and is loaded wherever it is used.
func (a *value) isLeaf() bool {
	switch a.op {
	case opConstant, opColumn, opRow, opLane, opUniform, opRepeated, opLanes, opAmount:
		return true
	default:
		return false
	}
}

func (a *value) isZero() bool { return a.op == opConstant && a.bits == 0 }

func (a *value) add(b *value) *value     { return apply(opAdd, a.kind, a, b) }
func (a *value) sub(b *value) *value     { return apply(opSub, a.kind, a, b) }
func (a *value) div(b *value) *value     { return apply(opDiv, float, a, b) }
func (a *value) min(b *value) *value     { return apply(opMin, a.kind, a, b) }
func (a *value) max(b *value) *value     { return apply(opMax, a.kind, a, b) }
func (a *value) and(b *value) *value     { return apply(opAnd, a.kind, a, b) }
func (a *value) or(b *value) *value      { return apply(opOr, a.kind, a, b) }
func (a *value) xor(b *value) *value     { return apply(opXor, a.kind, a, b) }
func (a *value) above(b *value) *value   { return apply(opAbove, truth, a, b) }
func (a *value) atLeast(b *value) *value { return apply(opAtLeast, truth, a, b) }
func (a *value) abs() *value             { return apply(opAbs, a.kind, a) }
func (a *value) sqrt() *value            { return apply(opSqrt, float, a) }
func (a *value) floor() *value           { return apply(opFloor, float, a) }
func (a *value) toFloat() *value         { return apply(opToFloat, float, a) }
func (a *value) toInt() *value           { return apply(opToInt, integer, a) }
func (a *value) asBits() *value          { return apply(opBits, integer, a) }
func (a *value) asFloat() *value         { return apply(opBits, float, a) }

func (a *value) mul(b *value) *value {
	switch one {
	case a:
		return b
	case b:
		return a
	}
	return apply(opMul, a.kind, a, b)
}

func (a *value) shift(bits uint32) *value {
	return &value{op: opShift, kind: integer, args: []*value{a}, bits: bits}
}

func (a *value) raise(bits uint32) *value {
	return &value{op: opRaise, kind: integer, args: []*value{a}, bits: bits}
}

// pick chooses between two numbers, by a truth.
func (a *value) pick(yes, no *value) *value { return apply(opPick, yes.kind, a, yes, no) }

// saturate limits a float to 0..1, and takes NaN to 0.
func (a *value) saturate() *value { return a.max(zero).min(one) }

func (a *value) lerp(b, share *value) *value { return a.add(b.sub(a).mul(share)) }

func dot(a, b, c, d *value) *value { return a.mul(b).add(c.mul(d)) }

func paired(low, high *value) *value { return apply(opPair, integer, low, high) }

func (a *value) lowHalf() *value { return a.and(whole(0xffff)) }

// filter is the bilinear blend of the four texels in a word, at 16.16 coordinates.
func filter(word, u, v *value) *value {
	return apply(opFilter, float, word, apply(opWeights, integer, u, v))
}

// parts takes apart a group of four.
func (a *value) parts() (parts [4]*value) {
	for i := range parts {
		parts[i] = &value{op: opPart, kind: a.kind, args: []*value{a}, bits: uint32(i)}
	}
	return parts
}
