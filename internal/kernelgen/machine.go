package main

import (
	"fmt"
	"slices"
	"strings"
)

// A backEnd writes the instructions of one kind of CPU.
type backEnd interface {
	// step writes a step that has no body, and returns the registers of its value.
	step(v *value) []register
	// compare compares two scalars, and jump follows it, with a condition of "LT" or "GE".
	compare(a, b *value)
	jump(condition, label string)
}

// A register is one of a machine's, with its name in Go's assembly.
type register struct {
	number int
	name   string
}

// A bank is the registers of one sort.
type bank struct {
	all    []register
	fewest int // that have been free
}

// A machine is what back ends share: it walks a routine, and keeps track of registers.
type machine struct {
	listing
	backEnd
	vectors, scalars bank

	routine  *routine
	homes    map[*value][]register
	users    map[register]int
	borrowed []register // until the end of this step
	labels   int

	// What does not change in a loop is loaded before it, while registers last.
	depth  int
	held   map[string]register
	wishes []wish
}

// A wish is something that could be loaded before a loop.
type wish struct {
	key   string
	worth int
	load  func(register)
}

func numbered(prefix string, numbers ...int) (registers []register) {
	for _, n := range numbers {
		registers = append(registers, register{n, fmt.Sprint(prefix, n)})
	}
	return registers
}

func upTo(n int) (numbers []int) {
	for i := range n {
		numbers = append(numbers, i)
	}
	return numbers
}

func (m *machine) emit(instruction string, operands ...string) {
	m.line("\t%s", strings.TrimSpace(instruction+" "+strings.Join(operands, ", ")))
}

func (m *machine) start(r *routine, frame int) {
	m.routine, m.labels = r, 0
	m.homes, m.users, m.held = map[*value][]register{}, map[register]int{}, map[string]register{}
	m.line("\n// func %s(%s)\nTEXT ·%[1]s(SB), NOSPLIT, $%[3]d-%d", r.name, r.parameters, frame, r.argumentBytes)
}

func (m *machine) take(b *bank) register {
	free := slices.DeleteFunc(slices.Clone(b.all), func(r register) bool { return m.users[r] > 0 })
	if len(free) == 0 {
		panic(fmt.Sprintf("%s needs more registers like %s: split it", m.routine.name, b.all[0].name))
	}
	b.fewest = min(b.fewest, len(free)-1)
	m.users[free[0]]++
	return free[0]
}

func (m *machine) borrow(b *bank) register {
	m.borrowed = append(m.borrowed, m.take(b))
	return m.borrowed[len(m.borrowed)-1]
}

// spare returns a vector register, for this step or for its value.
func (m *machine) spare() register { return m.borrow(&m.vectors) }

// expendable reports that nothing needs a register after this step.
func (m *machine) expendable(r register) bool {
	return m.users[r] == 1 && slices.Contains(m.borrowed, r)
}

// over returns a register for the result of one instruction, which may be one of its operands.
func (m *machine) over(b *bank, operands ...register) register {
	if i := slices.IndexFunc(operands, m.expendable); i >= 0 {
		return operands[i]
	}
	return m.borrow(b)
}

// giveBack frees borrowed registers before the step ends.
func (m *machine) giveBack(registers ...register) {
	for _, r := range registers {
		if i := slices.Index(m.borrowed, r); i >= 0 {
			m.users[r]--
			m.borrowed = slices.Delete(m.borrowed, i, i+1)
		}
	}
}

// hoisted returns the register into which something was loaded before the loop, or else wishes for one.
func (m *machine) hoisted(w wish, from *value) (register, bool) {
	r, held := m.held[w.key]
	steady := from == nil || from.depth < m.depth && from.op != opVariable
	if !held && steady {
		m.wishes = append(m.wishes, w)
	}
	return r, held
}

// loaded returns a register with a constant in it, or with what is at a pointer.
func (m *machine) loaded(key string, from *value, load func(register)) register {
	r, held := m.hoisted(wish{key, 2, load}, from)
	if !held {
		r = m.spare()
		load(r)
	}
	return r
}

func distinct(registers []register) []register { return slices.Compact(slices.Clone(registers)) }

func (m *machine) run(steps []*value) {
	for _, s := range steps {
		var ending []register
		for _, v := range steps {
			if v.last == s {
				ending = append(ending, distinct(m.homes[v])...)
			}
		}
		switch {
		case s.isLeaf():
		case s.op == opLoop:
			m.loop(s)
		case s.op == opChoose:
			m.choose(s)
		default:
			m.borrowed, ending = ending, nil
			m.homes[s] = m.simple(s)
			for _, r := range distinct(m.homes[s]) {
				m.users[r]++
			}
		}
		m.borrowed = append(m.borrowed, ending...)
		m.giveBack(slices.Clone(m.borrowed)...)
	}
}

func (m *machine) simple(s *value) []register {
	switch {
	case s.kind != nothing && s.last == nil: // nothing needs it
		return nil
	case s.op == opQuit:
		m.jump("LT", "done")
		return nil
	case s.op == opCompare:
		m.compare(s.args[0], s.args[1])
		return nil
	case s.op == opPart:
		group := m.homes[s.args[0]]
		return group[int(s.bits)*len(group)/4:][:len(group)/4]
	default:
		return m.step(s)
	}
}

func (m *machine) label(name string) string {
	m.labels++
	return fmt.Sprint(name, m.labels)
}

func (m *machine) body(steps []*value) {
	m.depth++
	m.run(steps)
	m.depth--
}

func (m *machine) choose(s *value) {
	otherwise, chosen := m.label("otherwise"), m.label("chosen")
	m.jump("GE", otherwise)
	m.body(s.bodies[0])
	m.line("\tJMP %s\n\n%s:", chosen, otherwise)
	m.body(s.bodies[1])
	m.line("\n%s:", chosen)
}

func (m *machine) loop(s *value) {
	again, after := m.label("loop"), m.label("after")
	m.compare(s.args[0], s.args[1])
	m.jump("GE", after)
	var keys []string
	for w, room := m.tryOut(s); room; w, room = m.tryOut(s) {
		m.held[w.key], keys = m.take(&m.vectors), append(keys, w.key)
		w.load(m.held[w.key])
	}
	m.line("\n%s:", again)
	m.body(s.bodies[0])
	m.compare(s.args[0], s.args[1])
	m.jump("LT", again)
	m.line("\n%s:", after)
	for _, key := range keys {
		m.users[m.held[key]]--
		delete(m.held, key)
	}
}

// tryOut writes a loop's body and takes it back. It returns the body's dearest wish, if there is room for one.
// A loop with others in it leaves the room to them.
func (m *machine) tryOut(loop *value) (dearest wish, room bool) {
	if slices.ContainsFunc(loop.bodies[0], func(s *value) bool { return s.bodies != nil }) {
		return wish{}, false
	}
	length := m.Len()
	m.wishes, m.vectors.fewest = nil, len(m.vectors.all)
	m.body(loop.bodies[0])
	m.Truncate(length)
	worth := map[string]int{}
	for _, w := range m.wishes {
		worth[w.key] += w.worth
		if worth[w.key] > worth[dearest.key] {
			dearest = w
		}
	}
	return dearest, dearest.load != nil && m.vectors.fewest > 0
}

// home returns the one register of a value.
func (m *machine) home(v *value) register { return m.homes[v][0] }

// scalar returns a scalar as an operand.
func (m *machine) scalar(v *value) string {
	if v.op == opAmount {
		return "$(" + v.text + ")"
	}
	return m.home(v).name
}

// address returns a place as an operand.
func (m *machine) address(p place) string {
	registers := m.homes[p.base]
	at := "(" + registers[0].name + ")"
	if len(registers) > 1 {
		at += "(" + registers[1].name + "*" + p.base.text + ")"
	}
	if p.offset != "" {
		at = "(" + p.offset + ")" + at
	}
	return at
}

// A pool is the constants of a file, as vectors of some words each.
type pool [][]uint32

// offset returns where a vector is, in bytes.
func (p *pool) offset(words []uint32) int {
	i := slices.IndexFunc(*p, func(known []uint32) bool { return slices.Equal(known, words) })
	if i < 0 {
		i, *p = len(*p), append(*p, words)
	}
	return 4 * i * len(words)
}

func (p pool) write(out *listing) {
	words := slices.Concat(p...)
	out.line("")
	for i := 0; i < len(words); i += 2 {
		out.line("DATA constants<>+%d(SB)/8, $0x%08x%08x", 4*i, words[i+1], words[i])
	}
	if len(words) > 0 {
		out.line("GLOBL constants<>(SB), RODATA|NOPTR, $%d", 4*len(words))
	}
}

const assemblyHeader = header + "//go:build !noasm\n\n#include \"textflag.h\"\n#include \"go_asm.h\""

// pattern returns the lanes of a constant.
func (a *value) pattern() []uint32 {
	switch a.op {
	case opColumn:
		return slices.Repeat([]uint32{0, 1, 2 & a.bits, 3 & a.bits}, 2)
	case opRow:
		return []uint32{0, 0, 0, 0, 1, 1, 1, 1}
	case opLane:
		return []uint32{0, 1, 2, 3, 4, 5, 6, 7}
	default:
		return slices.Repeat([]uint32{a.bits}, 8)
	}
}
