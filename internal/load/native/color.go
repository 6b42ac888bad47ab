package native

import (
	"github.com/fxbake/fxbake/internal/color/css"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
)

var color = kf.Type[particles.Color]{Label: "colour", Schema: &kf.Schema{Type: "string"}, Parse: parseColor}

func parseColor(r *kf.Reader, n *kf.Node) particles.Color {
	if n.Kind != kf.Scalar {
		r.Expected(n, `a colour such as orange, "#ff8000" or rgb(255 128 0)`)
		return particles.Color{}
	}
	c, err := css.Parse(n.Text)
	if err != nil {
		r.Invalid(n, "%v", err)
	}
	return particles.Color(c)
}

// A colorChoice is a ColorValue whose colour space is not yet known.
type colorChoice struct {
	from, to particles.Color
	pick     []colorChoice
}

var colorValue = orPick(
	kf.Type[colorChoice]{Label: "colour range", Schema: color.Schema, Parse: func(r *kf.Reader, n *kf.Node) (c colorChoice) {
		switch {
		case n.Kind == kf.List:
			r.Invalid(n, "a list is not a colour: write red..orange for a range, {pick: [red, orange]} for a choice, "+
				"or use over_life for a gradient")
		case !isRange(n):
			c.from = color.Parse(r, n)
			c.to = c.from
		default:
			if ends := rangeEnds(r, n); ends != nil {
				c.from, c.to = color.Read(r, ends[0]), color.Read(r, ends[1])
			}
		}
		return c
	}},
	func(choices []colorChoice) colorChoice { return colorChoice{pick: choices} })

func (c colorChoice) in(space particles.ColorSpace) particles.ColorValue {
	v := particles.ColorValue{Color: c.from}
	if c.from != c.to {
		v.Range = particles.NewGradient([]particles.ColorStop{{At: 0, Color: c.from}, {At: 1, Color: c.to}}, particles.EaseLinear, space)
	}
	for _, choice := range c.pick {
		v.Pick = append(v.Pick, choice.in(space))
	}
	return v
}
