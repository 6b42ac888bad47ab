package main

import (
	"fmt"
	"slices"
)

// The steps that have only an effect, and the variables that they change.
const (
	opVariable  op = "variable" // starts as a copy
	opAdvance   op = "advance"  // adds to a variable
	opStore     op = "store"
	opStoreRows op = "storeRows" // the upper four lanes at a place, and the lower at an address
	opScatter4  op = "scatter4"  // four values side by side, at each lane's offset in bytes
	opPrefetch  op = "prefetch"
	opLoop      op = "loop"    // while one scalar is below another
	opCompare   op = "compare" // two scalars, for the step after it
	opChoose    op = "choose"  // the first body if the first scalar was below the second, or else the other body
	opQuit      op = "quit"    // if it was below
)

// A routine is one function of assembly, as steps in order.
//
// A value is worked out when a step first needs it, and then once only within that body. But what is in
// memory is loaded at each use, so compute first whatever depends on memory that is about to change.
type routine struct {
	name, parameters string
	argumentBytes    int
	stages           []string // that it runs, if it is a kernel of shading
	gathers          bool
	scopes           []*scope // that are open: the routine's, and then those of the bodies within it
}

// A scope is a body while it is written.
type scope struct {
	owner *value // its loop or choice
	steps []*value
	known map[*value]*value // the step for each described value
	alike map[string]*value // the same by what it does
}

func newRoutine(name, parameters string, words int) *routine {
	r := &routine{name: name + "Vector", parameters: parameters, argumentBytes: 8 * words}
	r.open(nil)
	return r
}

// onJob returns a routine whose one argument is a pointer to a struct.
func onJob(name, typ string, describe func(r *routine, job place)) *routine {
	r := newRoutine(name, "job *"+typ, 1)
	job := argument("job", 0)
	r.compute(job)
	describe(r, job.pointsAt(typ))
	return r
}

func (r *routine) steps() []*value { return r.scopes[0].steps }

func (r *routine) open(owner *value) {
	r.scopes = append(r.scopes, &scope{owner: owner, known: map[*value]*value{}, alike: map[string]*value{}})
}

// add lists a value after its arguments, unless its like is listed, and returns the one that is.
func (r *routine) add(v *value) *value {
	if v == nil {
		return nil
	}
	for _, s := range r.scopes {
		if s.known[v] != nil {
			return s.known[v]
		}
	}
	step := &value{op: v.op, kind: v.kind, at: v.at, bits: v.bits, text: v.text, name: v.name}
	step.at.base = r.add(v.at.base)
	key := fmt.Sprintf("%s %d %p %s %d %s", v.op, v.kind, step.at.base, v.at.offset, v.bits, v.text)
	for _, arg := range v.args {
		step.args = append(step.args, r.add(arg))
		key += fmt.Sprintf(" %p", r.add(arg))
	}
	inner := r.scopes[len(r.scopes)-1]
	found := slices.IndexFunc(r.scopes, func(s *scope) bool { return s.alike[key] != nil })
	if found >= 0 && v.op != opVariable && v.kind != nothing {
		inner.known[v] = r.scopes[found].alike[key]
		return inner.known[v]
	}
	step.depth = len(r.scopes) - 1
	inner.known[v], inner.alike[key], inner.steps = step, step, append(inner.steps, step)
	r.gathers = r.gathers || slices.Contains([]op{opGather, opGather4, opFollow4, opScatter4}, v.op)
	if !step.isLeaf() {
		r.note(step, step)
	}
	return step
}

// note records that a step needs what a value is made of.
func (r *routine) note(step, v *value) {
	for _, input := range append([]*value{v.at.base}, v.args...) {
		switch {
		case input == nil:
		case input.isLeaf():
			r.note(step, input)
		case input.depth < step.depth:
			input.last = r.scopes[input.depth+1].owner
		default:
			input.last = step
		}
	}
}

// compute works out some values now, and not when they are first needed.
func (r *routine) compute(values ...*value) {
	for _, v := range values {
		r.add(v)
	}
}

func (r *routine) do(o op, at place, args ...*value) *value {
	return r.add(&value{op: o, kind: nothing, at: at, args: args})
}

func (r *routine) store(to place, field string, v *value) { r.do(opStore, to.in(field, ""), v) }

func (r *routine) storeRows(upper place, lower, v *value) { r.do(opStoreRows, upper, lower, v) }

func (r *routine) scatter4(to place, offsets *value, values ...*value) {
	r.do(opScatter4, to, append([]*value{offsets}, values...)...)
}

// prefetch starts to bring an address into the cache. It need not be valid.
func (r *routine) prefetch(address *value) { r.do(opPrefetch, place{}, address) }

// quitUnless ends the routine unless a truth holds in every lane.
func (r *routine) quitUnless(holds *value) {
	r.do(opCompare, place{}, holds.mask(), amount("255"))
	r.do(opQuit, place{})
}

// variable returns a value that starts as another, and can be advanced.
func (r *routine) variable(start *value) *value {
	v := apply(opVariable, start.kind, start)
	r.compute(v)
	return v
}

// advance adds to a variable. Nothing that was worked out from it changes, so this belongs at the end of a loop.
func (r *routine) advance(variable, by *value) { r.do(opAdvance, place{}, variable, by) }

func (r *routine) nest(step *value, bodies ...func()) {
	for _, describe := range bodies {
		r.open(step)
		describe()
		inner := len(r.scopes) - 1
		step.bodies, r.scopes = append(step.bodies, r.scopes[inner].steps), r.scopes[:inner]
	}
}

// walk repeats a body, and advances a scalar variable, while that is below an end.
func (r *routine) walk(variable, end *value, step string, body func()) {
	r.nest(r.do(opLoop, place{}, variable, end), func() {
		body()
		r.advance(variable, amount(step))
	})
}

// each is walk with a new variable.
func (r *routine) each(from, end *value, step string, body func(at *value)) {
	at := r.variable(from)
	r.walk(at, end, step, func() { body(at) })
}

// choose runs one of two bodies, by whether a scalar is 0.
func (r *routine) choose(by *value, ifZero, otherwise func()) {
	r.do(opCompare, place{}, by, amount("1"))
	r.nest(r.do(opChoose, place{}), ifZero, otherwise)
}
