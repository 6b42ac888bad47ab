package native

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
)

// mergedKeys are the maps that `extends` merges key by key. Any other value,
// such as a curve or a shape, makes sense only whole, and is replaced.
var mergedKeys = []string{
	"params", "camera", "post", "bloom", "motion_blur", "pixel_art", "forces", "noise", "vortex", "attract", "floor",
	"bevel", "outline", "controls", "over_time", "ribbon", "over_life", "trail", "depth_fade", "model", "on_birth", "on_death", "on_hit", "on_update", "inherit",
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
	return EmitterName(index)
}

// EmitterName returns the name of an emitter that is given none, by its index.
func EmitterName(index int) string { return fmt.Sprintf("emitter-%d", index+1) }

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

// A setting is one --set, or one entry of an include's `set`.
type setting struct {
	path, value *kf.Node
	topLevel    bool // the path is a key of the document, whatever else has that name
}

func (l *loader) parseSetting(text string) (setting, bool) {
	name := "--set " + text
	path, value, assigned := strings.Cut(text, "=")
	place := &kf.Node{File: &kf.File{Name: name}}
	if !assigned || strings.TrimSpace(path) == "" {
		l.reader.Errorf(place, "write PATH=VALUE, as in tint=red or sparks.burst=20")
		return setting{}, false
	}
	s := setting{path: place.Word(strings.TrimSpace(path)), value: l.parser.ParseValue(name, value)}
	return s, s.value != nil
}

// apply returns the document with a setting made.
func (l *loader) apply(document *kf.Node, s setting) *kf.Node {
	if s.topLevel {
		return document.With(s.path, s.value)
	}
	path, err := FullPath(s.path.Text, document.Get("params").Names(), emitterNames(document))
	if err == nil {
		var changed *kf.Node
		if changed, err = s.put(document, path); err == nil {
			return changed
		}
	}
	l.reader.Errorf(s.path, "%v", err)
	return document
}

// firstKeys are the top-level keys that no parameter or emitter can hide from --set. Keys that
// came later give way, since a command that named a parameter must not become ambiguous.
var firstKeys = []string{
	"emitters", "version", "name", "description", "params", "extends", "include", "duration", "loop", "seed", "fps", "size",
	"background", "blend_space", "color_space", "camera", "post", "recolor", "density", "time_scale",
}

// FullPath splits a path of --set, and starts it from the top of a document that has some parameters and emitters.
// An emitter is given by its index.
func FullPath(text string, params, emitters []string) ([]string, error) {
	path := strings.Split(text, ".")
	under := ""
	if len(path) > 1 && (path[0] == "params" || path[0] == "emitters") {
		under, path = path[0], path[1:]
	}
	// An emitter's name may hold dots.
	for n := len(path); n > 1; n-- {
		if name := strings.Join(path[:n], "."); slices.Contains(emitters, name) {
			path = append([]string{name}, path[n:]...)
			break
		}
	}
	var (
		found   [][]string
		choices []string
		meant   []string
	)
	consider := func(group string, names []string, start ...string) {
		if under != "" && under != group {
			return
		}
		if choices = append(choices, names...); slices.Contains(names, path[0]) {
			found, meant = append(found, slices.Concat(start, path[1:])), append(meant, strings.TrimPrefix(group+"."+text, "."))
		}
	}
	consider("params", params, "params", path[0])
	consider("emitters", emitters, "emitters", strconv.Itoa(slices.Index(emitters, path[0])))
	if len(found) == 0 || slices.Contains(firstKeys, path[0]) {
		consider("", Keys, path[0])
	}
	switch {
	case len(found) == 0:
		return nil, fmt.Errorf("the effect has no parameter, emitter or key called %s%s", problem.Quote(path[0]), problem.Suggest(path[0], choices))
	case len(found) > 1:
		return nil, fmt.Errorf("%s is ambiguous: write %s", problem.Quote(path[0]), strings.Join(slices.DeleteFunc(meant, func(m string) bool { return m == text }), " or "))
	case found[0][0] == "extends":
		return nil, errors.New("extends cannot be set")
	}
	return found[0], nil
}

// put returns a copy of n with the setting's value at a path within it.
func (s setting) put(n *kf.Node, path []string) (*kf.Node, error) {
	if len(path) == 0 {
		return s.value, nil
	}
	if n == nil || n.Kind != kf.List {
		value, err := s.put(n.Get(path[0]), path[1:])
		return n.With(s.path.Word(path[0]), value), err
	}
	i, err := strconv.Atoi(path[0])
	if err != nil || i < 0 || i >= len(n.Items) {
		return nil, fmt.Errorf("%s is not an index of a list with %d items, counted from 0", problem.Quote(path[0]), len(n.Items))
	}
	items := slices.Clone(n.Items)
	items[i], err = s.put(items[i], path[1:])
	return n.WithItems(items), err
}
