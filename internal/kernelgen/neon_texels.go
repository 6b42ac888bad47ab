package main

import "fmt"

func laneOf(rows []register, lane int) string {
	return fmt.Sprintf("%s.S[%d]", rows[lane/4].name, lane%4)
}

// pointer returns a register with the address of a place.
func (n *neon) pointer(p place) register {
	if p.offset == "" {
		return n.home(p.base)
	}
	to := n.borrow(&n.scalars)
	n.emit("ADD", "$("+p.offset+")", n.home(p.base).name, to.name)
	return to
}

func (n *neon) lookUp(v *value) []register {
	n.emit("FLDPQ", n.address(v.at), bothOf(neonTable))
	indices, spread, within := n.rows(v.args[0]), n.constant(0x04040404), n.constant(0x03020100)
	return n.byRow(func(r, _ []register) register {
		bytes := n.fresh("mul.4s", r[0], spread)
		return n.lookUpBytes(bytes, n.put("add.4s", bytes, bytes, within), 2)
	}, indices)
}

func (n *neon) gather(v *value) []register {
	indices, base, at := n.rows(v.args[0]), n.pointer(v.at), n.borrow(&n.scalars).name
	to := []register{n.spare(), n.spare()}
	for lane := range 8 {
		n.emit("VMOV", laneOf(indices, lane), at)
		n.emit("ADD", at+"<<2", base.name, at)
		n.emit("VLD1", "("+at+")", laneOf(to, lane))
	}
	return to
}

func (n *neon) gather4(v *value) []register {
	indices, base, at := n.rows(v.args[0]), n.pointer(v.at), n.borrow(&n.scalars)
	parts := make([]register, 8)
	for row := range 2 {
		var groups []register
		for lane := 4 * row; lane < 4*row+4; lane++ {
			to := n.spare()
			n.emit("VMOV", laneOf(indices, lane), at.name)
			if v.op == opFollow4 {
				n.line("\tMOVD (%s)(%s<<3), %[2]s\n\tCBZ %[2]s, done", base.name, at.name)
				n.emit("FMOVQ", v.text+"("+at.name+")", to.whole())
			} else {
				n.loadIndexed(to, base, at, true)
			}
			groups = append(groups, to)
		}
		for part, r := range n.transpose(groups) {
			parts[2*part+row] = r
		}
		n.giveBack(groups...)
	}
	return parts
}

func (n *neon) scatter4(v *value) {
	var columns [2][]register
	for _, arg := range v.args[1:] {
		rows := n.rows(arg)
		columns[0], columns[1] = append(columns[0], rows[0]), append(columns[1], rows[1])
	}
	offsets, at := n.rows(v.args[0]), n.borrow(&n.scalars).name
	for row := range 2 {
		groups := n.transpose(columns[row])
		for lane, group := range groups {
			n.emit("VMOV", laneOf(offsets, 4*row+lane), at)
			n.emit("ADD", n.home(v.at.base).name, at)
			n.emit("FMOVQ", group.whole(), "("+v.at.offset+")("+at+")")
		}
		n.giveBack(groups...)
	}
}

// transpose swaps the rows and columns of four registers, into four others.
func (n *neon) transpose(in []register) []register {
	out := make([]register, 4)
	for i, zip := range []string{"zip1.4s", "zip2.4s"} {
		left, right := n.put(zip, neonTable[0], in[0], in[1]), n.put(zip, neonTable[1], in[2], in[3])
		out[2*i], out[2*i+1] = n.fresh("zip1.2d", left, right), n.fresh("zip2.2d", left, right)
	}
	return out
}

// filtering works on all eight lanes at once. Texels are two registers of bytes: the left ones, and the right ones,
// each with the upper eight first. Weights are 255-f and f as such bytes across, and then as eight half words down.
// A stencil is the fractions of u and of v as half words, and the bytes of its patches that are the left texels.
// Taps are such bytes for the left texels and for the right, and then weights.
func (n *neon) filtering(v *value) []register {
	first := v.args[0]
	switch v.op {
	case opWeights:
		return n.weights(n.narrowed("uzp1.8h", first), n.narrowed("uzp1.8h", v.args[1]))
	case opFilter:
		words := n.rows(first)
		upper, lower := n.put("uzp1.8h", neonTable[0], words...), n.put("uzp2.8h", neonTable[1], words...)
		n.giveBack(words...)
		return n.filter(n.fresh("uzp1.16b", upper, lower), n.fresh("uzp2.16b", upper, lower), n.homes[v.args[1]])
	case opStencil:
		bytes := n.narrowed("uzp2.8h", v.args[1])
		n.put("mla.8h", bytes, n.narrowed("uzp2.8h", first), n.constant(0x00040004))
		n.put("uzp1.16b", bytes, bytes, bytes)
		second := (v.bits - 1) * 0x10100000 // the right half has the next patch
		n.put("add.16b", bytes, bytes, n.constant(second, second, second+0x01010101, second+0x01010101))
		return []register{n.narrowed("uzp1.8h", first), n.narrowed("uzp1.8h", v.args[1]), bytes}
	case opPatch:
		return n.patch(v)
	case opTaps:
		return n.taps(n.homes[first], v.args[1:])
	default:
		taps, patches := n.homes[first], v.args[2:]
		for i, patch := range patches {
			n.loadIndexed(neonTable[i], n.home(v.args[1]), n.home(patch), false)
		}
		return n.filter(n.lookUpBytes(n.spare(), taps[0], len(patches)), n.lookUpBytes(n.spare(), taps[1], len(patches)), taps[2:])
	}
}

func (n *neon) patch(v *value) []register {
	last, steps := n.rows(v.args[2])[0], n.rows(v.args[3])[0]
	return n.byRow(func(r, _ []register) register {
		at := n.fresh("trn2.8h", r...)
		n.put("umin.8h", at, at, last)
		return n.put("addp.4s", at, n.put("umull.4s", neonTable[0], at, steps), n.put("umull2.4s", neonTable[1], at, steps))
	}, n.rows(v.args[0]), n.rows(v.args[1]))
}

// narrowed returns the low or the high half of each lane.
func (n *neon) narrowed(instruction string, v *value) register {
	return n.fresh(instruction, n.rows(v)...)
}

// weights overwrites two registers of fractions.
func (n *neon) weights(u, v register) []register {
	n.put("uzp2.16b", u, u, u)
	n.put("ushr.8h #8", v, v)
	return []register{n.fresh("mvn.16b", u), u, n.fresh("eor.16b", v, n.constant(0x00ff00ff)), v}
}

// filter overwrites its texels.
func (n *neon) filter(left, right register, weights []register) []register {
	rows, halves := neonTable, []string{"", "2"}
	for i, half := range halves {
		n.put("umull"+half+".8h", rows[i], left, weights[0])
		n.put("umlal"+half+".8h", rows[i], right, weights[1])
	}
	to := []register{left, right}
	for i, half := range halves {
		n.put("umull"+half+".4s", to[i], rows[0], weights[2])
		n.put("umlal"+half+".4s", to[i], rows[1], weights[3])
		n.put("scvtf.4s", to[i], to[i])
	}
	return to
}

func (n *neon) taps(stencil []register, fractions []*value) []register {
	for i, f := range fractions {
		n.emit("FMOVS", n.address(f.at), neonTable[i].whole())
	}
	var sums, carries [2]register
	for axis := range sums {
		left := 0x01000100 + uint32(axis)*0x02020202
		right := left + uint32(len(fractions)-1)*0x10101010
		sums[axis] = n.lookUpBytes(n.spare(), n.constant(left, right), len(fractions))
		n.put("add.8h", sums[axis], sums[axis], stencil[axis])
		carries[axis] = n.fresh("cmhi.8h", stencil[axis], sums[axis]) // -1 where it carried
	}
	left, right := carries[1], carries[0]
	n.put("mla.8h", left, carries[0], n.constant(0x00040004)) // a column is 4 bytes on, and a row 1
	n.put("uzp1.16b", left, left, left)
	n.put("sub.16b", left, stencil[2], left)
	n.put("add.16b", right, left, n.constant(0x04040404))
	return append([]register{left, right}, n.weights(sums[0], sums[1])...)
}
