package unity

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
	"github.com/fxbake/fxbake/render"
)

// A look is a material with its pictures, as our renderer draws it: a texture times a colour.
type look struct {
	*material
	drawn  render.Material
	frames int
	// Where alpha is cut off or saturates, the frames come in a version for each of these alphas of a particle, which ascend.
	levels []float64
}

type lookKey struct {
	material *material
	sheet    string
}

// dress gives each system its materials, and its place in the order of drawing.
func (l *loader) dress(configs []*config) (err error) {
	slots := func(c *config) (own, trail *material) {
		var refs [2]asset.Ref
		for i, item := range c.renderer.node.Get("m_Materials").Items() {
			refs[min(i, 1)] = item.Ref()
		}
		if c.renderer.draws() {
			own = l.material(refs[0])
		}
		if c.renderer.node != nil && c.trail != nil {
			trail = l.material(refs[1])
		}
		return own, trail
	}
	var textures []string
	for _, c := range configs {
		own, trail := slots(c)
		for _, m := range []*material{own, trail} {
			if m != nil {
				textures = append(textures, m.main.path)
				for _, note := range m.notes {
					c.unsupported(note)
				}
			}
		}
	}
	if l.finder, err = artwork.New(l.Request, textures); err != nil {
		return err
	}
	for _, c := range configs {
		own, trail := slots(c)
		if own != nil && err == nil {
			err = c.addParticles(own)
		}
		if trail != nil && err == nil {
			err = c.addTrails(trail)
		}
		if m, n := cmp.Or(own, trail), c.renderer.node; m != nil {
			distance := c.whole.Origin[2] + n.Get("m_SortingFudge").Number(0)
			c.renderer.order = []float64{n.Get("m_SortingLayer").Number(0), n.Get("m_SortingOrder").Number(0), m.queue, -distance}
		}
	}
	return cmp.Or(l.reader.Err, err)
}

func (c *config) lookOf(m *material, s *sheet) (*look, error) {
	key := lookKey{m, fmt.Sprint(s.columns, s.rows, s.sprites)}
	if known := c.looks[key]; known != nil {
		return known, nil
	}
	cells, nearest := c.cells(m.main, s, m.equation.StraightColor)
	glows := cells[:0]
	if m.glow != (color{}) && m.glowMap.ref.ID != 0 {
		m.glowMap.scale, m.glowMap.offset = m.main.scale, m.main.offset
		glows, _ = c.cells(m.glowMap, s, false)
	}
	k := &look{material: m, frames: len(cells), levels: m.levelsFor(cells)}
	var pictures []artwork.Picture
	for _, level := range k.levels {
		for i, cell := range cells {
			var glow image.Image
			if len(glows) > 0 {
				glow = glows[i%len(glows)]
			}
			painted, err := c.paint(m, cell, glow, level)
			if err != nil {
				return nil, err
			}
			pictures = append(pictures, artwork.Picture{Image: painted})
		}
	}
	equation := m.equation
	if m.guessed && m.main.path != "" && artwork.IsOpaque(cells[0]) {
		equation = artwork.Additive // art with no alpha is drawn on black, to be added
	}
	var err error
	k.drawn, err = c.finder.Material(pictures, equation, render.TextureOptions{Premultiplied: equation.StraightColor})
	k.drawn.Clamp, k.drawn.DepthSort = !c.linear, m.opaque
	if nearest {
		k.drawn.Sampling.Filter = render.FilterNearest
	}
	c.looks[key] = k
	return k, err
}

func (m *material) levelsFor(cells []image.Image) (levels []float64) {
	const mostVersions, mostPixels = 8, 1 << 21
	low, high := 1.0, m.color[3]
	if m.cutoff > 0 {
		low = min(m.cutoff, high)
	}
	if cells[0] == nil || high <= low+0.02 {
		return []float64{max(low, 1)}
	}
	size := cells[0].Bounds().Size()
	count := min(max(mostPixels/len(cells)/size.X/size.Y, 1), mostVersions)
	if m.cutoff == 0 {
		levels, count = []float64{1}, (count+1)/2
	}
	for i := range count {
		levels = append(levels, fmath.Lerp(low, high, float64(i+1)/float64(count)))
	}
	return levels
}

// paint works into a picture what a colour cannot carry: the glow's share of each texel, and what becomes of its alpha.
func (l *loader) paint(m *material, cell, glow image.Image, level float64) (image.Image, error) {
	glows := m.glow != color{}
	if cell == nil || (!glows && !m.opaque && m.cutoff == 0 && level == 1) {
		return cell, nil
	}
	return l.finder.Paint(artwork.ByShares(artwork.CommonSize(cell, glow), func(u, v float64) color {
		c := artwork.Sample(cell, u, v)
		if glows {
			c = l.addGlow(m, c, artwork.Sample(glow, u, v))
		}
		switch alpha := float64(c[3] * level); {
		case alpha < m.cutoff:
			c[3] = 0
		case m.opaque:
			c[3] = 1
		case level > 1:
			c[3] = alpha
		}
		return c
	}))
}

// addGlow returns a texel that is right under the sum of the two colours, for a white particle.
func (l *loader) addGlow(m *material, c, glow color) color {
	if l.linear {
		c, glow = c.Decoded(), glow.Decoded()
	}
	for i := range 3 {
		if sum := m.color[i] + m.glow[i]; sum > 0 {
			c[i] = fmath.Lerp(c[i], glow[i], m.glow[i]/sum)
		}
	}
	if l.linear {
		return c.Encoded()
	}
	return c
}

// join returns what the colour mode makes of a particle's colour and the material's.
func (m *material) join(particle color) color {
	const add, subtract, overlay, colorize, difference = 1, 2, 3, 4, 5
	c := particle.Times(m.color)
	for i, base := range m.color[:3] {
		switch p := particle[i]; {
		case m.colorMode == add:
			c[i] = base + p
		case m.colorMode == subtract:
			c[i] = base - p
		case m.colorMode == difference:
			c[i] = math.Abs(base - p)
		case m.colorMode == overlay && base > 0.5:
			c[i] = fmath.MulAdd(base-1, 2*(1-p), 1)
		case m.colorMode == overlay:
			c[i] = 2 * c[i]
		case m.colorMode == colorize: // the particle's hue and saturation, at the material's value
			c[i] = float64(max(m.color[0], m.color[1], m.color[2])*(p+tie)) / (max(particle[0], particle[1], particle[2]) + tie)
		}
	}
	return c
}

// shade returns the colour and the frame that draw a particle as the shader would.
func (k *look) shade(particle color, frame int) (color, int) {
	c := k.join(particle)
	for i := range c {
		if k.fadesTwice {
			c[i] = float64(c[i] * particle[3])
		}
		c[i] = fmath.Clamp(c[i]+k.glow[i], 0, math.MaxUint16)
	}
	version, _ := slices.BinarySearch(k.levels, c[3])
	version = min(version, len(k.levels)-1)
	switch {
	case c[3] < k.cutoff:
		c[3] = 0
	case k.opaque:
		c[3] = 1
	default:
		c[3] = min(c[3]/max(k.levels[version], 1), 1)
	}
	return c, version*k.frames + frame
}
