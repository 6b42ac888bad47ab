package project

import (
	"slices"
	"strings"

	kf "github.com/fxbake/fxbake/internal/load/keyfile"
)

// flagName lets a key have underscores, as those of an effect do.
func flagName(key *kf.Node) string { return strings.ReplaceAll(key.Text, "_", "-") }

// replaces reports whether a flag cancels one that it is laid over.
func replaces(name, under string) bool {
	switch name {
	case "set", "allow":
		return false
	case "seed", "seeds":
		return under == "seed" || under == "seeds"
	}
	return name == under
}

// Where a list is the value, some flags are given once for each item, some are a size, and the rest take commas.
var (
	repeatedFlags = []string{"set", "solo", "mute", "texture", "allow"}
	sizeFlags     = []string{"size", "grid", "sheet-size", "max-page"}
)

// flags turns a key and its value into the words of a command line.
func (r *reader) flags(key, value *kf.Node) []Flag {
	name := flagName(key)
	var flags []Flag
	add := func(at *kf.Node, text string) {
		flags = append(flags, Flag{Name: name, Value: text, Key: key.Place(), Place: at.Place()})
	}
	if name == "set" && value.Kind == kf.Map {
		for i, path := range value.Keys {
			add(value.Items[i], path.Text+"="+value.Items[i].String())
		}
		return flags
	}
	var texts []string
	for _, word := range r.words(key, value) {
		if slices.Contains(repeatedFlags, name) {
			add(word, word.Text)
		} else {
			texts = append(texts, word.Text)
		}
	}
	if len(texts) > 0 && slices.Contains(sizeFlags, name) {
		add(value, strings.Join(texts, "x"))
	} else if len(texts) > 0 {
		add(value, strings.Join(texts, ","))
	}
	return flags
}
