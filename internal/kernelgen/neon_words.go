package main

import (
	"fmt"
	"strconv"
	"strings"
)

// Go's assembler lacks most of NEON, so instructions are written as words. These are their encodings in
// the Arm Architecture Reference Manual, with all registers 0. A widening one is named for its result.
var neonWords = map[string]uint32{
	"fadd.4s": 0x4e20d400, "fsub.4s": 0x4ea0d400, "fmul.4s": 0x6e20dc00, "fdiv.4s": 0x6e20fc00,
	"fcmgt.4s": 0x6ea0e400, "fcmge.4s": 0x6e20e400, "fminnm.4s": 0x4ea0c400, "fmaxnm.4s": 0x4e20c400,
	"fabs.4s": 0x4ea0f800, "fsqrt.4s": 0x6ea1f800, "frintm.4s": 0x4e219800, "scvtf.4s": 0x4e21d800, "fcvtzs.4s": 0x4ea1b800,

	"add.4s": 0x4ea08400, "sub.4s": 0x6ea08400, "mul.4s": 0x4ea09c00, "abs.4s": 0x4ea0b800,
	"smin.4s": 0x4ea06c00, "smax.4s": 0x4ea06400, "cmgt.4s": 0x4ea03400,
	"umin.8h": 0x6e606c00, "addp.4s": 0x4ea0bc00,
	"add.8h": 0x4e608400, "mla.8h": 0x4e609400, "cmhi.8h": 0x6e603400, "addv.8h": 0x4e71b800,
	"add.16b": 0x4e208400, "sub.16b": 0x6e208400,
	"umull.8h": 0x2e20c000, "umull2.8h": 0x6e20c000, "umlal.8h": 0x2e208000, "umlal2.8h": 0x6e208000,
	"umull.4s": 0x2e60c000, "umull2.4s": 0x6e60c000, "umlal.4s": 0x2e608000, "umlal2.4s": 0x6e608000,

	"and.16b": 0x4e201c00, "orr.16b": 0x4ea01c00, "eor.16b": 0x6e201c00, "mvn.16b": 0x6e205800, "bsl.16b": 0x6e601c00,
	"shl.4s": 0x4f205400, "ushr.4s": 0x6f400400, "ushr.8h": 0x6f200400,

	"uzp1.16b": 0x4e001800, "uzp2.16b": 0x4e005800, "uzp1.8h": 0x4e401800, "uzp2.8h": 0x4e405800,
	"trn1.8h": 0x4e402800, "trn2.8h": 0x4e406800,
	"zip1.4s": 0x4e803800, "zip2.4s": 0x4e807800, "zip1.2d": 0x4ec03800, "zip2.2d": 0x4ec07800,
}

// put writes an instruction, whose name may end with a shift, as in "shl.4s #2". It returns the register of the result.
func (n *neon) put(instruction string, to register, operands ...register) register {
	name, shift, shifts := strings.Cut(instruction, " #")
	word, known := neonWords[name]
	if !known {
		panic("NEON has no " + instruction)
	}
	word |= uint32(to.number)
	text := fmt.Sprintf("%s v%d", name, to.number)
	for i, r := range operands {
		word |= uint32(r.number) << [...]int{5, 16}[i]
		text += fmt.Sprint(", v", r.number)
	}
	if shifts {
		bits, _ := strconv.Atoi(shift)
		if strings.HasPrefix(name, "ushr") {
			bits = -bits
		}
		word, text = uint32(int(word)+bits<<16), text+", #"+shift
	}
	n.line("\tWORD $0x%08x // %s", word, text)
	return to
}

// fresh writes an instruction whose result goes to a spare register.
func (n *neon) fresh(instruction string, operands ...register) register {
	return n.put(instruction, n.spare(), operands...)
}

// loadIndexed loads 16 bytes from a base plus an offset, or with scaled, plus 16 times an index.
func (n *neon) loadIndexed(to, base, index register, scaled bool) {
	word, shift := 0x3ce06800|index.number<<16|base.number<<5|to.number, ""
	if scaled {
		word, shift = word|1<<12, ", lsl #4"
	}
	n.line("\tWORD $0x%08x // ldr q%d, [x%d, x%d%s]", word, to.number, base.number, index.number, shift)
}

// lookUpBytes takes bytes from the first one or two registers of neonTable.
func (n *neon) lookUpBytes(to, indices register, registers int) register {
	table := neonTable[0].name + ".B16"
	if registers == 2 {
		table += ", " + neonTable[1].name + ".B16"
	}
	n.emit("VTBL", indices.name+".B16", "["+table+"]", to.name+".B16")
	return to
}
