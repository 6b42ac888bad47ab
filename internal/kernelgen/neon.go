package main

import (
	"fmt"
	"slices"
)

var (
	neonFloats = map[op]string{
		opAdd: "fadd.4s", opSub: "fsub.4s", opMul: "fmul.4s", opDiv: "fdiv.4s", opAbove: "fcmgt.4s", opAtLeast: "fcmge.4s",
		opMin: "fminnm.4s", opMax: "fmaxnm.4s", opAbs: "fabs.4s", opSqrt: "fsqrt.4s", opFloor: "frintm.4s", opToInt: "fcvtzs.4s",
	}
	neonIntegers = map[op]string{
		opAdd: "add.4s", opSub: "sub.4s", opMul: "mul.4s", opMin: "smin.4s", opMax: "smax.4s", opAbove: "cmgt.4s", opAbs: "abs.4s",
		opAnd: "and.16b", opOr: "orr.16b", opXor: "eor.16b", opToFloat: "scvtf.4s",
	}
)

func neonInstruction(o op, k kind) string {
	if k == float {
		return neonFloats[o]
	}
	return neonIntegers[o]
}

// neon keeps eight lanes in two registers, a row of a block in each. Where the rows are alike, they share one.
type neon struct {
	machine
	constants pool
}

// A table lookup takes registers in sequence, so two are set aside for it. R25 points at the constants.
var neonTable = numbered("V", 30, 31)

func neonAssembly(routines []*routine) string {
	n := &neon{}
	n.backEnd = n
	n.vectors.all, n.scalars.all = numbered("V", upTo(30)...), numbered("R", upTo(16)...)
	n.line(assemblyHeader)
	for _, r := range routines {
		n.start(r, 0)
		n.emit("MOVD", "$constants<>(SB)", "R25")
		n.run(r.steps())
		n.line("\ndone:\n\tRET")
	}
	n.constants.offset(make([]uint32, 4)) // so that there is one
	n.constants.write(&n.listing)
	return n.String()
}

// whole names a register for a load or a store.
func (r register) whole() string { return fmt.Sprint("F", r.number) }

func bothOf(rows []register) string { return "(" + rows[0].whole() + ", " + rows[1].whole() + ")" }

// constant returns a register whose lanes repeat some words.
func (n *neon) constant(words ...uint32) register {
	at := fmt.Sprintf("%d(R25)", n.constants.offset(slices.Repeat(words, 4/len(words))))
	return n.loaded(at, nil, func(r register) { n.emit("FMOVQ", at, r.whole()) })
}

// rows returns the two registers of a value.
func (n *neon) rows(v *value) []register {
	switch {
	case !v.isLeaf():
		return n.homes[v]
	case v.op == opLanes:
		rows := []register{n.spare(), n.spare()}
		n.emit("FLDPQ", n.address(v.at), bothOf(rows))
		return rows
	case v.op == opRepeated:
		r := n.loaded(n.address(v.at), v.at.base, func(r register) { n.emit("FMOVQ", n.address(v.at), r.whole()) })
		return []register{r, r}
	case v.op == opUniform:
		r := n.loaded(n.address(v.at), v.at.base, func(r register) {
			n.emit("FMOVS", n.address(v.at), r.whole())
			n.emit("VDUP", r.name+".S[0]", r.name+".S4")
		})
		return []register{r, r}
	}
	lanes := v.pattern()
	upper := n.constant(lanes[:4]...)
	if slices.Equal(lanes[:4], lanes[4:]) {
		return []register{upper, upper}
	}
	return []register{upper, n.constant(lanes[4:]...)}
}

// byRow works out each row of a result, or one for both if no operand's rows differ.
// The function is told which of its operands it may overwrite.
func (n *neon) byRow(row func(operands, unneeded []register) register, args ...[]register) []register {
	var upper, lower, unneeded []register
	for _, arg := range args {
		upper, lower = append(upper, arg[0]), append(lower, arg[1])
		if arg[0] != arg[1] {
			unneeded = append(unneeded, arg[0])
		}
	}
	if unneeded == nil {
		r := row(upper, upper)
		return []register{r, r}
	}
	return []register{row(upper, unneeded), row(lower, lower)}
}

// apply writes one instruction for each row.
func (n *neon) apply(instruction string, args ...[]register) []register {
	return n.byRow(func(operands, unneeded []register) register {
		return n.put(instruction, n.over(&n.vectors, unneeded...), operands...)
	}, args...)
}

func (n *neon) step(v *value) []register {
	if v.kind == scalar || v.kind == nothing && v.args[len(v.args)-1].kind == scalar {
		return n.scalarStep(v)
	}
	if v.kind == nothing {
		n.effect(v)
		return nil
	}
	switch v.op {
	case opLookUp:
		return n.lookUp(v)
	case opGather:
		return n.gather(v)
	case opGather4, opFollow4:
		return n.gather4(v)
	case opWeights, opFilter, opStencil, opPatch, opTaps, opSample:
		return n.filtering(v)
	}
	var args [][]register
	for _, arg := range v.args {
		args = append(args, n.rows(arg))
	}
	return n.arithmetic(v, args)
}

func (n *neon) arithmetic(v *value, args [][]register) []register {
	switch {
	case v.op == opBits:
		return args[0]
	case v.op == opVariable: // what is added to it may differ between the rows
		return []register{n.fresh("orr.16b", args[0][0], args[0][0]), n.fresh("orr.16b", args[0][1], args[0][1])}
	case v.op == opShift:
		return n.apply(fmt.Sprint("ushr.4s #", v.bits), args...)
	case v.op == opRaise:
		return n.apply(fmt.Sprint("shl.4s #", v.bits), args...)
	case v.op == opPair:
		return n.apply("trn1.8h", args...)
	case v.op == opPick && v.args[2].isZero():
		return n.apply("and.16b", args[:2]...)
	case v.op == opPick:
		return n.byRow(n.pick, args...)
	case (v.op == opMin || v.op == opMax) && v.kind == float && !isPlainBound(v):
		return n.byRow(func(r, _ []register) register {
			if v.op == opMin {
				return n.put("bsl.16b", n.fresh("fcmgt.4s", r[1], r[0]), r...)
			}
			return n.put("bsl.16b", n.fresh("fcmgt.4s", r...), r...)
		}, args...)
	default:
		return n.apply(neonInstruction(v.op, v.args[0].kind), args...)
	}
}

// isPlainBound reports a min or a max for which NEON's own is right: it differs only if the
// bound is NaN, or by putting -0 under 0.
func isPlainBound(v *value) bool {
	bound := v.args[1]
	return bound.op == opConstant && (v.op == opMax || !bound.isZero())
}

func (n *neon) pick(r, unneeded []register) register {
	to := r[0]
	if !slices.Contains(unneeded, to) || !n.expendable(to) {
		to = n.fresh("orr.16b", to, to)
	}
	return n.put("bsl.16b", to, r[1], r[2])
}

func (n *neon) effect(v *value) {
	switch v.op {
	case opAdvance:
		by := n.rows(v.args[1])
		for row, r := range n.homes[v.args[0]] {
			n.put(neonInstruction(opAdd, v.args[0].kind), r, r, by[row])
		}
	case opStoreRows:
		rows := n.rows(v.args[1])
		n.emit("FMOVQ", rows[0].whole(), n.address(v.at))
		n.emit("FMOVQ", rows[1].whole(), n.address(v.args[0].pointsAt("")))
	case opScatter4:
		n.scatter4(v)
	default:
		n.emit("FSTPQ", bothOf(n.rows(v.args[0])), n.address(v.at))
	}
}

func (n *neon) compare(x, y *value)          { n.emit("CMP", n.scalar(y), n.scalar(x)) }
func (n *neon) jump(condition, label string) { n.emit("B"+condition, label) }

func (n *neon) scalarStep(v *value) []register {
	switch v.op {
	case opAdvance:
		n.emit("ADD", n.scalar(v.args[1]), n.scalar(v.args[0]))
		return nil
	case opStore:
		n.emit("MOVD", n.scalar(v.args[0]), n.address(v.at))
		return nil
	case opPrefetch:
		n.emit("PRFM", "("+n.scalar(v.args[0])+")", "PLDL2KEEP")
		return nil
	}
	to := n.borrow(&n.scalars)
	switch v.op {
	case opArgument:
		n.emit("MOVD", v.text, to.name)
	case opLoad:
		n.emit(map[uint32]string{32: "MOVWU", 64: "MOVD"}[v.bits], n.address(v.at), to.name)
	case opElement, opIndexed:
		n.element(v, to.name)
	case opAddress:
		n.emit("ADD", "$("+v.at.offset+")", n.home(v.at.base).name, to.name)
	case opMask:
		bits := n.fresh("uzp1.8h", n.rows(v.args[0])...)
		n.put("and.16b", bits, bits, n.constant(0x00020001, 0x00080004, 0x00200010, 0x00800040))
		n.put("addv.8h", bits, bits)
		n.emit("VMOV", bits.name+".H[0]", to.name)
	default:
		n.emit("MOVD", n.scalar(v.args[0]), to.name)
	}
	return []register{to}
}

func (n *neon) element(v *value, to string) {
	base, index := n.home(v.at.base).name, n.scalar(v.args[0])
	if shift, ok := map[string]string{"1": "", "4": "<<2", "8": "<<3"}[v.text]; ok {
		n.emit("ADD", index+shift, base, to)
	} else {
		n.emit("MOVD", "$("+v.text+")", to)
		n.emit("MADD", index, base, to, to)
	}
	if v.at.offset != "" {
		n.emit("ADD", "$("+v.at.offset+")", to)
	}
}
