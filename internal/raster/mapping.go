package raster

import (
	"math"
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// A Mapping samples a style's texture at a size of its own for each pixel, and may combine it with others.
// Everything that has one is drawn as facets.
type Mapping struct {
	Sampling
	// Mask multiplies the texture, and the order of erosion, by its brightness.
	Mask *Map
	// Warp displaces the texture's coordinates by up to WarpBy: u by its red and v by its green.
	Warp   *Map
	WarpBy [2]float32
	// Order is what erosion eats, darkest first. Without a Texture it is the one coordinate whose Repeat is not 0.
	Order *Map
	// Glow colours the share GlowWidth of the order that is next to be eaten.
	Glow      RGBA
	GlowWidth float32
	// Solidity, if over 1, multiplies the texel until it is opaque.
	Solidity float32
	// Borderless draws coordinates outside 0..1 too, as a mesh needs. Endless does so for u alone.
	Borderless, Endless bool
}

// A Sampling takes a primitive's coordinates to a texture's.
type Sampling struct {
	Polar   bool       // first, u goes clockwise from the top, and v from the rim to the centre
	Repeat  [2]float32 // multiplies them
	Wraps   [2]bool    // or else the border goes on
	Nearest bool
}

// A Map is a further texture of a Mapping.
type Map struct {
	Texture *Texture
	Sampling
}

// A Placing is where one particle is in a texture.
type Placing struct {
	Frame int32   // the surface's own is used for the style's texture
	U, V  float32 // added to the repeated coordinates
}

// Placings are those of a Mapping's textures.
type Placings struct{ Texture, Mask, Warp, Order Placing }

// A layer is a channel of a texture, as one surface samples it.
type layer struct {
	pyramid *pyramid
	u, v    float32
}

const (
	textureLayer = iota
	orderLayer
	maskLayer
	warpULayer
	warpVLayer
	layerCount
)

type layers [layerCount]layer

// A sampler makes a paint's layers of one kind.
type sampler struct {
	Map
	channel  channel
	placing  func(Placings) Placing
	pyramids *sync.Map
}

func (s *Style) samplers() (all [layerCount]*sampler) {
	add := func(layer int, m *Map, c channel, placing func(Placings) Placing) {
		if m == nil {
			return
		}
		all[layer] = &sampler{Map: *m, channel: c, placing: placing}
		if m.Texture != nil {
			all[layer].pyramids = m.Texture.pyramids.Get(func() *sync.Map { return new(sync.Map) })
		}
	}
	m, own := s.Mapping, &Map{s.Texture, s.Mapping.Sampling}
	ofTexture, ofWarp := func(p Placings) Placing { return p.Texture }, func(p Placings) Placing { return p.Warp }
	add(textureLayer, own, colors, ofTexture)
	add(maskLayer, m.Mask, brightness, func(p Placings) Placing { return p.Mask })
	add(warpULayer, m.Warp, red, ofWarp)
	add(warpVLayer, m.Warp, green, ofWarp)
	if s.Softness > 0 {
		add(orderLayer, own, erosion, ofTexture)
		add(orderLayer, m.Order, givenOrder, func(p Placings) Placing { return p.Order })
	}
	return all
}

// layersOf returns the layers of a surface, in the current paint. Earlier ones stay where they are when the list grows.
func (c *Chunk) layersOf(s *Surface) *layers {
	key := Surface{Width: s.Width, Height: s.Height, Placings: s.Placings}
	if key.Placings.Texture.Frame = int32(s.Frame); c.layered != c.paint || c.surface != key {
		var all layers
		for i, sampler := range c.paint.samplers {
			if sampler != nil {
				all[i] = sampler.layer(&key, c.paint.Budget)
			}
		}
		c.layered, c.surface, c.layers = c.paint, key, append(c.layers, all)
	}
	return &c.layers[len(c.layers)-1]
}

func (s *sampler) layer(on *Surface, budget *Budget) layer {
	at := s.placing(on.Placings)
	// A mirrored texture starts from its far side.
	l := layer{u: at.U + pick(s.Repeat[0] < 0, 1, 0), v: at.V + pick(s.Repeat[1] < 0, 1, 0)}
	if s.Texture == nil {
		return l
	}
	width, height := on.Width, on.Height
	if s.Polar {
		width, height = max(width, height)*math.Pi, max(width, height)/2
	}
	l.pyramid = s.pyramid(int(at.Frame), width/fmath.Abs(s.Repeat[0]), height/fmath.Abs(s.Repeat[1]), budget)
	return l
}

// sampleMaps adds the stages that sample a Mapping.
func (p *Paint) sampleMaps(r *recipe) {
	m, polar := p.Mapping, false
	for _, s := range p.samplers {
		polar = polar || s != nil && s.Polar
	}
	r.add(stageInterpolate, stageSpread)
	r.addIf(!m.Borderless && !m.Nearest, stageBorder)
	r.addIf(!m.Borderless && m.Nearest, stageHardBorder)
	r.addIf(polar, stagePolar)
	r.addIf(m.Polar || m.Mask != nil && m.Mask.Polar, stageDisc)
	r.addIf(p.has(withWholeQuad), stageWhole)

	with := func(layer, result int32) *settings { return p.samplers[layer].settings(*r.common, layer, result) }
	own := func(layer int32) *settings { // the texture's coordinates may be warped
		s := with(layer, orderSample)
		if m.Warp != nil {
			s.source = warpedSpace
		}
		return s
	}
	// Channels of one texture have pyramids of one layout, so they share a seek.
	if m.Warp != nil {
		r.addWith(with(warpULayer, pushUSample), stageSeek, stageMapValue)
		r.addWith(with(warpVLayer, pushVSample), stageMapValue)
		r.addWith(with(textureLayer, 0), stageWarp)
	}
	if m.Mask != nil {
		r.addWith(with(maskLayer, maskSample), stageSeek, stageMapValue)
	}
	if p.has(withColor) {
		r.addWith(own(textureLayer), stageSeek, stageMapColor)
	} else {
		r.addWith(own(textureLayer), stageSeek, stageMapWhite)
	}
	switch {
	case !p.has(withErosion):
	case m.Order == nil:
		r.addWith(own(orderLayer), stageMapValue)
	case m.Order.Texture == nil:
		r.addWith(with(orderLayer, orderSample), stageGradient)
	default:
		r.addWith(with(orderLayer, orderSample), stageSeek, stageMapValue)
	}
	r.addIf(m.Mask != nil && p.has(withErosion), stageMaskField)
	r.addIf(m.Mask != nil, stageMask)
	r.addIf(m.Solidity > 1, stageHarden)
}

func (s *sampler) settings(with settings, layer, result int32) *settings {
	with.layer, with.result, with.source = layer, result, flatSpace
	if s.Polar {
		with.source = polarSpace
	}
	for i, axis := range []*axisSettings{&with.u, &with.v} {
		*axis = axisSettings{s.Repeat[i], pick(s.Wraps[i], 1, 0), pick(s.Nearest, 0, s.Repeat[i]*s.Repeat[i])}
	}
	with.texelShift, with.texelBits = texelOne/2, -1
	if s.Nearest { // the left texel of the next word, with a little to spare for a centre right on a texel's edge
		with.texelShift, with.texelBits = texelOne+texelOne/1024, -texelOne
	}
	return &with
}

// AddMappedSprite adds a sprite with the current paint, which has a Mapping.
func (c *Chunk) AddMappedSprite(s *Sprite, at *Placings) {
	width, height := fmath.Abs(s.Width), fmath.Abs(s.Height)
	if !(width > leastSide && height > leastSide) {
		return
	}
	// A side under a pixel is drawn as one, and dimmed to match. A margin holds the antialiased edge.
	tint := s.Tint.Times(fmath.Smaller(width, 1) * fmath.Smaller(height, 1))
	width, height = fmath.Larger(width, 1), fmath.Larger(height, 1)
	perU, perV := withSign(1/width, s.Width), withSign(1/height, s.Height)
	// Of a giant, only the part near the frame is added.
	dx, dy, reach := float32(c.width/2)-s.X, float32(c.height/2)-s.Y, c.width+c.height
	middleU, middleV := fmath.Dot2(dx, s.Cos, dy, s.Sin), float32(dy*s.Cos)-float32(dx*s.Sin)
	u, v := fmath.MulAdd(width, 0.5, 0.6), fmath.MulAdd(height, 0.5, 0.6)
	left, right, top, bottom := fmath.Larger(-u, middleU-reach), fmath.Smaller(u, middleU+reach), fmath.Larger(-v, middleV-reach), fmath.Smaller(v, middleV+reach)
	if !(left < right && top < bottom) {
		return
	}
	corner := func(along, across float32) Vertex {
		return Vertex{
			X: s.X + fmath.Dot2(along, s.Cos, -across, s.Sin), Y: s.Y + fmath.Dot2(along, s.Sin, across, s.Cos),
			Nearness: 1, U: fmath.MulAdd(along, perU, 0.5), V: fmath.MulAdd(across, perV, 0.5), Tint: tint,
		}
	}
	corners := [4]Vertex{corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom)}
	c.AddQuadrilateral(&corners[0], &corners[1], &corners[2], &corners[3], &Surface{s.Frame, width, height, s.Heat, s.Erode, *at})
}
