package native

import (
	"fmt"
	"slices"

	kf "github.com/fxbake/fxbake/internal/load/keyfile"
)

// mergedKeys are the maps that `extends` merges key by key. Any other value,
// such as a curve or a shape, makes sense only whole, and is replaced.
var mergedKeys = []string{
	"params", "camera", "post", "bloom", "motion_blur", "pixel_art", "forces", "noise", "vortex", "attract", "floor",
	"bevel", "outline", "controls", "over_time", "ribbon", "over_life", "trail", "depth_fade", "model",
	"gas", "light", "lit", "erode_edge", "on_birth", "on_death", "on_hit", "on_update", "inherit",
}

// namedLists are those whose items `extends` merges by name.
var namedLists = []string{"emitters", "groups"}

// extend returns a document with another laid over it.
func extend(base, own *kf.Node) *kf.Node {
	merged := overlay(base.Without("name"), own, "")
	for _, key := range namedLists {
		if first, second := base.Get(key), own.Get(key); first != nil && second != nil && second.Kind == kf.List {
			merged = merged.With(own.Word(key), second.WithItems(mergeByName(first, second)))
		}
	}
	if first, second := base.Get("include"), own.Get("include"); first != nil && second != nil {
		merged = merged.With(own.Word("include"), second.WithItems(slices.Concat(asList(first), asList(second))))
	}
	return merged
}

// mergeByName lays each item of a list over the base's item of the same name, or else adds it at the end.
func mergeByName(base, own *kf.Node) []*kf.Node {
	items, names := slices.Clone(base.Items), itemNames(base)
	var seen []string
	for _, item := range own.Items {
		name := emitterName(item, -1)
		if i := slices.Index(names, name); i >= 0 && !slices.Contains(seen, name) {
			items[i], seen = overlay(items[i], item, ""), append(seen, name)
		} else {
			items = append(items, item)
		}
	}
	return items
}

func asList(n *kf.Node) []*kf.Node {
	if n.Kind == kf.List {
		return n.Items
	}
	return []*kf.Node{n}
}

// overlay merges two maps that are the values of a key.
func overlay(base, own *kf.Node, under string) *kf.Node {
	if base == nil || base.Kind != kf.Map || own.Kind != kf.Map {
		return own
	}
	merged := *own
	merged.Keys, merged.Items = slices.Clone(base.Keys), slices.Clone(base.Items)
	places := make(map[string]int, len(base.Keys))
	for i, key := range base.Keys {
		places[key.Text] = i
	}
	for i, key := range own.Keys {
		value := own.Items[i]
		at, inherited := places[key.Text]
		if !inherited {
			merged.Keys, merged.Items = append(merged.Keys, key), append(merged.Items, value)
			continue
		}
		if under != "params" && slices.Contains(mergedKeys, key.Text) {
			value = overlay(base.Items[at], value, key.Text)
		}
		merged.Keys[at], merged.Items[at] = key, value
	}
	return &merged
}

// emitterName returns the name of the emitter at an index of its list, whether given or not.
func emitterName(e *kf.Node, index int) string {
	if name := e.Get("name"); name != nil {
		return name.Text
	}
	return defaultName(index)
}

// defaultName returns the name of an emitter that is given none, by its index.
func defaultName(index int) string { return fmt.Sprintf("emitter-%d", index+1) }

func emitterNames(document *kf.Node) []string { return itemNames(document.Get("emitters")) }

func itemNames(list *kf.Node) []string {
	var names []string
	if list != nil && list.Kind == kf.List {
		for i, e := range list.Items {
			names = append(names, emitterName(e, i))
		}
	}
	return names
}
