package native

import (
	"cmp"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
)

type stop[V any] struct {
	at    float64
	value V
}

// A stopList is the written form of a curve, a gradient or a path.
type stopList[V any] struct {
	stops []stop[V]
	even  bool // written as a list, so its stops run from 0 to 1
	ease  particles.Ease
}

var ease = kf.Enum(choice("linear", particles.EaseLinear), choice("in", particles.EaseIn), choice("out", particles.EaseOut),
	choice("in_out", particles.EaseInOut), choice("step", particles.EaseStep), choice("back", particles.EaseBack))

// stopsOf returns the type of a list of evenly spaced values, or of a map from places, up to last, to values.
func stopsOf[V any](value kf.Type[V], last float64) kf.Type[stopList[V]] {
	listed := kf.Convert(kf.ListOf(value, 1, mostItems), func(values []V) stopList[V] {
		list := stopList[V]{even: true}
		for i, v := range values {
			list.stops = append(list.stops, stop[V]{float64(i) / float64(max(len(values)-1, 1)), v})
		}
		return list
	})
	place := kf.Number(0, last)
	mapped := kf.Type[stopList[V]]{
		Schema: &kf.Schema{Type: "object", Closed: new(bool), Patterned: map[string]*kf.Schema{`^[-+.$(0-9]`: kf.AnyOf(value.Schema)}},
		Parse: func(r *kf.Reader, n *kf.Node) (list stopList[V]) {
			if len(n.Keys) == 0 || len(n.Keys) > mostItems {
				r.Invalid(n, "expected a list such as [a, b], or up to %d stops such as {0: a, 1: b}, found %s", mostItems, n.Describe())
				return list
			}
			for i, key := range n.Keys {
				before := len(r.Problems)
				s := stop[V]{at: place.Read(r, key)}
				if len(r.Problems) > before {
					continue
				}
				if slices.ContainsFunc(list.stops, func(o stop[V]) bool { return o.at == s.at }) {
					r.Invalid(key, "there are two stops at %g", s.at)
				}
				s.value = value.Read(r, n.Items[i])
				list.stops = append(list.stops, s)
			}
			slices.SortFunc(list.stops, func(a, b stop[V]) int { return cmp.Compare(a.at, b.at) })
			return list
		},
	}
	return kf.Either("list, or stops", kf.Is(kf.List), listed, mapped)
}

func hasOptions(n *kf.Node) bool {
	return slices.ContainsFunc(n.Names(), func(key string) bool { return key != "" && key[0] >= 'A' })
}

// easedStops adds the form {stops: …, ease: …}, and a single value that holds throughout.
func easedStops[V any](label string, value kf.Type[V], last float64) kf.Type[stopList[V]] {
	plain := stopsOf(value, last)
	eased := kf.Object("curve", nil,
		kf.Key("stops", kf.Required, "Values evenly spaced, or a map from places to values.", plain,
			func(l *stopList[V], v stopList[V]) { l.stops, l.even = v.stops, v.even }),
		kf.Key("ease", "`linear`", "Shapes the way from each stop to the next. `step` holds each value, and `back` overshoots it.", ease,
			func(l *stopList[V], v particles.Ease) { l.ease = v }))
	constant := kf.Convert(value, func(v V) stopList[V] { return stopList[V]{stops: []stop[V]{{0, v}}} })
	return kf.Either(label, hasOptions, eased, kf.Either("", kf.Is(kf.Scalar), constant, plain))
}

// curveOf returns the type of a curve over a life.
func curveOf(number kf.Type[float64]) kf.Type[particles.Curve] {
	return kf.Convert(easedStops("curve", number, 1), func(l stopList[float64]) particles.Curve { return toCurve(l, 1) })
}

// toCurve spreads a list that was evenly spaced over a length.
func toCurve(l stopList[float64], length float64) particles.Curve {
	curve := particles.Curve{Ease: l.ease}
	for _, s := range l.spreadOver(length) {
		curve.Stops = append(curve.Stops, particles.Stop{At: s.at, Value: s.value})
	}
	return curve
}

func (l stopList[V]) spreadOver(length float64) []stop[V] {
	stops := slices.Clone(l.stops)
	for i := 0; i < len(stops) && l.even; i++ {
		stops[i].at *= length
	}
	return stops
}

type gradientStops = stopList[particles.Color]

var (
	factorCurve = curveOf(kf.Number(0, 1e6))
	shareCurve  = curveOf(share)
	timeCurve   = easedStops("curve over seconds", kf.Number(0, 1e6), limit.Seconds)
	gradient    = easedStops("gradient", color, 1)
)

// toGradient returns nil for a gradient that was not given.
func toGradient(l gradientStops, space particles.ColorSpace) *particles.Gradient {
	if len(l.stops) == 0 {
		return nil
	}
	stops := make([]particles.ColorStop, len(l.stops))
	for i, s := range l.stops {
		stops[i] = particles.ColorStop{At: s.at, Color: s.value}
	}
	return particles.NewGradient(stops, l.ease, space)
}
