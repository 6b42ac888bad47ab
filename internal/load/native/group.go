package native

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// A groupSpec is an entry of `groups` as it was written.
type groupSpec struct {
	render.Group
	node, mask *kf.Node
	ramp       gradientStops
}

// groupLength is far past any sensible width. Drawing has a limit too, which depends on the frame.
var groupLength = kf.Number(0, 1000)

var groupType = kf.Then(kf.Object("group", func(n *kf.Node) groupSpec { return groupSpec{node: n} },
	kf.Key("name", kf.Required, "What emitters give as their `group`.", kf.Text, func(g *groupSpec, v string) { g.Name = v }),
	kf.Key("blur", "0", "The standard deviation of a blur that comes first.", groupLength, func(g *groupSpec, v float64) { g.Blur = v }),
	kf.Key("threshold", "none", "The summed opacity at which the shape has its edge. Within that it is opaque.",
		kf.Number(1e-3, 1000), func(g *groupSpec, v float64) { g.Threshold = v }),
	kf.Key("ramp", "the particles' mean colour", "Colours the shape, by `ramp_by`.",
		gradient, func(g *groupSpec, v gradientStops) { g.ramp = v }),
	kf.Key("ramp_by", "`density`", "With `brightness`, particles cover each other as usual instead of adding up, and their shading becomes the ramp's bands.",
		kf.Enum(choice("density", false), choice("brightness", true)), func(g *groupSpec, v bool) { g.ByBrightness = v }),
	kf.Key("bevel", "`none`", "Rounds the shape off towards its edge, and lights it.",
		kf.Optional(bevelType), func(g *groupSpec, v *render.Bevel) { g.Bevel = v }),
	kf.Key("outline", "`none`", "A line round the shape and its holes.", kf.Optional(outlineType), func(g *groupSpec, v *outline) {
		if v != nil {
			g.Outline, g.OutlineColor = v.width, v.color
		}
	}),
	kf.Key("mask", "none", "Another group. This one shows only where that one does.",
		kf.Word, func(g *groupSpec, v *kf.Node) { g.mask = v }),
	kf.Key("opacity", "1", "Of the finished group.", share, func(g *groupSpec, v float64) { g.Transparency = 1 - v }),
	kf.Key("blend", "`alpha`", "How the finished group is blended.", blendType, func(g *groupSpec, v render.Blend) { g.Blend = v }),
	kf.Key("visible", "true", "`false` is for a group that is only a mask.", kf.Bool, func(g *groupSpec, v bool) { g.Hidden = !v }),
), func(r *kf.Reader, n *kf.Node, g groupSpec) groupSpec {
	switch {
	case g.ByBrightness && n.Get("ramp") == nil:
		r.Invalid(n.At("ramp_by"), "ramp_by chooses a colour from ramp, which is not given")
	case g.ByBrightness && g.Threshold >= 1:
		r.Invalid(n.At("threshold"), "with ramp_by: brightness the threshold is of coverage, and must be under 1")
	}
	return g
})

type outline struct {
	width float64
	color particles.Color
}

var outlineType = kf.Object("outline", func(*kf.Node) outline { return outline{color: particles.Color{A: 1}} },
	kf.Key("width", kf.Required, "How far it reaches from the edge.", groupLength, func(o *outline, v float64) { o.width = v }),
	kf.Key("color", "`black`", "Its colour.", color, func(o *outline, v particles.Color) { o.color = v }),
)

func newBevel(*kf.Node) render.Bevel {
	return render.Bevel{
		Light:  particles.Vec3{X: -0.5, Y: 0.65, Z: 0.57},
		Shadow: particles.Color{R: 0.6, G: 2.0 / 3, B: 0.8, A: 1}, Highlight: particles.Color{R: 1, G: 1, B: 1, A: 1},
	}
}

var bevelType = kf.Object("bevel", newBevel,
	kf.Key("depth", kf.Required, "How far in from the edge the slope reaches.",
		groupLength, func(b *render.Bevel, v float64) { b.Depth = v }),
	kf.Key("relief", "0", "Lets density raise the surface too, which shows the lumps within a shape. Try 1.",
		kf.Number(0, 100), func(b *render.Bevel, v float64) { b.Relief = v }),
	kf.Key("light", "`[-0.5, 0.65, 0.57]`", "The way to the light, as the camera sees it.",
		axisVector, func(b *render.Bevel, v particles.Vec3) { b.Light = v }),
	kf.Key("bands", "smooth", "The number of flat tones.", kf.Whole(2, 16), func(b *render.Bevel, v int) { b.Bands = v }),
	kf.Key("shine", "0", "The size of the highlight, up to 1.", share, func(b *render.Bevel, v float64) { b.Shine = v }),
	kf.Key("shadow", "`#99aacc`", "Multiplies the colour of what faces away.",
		color, func(b *render.Bevel, v particles.Color) { b.Shadow = v }),
	kf.Key("highlight", "`white`", "The colour of the highlight.", color, func(b *render.Bevel, v particles.Color) { b.Highlight = v }),
)

var groupsType = kf.ListOf(groupType, 0, limit.Groups)

// findGroup returns the group that a node names, or nil having recorded why. A nil node gives nil.
func (l *loader) findGroup(d *document, name *kf.Node) *groupSpec {
	if name == nil || d.misread {
		return nil
	}
	var names []string
	for i := range d.groups {
		if d.groups[i].Name == name.Text {
			return &d.groups[i]
		}
		names = append(names, d.groups[i].Name)
	}
	l.reader.Errorf(name, "there is no group called %s%s", name.Describe(), problem.Suggest(name.Text, names))
	return nil
}

// linkGroups finishes a document's groups, and joins its emitters to them.
func (l *loader) linkGroups(d *document) {
	if d.misread {
		return
	}
	for i := range d.groups {
		g := &d.groups[i]
		if slices.ContainsFunc(d.groups[:i], func(other groupSpec) bool { return other.Name == g.Name }) {
			l.reader.Errorf(g.node.At("name"), "there is already a group called %s", problem.Quote(g.Name))
		}
		g.Ramp = toGradient(g.ramp, d.space)
		if mask := l.findGroup(d, g.mask); mask != nil {
			l.linkMask(g, mask)
		}
	}
	for i := range d.emitters {
		if g := l.findGroup(d, d.emitters[i].group); g != nil {
			d.emitters[i].look.Group = &g.Group
			l.warnOfIdleInGroup(&d.emitters[i], g)
		}
	}
	for i := range d.groups {
		g := &d.groups[i]
		if !slices.ContainsFunc(d.emitters, func(e emitter) bool { return e.look.Group == &g.Group }) {
			l.warnOfIdle(g.node, "name", "is the group of no emitter")
		}
	}
}

// linkMask gives a group its mask, unless that would close a cycle.
func (l *loader) linkMask(g, mask *groupSpec) {
	chain := []string{problem.Quote(g.Name)}
	for next := &mask.Group; next != nil; next = next.Mask {
		chain = append(chain, problem.Quote(next.Name))
		if next == &g.Group {
			l.reader.Errorf(g.mask, "masks form a cycle: %s", strings.Join(chain, " is masked by "))
			return
		}
	}
	g.Mask = &mask.Group
}

func (l *loader) warnOfIdleInGroup(e *emitter, g *groupSpec) {
	if g.ByBrightness || (g.Threshold == 0 && g.Ramp == nil) {
		return
	}
	const because = "has no effect in a group that sums its particles"
	if blend := e.look.Blend; blend == render.BlendMultiply || blend == render.BlendScreen {
		l.warnOfIdle(e.node, "blend", because)
	}
	l.warnOfIdle(e.node.Get("over_life"), "additive", because)
}

// scaleGroups multiplies the lengths of the groups of some layers. 0 means 1.
func scaleGroups(layers []render.Layer, scale float64) {
	scale, done := cmp.Or(scale, 1), map[*render.Group]bool{nil: true}
	for _, layer := range layers {
		for _, m := range layer.Materials {
			for g := m.Group; !done[g]; g = g.Mask {
				done[g], g.Blur, g.Outline = true, g.Blur*scale, g.Outline*scale
				if g.Bevel != nil {
					g.Bevel.Depth *= scale
				}
			}
		}
	}
}
