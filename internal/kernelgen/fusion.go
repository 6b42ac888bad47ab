package main

import (
	"slices"
	"strings"
)

// A block is what a stage works on. It notes what is stored, so that a later stage of the same kernel need not load it.
type block struct{ stores []store }

type store struct {
	to    place
	value *value
}

func (b *block) find(p place) int {
	return slices.IndexFunc(b.stores, func(s store) bool { return s.to.String() == p.String() })
}

func (b *block) load(from place, field string) *value {
	if i := b.find(from.in(field, "")); i >= 0 {
		return b.stores[i].value
	}
	return from.floats(field)
}

func (b *block) store(to place, field string, v *value) {
	s := store{to.in(field, ""), v}
	if i := b.find(s.to); i >= 0 {
		b.stores[i] = s
	} else {
		b.stores = append(b.stores, s)
	}
}

// shadeBlock adds the steps of some stages on one fragment. It works out all values, and only then stores.
func (r *routine) shadeBlock(names ...string) {
	var b block
	for _, name := range names {
		stages[slices.IndexFunc(stages, func(s stage) bool { return s.name == name })].describe(&b)
	}
	blends, locates := b.stores[len(b.stores)-1].to.base == target.base, names[len(names)-1] == "locate"
	unread := func(s store) bool {
		return blends && s.to.base != target.base || locates && strings.HasPrefix(s.to.path, spaces.path)
	}
	stores := slices.DeleteFunc(b.stores, unread)
	for _, s := range stores {
		r.compute(s.value)
	}
	for _, s := range stores {
		r.store(s.to, "", s.value)
	}
}

// stageRoutines returns a kernel for each stage, and for each common run of them.
func stageRoutines() (routines []*routine) {
	var runs []string
	for _, s := range stages {
		runs = append(runs, s.name)
	}
	for _, run := range append(runs, fusions()...) {
		names := strings.Fields(run)
		name := names[0]
		for _, next := range names[1:] {
			name += capitalised(next)
		}
		r := newRoutine(name, "fragments []fragment, s *settings", 4)
		r.stages = names
		r.compute(settings.base)
		end := fragment.plus(argument("fragments_len", 8), "fragment__size").base
		r.walk(fragment.base, end, "fragment__size", func() { r.shadeBlock(names...) })
		routines = append(routines, r)
	}
	return routines
}

func capitalised(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

// stageConstants lists some stages by their names in package raster.
func stageConstants(names []string) string {
	var constants []string
	for _, name := range names {
		constants = append(constants, "stage"+capitalised(name))
	}
	return strings.Join(constants, ", ")
}
