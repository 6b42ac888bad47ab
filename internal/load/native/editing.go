package native

import (
	"slices"

	kf "github.com/fxbake/fxbake/internal/load/keyfile"
)

// Form describes every key of an effect, for an editor.
func Form() *kf.Form { return documentType.Schema.Form() }

// Extend returns a document with another laid over it, as `extends` does. base may be nil.
func Extend(base, own *kf.Node) *kf.Node {
	if base == nil {
		return own
	}
	return extend(base, own)
}

// Set returns a document with a change that is written as for --set.
func Set(document *kf.Node, text string) (*kf.Node, error) {
	l := new(loader)
	if s, ok := l.parseSetting(text); ok {
		document = l.apply(document, s)
	}
	return document, slices.Concat(l.parser.Problems, l.reader.Problems).Err()
}

// Subtract undoes Extend: it returns what a file must hold to give a document when it is laid over a base. That is as like
// own, which the file held before, as it can be. It is nil if no file can, since none can take a key away or reorder a list.
func Subtract(want, base, own *kf.Node) *kf.Node {
	return subtractMap(want, base.Without("name").Without("extends"), own, "")
}

// subtractMap undoes overlay. own may be nil, or not a map.
func subtractMap(want, base, own *kf.Node, under string) *kf.Node {
	if slices.ContainsFunc(base.Names(), func(key string) bool { return want.Get(key) == nil }) {
		return nil
	}
	rest := *want
	rest.Keys, rest.Items = nil, nil
	for _, key := range keyOrder(want, own) {
		wanted, inherited, held := want.Get(key), base.Get(key), own.Get(key)
		value := wanted
		switch {
		case inherited == nil:
		case wanted.Equal(inherited) && !wanted.Equal(held) && !restates(held, inherited, key):
			continue
		case under == "" && key == "include":
			value = subtractIncludes(wanted, inherited, held)
		case under == "" && slices.Contains(namedLists, key) && wanted.Kind == kf.List:
			value = subtractNamed(wanted, inherited, held, key == "emitters")
		case under != "params" && slices.Contains(mergedKeys, key) && wanted.Kind == kf.Map && inherited.Kind == kf.Map:
			value = subtractMap(wanted, inherited, held, key)
		}
		if value == nil {
			return nil
		}
		rest.Keys, rest.Items = append(rest.Keys, want.Word(key)), append(rest.Items, value)
	}
	return &rest
}

// restates reports whether a file's value for a key changes nothing. Then the user wants it there for some other reason.
func restates(held, inherited *kf.Node, key string) bool {
	if held == nil {
		return false
	}
	base := held.Word(key).With(held.Word(key), inherited)
	return extend(base, base.With(held.Word(key), held)).Equal(base)
}

// keyOrder returns the keys of want. Those that the file held keep their order, and new ones go above its long list of emitters.
func keyOrder(want, own *kf.Node) []string {
	keys := slices.DeleteFunc(own.Names(), func(key string) bool { return want.Get(key) == nil })
	for _, key := range want.Names() {
		at := slices.Index(keys, "emitters")
		if at < 0 {
			at = len(keys)
		}
		if own.Get(key) == nil {
			keys = slices.Insert(keys, at, key)
		}
	}
	return keys
}

func subtractIncludes(want, base, own *kf.Node) *kf.Node {
	all, inherited := asList(want), asList(base)
	if len(all) < len(inherited) || !slices.EqualFunc(all[:len(inherited)], inherited, (*kf.Node).Equal) {
		return nil
	}
	rest := all[len(inherited):]
	if len(rest) == 1 && own != nil && own.Kind != kf.List {
		return rest[0]
	}
	return want.WithItems(rest)
}

// subtractNamed undoes the merging of a list by name. With canDisable, an inherited item that is not wanted is disabled.
func subtractNamed(want, base, own *kf.Node, canDisable bool) *kf.Node {
	var held []*kf.Node
	if own != nil {
		held = own.Items
	}
	wanted, inherited := itemNames(want), itemNames(base)
	changes, next := map[string]*kf.Node{}, 0
	for i, name := range inherited {
		change := want.Word(name).With(want.Word("name"), want.Word(name))
		var before *kf.Node
		if at := slices.IndexFunc(held, func(item *kf.Node) bool { return emitterName(item, -1) == name }); at >= 0 {
			before = held[at]
		}
		switch at := slices.Index(wanted, name); {
		case at < 0 && canDisable:
			change = change.With(want.Word("enabled"), want.Word("false"))
		case at != next:
			return nil
		default:
			named := overlay(change, want.Items[at], "")
			change, next = subtractMap(named, base.Items[i].Without("name"), before, "item"), next+1
		}
		if change == nil {
			return nil
		}
		if len(change.Keys) > 1 || change.Equal(before) {
			changes[name] = change
		}
	}
	return want.WithItems(inOldPlaces(held, inherited, changes, want.Items[next:]))
}

// inOldPlaces lists the changes to inherited items and the added items, mingled as the file had them.
func inOldPlaces(held []*kf.Node, inherited []string, changes map[string]*kf.Node, added []*kf.Node) (items []*kf.Node) {
	place := func(name string) {
		if change := changes[name]; change != nil {
			items = append(items, change)
			delete(changes, name)
		}
	}
	for _, item := range held {
		if name := emitterName(item, -1); slices.Contains(inherited, name) {
			place(name)
		} else if len(added) > 0 {
			items, added = append(items, added[0]), added[1:]
		}
	}
	for _, name := range inherited {
		place(name)
	}
	return append(items, added...)
}
