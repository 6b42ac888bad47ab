package keyfile

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/problem"
)

// NumberPattern matches a decimal number. Numbers are read from their text, so 045 is 45.
const NumberPattern = `[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`

var (
	decimal      = lazyregexp.New(`^` + NumberPattern + `$`)
	decimalComma = lazyregexp.New(`^[+-]?\d+,\d+$`)
	notFinite    = lazyregexp.New(`(?i)^[+-]?\.?(nan|inf|infinity)$`)
)

// Number returns the type of a number from low to high, which may be written as arithmetic.
func Number(low, high float64) Type[float64] {
	written := &Schema{Type: "string", Pattern: `^` + NumberPattern + `$|` + arithmeticPattern}
	schema := AnyOf(&Schema{Type: "number", Minimum: &low, Maximum: &high}, written)
	return Type[float64]{Label: "number", Schema: schema, Parse: between(low, high)}
}

func between(low, high float64) func(*Reader, *Node) float64 {
	return func(r *Reader, n *Node) float64 {
		text := strings.TrimSpace(n.Text)
		value, shown := 0.0, fmt.Sprintf("%.40s", text)
		if decimal().MatchString(text) {
			value, _ = strconv.ParseFloat(text, 64) // out of range gives an infinity, which the bounds refuse
		} else {
			steps, known := compile(text), false
			if steps == nil {
				r.refuseNumber(n, text)
				return low
			}
			value, known = r.calculate(n, steps)
			if !known {
				return low
			}
			shown += fmt.Sprintf(", which is %g,", value)
		}
		if value >= low && value <= high {
			return value
		}
		r.Invalid(n, "%s is out of range: it must be from %s to %s", shown, formatBound(low), formatBound(high))
		return low
	}
}

// refuseNumber records why some text is not a number.
func (r *Reader) refuseNumber(n *Node, text string) {
	switch {
	case decimalComma().MatchString(text):
		r.Invalid(n, "%s has a decimal comma: write %s", text, strings.Replace(text, ",", ".", 1))
	case notFinite().MatchString(text):
		r.Invalid(n, "%s is not a finite number (NaN and infinity are not allowed)", text)
	case strings.Contains(text, ".."):
		r.Invalid(n, "this takes one number, not a range")
	case strings.Contains(text, "$"):
		r.Expected(n, "a number, or arithmetic with + - * / and brackets")
	default:
		r.Expected(n, "a number")
	}
}

func formatBound(bound float64) string {
	if math.Abs(bound) >= 1e6 {
		return strconv.FormatFloat(bound, 'f', -1, 64) + " (the limit)"
	}
	return strconv.FormatFloat(bound, 'f', -1, 64)
}

// Whole returns the type of a whole number from low to high. The result of arithmetic is rounded.
func Whole(low, high int) Type[int] {
	t := Then(Number(float64(low), float64(high)), func(r *Reader, n *Node, value float64) int {
		if value != math.Floor(value) && !arithmetic().MatchString(n.Text) {
			r.Expected(n, "a whole number")
		}
		return int(math.Round(value))
	})
	t.Label = "whole number"
	return t
}

// Word is any scalar, with its place.
var Word = Type[*Node]{Label: "text", Schema: AnyOf(&Schema{Type: "string"}, &Schema{Type: "number"}), Parse: func(r *Reader, n *Node) *Node {
	if n.Kind != Scalar {
		r.Expected(n, "text")
	}
	return n
}}

// Text is any scalar.
var Text = Convert(Word, func(n *Node) string { return n.Text })

// Any is a node of any shape, to be read later.
func Any(label string, schema *Schema) Type[*Node] {
	return Type[*Node]{Label: label, Schema: schema, Parse: func(_ *Reader, n *Node) *Node { return n }}
}

// Bool is true or false; yes, no, on and off are taken too.
var Bool = Type[bool]{Label: "true or false", Schema: &Schema{Type: "boolean"}, Parse: func(r *Reader, n *Node) bool {
	switch strings.ToLower(n.Text) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
	default:
		r.Expected(n, "true or false")
	}
	return false
}}

// A Choice is a word of an Enum, and what it stands for.
type Choice[V any] struct {
	Word  string
	Value V
}

// Enum returns the type of a word from a list, in any letter case.
func Enum[V any](choices ...Choice[V]) Type[V] {
	words := make([]string, len(choices))
	for i, c := range choices {
		words[i] = c.Word
	}
	label := "`" + strings.Join(words, "`, `") + "`"
	return Type[V]{Label: label, Schema: &Schema{Enum: words}, Parse: func(r *Reader, n *Node) (none V) {
		for _, c := range choices {
			if Says(c.Word)(n) {
				return c.Value
			}
		}
		r.Invalid(n, "%s is not a choice here%s", n.Describe(), problem.Suggest(n.Text, words))
		return none
	}}
}

// ListOf returns the type of a list with from least to most items.
func ListOf[V any](item Type[V], least, most int) Type[[]V] {
	what := fmt.Sprintf("a list of %d to %d items", least, most)
	if least == most {
		what = fmt.Sprintf("a list of %d items", least)
	}
	schema := &Schema{Type: "array", Items: AnyOf(item.Schema), MinItems: least, MaxItems: most}
	return Type[[]V]{Label: "list of " + item.Label, Schema: schema, Sections: item.Sections, Parse: func(r *Reader, n *Node) []V {
		switch {
		case n.Kind != List:
			r.Expected(n, "a list")
			return nil
		case len(n.Items) > most && most > 4:
			r.Invalid(n, "%d items is past the limit of %d", len(n.Items), most)
			return nil
		case len(n.Items) < least || len(n.Items) > most:
			r.Invalid(n, "expected %s, found %d", what, len(n.Items))
			return nil
		}
		values := make([]V, len(n.Items))
		for i, node := range n.Items {
			values[i] = item.Read(r, node)
		}
		return values
	}}
}

// OneOrMore returns the type of a list, in which a single item may stand without the brackets.
func OneOrMore[V any](item Type[V], most int) Type[[]V] {
	return Either(item.Label+", or a list", Is(List), ListOf(item, 0, most), Convert(item, func(v V) []V { return []V{v} }))
}

// Labelled returns a type with another label.
func Labelled[V any](label string, t Type[V]) Type[V] {
	t.Label = label
	return t
}
