package main

import (
	"fmt"
	"strings"
)

// The operations on scalars.
const (
	opArgument op = "argument"
	opAmount   op = "amount"  // a constant
	opLoad     op = "load"    // of 32 or 64 bits
	opElement  op = "element" // the address of a place, plus an index times a size
	opIndexed  op = "indexed" // the same for a size of 1, 4 or 8, which x86 adds at each load instead
	opAddress  op = "address" // of a place
	opMask     op = "mask"    // a bit for each lane of a truth
)

// A place is somewhere in memory, by the names that the kernel's package gives it.
type place struct {
	base   *value
	path   string // from the base in Go, such as ".tint.R"
	offset string // the same in the names of go_asm.h, such as "shape_tint+RGBA_R"
	typ    string
}

func (p place) String() string { return p.base.name + p.path }

// amount is a scalar constant, such as "8" or "quad__size".
func amount(text string) *value { return &value{op: opAmount, kind: scalar, text: text} }

// argument is the word at an offset among a routine's arguments.
func argument(name string, offset int) *value {
	return &value{op: opArgument, kind: scalar, name: name, text: fmt.Sprintf("%s+%d(FP)", name, offset)}
}

// pointsAt returns the place at an address.
func (a *value) pointsAt(typ string) place { return place{base: a, typ: typ} }

// mask has a bit for each lane of a truth.
func (a *value) mask() *value { return apply(opMask, scalar, a) }

// moved returns the place some bytes on.
func (p place) moved(bytes string) place {
	p.offset = strings.TrimPrefix(p.offset+"+"+bytes, "+")
	return p
}

// in returns a field of a struct. With no name, it is the place itself.
func (p place) in(field, typ string) place {
	if field != "" {
		p = p.moved(p.typ + "_" + field)
		p.path += "." + field
	}
	p.typ = typ
	return p
}

// follow returns what a field points at. For a slice that is its elements.
func (p place) follow(field, typ string) place {
	pointer := p.word(field)
	pointer.name = field
	return pointer.pointsAt(typ)
}

// element returns an element of an array, which has the place's type.
func (p place) element(n int) place {
	p.path += fmt.Sprintf("[%d]", n)
	return p.moved(fmt.Sprintf("%d*%s__size", n, p.typ))
}

// address returns where the place is.
func (p place) address() *value { return &value{op: opAddress, kind: scalar, at: p} }

// plus returns the place that is a scalar times some bytes further on.
func (p place) plus(index *value, size string) place {
	return (&value{op: opElement, kind: scalar, at: p, args: []*value{index}, text: size}).pointsAt(p.typ)
}

// indexed is plus, for a place that is only loaded from or stored to, and has no offset yet.
func (p place) indexed(index *value, size string) place {
	moved := p.plus(index, size)
	moved.base.op = opIndexed
	return moved
}

// item returns the element of an array that a scalar chooses.
func (p place) item(name, typ string, index *value) place {
	chosen := p.plus(index, typ+"__size").base
	chosen.name = name
	return chosen.pointsAt(typ)
}

func (p place) load(o op, k kind, field string, args ...*value) *value {
	return &value{op: o, kind: k, at: p.in(field, ""), args: args}
}

// word loads a pointer or an int as a scalar, and index loads 32 bits that are not negative.
func (p place) word(field string) *value  { return p.scalar(field, 64) }
func (p place) index(field string) *value { return p.scalar(field, 32) }

func (p place) scalar(field string, bits uint32) *value {
	v := p.load(opLoad, scalar, field)
	v.bits = bits
	return v
}

// float and int load one number for all lanes, and floats and ints one for each.
func (p place) float(field string) *value  { return p.load(opUniform, float, field) }
func (p place) int(field string) *value    { return p.load(opUniform, integer, field) }
func (p place) floats(field string) *value { return p.load(opLanes, float, field) }
func (p place) ints(field string) *value   { return p.load(opLanes, integer, field) }

func (p place) repeated(field string) *value { return p.load(opRepeated, integer, field) }

func (p place) lookUp(field string, k kind, index *value) *value {
	return p.load(opLookUp, k, field, index)
}

func (p place) gather(index *value) *value { return p.load(opGather, integer, "", index) }

// gather4 loads four words, or an RGBA.
func (p place) gather4(k kind, index *value) [4]*value {
	return p.load(opGather4, k, "", index).parts()
}

// follow4 loads four floats, at an offset from each lane's pointer.
func (p place) follow4(index *value, offset string) [4]*value {
	group := p.load(opFollow4, float, "", index)
	group.text = offset
	return group.parts()
}
