package native

import (
	"math"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// pairOrOne is the type of [u, v], for which one number may stand.
func pairOrOne(number kf.Type[float64]) kf.Type[[2]float64] {
	return kf.Either("`[u, v]`, or one number", kf.Is(kf.List), pairOf(number),
		kf.Convert(number, func(v float64) [2]float64 { return [2]float64{v, v} }))
}

var repeatCount = kf.Then(kf.Number(-limit.Repeats, limit.Repeats), func(r *kf.Reader, n *kf.Node, v float64) float64 {
	if math.Abs(v) < 1.0/limit.Repeats {
		r.Invalid(n, "%g shows none of the texture: 1 is once", v)
	}
	return v
})

var samplingKeys = []kf.Field[textureSpec]{
	kf.Key("filter", "`linear`", "`nearest` keeps texels square, and the outline hard.", kf.Enum(choice("linear", render.FilterLinear), choice("nearest", render.FilterNearest)),
		func(t *textureSpec, v render.Filter) { t.sampling.Filter = v }),
	kf.Key("repeat", "1", "How many times the texture fits across and down. A negative number mirrors it.",
		pairOrOne(repeatCount), func(t *textureSpec, v [2]float64) { t.sampling.Repeat = v }),
	kf.Key("scroll", "`[0, 0]`", "Moves it to the right and up, in its own widths and heights a second.", kf.Labelled("`[u, v]`", pairOf(kf.Number(-1000, 1000))),
		func(t *textureSpec, v [2]float64) { t.sampling.Scroll = v }),
	kf.Key("mapping", "`flat`", "`polar` wraps u round the centre, clockwise, with the texture's top at the rim.", kf.Enum(choice("flat", false), choice("polar", true)),
		func(t *textureSpec, v bool) { t.sampling.Polar = v }),
	kf.Key("amount", "0.1", "For a `warp`: the most that it displaces, in fractions of the particle.",
		pairOrOne(kf.Number(-10, 10)), func(t *textureSpec, v [2]float64) { t.amount = &v }),
}

var shadingKeys = []kf.Field[emitter]{
	kf.Key("mask", "`none`", "A second texture, whose brightness multiplies the first. Erosion takes first what it dims. See [shading](shading.md).", optionalTexture(textureType),
		func(e *emitter, v *textureSpec) { e.look.mask = v }),
	kf.Key("warp", "`none`", "A texture that displaces the first, by its `amount`.",
		optionalTexture(warpType), func(e *emitter, v *textureSpec) { e.look.warp = v }),
	kf.Key("solidity", "1", "Multiplies the opacity of the texture and its mask, until it is solid. A `ramp` still reads their brightness.", kf.Number(1, 1000),
		func(e *emitter, v float64) { e.look.Solidity = v }),
	kf.Key("erode_map", "the texture's own", "What `erode` eats first: the darkest of a texture; or `linear` from the top, `radial` from the rim, or `sweep` clockwise.", optionalTexture(textureType),
		func(e *emitter, v *textureSpec) { e.look.erodeMap = v }),
	kf.Key("erode_edge", "`none`", "Colours what `erode` will eat next.",
		kf.Optional(erodeEdgeType), func(e *emitter, v *render.ErodeEdge) { e.look.ErodeEdge = v }),
	kf.Key("surface", "`none`", "Draws each particle as a textured surface of revolution, `size` wide and `size / aspect` high. `rotation` turns it round its axis.", kf.Optional(surfaceType),
		func(e *emitter, v *surfaceSpec) { e.look.surface = v }),
}

func optionalTexture(t kf.Type[textureSpec]) kf.Type[*textureSpec] {
	return kf.Labelled("as `texture`", kf.Optional(t))
}

var erodeEdgeType = kf.Object("erode_edge", func(*kf.Node) render.ErodeEdge { return render.ErodeEdge{Width: 0.1} },
	kf.Key("color", kf.Required, "It replaces the texture's or the ramp's, and `color` multiplies it.",
		color, func(e *render.ErodeEdge, v particles.Color) { e.Color = v }),
	kf.Key("width", "0.1", "As a share of the whole erosion.", kf.Number(0.001, 1), func(e *render.ErodeEdge, v float64) { e.Width = v }),
	kf.Key("intensity", "1", "Multiplies the colour, and may exceed 1.",
		kf.Number(tiny, 1e4), func(e *render.ErodeEdge, v float64) { e.Intensity = v }),
)

var erodeOrders = map[string]render.ErodeOrder{"linear": render.ErodeLinear, "radial": render.ErodeRadial, "sweep": render.ErodeSweep}

// samplingOf returns how a loaded texture is sampled. One that only has frames starts at a random frame alone.
func (t textureSpec) samplingOf(loaded *render.Texture) render.Sampling {
	s := t.sampling
	s.RandomStart = t.randomStart && (s != render.Sampling{} || (loaded != nil && loaded.Tiles()))
	return s
}

func (l *loader) textureMap(t textureSpec) render.Map {
	loaded := l.texture(t)
	return render.Map{Texture: loaded, Flipbook: t.flipbook(), Sampling: t.samplingOf(loaded)}
}

// shade gives a material, whose texture is loaded, the rest of a look's shading.
func (l *loader) shade(m *render.Material, e *emitter) {
	k := &e.look
	m.Sampling = k.texture.samplingOf(m.Texture)
	if k.mask != nil {
		m.Mask = new(l.textureMap(*k.mask))
	}
	if k.warp != nil {
		m.Warp = &render.Warp{Map: l.textureMap(*k.warp), Amount: [2]float64{0.1, 0.1}}
		if k.warp.amount != nil {
			m.Warp.Amount = *k.warp.amount
		}
	}
	if k.erodeMap != nil {
		m.ErodeMap = l.erodeMap(*k.erodeMap)
	}
	if k.surface != nil {
		m.Surface, m.Cull = &k.surface.Surface, k.surface.cull
	}
	if m.Model != nil {
		l.skinModel(m, e)
	}
	if (m.Surface != nil || m.Model != nil) && len(k.texture.images)+len(l.Textures) == 0 {
		m.Texture = render.WhiteTexture()
	}
}

func (l *loader) erodeMap(t textureSpec) *render.ErodeMap {
	if len(t.images) == 1 && t.text.words == nil {
		if order, plain := erodeOrders[strings.ToLower(t.images[0].Text)]; plain {
			return &render.ErodeMap{Map: render.Map{Sampling: t.samplingOf(nil)}, Order: order}
		}
	}
	return &render.ErodeMap{Map: l.textureMap(t)}
}

// materialKeys give a model the emitter's material, in place of its own colours alone.
var materialKeys = []string{"texture", "ramp", "mask", "warp", "erode_map", "erode_edge", "solidity"}

func (l *loader) skinModel(m *render.Material, e *emitter) {
	model := m.Model
	i := slices.IndexFunc(materialKeys, func(key string) bool { return e.node.Get(key) != nil })
	if i < 0 {
		return
	}
	switch key := materialKeys[i]; {
	case !model.Mesh.HasUV():
		l.reader.Errorf(e.node.At(key), "%s has no effect on a model without texture coordinates", key)
	case model.Mesh.Faces() > limit.TexturedFaces:
		err := limit.Exceeded("triangles in a textured model", float64(model.Mesh.Faces()), limit.TexturedFaces)
		l.reader.Errorf(e.node.At("model"), "%v", err)
	}
	model.Textured = true
	if model.Mesh.Closed() {
		m.Cull = render.CullBack
	}
}

// checkShading reports keys of shading that cannot work where they stand.
func (l *loader) checkShading(e *emitter) {
	n, k := e.node, &e.look
	if n.Get("over_life").Get("erode") == nil && n.Get("over_time").Get("erode") == nil {
		l.warnOfIdle(n, "erode_map", "has no effect without erode, under over_life or over_time")
		l.warnOfIdle(n, "erode_edge", "has no effect without erode, under over_life or over_time")
	}
	if k.surface == nil {
		return
	}
	if k.model != nil {
		l.reader.Errorf(n.At("surface"), "a particle is a surface or a model, not both")
	}
	if k.Normal != nil {
		l.reader.Errorf(n.At("facing"), "a surface is not in a plane: give it an axis")
	}
	for _, key := range []string{"stretch", "anchor", "flip"} {
		l.warnOfIdle(n, key, "has no effect on a surface")
	}
}
