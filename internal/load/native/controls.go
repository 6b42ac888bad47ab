package native

import (
	"slices"

	"github.com/fxbake/fxbake/internal/base/problem"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
)

// A Control says how a parameter is meant to be changed. Min and Max are both 0 if it gives no range.
type Control struct {
	Min, Max, Step float64
	Help           string
}

var controlType = kf.Then(kf.Object("control", nil,
	kf.Key("min", "", "The low end of the slider. `--set` may go past it.", anyNumber, func(c *Control, v float64) { c.Min = v }),
	kf.Key("max", "", "Its high end.", anyNumber, func(c *Control, v float64) { c.Max = v }),
	kf.Key("step", "about a hundredth of the range", "How far it moves at a time.", positive, func(c *Control, v float64) { c.Step = v }),
	kf.Key("help", "", "A few words on what the parameter does.", kf.Text, func(c *Control, v string) { c.Help = v }),
), func(r *kf.Reader, n *kf.Node, c Control) Control {
	hasMin, hasMax := n.Get("min") != nil, n.Get("max") != nil
	switch {
	case hasMin != hasMax || (c.Step > 0 && !hasMin):
		r.Invalid(n, "a slider needs both min and max")
	case hasMin && c.Max <= c.Min:
		r.Invalid(n.At("max"), "max must be more than min")
	}
	return c
})

var controlsType = kf.Type[map[string]Control]{
	Label: "map of " + controlType.Label, Sections: controlType.Sections,
	Schema: &kf.Schema{Type: "object", Patterned: map[string]*kf.Schema{".": controlType.Schema}},
	Parse:  parseControls,
}

func parseControls(r *kf.Reader, n *kf.Node) map[string]Control {
	if n.Kind != kf.Map {
		r.Expected(n, "a map such as {wind: {min: -300, max: 300}}")
	}
	controls, params := map[string]Control{}, r.Params.Names()
	for i, key := range n.Keys {
		if !slices.Contains(params, key.Text) {
			r.Invalid(key, "params has no %s%s", key.Describe(), problem.Suggest(key.Text, params))
			break // looking for near misses is slow
		}
		controls[key.Text] = controlType.Read(r, n.Items[i])
	}
	return controls
}
