package godot

import (
	"encoding/base64"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// A value is the text of one. A nil one is absent.
type value struct {
	file      *file
	key, text string
	offset    int
	used      bool
}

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

// within is a number that Godot would not accept outside some bounds.
func (v *value) within(otherwise, least, most float64) float64 {
	n := v.number(otherwise)
	if n < least || n > most {
		v.fail("%g is not from %g to %g", n, least, most)
		return otherwise
	}
	return n
}

// whole is within, for a count or a choice.
func (v *value) whole(otherwise, least, most float64) int {
	return int(v.within(otherwise, least, most))
}

// bits reads a mask.
func (v *value) bits(otherwise float64) uint64 { return uint64(v.within(otherwise, 0, 1<<53)) }

func (v *value) flag(otherwise bool) bool {
	if v == nil {
		return otherwise
	}
	if v.text != "true" && v.text != "false" {
		v.fail("expected true or false, found %s", problem.Quote(v.text))
	}
	return v.text == "true"
}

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

// ofType returns the value if it is written with the name of a type, and else nil.
func (v *value) ofType(name string) *value {
	if v == nil || !strings.HasPrefix(v.text, name) {
		return nil
	}
	return v
}

// bytes returns those of a PackedByteArray, or none if it is absent or damaged.
func (v *value) bytes() []byte {
	if v == nil {
		return nil
	}
	_, written, _ := strings.Cut(strings.TrimSuffix(v.text, ")"), "(")
	data, _ := byteArray(written)
	return data
}

// byteArray reads numbers, or the base64 that Godot 4.3 and later write.
func byteArray(written string) ([]byte, error) {
	if encoded, isText := strings.CutPrefix(strings.TrimSpace(written), `"`); isText {
		return base64.StdEncoding.DecodeString(strings.TrimSuffix(encoded, `"`))
	}
	var data []byte
	for word := range strings.SplitSeq(written, ",") {
		n, err := strconv.ParseUint(strings.TrimSpace(word), 10, 8)
		if err != nil {
			return nil, err
		}
		data = append(data, byte(n))
	}
	return data, nil
}
