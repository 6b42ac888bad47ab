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

// flagSettings returns those of the options that replace a top-level key.
func (o *Options) flagSettings() (settings []setting) {
	rotate := ""
	if o.Rotate != nil {
		rotate = strconv.FormatFloat(*o.Rotate, 'f', -1, 64)
	}
	for _, given := range [][2]string{{"recolor", o.Recolor}, {"rotate", rotate}, {"mirror", o.Mirror}} {
		if key, value := given[0], given[1]; value != "" {
			flag := &kf.Node{File: &kf.File{Name: "--" + key}}
			settings = append(settings, setting{path: flag.Word(key), value: flag.Word(value), topLevel: true})
		}
	}
	return settings
}

// apply returns the document with a setting made.
func (l *loader) apply(document *kf.Node, s setting) *kf.Node {
	if s.topLevel {
		return document.With(s.path, s.value)
	}
	path, err := fullPath(s.path.Text, document.Get("params").Names(), emitterNames(document))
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

// fullPath splits a path of --set, and starts it from the top of a document that has some parameters and emitters.
// An emitter is given by its index.
func fullPath(text string, params, emitters []string) ([]string, error) {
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
		choices = append(choices, names...)
		if slices.Contains(names, path[0]) {
			found, meant = append(found, slices.Concat(start, path[1:])), append(meant, strings.TrimPrefix(group+"."+text, "."))
		}
	}
	consider("params", params, "params", path[0])
	consider("emitters", emitters, "emitters", strconv.Itoa(slices.Index(emitters, path[0])))
	if len(found) == 0 || slices.Contains(firstKeys, path[0]) {
		consider("", Keys, path[0])
	}
	switch first := problem.Quote(path[0]); {
	case len(found) == 0:
		return nil, fmt.Errorf("the effect has no parameter, emitter or key called %s%s", first, problem.Suggest(path[0], choices))
	case len(found) > 1:
		meant = slices.DeleteFunc(meant, func(m string) bool { return m == text })
		return nil, fmt.Errorf("%s is ambiguous: write %s", first, strings.Join(meant, " or "))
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
