package main

import (
	"fmt"
	"math"
	"strings"
)

// An op is an operation on eight lanes.
type op string

// The operations. Floats are 32 bits, and so are integers, which wrap.
const (
	opConstant op = "constant"
	opColumn   op = "column"  // of each lane in its block, 0 to 3
	opRow      op = "row"     // 0 or 1
	opUniform  op = "uniform" // one number in memory, for all lanes
	opLanes    op = "lanes"   // eight numbers in memory
	opLookUp   op = "lookUp"  // in a table of at most eight
	opGather   op = "gather"  // in an array of any length
	opGather4  op = "gather4" // in an array of groups of four, which opPart takes apart
	opPart     op = "part"

	opAdd   op = "add"
	opSub   op = "sub"
	opMul   op = "mul"
	opDiv   op = "div"
	opMin   op = "min" // a if a < b, else b: so a NaN on the left gives b
	opMax   op = "max"
	opAbs   op = "abs"
	opSqrt  op = "sqrt"
	opFloor op = "floor"
	opAnd   op = "and"
	opShift op = "shift" // to the right, filling with zeros
	opAbove op = "above"
	opPick  op = "pick"

	opToFloat op = "toFloat"
	opToInt   op = "toInt" // towards zero. CPUs differ out of range, so clamp first
	opBits    op = "bits"

	// The two weights of opFilter come from 16.16 coordinates, in any form that suits the back end.
	opAcross op = "across"
	opDown   op = "down"
	opFilter op = "filter"
)

// A kind is the type of a value's lanes.
type kind uint8

const (
	float kind = iota
	integer
	truth
)

// A value is a node of a stage's graph.
type value struct {
	op   op
	kind kind
	args []*value
	at   place  // of what is loaded
	bits uint32 // of a constant, a shift or a part
}

func number(x float32) *value { return &value{op: opConstant, kind: float, bits: math.Float32bits(x)} }
func whole(n uint32) *value   { return &value{op: opConstant, kind: integer, bits: n} }

var (
	zero, half, one = number(0), number(0.5), number(1)
	column, row     = &value{op: opColumn, kind: integer}, &value{op: opRow, kind: integer}
)

func apply(o op, k kind, args ...*value) *value { return &value{op: o, kind: k, args: args} }

func (a *value) add(b *value) *value   { return apply(opAdd, a.kind, a, b) }
func (a *value) sub(b *value) *value   { return apply(opSub, a.kind, a, b) }
func (a *value) div(b *value) *value   { return apply(opDiv, float, a, b) }
func (a *value) min(b *value) *value   { return apply(opMin, a.kind, a, b) }
func (a *value) max(b *value) *value   { return apply(opMax, a.kind, a, b) }
func (a *value) and(b *value) *value   { return apply(opAnd, a.kind, a, b) }
func (a *value) above(b *value) *value { return apply(opAbove, truth, a, b) }
func (a *value) abs() *value           { return apply(opAbs, float, a) }
func (a *value) sqrt() *value          { return apply(opSqrt, float, a) }
func (a *value) floor() *value         { return apply(opFloor, float, a) }
func (a *value) toFloat() *value       { return apply(opToFloat, float, a) }
func (a *value) toInt() *value         { return apply(opToInt, integer, a) }
func (a *value) asBits() *value        { return apply(opBits, integer, a) }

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

// pick chooses between two floats, by a truth.
func (a *value) pick(yes, no *value) *value { return apply(opPick, float, a, yes, no) }

// saturate limits a float to 0..1, and takes NaN to 0.
func (a *value) saturate() *value { return a.max(zero).min(one) }

func (a *value) lerp(b, share *value) *value { return a.add(b.sub(a).mul(share)) }

func dot(a, b, c, d *value) *value { return a.mul(b).add(c.mul(d)) }

// filter is the bilinear blend of the four texels in a word, at 16.16 coordinates.
func filter(word, u, v *value) *value {
	return apply(opFilter, float, word, apply(opAcross, integer, u), apply(opDown, integer, v))
}

// A place is somewhere in memory, by the names that package raster gives it.
type place struct {
	base   *pointer
	path   string // from the base in Go, such as ".tint.R"
	offset string // the same in the names of go_asm.h, such as "shape_tint+RGBA_R"
	typ    string
}

// A pointer is an argument of a kernel, or is found from another before the arithmetic starts.
type pointer struct {
	name  string
	from  place  // holds the address, or with an index is an array; none for an argument
	index *place // an int32
	typ   string // of what it points at
}

func argument(name, typ string) place { return place{base: &pointer{name: name, typ: typ}, typ: typ} }

// in returns a field of a struct.
func (p place) in(field, typ string) place {
	return place{p.base, p.path + "." + field, strings.TrimPrefix(p.offset+"+"+p.typ+"_"+field, "+"), typ}
}

// follow returns what a field points at. For a slice that is its elements.
func (p place) follow(field, typ string) place {
	return place{base: &pointer{name: field, from: p.in(field, ""), typ: typ}, typ: typ}
}

// element returns an element of an array, which has the place's type.
func (p place) element(n int) place {
	return place{p.base, fmt.Sprintf("%s[%d]", p.path, n), fmt.Sprintf("%s+%d*%s__size", p.offset, n, p.typ), p.typ}
}

// item returns the element of an array that an index in memory chooses.
func (p place) item(name, typ string, index place) place {
	return place{base: &pointer{name: name, from: p, index: &index, typ: typ}, typ: typ}
}

func (p place) float(field string) *value { return &value{op: opUniform, at: p.in(field, "")} }
func (p place) lanes(field string) *value { return &value{op: opLanes, at: p.in(field, "")} }

func (p place) int(field string) *value {
	return &value{op: opUniform, kind: integer, at: p.in(field, "")}
}

func (p place) lookUp(field string, k kind, index *value) *value {
	return &value{op: opLookUp, kind: k, args: []*value{index}, at: p.in(field, "")}
}

func (p place) gather(index *value) *value {
	return &value{op: opGather, kind: integer, args: []*value{index}, at: p}
}

// gather4 loads four words, or an RGBA.
func (p place) gather4(k kind, index *value) (parts [4]*value) {
	group := &value{op: opGather4, kind: k, args: []*value{index}, at: p}
	for i := range parts {
		parts[i] = &value{op: opPart, kind: k, args: []*value{group}, bits: uint32(i)}
	}
	return parts
}
