package main

import "fmt"

// byLane returns a function that loads one lane of a value into a scalar register, and returns that.
func (a *avx2) byLane(v *value) func(lane int) string {
	offset, base, to := "0", a.scratch, a.borrow(&a.scalars)
	if v.op == opLanes {
		offset, base = v.at.offset, a.home(v.at.base)
	} else {
		indices := a.register(v)
		a.emit("VMOVDQA", indices.name, "("+base.name+")")
		a.giveBack(indices)
	}
	return func(lane int) string {
		a.emit("MOVL", fmt.Sprintf("(%s+%d)(%s)", offset, 4*lane, base.name), to.name)
		return to.name
	}
}

// gather loads a lane at a time, which on most CPUs is quicker than the instruction for it.
func (a *avx2) gather(v *value) []register {
	index := a.byLane(v.args[0])
	load := func(lane int) register { return a.unary("VPBROADCASTD", a.address(v.at)+"("+index(lane)+"*4)") }
	to := load(0)
	for lane := 1; lane < 8; lane++ {
		next := load(lane)
		a.update(fmt.Sprintf("VPBLENDD $%d,", 1<<lane), to, next.name)
		a.giveBack(next)
	}
	return []register{to}
}

// gather4 loads the groups of lanes n and n+4 into one register, and transposes four of those.
func (a *avx2) gather4(v *value) []register {
	index := a.byLane(v.args[0])
	rows := []register{a.spare(), a.spare(), a.spare(), a.spare()}
	for lane := range 8 {
		i := index(lane)
		group := a.address(v.at) + "(" + i + "*8)"
		if v.op == opFollow4 {
			a.line("\tMOVQ %s, %s\n\tTESTQ %[2]s, %[2]s\n\tJZ done", group, i)
			group = v.text + "(" + i + ")"
		} else {
			a.emit("ADDQ", i, i)
		}
		if lane < 4 {
			a.emit("VMOVDQU", group, lowHalf(rows[lane]))
		} else {
			a.update("VINSERTI128 $1,", rows[lane-4], group)
		}
	}
	return a.transpose(rows)
}

func (a *avx2) scatter4(v *value) {
	var columns []register
	for _, arg := range v.args[1:] {
		columns = append(columns, a.register(arg))
	}
	rows, offset := a.transpose(columns), a.byLane(v.args[0])
	for lane := range 8 {
		to := a.address(v.at) + "(" + offset(lane) + "*1)"
		if lane < 4 {
			a.emit("VMOVDQU", lowHalf(rows[lane]), to)
		} else {
			a.emit("VEXTRACTI128 $1,", rows[lane-4].name, to)
		}
	}
}

// transpose swaps rows and columns within each half of four registers.
func (a *avx2) transpose(in []register) []register {
	zip := func(size string, x, y register) (low, high register) {
		low = a.binary("VPUNPCKL"+size, x, y.name)
		high = a.finish("VPUNPCKH"+size, x, y.name)[0]
		for _, r := range []register{x, y} {
			if r != high {
				a.giveBack(r)
			}
		}
		return low, high
	}
	low01, high01 := zip("DQ", in[0], in[1])
	low23, high23 := zip("DQ", in[2], in[3])
	first, second := zip("QDQ", low01, low23)
	third, fourth := zip("QDQ", high01, high23)
	return []register{first, second, third, fourth}
}

// rightHalf takes the lanes of a block's two right-hand columns from the second operand.
const rightHalf = "VPBLENDD $0xcc,"

// filtering keeps weights as the bytes 255-f, f, 255-f, f across, and the words 255-f, f down.
// A stencil is each lane's two fractions, with their top bits flipped, and the four bytes of a patch that it takes.
// Taps are such bytes, and then weights.
func (a *avx2) filtering(v *value) []register {
	first := v.args[0]
	switch v.op {
	case opWeights:
		return []register{a.weights(a.register(first), 0x01010101, 0x00ff00ff), a.weights(a.register(v.args[1]), 0x80018001, 0xff)}
	case opFilter:
		word := a.operand(first)
		return a.filter(word, a.over(&a.vectors, a.homes[first]...), a.homes[v.args[1]])
	case opStencil:
		u, v := a.register(first), a.register(v.args[1])
		fractions, bytes := a.binary("VPSLLD", v, "$16"), a.binary("VPSLLW", u, "$2")
		a.update("VPBLENDW $0x55,", fractions, u.name)
		a.update("VPXOR", fractions, a.constant(0x80008000))
		a.update("VPADDW", bytes, v.name)
		a.update("VPSHUFB", bytes, a.inEachLane(0x02020202))
		a.update("VPADDB", bytes, a.constant(0x05010400))
		return []register{fractions, bytes}
	case opPatch:
		word := a.binary("VPSRLD", a.register(first), "$16")
		a.update("VPBLENDW $0xaa,", word, a.operand(v.args[1]))
		a.update("VPMINUW", word, a.operand(v.args[2]))
		a.update("VPMADDWD", word, a.operand(v.args[3]))
		return []register{word}
	case opTaps:
		return a.taps(a.homes[first], v.args[1:])
	default:
		return a.sample(a.homes[first], a.home(v.args[1]), v.args[2:])
	}
}

// inEachLane returns a shuffle that takes the same bytes from each lane.
func (a *avx2) inEachLane(bytes uint32) string {
	return a.constant(bytes, bytes+0x04040404, bytes+0x08080808, bytes+0x0c0c0c0c)
}

func (a *avx2) weights(from register, bytes, flip uint32) register {
	to := a.binary("VPSHUFB", from, a.inEachLane(bytes))
	a.update("VPXOR", to, a.constant(flip))
	return to
}

func (a *avx2) filter(word string, to register, weights []register) []register {
	a.emit("VPMADDUBSW", word, weights[0].name, to.name)
	a.update("VPMADDWD", to, weights[1].name)
	a.update("VPADDD", to, a.constant(128*255*255)) // texels are stored less 128
	a.emit("VCVTDQ2PS", to.name, to.name)
	return []register{to}
}

func (a *avx2) taps(stencil []register, fractions []*value) []register {
	sum := a.unary("VPBROADCASTD", a.address(fractions[0].at))
	for _, right := range fractions[1:] {
		other := a.unary("VPBROADCASTD", a.address(right.at))
		a.update(rightHalf, sum, other.name)
		a.giveBack(other)
	}
	a.update("VPADDW", sum, stencil[0].name)
	bytes := a.binary("VPCMPGTW", stencil[0], sum.name) // -1 where a fraction carried
	a.update("VPMADDWD", bytes, a.constant(0xfffffffc)) // a column is 4 bytes on, and a row 1
	a.update("VPSHUFB", bytes, a.inEachLane(0))
	a.update("VPADDB", bytes, stencil[1].name)
	return []register{bytes, a.weights(sum, 0x01010101, 0x807f807f), a.weights(sum, 0x80038003, 0x0080007f)}
}

func (a *avx2) sample(taps []register, plane register, patches []*value) []register {
	texels := func(patch *value) register {
		r := a.unary("VBROADCASTI128", fmt.Sprintf("(%s)(%s*1)", plane.name, a.home(patch).name))
		a.update("VPSHUFB", r, taps[0].name)
		return r
	}
	word := texels(patches[0])
	for _, right := range patches[1:] {
		a.update(rightHalf, word, texels(right).name)
	}
	return a.filter(word.name, word, taps[1:])
}
