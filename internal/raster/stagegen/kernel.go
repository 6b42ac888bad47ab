package main

import (
	"fmt"
	"slices"
	"strings"
)

// A block is what a stage works on. It notes what is stored, so that a later stage of the same kernel need not load it.
type block struct{ stores []store }

type store struct {
	to    place
	value *value
}

func (p place) String() string {
	if p.base == nil {
		return ""
	}
	return p.base.name + p.path
}

func (b *block) find(p place) int {
	return slices.IndexFunc(b.stores, func(s store) bool { return s.to.String() == p.String() })
}

func (b *block) load(from place, field string) *value {
	if i := b.find(from.in(field, "")); i >= 0 {
		return b.stores[i].value
	}
	return from.lanes(field)
}

func (b *block) store(to place, field string, v *value) {
	s := store{to.in(field, ""), v}
	if i := b.find(s.to); i >= 0 {
		b.stores[i] = s
	} else {
		b.stores = append(b.stores, s)
	}
}

// A kernel is one or more stages, as a loop over fragments. Each turn finds the pointers,
// works out the values in order, and only then stores: so a load may be repeated at any time.
type kernel struct {
	name     string
	stages   []string
	pointers []*pointer
	values   []*value // no two are alike
	uses     map[*value]int
	stores   []store

	known map[*value]*value
	alike map[string]*value
}

func compile(names ...string) kernel {
	k := kernel{name: names[0], stages: names, uses: map[*value]int{}, known: map[*value]*value{}, alike: map[string]*value{}}
	var b block
	for i, name := range names {
		stageNamed(name).describe(&b)
		if i > 0 {
			k.name += strings.ToUpper(name[:1]) + name[1:]
		}
	}
	blends, locates := b.stores[len(b.stores)-1].to.base == target.base, names[len(names)-1] == "locate"
	for _, s := range b.stores {
		if (blends && s.to.base != target.base) || (locates && strings.HasPrefix(s.to.path, spaces.path)) {
			continue // no later stage reads it
		}
		s.value = k.add(s.value)
		k.uses[s.value]++
		k.need(s.to.base)
		k.stores = append(k.stores, s)
	}
	return k
}

func stageNamed(name string) stage {
	return stages[slices.IndexFunc(stages, func(s stage) bool { return s.name == name })]
}

// add lists a value after its arguments, unless its like is listed, and returns the one that is.
func (k *kernel) add(v *value) *value {
	if listed := k.known[v]; listed != nil {
		return listed
	}
	fresh := &value{op: v.op, kind: v.kind, at: v.at, bits: v.bits}
	key := fmt.Sprint(v.op, v.kind, v.at, v.bits)
	for _, arg := range v.args {
		arg = k.add(arg)
		fresh.args, key = append(fresh.args, arg), fmt.Sprintf("%s %p", key, arg)
	}
	if k.alike[key] == nil {
		k.need(v.at.base)
		k.alike[key], k.values = fresh, append(k.values, fresh)
		for _, arg := range fresh.args {
			k.uses[arg]++
		}
	}
	k.known[v] = k.alike[key]
	return k.known[v]
}

// need lists a pointer after those that it is found from.
func (k *kernel) need(p *pointer) {
	if p == nil || p.from.base == nil || slices.Contains(k.pointers, p) {
		return
	}
	k.need(p.from.base)
	k.pointers = append(k.pointers, p)
}
