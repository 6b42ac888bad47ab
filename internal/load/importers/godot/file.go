package godot

import (
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/load/importers"
)

// A file is a scene or a resource, cut into sections. Values stay text until they
// are asked for, as most of a scene has nothing to do with particles.
type file struct {
	*loader
	text      *importers.Text
	version   int // of Godot: 3 or 4
	sections  []*section
	resources map[string]*section // by tag and id, such as "sub_resource 1"
}

// A section is a [tag with attributes], and the properties after it. A nil one has no properties.
type section struct {
	file       *file
	tag, class string
	offset     int
	attributes map[string]*value
	properties map[string]*value
}

func (l *loader) parse(text *importers.Text) *file {
	f := &file{loader: l, text: text, version: 4, resources: map[string]*section{}}
	content := text.Content
	var current *section
	for at := skipSpace(content, 0); at < len(content) && l.Err == nil; at = skipSpace(content, at) {
		switch {
		case content[at] == ';':
			line, _, _ := strings.Cut(content[at:], "\n")
			at += len(line)
		case content[at] == '[':
			current, at = f.header(at)
		case current == nil:
			l.Failf(text, at, "expected a section such as [gd_scene]")
		default:
			at = f.pair(current.properties, at, "\n;")
		}
	}
	if len(f.sections) > 0 {
		switch written := f.sections[0].attributes["format"]; written.number(3) {
		case 2:
			f.version = 3
		case 3, 4:
		default:
			written.fail("%s is not that of Godot 3 or 4", written.text)
		}
	}
	return f
}

func skipSpace(text string, at int) int { return len(text) - len(strings.TrimLeft(text[at:], " \t\n")) }

func (f *file) header(at int) (*section, int) {
	content := f.text.Content
	s := &section{file: f, offset: at, attributes: map[string]*value{}, properties: map[string]*value{}}
	end := f.valueEnd(at+1, " \t\n]")
	s.tag = content[at+1 : end]
	for at = skipSpace(content, end); f.Err == nil && !strings.HasPrefix(content[at:], "]"); {
		at = skipSpace(content, f.pair(s.attributes, at, " \t\n]"))
	}
	s.class = s.attributes["type"].word()
	f.sections = append(f.sections, s)
	f.resources[s.tag+" "+s.attributes["id"].word()] = s
	f.count(s.offset, 1)
	f.reserve(s.offset, sectionBytes)
	return s, min(at+1, len(content))
}

// The memory of a section or a node with its maps, and of an entry in one.
const sectionBytes, valueBytes = 700, 130

// count adds some values to those of the whole scene.
func (f *file) count(offset, values int) {
	f.values += values
	if f.values > limit.EffectValues {
		f.Failf(f.text, offset, "%v", limit.Exceeded("values", float64(f.values), limit.EffectValues))
	}
	f.reserve(offset, valueBytes*int64(values))
}

func (f *file) reserve(offset int, bytes int64) {
	if f.Err != nil {
		return
	}
	if err := f.Files.Heed(limit.Reserve("the scene", bytes)); err != nil {
		f.Failf(f.text, offset, "%v", err)
	}
}

// pair reads key = value, and returns where it ends.
func (f *file) pair(into map[string]*value, at int, stops string) int {
	content := f.text.Content
	equals := f.valueEnd(at, "=\n")
	if !strings.HasPrefix(content[equals:], "=") {
		f.Failf(f.text, at, "expected key = value")
		return len(content)
	}
	start := len(content) - len(strings.TrimLeft(content[equals+1:], " \t"))
	end := f.valueEnd(start, stops)
	key := strings.TrimSpace(content[at:equals])
	into[key] = &value{file: f, key: key, text: strings.TrimSpace(content[start:end]), offset: start}
	f.count(at, 1)
	return end
}

// valueEnd returns the first of some characters that is outside all quotes and brackets.
func (f *file) valueEnd(start int, stops string) int {
	content := f.text.Content
	depth, quoted := 0, false
	for at := start; at < len(content); at++ {
		switch c := content[at]; {
		case quoted && c == '\\':
			at++
		case c == '"':
			quoted = !quoted
		case quoted:
		case depth <= 0 && strings.IndexByte(stops, c) >= 0:
			return at
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		}
	}
	if depth > 0 || quoted {
		f.Failf(f.text, start, "a bracket or a quote in this value is never closed")
	}
	return len(content)
}

func (s *section) get(key string) *value {
	v := s.peek(key)
	if v == nil {
		return nil
	}
	v.used = true
	if v.text == "null" {
		return nil
	}
	return v
}

// peek is get for a reader that does not reproduce the property.
func (s *section) peek(key string) *value {
	if s == nil {
		return nil
	}
	return s.properties[key]
}

func (s *section) is(classes ...string) bool { return s != nil && slices.Contains(classes, s.class) }
