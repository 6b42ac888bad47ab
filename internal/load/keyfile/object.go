package keyfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
)

// Required stands in place of the default of a key that must be given.
const Required = "required"

// A Section documents one map of keys.
type Section struct {
	Title string
	Keys  []KeyDoc
}

// A KeyDoc documents a key.
type KeyDoc struct{ Name, Label, Default, Meaning string }

// A Field is a key of a map that is read into a T.
type Field[T any] struct {
	KeyDoc
	schema   *Schema
	sections []*Section
	read     func(*Reader, *Node, *T)
}

// Key describes a key: its name, its default as the manual shows it, its meaning, its type, and where its value goes.
func Key[T, V any](name, byDefault, meaning string, t Type[V], store func(*T, V)) Field[T] {
	return Field[T]{KeyDoc{name, t.Label, byDefault, meaning}, t.Schema, t.Sections, func(r *Reader, n *Node, into *T) {
		before := len(r.Problems)
		if value := t.Read(r, n); (len(r.Problems) == before || t.Partial) && !r.exhausted() {
			store(into, value)
		}
	}}
}

// Partial returns a type whose value is kept after a mistake, so that later checks can find more.
func Partial[V any](t Type[V]) Type[V] {
	t.Partial = true
	return t
}

// Object returns the type of a map of keys. start gives the value before any key is read, and may be nil.
func Object[T any](title string, start func(*Node) T, fields ...Field[T]) Type[T] {
	section := &Section{Title: title}
	t := Type[T]{
		Label:    fmt.Sprintf("[%s](#%s)", title, strings.NewReplacer(" ", "-", "'", "").Replace(title)),
		Schema:   &Schema{Type: "object", Properties: map[string]*Schema{}, Closed: new(bool)},
		Sections: []*Section{section},
	}
	for _, f := range fields {
		section.Keys, t.Sections = append(section.Keys, f.KeyDoc), append(t.Sections, f.sections...)
		t.Schema.Properties[f.Name] = AnyOf(f.schema)
		t.Schema.Properties[f.Name].Description = f.Meaning
	}
	t.Schema.keys = section.Keys
	t.Parse = func(r *Reader, n *Node) (value T) {
		if start != nil {
			value = start(n)
		}
		if n.Kind != Map {
			r.Expected(n, "a map with keys such as "+fields[0].Name)
			return value
		}
		outer, before := r.key, len(r.Problems)
		for i, key := range n.Keys {
			if f := slices.IndexFunc(fields, func(f Field[T]) bool { return f.Name == key.Text }); f >= 0 {
				r.key = key.Text
				fields[f].read(r, n.Items[i], &value)
			} else {
				r.Errorf(key, "unknown key %s%s", key.Describe(), r.hint(key.Text, t.Sections))
			}
		}
		r.key = outer
		for _, f := range fields {
			if f.Default == Required && n.Get(f.Name) == nil && len(r.Problems) == before {
				r.Invalid(n, "%q is missing", f.Name)
			}
		}
		return value
	}
	return t
}

// Names returns the names of the section's keys.
func (s *Section) Names() []string {
	names := make([]string, len(s.Keys))
	for i, k := range s.Keys {
		names[i] = k.Name
	}
	return names
}

// hint suggests a key of the first section, or else says in which of the others the key belongs.
func (r *Reader) hint(key string, sections []*Section) string {
	if len(r.Problems) > mostHints {
		return ""
	}
	near := problem.Nearest(key, sections[0].Names())
	for _, s := range sections[1:] {
		if slices.Contains(s.Names(), key) && (near == "" || len(key) > 5) {
			return fmt.Sprintf("; it belongs under %s", s.Title)
		}
	}
	for _, s := range sections[1:] {
		if inner := problem.Nearest(key, s.Names()); near == "" && inner != "" {
			return fmt.Sprintf("; did you mean %q? It belongs under %s", inner, s.Title)
		}
	}
	return problem.Suggest(key, sections[0].Names())
}

// Reference returns the sections as Markdown tables, each once.
func Reference(sections []*Section) string {
	var page strings.Builder
	for i, s := range sections {
		if slices.IndexFunc(sections, func(o *Section) bool { return o.Title == s.Title }) < i {
			continue
		}
		fmt.Fprintf(&page, "\n## %s\n\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n", s.Title)
		for _, k := range s.Keys {
			fmt.Fprintf(&page, "| `%s` | %s | %s | %s |\n", k.Name, k.Label, k.Default, k.Meaning)
		}
	}
	return page.String()
}
