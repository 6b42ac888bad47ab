package native

import (
	"cmp"
	"math"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
)

const (
	huge      = 1e9  // bounds lengths, speeds and angles, so that float32 cannot overflow
	tiny      = 1e-6 // stands for "more than 0"
	mostItems = 1024 // of a list of stops or choices
)

var (
	anyNumber   = kf.Number(-huge, huge)
	nonNegative = kf.Number(0, huge)
	positive    = kf.Number(tiny, huge)
	share       = kf.Number(0, 1)
	seconds     = timeFrom(0)
	someSeconds = timeFrom(tiny)
)

func timeFrom(least float64) kf.Type[particles.Time] {
	return kf.Labelled("seconds", kf.Convert(kf.Number(least, limit.Seconds), particles.Seconds))
}

// choice is a word of an enum.
func choice[V any](word string, value V) kf.Choice[V] { return kf.Choice[V]{Word: word, Value: value} }

// orSwitch returns the type of a map of keys, for which true stands for an empty one. false gives nil.
func orSwitch[V any](keys kf.Type[V]) kf.Type[*V] {
	return kf.Either("true, false or "+keys.Label, kf.Is(kf.Map),
		kf.Convert(keys, func(v V) *V { return &v }),
		kf.Then(kf.Bool, func(r *kf.Reader, _ *kf.Node, on bool) *V {
			if !on {
				return nil
			}
			return new(keys.Parse(r, &kf.Node{Kind: kf.Map}))
		}))
}

// axesType says which of x and y something applies to.
var axesType = kf.Enum(choice("none", [2]bool{}),
	choice("x", [2]bool{true, false}), choice("y", [2]bool{false, true}), choice("xy", [2]bool{true, true}))

// rangeEnds splits "a..b". It returns nil, having recorded why, for a range that is written wrongly.
func rangeEnds(r *kf.Reader, n *kf.Node) []*kf.Node {
	low, high, _ := strings.Cut(n.Text, "..")
	low, high = strings.TrimSpace(low), strings.TrimSpace(high)
	switch {
	case strings.Contains(n.Text, "..."):
		r.Invalid(n, "%s is ambiguous: a range has two dots, as in 0..5 or 0..0.5", n.Describe())
	case low == "" || high == "" || strings.Contains(high, ".."):
		r.Invalid(n, "%s is not a range: it needs two ends, as in 1..2", n.Describe())
	default:
		return []*kf.Node{n.Word(low), n.Word(high)}
	}
	return nil
}

func isRange(n *kf.Node) bool { return n.Kind == kf.Scalar && strings.Contains(n.Text, "..") }

var rangeSchema = &kf.Schema{Type: "string", Pattern: `\.\.`}

// endsOf returns the type of a range, as its two ends. One value is both.
func endsOf[V any](label string, end kf.Type[V]) kf.Type[[2]V] {
	both := kf.Type[[2]V]{Schema: rangeSchema, Parse: func(r *kf.Reader, n *kf.Node) (values [2]V) {
		for i, node := range rangeEnds(r, n) {
			values[i] = end.Read(r, node)
		}
		return values
	}}
	return kf.Either(label, isRange, both, kf.Convert(end, func(v V) [2]V { return [2]V{v, v} }))
}

// extentOf is endsOf for a range that must not run backwards.
func extentOf[V cmp.Ordered](label string, end kf.Type[V]) kf.Type[[2]V] {
	return kf.Then(endsOf(label, end), func(r *kf.Reader, n *kf.Node, ends [2]V) [2]V {
		if ends[0] > ends[1] {
			r.Invalid(n, "the range runs backwards: put the lower end first")
		}
		return ends
	})
}

// orPick adds the form {pick: [a, b]} to a type.
func orPick[V any](single kf.Type[V], pick func([]V) V) kf.Type[V] {
	var whole kf.Type[V]
	item := single
	item.Parse = func(r *kf.Reader, n *kf.Node) V { return whole.Parse(r, n) }
	picks := kf.Object("pick", nil, kf.Key("pick", kf.Required, "Each particle gets one of these, with equal chances.",
		kf.ListOf(item, 1, mostItems), func(v *V, choices []V) { *v = pick(choices) }))
	picks.Sections = nil // the table of value forms describes it
	whole = kf.Either(single.Label, kf.Is(kf.Map), picks, single)
	return whole
}

// drawn returns the type of a number that each particle draws: a number, a range or a choice.
func drawn(number kf.Type[float64]) kf.Type[particles.Value] {
	single := kf.Type[particles.Value]{Label: "range", Schema: kf.AnyOf(number.Schema, rangeSchema)}
	single.Parse = func(r *kf.Reader, n *kf.Node) (v particles.Value) {
		switch {
		case n.Kind == kf.List && len(n.Items) == 2:
			r.Invalid(n, "a list is not a range: write %.20s..%.20s, or {pick: [%.20[1]s, %.20[2]s]} for one of the two",
				n.Items[0].Text, n.Items[1].Text)
		case n.Kind == kf.List:
			r.Invalid(n, "expected a number or a range, found a list: write {pick: […]} for a choice, or use over_life for a curve")
		case !isRange(n):
			return particles.Const(number.Parse(r, n))
		default:
			if ends := rangeEnds(r, n); ends != nil {
				before := len(r.Problems)
				v = particles.Between(number.Read(r, ends[0]), number.Read(r, ends[1]))
				switch {
				case len(r.Problems) > before:
				case v.Min > v.Max:
					r.Invalid(n, "the range runs backwards: write %g..%g", v.Max, v.Min)
				case math.IsInf(v.Max, 1):
					r.Invalid(n, "a range cannot end at forever")
				}
			}
		}
		return v
	}
	return orPick(single, func(choices []particles.Value) particles.Value { return particles.Value{Pick: choices} })
}

var (
	anyValue = drawn(anyNumber)

	lifeValue = kf.Labelled("range, or `forever`",
		drawn(kf.Either("", kf.Says("forever"), kf.Enum(choice("forever", math.Inf(1))), kf.Number(tiny, limit.Seconds))))

	pair = pairOf(anyNumber)

	vector = vectorOf(anyNumber)

	vectorValue = orPick(
		kf.Labelled("vector of ranges", kf.Convert(kf.ListOf(anyValue, 2, 3), func(parts []particles.Value) particles.VectorValue {
			parts = append(parts, particles.Value{})
			return particles.VectorValue{X: parts[0], Y: parts[1], Z: parts[2]}
		})),
		func(choices []particles.VectorValue) particles.VectorValue {
			return particles.VectorValue{Pick: choices}
		})

	axisVector = kf.Then(vector, func(r *kf.Reader, n *kf.Node, v particles.Vec3) particles.Vec3 {
		if v == (particles.Vec3{}) {
			r.Invalid(n, "a direction cannot be all zeros")
		}
		return v
	})
)

func pairOf(number kf.Type[float64]) kf.Type[[2]float64] {
	return kf.Labelled("`[x, y]`", kf.Convert(kf.ListOf(number, 2, 2), func(parts []float64) [2]float64 { return [2]float64(parts) }))
}

func vectorOf(number kf.Type[float64]) kf.Type[particles.Vec3] {
	return kf.Labelled("vector", kf.Convert(kf.ListOf(number, 2, 3), func(parts []float64) particles.Vec3 {
		parts = append(parts, 0)
		return particles.Vec3{X: parts[0], Y: parts[1], Z: parts[2]}
	}))
}

func isWord(n *kf.Node) bool { return n.Text != "" && n.Text[0] >= 'A' }
