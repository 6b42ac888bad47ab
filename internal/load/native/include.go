package native

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
)

// An include is another effect, placed in this one.
type include struct {
	particles.Placement
	effect  *kf.Node
	set     *kf.Node
	behind  bool
	turning turning
}

var includeType = kf.Either("[include](#include)", kf.Is(kf.Scalar),
	kf.Convert(kf.Word, func(n *kf.Node) include { return include{effect: n} }),
	kf.Object("include", nil,
		kf.Key("effect", kf.Required, "A preset or a file. Its camera, post effects, start, duration and loop are not used.",
			kf.Word, func(i *include, v *kf.Node) { i.effect = v }),
		kf.Key("at", "0", "When it starts.", seconds, func(i *include, v particles.Time) { i.Delay = v }),
		kf.Key("position", "`[0, 0]`", "Where its origin goes.", vector, func(i *include, v particles.Vec3) { i.Position = v }),
		kf.Key("scale", "1", "Multiplies all of its lengths.", kf.Number(tiny, 1e6), func(i *include, v float64) { i.Scale = v }),
		kf.Key("rotate", "0", "Turns it about its origin: degrees, counter-clockwise.",
			rotateType, func(i *include, v float64) { i.turning.degrees = v }),
		kf.Key("mirror", "`none`", "Flips it before it is turned. `x` swaps left and right.",
			mirrorType, func(i *include, v particles.Orientation) { i.turning.mirror = v }),
		kf.Key("set", "", "Changes to it, with the paths of `--set` as keys.",
			kf.Then(anyMap, resolveSettings), func(i *include, v *kf.Node) { i.set = v }),
		kf.Key("behind", "false", "Draws it before the emitters.", kf.Bool, func(i *include, v bool) { i.behind = v }),
	))

// resolveSettings puts this file's parameters into the values, since the included effect has its own.
func resolveSettings(r *kf.Reader, n, _ *kf.Node) *kf.Node {
	if n.Kind != kf.Map {
		r.Expected(n, "a map such as {tint: red}")
		return nil
	}
	return expandParams(r, n)
}

func expandParams(r *kf.Reader, n *kf.Node) *kf.Node {
	copied := *n
	copied.Items = make([]*kf.Node, len(n.Items))
	for i, item := range n.Items {
		copied.Items[i] = kf.Type[*kf.Node]{Parse: expandParams}.Read(r, item)
	}
	if isRange(n) && strings.Contains(n.Text, "$") {
		if ends := rangeEnds(r, n); ends != nil {
			if low, high := r.Resolve(ends[0]), r.Resolve(ends[1]); low != nil && high != nil {
				copied.Text = r.Calculated(low).Text + ".." + r.Calculated(high).Text
			}
		}
	}
	return r.Calculated(&copied)
}

// addIncludes adds the layers of a document's includes round its own.
func (l *loader) addIncludes(d *document) {
	uses := map[string]int{}
	behind := 0
	for _, inc := range d.includes {
		var settings []setting
		for i := range inc.set.Names() {
			settings = append(settings, setting{path: inc.set.Keys[i], value: inc.set.Items[i]})
		}
		other := l.effect(inc.effect, settings, d.density)
		if other == nil {
			continue
		}
		// The salt counts only uses of the same effect, so adding another changes no draw here.
		uses[other.Name]++
		inc.Salt = other.Name
		if uses[other.Name] > 1 {
			inc.Salt = fmt.Sprintf("%s-%d", other.Name, uses[other.Name])
		}
		inc.Prefix, inc.Orientation = inc.Salt+"/", inc.turning.orientation()
		scaleGroups(other.Scene.Layers, inc.Scale)
		d.Scene.Light, d.HasGas = cmp.Or(d.Scene.Light, other.Scene.Light), d.HasGas || other.HasGas
		for _, layer := range other.Scene.Layers {
			inc.Source = layer.Source
			layer.Source = inc.Placement
			at := len(d.Scene.Layers)
			if inc.behind {
				at, behind = behind, behind+1
			}
			d.Scene.Layers = slices.Insert(d.Scene.Layers, at, layer)
		}
		for _, name := range other.Emitters {
			d.Emitters = append(d.Emitters, inc.Prefix+name)
		}
	}
}
