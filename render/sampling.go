package render

import (
	"cmp"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/particles"
)

// A Filter says how a texture is read between its texels.
type Filter uint8

// The filters.
const (
	FilterLinear  Filter = iota
	FilterNearest        // square texels, and a hard outline
)

// A Sampling lays a texture on a particle. The zero value stretches it over the particle once.
// Its pairs are u, which runs along the texture's width, and v.
type Sampling struct {
	Filter Filter
	// Repeat is how many times the texture fits. A negative number mirrors it, and 0 means 1.
	Repeat [2]float64
	// Scroll moves it to the right and up, in its own widths and heights for each second of a particle's age.
	// On ribbons it goes by the scene's time.
	Scroll [2]float64
	// RandomStart shifts it by a random amount for each particle, along the axes on which it tiles, repeats or scrolls.
	RandomStart bool
	// Polar wraps u round the centre, clockwise from the top, with the texture's top at the rim.
	Polar bool
}

// A Map is a further texture of a Material.
type Map struct {
	Texture  *Texture
	Flipbook Flipbook
	Sampling
}

// A Warp displaces a Material's texture: u by the map's red, and v by its green. Half way is no change.
// A grey map has itself upside down for green.
type Warp struct {
	Map
	Amount [2]float64 // the most, in fractions of the particle
}

// An ErodeOrder is a plain order in which to erode a particle.
type ErodeOrder uint8

// The orders. A negative Repeat turns them round.
const (
	ErodeLinear ErodeOrder = iota // from the top
	ErodeRadial                   // from the rim
	ErodeSweep                    // clockwise from the top; along u on ribbons and meshes
)

// An ErodeMap says what erosion eats first: the darkest of its Texture or, without one, by its Order.
type ErodeMap struct {
	Map
	Order ErodeOrder
}

// An ErodeEdge colours what erosion will eat next.
type ErodeEdge struct {
	Width     float64 // as a share of the whole erosion
	Color     particles.Color
	Intensity float64 // multiplies the colour. 0 means 1
}

// skinned reports that the particles are textured meshes.
func (m *Material) skinned() bool { return m.Surface != nil || (m.Model != nil && m.Model.Textured) }

// mapping returns what the rasterizer needs for a material that is more than a plain texture, or nil.
func (p *preparedMaterial) mapping() *raster.Mapping {
	plain := p.Sampling == Sampling{} && p.Mask == nil && p.Warp == nil && p.ErodeMap == nil && p.ErodeEdge == nil && p.Solidity <= 1
	if (plain && p.Ribbon == nil || p.Model != nil) && !p.skinned() {
		return nil
	}
	m := &raster.Mapping{
		Sampling: p.sampling(p.Sampling, p.Texture), Solidity: float32(p.Solidity),
		Borderless: p.skinned(), Endless: p.Ribbon != nil && p.Ribbon.Closed,
	}
	further := func(from *Map) *raster.Map {
		if from == nil || from.Texture == nil {
			return nil
		}
		return &raster.Map{Texture: from.Texture.raster(), Sampling: p.sampling(from.Sampling, from.Texture)}
	}
	m.Mask = further(p.Mask)
	if w := p.Warp; w != nil {
		m.Warp, m.WarpBy = further(&w.Map), [2]float32{float32(w.Amount[0]), float32(w.Amount[1])}
	}
	if e := p.ErodeMap; e != nil {
		m.Order = cmp.Or(further(&e.Map), p.plainOrder(e))
	}
	if e := p.ErodeEdge; e != nil {
		c, light := p.inBlendSpace(e.Color), float32(cmp.Or(e.Intensity, 1))
		m.Glow, m.GlowWidth = raster.RGBA{R: c.R * light, G: c.G * light, B: c.B * light}, float32(e.Width)
	}
	return m
}

func (m *Material) plainOrder(e *ErodeMap) *raster.Map {
	order := &raster.Map{Sampling: m.sampling(e.Sampling, nil)}
	order.Polar = e.Polar || e.Order == ErodeRadial || (e.Order == ErodeSweep && !m.skinned() && m.Ribbon == nil)
	unused := 0
	if e.Order == ErodeSweep {
		unused = 1
	}
	order.Repeat[unused], order.Wraps[unused] = 0, false
	return order
}

// sampling decides on which axes a texture wraps. On the others its border goes on, so that a fade stays clear at its end.
func (m *Material) sampling(s Sampling, t *Texture) raster.Sampling {
	r := raster.Sampling{Polar: s.Polar, Nearest: s.Filter == FilterNearest, Wraps: s.slides(t)}
	for i, repeat := range s.Repeat {
		r.Repeat[i] = float32(cmp.Or(repeat, 1))
	}
	closed := (m.Surface != nil && m.Surface.closed()) || (m.Ribbon != nil && m.Ribbon.Closed)
	r.Wraps[0] = r.Wraps[0] || s.Polar || closed
	if m.Model != nil {
		r.Wraps[0], r.Wraps[1] = r.Wraps[0] || m.Model.Mesh.tiles[0], r.Wraps[1] || m.Model.Mesh.tiles[1]
	}
	return r
}

// slides reports the axes along which a texture tiles, repeats or scrolls. A fade does not repeat: it only grows shorter.
func (s *Sampling) slides(t *Texture) (axes [2]bool) {
	for i := range axes {
		axes[i] = math.Abs(s.Repeat[i]) > 1
		if t != nil && t.Tiles() {
			axes[i] = t.pictures[0].Tiles[i]
		}
		axes[i] = axes[i] || s.Scroll[i] != 0
	}
	return axes
}

// placings returns where a particle is in each of its textures.
func (br *brush) placings(i int) (all raster.Placings) {
	m := br.material
	if m.style.Mapping == nil {
		return all
	}
	all.Texture = br.placing(i, &Map{Texture: m.Texture, Sampling: m.Sampling}, 0)
	if m.Mask != nil {
		all.Mask = br.placing(i, m.Mask, 1)
	}
	if m.Warp != nil {
		all.Warp = br.placing(i, &m.Warp.Map, 2)
	}
	if m.ErodeMap != nil {
		all.Order = br.placing(i, &m.ErodeMap.Map, 3)
	}
	return all
}

func (br *brush) placing(i int, m *Map, layer uint64) (p raster.Placing) {
	key, seconds := br.random(i, drawPlacing).With(layer), float64(br.batch.Age[i])
	if br.batch.Strips {
		seconds = br.lens.time.Seconds()
	}
	if m.Texture != nil && m.Texture.Frames() > 1 {
		p.Frame = int32(br.played(i, m.Flipbook, m.Texture.Frames(), key))
	}
	shift := [2]float64{float64(-m.Scroll[0] * seconds), float64(m.Scroll[1] * seconds)}
	for axis, slides := range m.slides(m.Texture) {
		if slides && m.RandomStart {
			shift[axis] += key.With(uint64(axis)).Unit()
		}
		shift[axis] = fmath.Clamp(shift[axis]-math.Floor(shift[axis]), 0, 1)
	}
	p.U, p.V = float32(shift[0]), float32(shift[1])
	return p
}

// outline bounds what is visible of a frame of the material.
func (p *preparedMaterial) outline(frame int) *raster.Outline {
	own := p.texture.Outline(frame)
	if p.style.Mapping == nil {
		return own
	}
	o := raster.Outline{Left: -0.5, Top: -0.5, Right: 0.5, Bottom: 0.5, Radius: math.Sqrt2 / 2, Light: own.Light}
	keepWithin := func(s Sampling, t *Texture, its *raster.Outline, warped bool) {
		switch {
		case s.Polar:
			o.Radius = min(o.Radius, 0.5)
		case s.Repeat == [2]float64{} && s.slides(t) == [2]bool{} && !warped:
			o.Left, o.Top, o.Right, o.Bottom = max(o.Left, its.Left), max(o.Top, its.Top), min(o.Right, its.Right), min(o.Bottom, its.Bottom)
			o.Radius = min(o.Radius, its.Radius)
		}
	}
	keepWithin(p.Sampling, p.Texture, own, p.Warp != nil)
	if m := p.Mask; m != nil && m.Texture != nil {
		keepWithin(m.Sampling, m.Texture, m.Texture.raster().Outline(0), m.Texture.Frames() > 1)
	}
	return &o
}
