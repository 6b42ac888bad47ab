package render

import (
	"cmp"
	"errors"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/color/srgb"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/internal/raster/cel"
	"github.com/fxbake/fxbake/particles"
)

// A Group shades particles after they have been drawn together, which makes liquid and cel-shaded shapes.
// Materials join it by pointing to it, and it is drawn in the place of the first. Lengths are the scene's, on the picture plane.
//
// With a Threshold or a Ramp, and unless ByBrightness is set, the particles' alphas are summed into a density,
// whatever their blends, but for [BlendErase]. Otherwise they blend as usual, on a clear layer.
type Group struct {
	Name string // for messages
	// Blur is the standard deviation of a blur that comes before all else.
	Blur float64
	// Threshold, if not 0, is the density or coverage at which the shape has its edge. Within that it is opaque.
	Threshold float64
	// Ramp, if set, replaces the particles' mean colour. Their density is the place on it, or with ByBrightness their brightness.
	Ramp         *particles.Gradient
	ByBrightness bool
	Bevel        *Bevel
	// Outline is the width of a line round the shape.
	Outline      float64
	OutlineColor particles.Color
	// Mask, if set, keeps the group to where another is.
	Mask *Group
	// Transparency is 1 less the opacity of the whole.
	Transparency float64
	Blend        Blend
	// Hidden leaves the group out of the picture. It can still be a Mask.
	Hidden bool
}

// A Bevel rounds a group's shape off towards its edge, and lights it. What faces the viewer keeps its colour.
type Bevel struct {
	// Depth is how far in from the edge the slope reaches.
	Depth float64
	// Relief raises the surface by this much of the bevel's height for each unit of density, which shows the lumps within.
	Relief float64
	// Light is the way to the light, with x right, y up and z at the viewer.
	Light particles.Vec3
	// Bands is the number of flat tones, from 2; 0 is smooth.
	Bands int
	// Shine is the size of the highlight, from 0 to 1.
	Shine float64
	// Shadow multiplies the colour of what faces away, and Highlight is painted over it.
	Shadow, Highlight particles.Color
}

// sums reports that the group adds its particles up into a density. g may be nil.
func (g *Group) sums() bool {
	return g != nil && (g.Threshold > 0 || g.Ramp != nil) && (!g.ByBrightness || g.Ramp == nil)
}

// inGroup returns the material as its group draws it. A sum has no use for blends, or for sorting.
func inGroup(m Material) Material {
	if m.Group.sums() {
		m.DepthSort = false
		if !m.erases() {
			m.Blend, m.Equation, m.Clamp = BlendAlpha, nil, false
		}
	}
	return m
}

var groupBlends = [...]cel.Blend{
	BlendAlpha: cel.Over, BlendAdditive: cel.Add, BlendMultiply: cel.Multiply, BlendScreen: cel.Screen, BlendErase: cel.Erase,
}

// needsBackground reports that a blend reads what is behind the effect. In a group, only the group's own can.
func (m *Material) needsBackground() bool {
	if g := m.Group; g != nil {
		return !g.Hidden && (g.Blend == BlendMultiply || g.Blend == BlendScreen)
	}
	return m.equation().needsBackground()
}

// A slot is where a material comes in a scene's order of drawing.
type slot struct{ layer, material int }

func (s slot) after(t slot) bool {
	return s.layer > t.layer || (s.layer == t.layer && s.material > t.material)
}

// A placedGroup is one of a scene's groups.
type placedGroup struct {
	*Group
	first  slot
	mask   int  // among the scene's groups, or -1
	isMask bool // of another
}

// groups returns the scene's groups in the order in which they are drawn. Masks that have no particles come last.
func (s *Scene) groups() ([]placedGroup, error) {
	var groups []placedGroup
	place := func(g *Group, at slot) int {
		i := slices.IndexFunc(groups, func(p placedGroup) bool { return p.Group == g })
		if i < 0 && g != nil {
			i, groups = len(groups), append(groups, placedGroup{Group: g, first: at})
		}
		return i
	}
	for layer, l := range s.Layers {
		for material := range l.Materials {
			place(l.Materials[material].Group, slot{layer, material})
		}
	}
	for i := 0; i < len(groups); i++ {
		mask := place(groups[i].Mask, slot{layer: len(s.Layers)})
		groups[i].mask = mask
		if mask >= 0 {
			groups[mask].isMask = true
		}
	}
	for _, g := range groups {
		for range groups {
			if g.mask >= 0 {
				g = groups[g.mask]
			}
		}
		if g.mask >= 0 {
			return nil, errors.New("render: groups mask each other in a cycle")
		}
	}
	return groups, nil
}

// style returns how to shade the group at some pixels for each unit.
func (g *Group) style(scale float64, linear bool) cel.Style {
	straight := func(c particles.Color) raster.RGBA {
		if decode := srgb.Decoder(); linear {
			c.R, c.G, c.B = decode.At(c.R), decode.At(c.G), decode.At(c.B)
		}
		return raster.RGBA(c)
	}
	premultiplied := func(color particles.Color) raster.RGBA {
		c := straight(color)
		return raster.RGBA{R: c.R * c.A, G: c.G * c.A, B: c.B * c.A, A: c.A}
	}
	pixels := func(length float64) float64 { return fmath.Clamp(float64(length*scale), 0, farthest) }
	s := cel.Style{
		Summed: g.sums(), Threshold: float32(max(g.Threshold, 0)), Blur: pixels(g.Blur), Linear: linear,
		Outline: float32(pixels(g.Outline)), OutlineColor: premultiplied(g.OutlineColor), Opacity: float32(fmath.Clamp(1-g.Transparency, 0, 1)),
	}
	if g.Ramp != nil {
		least := 0.0
		if s.Summed {
			least = g.Threshold // so that no colour from outside the shape tinges its edge
		}
		s.Ramp = cel.NewRamp(func(at float64) raster.RGBA { return premultiplied(g.Ramp.At(max(at, least))) })
	}
	if b := g.Bevel; b != nil {
		light := cmp.Or(b.Light.Unit(), particles.Vec3{Z: 1})
		s.Bevel = &cel.Bevel{
			Depth: pixels(b.Depth), Relief: float32(b.Relief), Light: [3]float32{float32(light.X), float32(light.Y), float32(light.Z)},
			Bands: b.Bands, Shine: float32(b.Shine), Shadow: straight(b.Shadow), Highlight: straight(b.Highlight),
		}
	}
	return s
}
