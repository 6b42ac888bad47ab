package godot

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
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

// A value is the text of one. A nil one is absent.
type value struct {
	file      *file
	key, text string
	offset    int
	used      bool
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
	if f.values += values; f.values > limit.EffectValues {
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
	if v.used = true; v.text == "null" {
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

func (v *value) fail(message string, args ...any) {
	v.file.Failf(v.file.text, v.offset, "%s: "+message, append([]any{v.key}, args...)...)
}

var quoted = lazyregexp.New(`"(?:[^"\\]|\\.)*"`)

// word returns a value without its quotes, or what is quoted inside it.
func (v *value) word() string {
	if v == nil {
		return ""
	}
	inner := quoted().FindString(v.file.text.Use(v.offset, v.text))
	if inner == "" {
		return v.text
	}
	if text, err := strconv.Unquote(inner); err == nil {
		return text
	}
	return inner[1 : len(inner)-1]
}

func (v *value) number(otherwise float64) float64 {
	if v == nil {
		return otherwise
	}
	n, err := importers.Number(v.text)
	if err != nil {
		v.fail("%v", err)
		return otherwise
	}
	return n
}

// bits reads a mask.
func (v *value) bits(otherwise float64) uint64 { return uint64(v.within(otherwise, 0, 1<<53)) }

// items returns those of an [array], or the keys and the values of a {dictionary} by turns.
func (v *value) items() (items []*value) {
	if v == nil || !strings.ContainsAny(v.text[:min(len(v.text), 1)], "[{") || !v.file.spend(v, len(v.text)) {
		return nil
	}
	content, end := v.file.text.Content, v.offset+len(v.text)-1
	for at := skipSpace(content, v.offset+1); at < end && v.file.Err == nil; {
		stop := min(v.file.valueEnd(at, ",:]}"), end)
		items = append(items, &value{file: v.file, key: v.key, text: strings.TrimSpace(content[at:stop]), offset: at})
		v.file.spend(v, 16)
		at = skipSpace(content, stop+1)
	}
	return items
}

// entries returns those of a dictionary whose keys are names.
func (v *value) entries() map[string]*value {
	entries, items := map[string]*value{}, v.items()
	for i := 1; i < len(items); i += 2 {
		entries[items[i-1].word()] = items[i]
	}
	return entries
}

// within is a number that Godot would not accept outside some bounds.
func (v *value) within(otherwise, least, most float64) float64 {
	n := v.number(otherwise)
	if n < least || n > most {
		v.fail("%g is not from %g to %g", n, least, most)
		return otherwise
	}
	return n
}

func (v *value) flag(otherwise bool) bool {
	if v == nil {
		return otherwise
	}
	if v.text != "true" && v.text != "false" {
		v.fail("expected true or false, found %s", problem.Quote(v.text))
	}
	return v.text == "true"
}

// numbers returns those in a vector, a colour or an array, which must come in groups of some size.
func (v *value) numbers(group int) []float64 {
	if v == nil || !v.file.spend(v, len(v.text)) {
		return nil
	}
	var numbers []float64
	for word := range strings.FieldsFuncSeq(v.text, func(r rune) bool { return strings.ContainsRune("()[], \t\n", r) }) {
		if word[0] >= 'A' && word[0] <= 'Z' { // the name of a type
			continue
		}
		n, err := importers.Number(word)
		if err != nil {
			v.fail("%v", err)
			return nil
		}
		numbers = append(numbers, n)
	}
	if len(numbers)%group != 0 {
		v.fail("expected %d numbers at a time, found %d in all; is there a decimal comma?", group, len(numbers))
		return nil
	}
	return numbers
}

// tuple fills a vector or a colour from a value, if that is there.
func (v *value) tuple(into []float64) {
	if numbers := v.numbers(1); v != nil && len(numbers) != len(into) {
		v.fail("expected %d numbers, found %d; is there a decimal comma?", len(into), len(numbers))
	} else {
		copy(into, numbers)
	}
}

func (v *value) vector(axes int, otherwise vec) vec {
	v.tuple(otherwise[:axes])
	return otherwise
}

func (v *value) color() stepped.Color {
	c := white
	v.tuple(c[:])
	return c
}

var white = stepped.Color{1, 1, 1, 1}
