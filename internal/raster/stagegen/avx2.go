package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The instructions that take two vectors, of which the second may be in memory.
var (
	avx2Floats   = map[op]string{opAdd: "VADDPS", opSub: "VSUBPS", opMul: "VMULPS", opDiv: "VDIVPS", opMin: "VMINPS", opMax: "VMAXPS", opAbove: "VCMPPS $0x1e,"}
	avx2Integers = map[op]string{opAdd: "VPADDD", opSub: "VPSUBD", opMul: "VPMULLD", opMin: "VPMINSD", opMax: "VPMAXSD", opAbove: "VPCMPGTD", opAnd: "VPAND"}
)

// Those that take one.
var avx2Unary = map[op]string{opSqrt: "VSQRTPS", opFloor: "VROUNDPS $9,", opToFloat: "VCVTDQ2PS", opToInt: "VCVTTPS2DQ", opBits: "VMOVUPS"}

// avx2 writes kernels. SI is the fragment, CX counts them, DI is the settings, and AX is spare.
type avx2 struct {
	listing
	constants map[string][8]uint32

	pointers  map[string]string
	registers map[*value][]string // four for opGather4
	uses      map[*value]int      // that are still to come
	free      []string
	borrowed  []string // for the current value alone
}

func avx2Assembly(kernels []kernel) string {
	a := avx2{constants: map[string][8]uint32{}}
	a.line(header + "//go:build !noasm\n\n#include \"textflag.h\"\n#include \"go_asm.h\"")
	for _, k := range kernels {
		a.kernel(k)
	}
	for _, name := range slices.Sorted(maps.Keys(a.constants)) {
		a.line("")
		for i, lanes := 0, a.constants[name]; i < 8; i += 2 {
			a.line("DATA %s<>+%d(SB)/8, $0x%08x%08x", name, 4*i, lanes[i+1], lanes[i])
		}
		a.line("GLOBL %s<>(SB), RODATA|NOPTR, $32", name)
	}
	return a.String()
}

func (a *avx2) emit(instruction string, operands ...string) {
	a.line("\t%s", strings.TrimSpace(instruction+" "+strings.Join(operands, ", ")))
}

func (a *avx2) kernel(k kernel) {
	a.pointers, a.registers, a.uses, a.free = map[string]string{"f": "SI", "s": "DI"}, map[*value][]string{}, maps.Clone(k.uses), nil
	for i := range 16 { // the rest need AVX-512
		a.free = append(a.free, fmt.Sprint("Y", 15-i))
	}
	a.line("\n// func %sAVX2(fragments []fragment, s *settings)\nTEXT ·%[1]sAVX2(SB), NOSPLIT, $64-32", k.name)
	a.line("\tMOVQ fragments_base+0(FP), SI\n\tMOVQ fragments_len+8(FP), CX\n\tMOVQ s+24(FP), DI")
	a.line("\tLEAQ 31(SP), DX\n\tANDQ $-32, DX\n\nloop:") // DX is room for the indices of a gather
	for i, p := range k.pointers {
		register := []string{"BX", "R8", "R9", "R10", "R11", "R12", "R13"}[i]
		if a.pointers[p.name] = register; p.index == nil {
			a.emit("MOVQ", a.address(p.from), register)
			continue
		}
		a.emit("MOVL", a.address(*p.index), "AX")
		a.emit("IMULQ", "$"+p.typ+"__size", "AX")
		a.emit("LEAQ", a.address(p.from)+"(AX*1)", register)
	}
	for _, v := range k.values {
		if len(v.args) > 0 { // the others are loaded where they are used
			a.compute(v)
			a.release(v.args...)
		}
	}
	for _, s := range k.stores {
		a.emit("VMOVUPS", a.register(s.value), a.address(s.to))
		a.release(s.value)
	}
	a.line("\tADDQ $fragment__size, SI\n\tDECQ CX\n\tJNZ loop\n\tVZEROUPPER\n\tRET")
}

func (a *avx2) address(p place) string {
	if p.offset == "" {
		return "(" + a.pointers[p.base.name] + ")"
	}
	return "(" + p.offset + ")(" + a.pointers[p.base.name] + ")"
}

func (a *avx2) constant(name string, lanes ...uint32) string {
	a.constants[name] = [8]uint32(slices.Repeat(lanes, 8/len(lanes)))
	return name + "<>(SB)"
}

func (a *avx2) everyLane(bits uint32) string { return a.constant(fmt.Sprintf("all%08x", bits), bits) }

func (a *avx2) take() string {
	if len(a.free) == 0 {
		panic("a kernel needs more than 16 registers: split it")
	}
	register := a.free[len(a.free)-1]
	a.free = a.free[:len(a.free)-1]
	return register
}

func (a *avx2) borrow() string {
	a.borrowed = append(a.borrowed, a.take())
	return a.borrowed[len(a.borrowed)-1]
}

// release counts a use of some values, and frees the registers that are no longer needed.
func (a *avx2) release(values ...*value) {
	for _, v := range values {
		if a.uses[v]--; a.uses[v] == 0 && v.op != opGather4 {
			a.free = append(a.free, a.registers[v]...)
		}
	}
	a.free, a.borrowed = append(a.free, a.borrowed...), nil
}

// operand returns a value in a register or in memory.
func (a *avx2) operand(v *value) string {
	switch v.op {
	case opConstant:
		return a.everyLane(v.bits)
	case opColumn:
		return a.constant("columns", 0, 1, 2, 3)
	case opRow:
		return a.constant("rows", 0, 0, 0, 0, 1, 1, 1, 1)
	case opLanes:
		return a.address(v.at)
	case opUniform:
		register := a.borrow()
		a.emit("VBROADCASTSS", a.address(v.at), register)
		return register
	default:
		return a.registers[v][0]
	}
}

func (a *avx2) register(v *value) string {
	operand := a.operand(v)
	if strings.HasPrefix(operand, "Y") {
		return operand
	}
	register := a.borrow()
	a.emit("VMOVUPS", operand, register)
	return register
}

func (a *avx2) compute(v *value) {
	first := v.args[0]
	if v.op == opPart {
		a.registers[v] = a.registers[first][v.bits:][:1]
		return
	}
	to := a.take()
	a.registers[v] = []string{to}
	switch v.op {
	case opSqrt, opFloor, opToFloat, opToInt, opBits:
		a.emit(avx2Unary[v.op], a.operand(first), to)
	case opAbs:
		a.emit("VANDPS", a.everyLane(0x7fffffff), a.register(first), to)
	case opShift:
		a.emit("VPSRLD", fmt.Sprint("$", v.bits), a.register(first), to)
	case opPick:
		if v.args[2].op == opConstant && v.args[2].bits == 0 {
			a.emit("VANDPS", a.operand(v.args[1]), a.register(first), to)
		} else {
			a.emit("VBLENDVPS", a.register(first), a.operand(v.args[1]), a.register(v.args[2]), to)
		}
	case opLookUp:
		a.emit("VPERMD", a.address(v.at), a.register(first), to)
	case opGather:
		a.gather(v, to)
	case opGather4:
		a.gather4(v, to)
	case opAcross: // the bytes 255-f, f, 255-f, f, from the top byte of the fraction
		a.emit("VPSHUFB", a.constant("across", 0x01010101, 0x05050505, 0x09090909, 0x0d0d0d0d), a.register(first), to)
		a.emit("VPXOR", a.everyLane(0x00ff00ff), to, to)
	case opDown: // the words 255-f, f
		a.emit("VPSHUFB", a.constant("down", 0x80018001, 0x80058005, 0x80098009, 0x800d800d), a.register(first), to)
		a.emit("VPXOR", a.everyLane(0xff), to, to)
	case opFilter:
		a.emit("VPMADDUBSW", a.operand(first), a.register(v.args[1]), to)
		a.emit("VPMADDWD", a.operand(v.args[2]), to, to)
		a.emit("VPADDD", a.everyLane(128*255*255), to, to) // texels are stored less 128
		a.emit("VCVTDQ2PS", to, to)
	default:
		instruction := avx2Integers[v.op]
		if first.kind == float {
			instruction = avx2Floats[v.op]
		}
		a.emit(instruction, a.operand(v.args[1]), a.register(first), to)
	}
}

// indices returns the address of each lane of a value, which it stores if it is not in memory.
func (a *avx2) indices(v *value) func(lane int) string {
	offset, base := "0", "DX"
	if v.op == opLanes {
		offset, base = v.at.offset, a.pointers[v.at.base.name]
	} else {
		a.emit("VMOVDQA", a.register(v), "(DX)")
	}
	return func(lane int) string { return fmt.Sprintf("(%s+%d)(%s)", offset, 4*lane, base) }
}

// gather loads a lane at a time, which on most CPUs is quicker than the instruction for it.
func (a *avx2) gather(v *value, to string) {
	index, next := a.indices(v.args[0]), a.borrow()
	for lane := range 8 {
		a.emit("MOVL", index(lane), "AX")
		if lane == 0 {
			a.emit("VPBROADCASTD", a.address(v.at)+"(AX*4)", to)
			continue
		}
		a.emit("VPBROADCASTD", a.address(v.at)+"(AX*4)", next)
		a.emit("VPBLENDD", fmt.Sprint("$", 1<<lane), next, to, to)
	}
}

// gather4 loads the groups of lanes n and n+4 into one register, and transposes four of those.
func (a *avx2) gather4(v *value, spare string) {
	index := a.indices(v.args[0])
	r := [4]string{a.take(), a.take(), a.take(), a.take()}
	for lane := range 8 {
		a.emit("MOVL", index(lane), "AX")
		a.emit("ADDQ", "AX", "AX")
		if group := a.address(v.at) + "(AX*8)"; lane < 4 {
			a.emit("VMOVDQU", group, "X"+r[lane][1:])
		} else {
			a.emit("VINSERTI128 $1,", group, r[lane-4], r[lane-4])
		}
	}
	a.emit("VPUNPCKLDQ", r[1], r[0], spare)
	a.emit("VPUNPCKHDQ", r[1], r[0], r[0])
	a.emit("VPUNPCKLDQ", r[3], r[2], r[1])
	a.emit("VPUNPCKHDQ", r[3], r[2], r[2])
	a.emit("VPUNPCKLQDQ", r[1], spare, r[3])
	a.emit("VPUNPCKHQDQ", r[1], spare, spare)
	a.emit("VPUNPCKLQDQ", r[2], r[0], r[1])
	a.emit("VPUNPCKHQDQ", r[2], r[0], r[0])
	a.registers[v], a.borrowed = []string{r[3], spare, r[1], r[0]}, append(a.borrowed, r[2])
}
