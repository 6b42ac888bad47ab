package main

import (
	"fmt"
	"slices"
	"strings"
)

// The instructions that take two vectors, of which the second may be in memory.
var (
	avx2Floats = map[op]string{
		opAdd: "VADDPS", opSub: "VSUBPS", opMul: "VMULPS", opDiv: "VDIVPS", opMin: "VMINPS", opMax: "VMAXPS",
		opAbove: "VCMPPS $0x1e,", opAtLeast: "VCMPPS $0x1d,",
	}
	avx2Integers = map[op]string{
		opAdd: "VPADDD", opSub: "VPSUBD", opMul: "VPMULLD", opMin: "VPMINSD", opMax: "VPMAXSD",
		opAbove: "VPCMPGTD", opAnd: "VPAND", opOr: "VPOR", opXor: "VPXOR",
	}
)

// Those that take one.
var avx2Unary = map[op]string{
	opSqrt: "VSQRTPS", opFloor: "VROUNDPS $9,", opToFloat: "VCVTDQ2PS", opToInt: "VCVTTPS2DQ", opAbs: "VPABSD", opVariable: "VMOVUPS",
}

// avx2 keeps eight lanes in one register.
type avx2 struct {
	machine
	constants pool
	scratch   register // points at aligned room for the indices of a gather
}

func avx2Assembly(routines []*routine) string {
	a := &avx2{}
	a.backEnd = a
	a.vectors.all = numbered("Y", upTo(16)...) // the rest need AVX-512
	for _, name := range strings.Fields("AX BX CX DX SI DI R8 R9 R10 R11 R12 R13 R14") {
		a.scalars.all = append(a.scalars.all, register{name: name})
	}
	a.line(assemblyHeader)
	for _, r := range routines {
		if r.gathers {
			a.start(r, 64)
			a.scratch = a.take(&a.scalars)
			a.line("\tLEAQ 31(SP), %s\n\tANDQ $-32, %[1]s", a.scratch.name)
		} else {
			a.start(r, 0)
		}
		a.run(r.steps())
		a.line("\ndone:\n\tVZEROUPPER\n\tRET")
	}
	a.constants.write(&a.listing)
	return a.String()
}

// constant returns an operand whose lanes repeat some words.
func (a *avx2) constant(words ...uint32) string {
	at := fmt.Sprintf("constants<>+%d(SB)", a.constants.offset(slices.Repeat(words, 8/len(words))))
	if r, held := a.hoisted(wish{at, 1, func(r register) { a.emit("VMOVUPS", at, r.name) }}, nil); held {
		return r.name
	}
	return at
}

// operand returns a value in a register or in memory.
func (a *avx2) operand(v *value) string {
	switch {
	case v.op == opLanes || v.op == opRepeated:
		return a.address(v.at)
	case v.isLeaf() && v.op != opUniform:
		return a.constant(v.pattern()...)
	default:
		return a.register(v).name
	}
}

func (a *avx2) register(v *value) register {
	switch {
	case !v.isLeaf():
		return a.home(v)
	case v.op == opLanes || v.op == opRepeated:
		return a.unary("VMOVUPS", a.address(v.at))
	case v.op == opUniform:
		return a.loaded(a.address(v.at), v.at.base, func(r register) { a.emit("VBROADCASTSS", a.address(v.at), r.name) })
	default:
		at := fmt.Sprintf("constants<>+%d(SB)", a.constants.offset(v.pattern()))
		return a.loaded(at, nil, func(r register) { a.emit("VMOVUPS", at, r.name) })
	}
}

// unary and binary write an instruction whose result goes to a spare register.
func (a *avx2) unary(instruction, operand string) register {
	to := a.spare()
	a.emit(instruction, operand, to.name)
	return to
}

func (a *avx2) binary(instruction string, first register, second string) register {
	to := a.spare()
	a.emit(instruction, second, first.name, to.name)
	return to
}

// update writes an instruction whose result replaces its first operand.
func (a *avx2) update(instruction string, first register, second string) {
	a.emit(instruction, second, first.name, first.name)
}

// finish writes the last instruction of a step, which may overwrite an operand.
func (a *avx2) finish(instruction string, first register, second string) []register {
	candidates := []register{first}
	if i := slices.IndexFunc(a.vectors.all, func(r register) bool { return r.name == second }); i >= 0 {
		candidates = append(candidates, a.vectors.all[i])
	}
	to := a.over(&a.vectors, candidates...)
	a.emit(instruction, second, first.name, to.name)
	return []register{to}
}

func (a *avx2) step(v *value) []register {
	if v.kind == scalar || v.kind == nothing && v.args[len(v.args)-1].kind == scalar {
		return a.scalarStep(v)
	}
	if v.kind == nothing {
		a.effect(v)
		return nil
	}
	first := v.args[0]
	switch v.op {
	case opBits:
		return []register{a.register(first)}
	case opShift:
		return a.finish("VPSRLD", a.register(first), fmt.Sprint("$", v.bits))
	case opRaise:
		return a.finish("VPSLLD", a.register(first), fmt.Sprint("$", v.bits))
	case opPair:
		return a.finish("VPBLENDW $0x55,", a.finish("VPSLLD", a.register(v.args[1]), "$16")[0], a.operand(first))
	case opPick:
		if v.args[2].isZero() {
			return a.finish("VANDPS", a.register(first), a.operand(v.args[1]))
		}
		return a.finish("VBLENDVPS "+a.register(first).name+",", a.register(v.args[2]), a.operand(v.args[1]))
	case opLookUp:
		return a.finish("VPERMD", a.register(first), a.address(v.at))
	case opGather:
		return a.gather(v)
	case opGather4, opFollow4:
		return a.gather4(v)
	case opWeights, opFilter, opStencil, opPatch, opTaps, opSample:
		return a.filtering(v)
	default:
		return a.arithmetic(v.op, v.args)
	}
}

func (a *avx2) arithmetic(o op, args []*value) []register {
	first := args[0]
	switch {
	case o == opAbs && first.kind == float:
		return a.finish("VANDPS", a.register(first), a.constant(0x7fffffff))
	case len(args) == 1:
		operand, to := a.operand(first), a.over(&a.vectors, a.homes[first]...)
		a.emit(avx2Unary[o], operand, to.name)
		return []register{to}
	}
	second := args[1]
	if first.isLeaf() && first.op != opUniform && (o == opAdd || o == opMul) {
		first, second = second, first // only the second may stay in memory
	}
	return a.finish(avx2Instruction(o, first.kind), a.register(first), a.operand(second))
}

func avx2Instruction(o op, k kind) string {
	if k == float {
		return avx2Floats[o]
	}
	return avx2Integers[o]
}

func (a *avx2) effect(v *value) {
	switch v.op {
	case opAdvance:
		a.update(avx2Instruction(opAdd, v.args[0].kind), a.home(v.args[0]), a.operand(v.args[1]))
	case opStoreRows:
		a.storeHalves(a.register(v.args[1]), a.address(v.at), a.address(v.args[0].pointsAt("")))
	case opScatter4:
		a.scatter4(v)
	default:
		a.emit("VMOVUPS", a.register(v.args[0]).name, a.address(v.at))
	}
}

func lowHalf(r register) string { return fmt.Sprint("X", r.number) }

func (a *avx2) storeHalves(r register, low, high string) {
	a.emit("VMOVDQU", lowHalf(r), low)
	a.emit("VEXTRACTI128 $1,", r.name, high)
}

func (a *avx2) compare(x, y *value)          { a.emit("CMPQ", a.scalar(x), a.scalar(y)) }
func (a *avx2) jump(condition, label string) { a.emit("J"+condition, label) }

func (a *avx2) scalarStep(v *value) []register {
	switch v.op {
	case opAdvance:
		a.emit("ADDQ", a.scalar(v.args[1]), a.scalar(v.args[0]))
		return nil
	case opStore:
		a.emit("MOVQ", a.scalar(v.args[0]), a.address(v.at))
		return nil
	case opPrefetch:
		a.emit("PREFETCHT1", "("+a.scalar(v.args[0])+")")
		return nil
	case opIndexed:
		return []register{a.home(v.at.base), a.home(v.args[0])}
	case opElement:
		return []register{a.element(v)}
	}
	to := a.over(&a.scalars, a.homes[v.at.base]...)
	switch v.op {
	case opArgument:
		a.emit("MOVQ", v.text, to.name)
	case opLoad:
		a.emit(map[uint32]string{32: "MOVL", 64: "MOVQ"}[v.bits], a.address(v.at), to.name)
	case opAddress:
		a.emit("LEAQ", a.address(v.at), to.name)
	case opMask:
		a.emit("VMOVMSKPS", a.register(v.args[0]).name, to.name)
	default:
		a.emit("MOVQ", a.scalar(v.args[0]), to.name)
	}
	return []register{to}
}

func (a *avx2) element(v *value) register {
	index, scale := a.home(v.args[0]), v.text
	if !slices.Contains([]string{"1", "4", "8"}, scale) {
		product := a.over(&a.scalars, index)
		a.emit("IMUL3Q", "$("+scale+")", index.name, product.name)
		index, scale = product, "1"
	}
	to := a.over(&a.scalars, index, a.home(v.at.base))
	a.emit("LEAQ", fmt.Sprintf("%s(%s*%s)", a.address(v.at), index.name, scale), to.name)
	return to
}
