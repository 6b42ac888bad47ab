package project

import (
	"cmp"
	"strings"

	"github.com/fxbake/fxbake/internal/job"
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
	var syntax job.Syntax
	if setting := job.Lookup(job.Render|job.Sheet, name); setting != nil {
		syntax = setting.Syntax
	}
	var texts []string
	for _, word := range r.words(key, value) {
		if syntax.Repeats && syntax.Joiner == "" {
			add(word, word.Text)
		} else {
			texts = append(texts, word.Text)
		}
	}
	if len(texts) > 0 {
		add(value, strings.Join(texts, cmp.Or(syntax.Joiner, ",")))
	}
	return flags
}
