package godot

import (
	"cmp"
	"math"

	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/render"
)

// The blend modes of a material, in 2D and in 3D.
const (
	blendMix = iota
	blendAdd
	blendSubtract
	blendMultiply
	blendPremultiplied
)

var blends = [...]render.Equation{
	blendMix: artwork.Normal, blendAdd: artwork.Additive,
	blendSubtract:      {Src: render.FactorOne, Dst: render.FactorOne, Subtract: true},
	blendMultiply:      {Src: render.FactorDstColor, Dst: render.FactorZero, StraightColor: true},
	blendPremultiplied: {Src: render.FactorOne, Dst: render.FactorOneMinusSrcAlpha, StraightColor: true},
}

func (c *config) readColors(n *node, s *section) {
	c.color, c.ramp, c.initialRamp = s.get("color").color(), n.gradient(s.get("color_ramp")), n.gradient(s.get("color_initial_ramp"))
	if c.gpu && c.version == 3 && c.ramp != nil {
		c.color = white
	}
	c.linear = n.file.linear
	c.highRange = c.version == 3 || n.file.settings.get("viewport/hdr_2d") == "true"
}

// readSprites reads how a 2D node is drawn.
func (c *config) readSprites(n *node) {
	material, texture, mode := n.material(), n.get("texture"), blendMix
	var sheet *section
	switch {
	case material == nil:
	case material.isExternal() || !material.is("CanvasItemMaterial", "ShaderMaterial"):
		n.unsupported("a material that is " + material.describe())
	case material.is("ShaderMaterial"):
		// A 2D shader mostly works on the node's own texture and colour, so only a plain name is trusted.
		s := n.readShader(material, "draws the particles; they get its likeliest texture and colour", 2)
		texture, mode, sheet, c.color = cmp.Or(texture, s.texture), s.blend(), s.sheet(), c.color.Times(s.color.color())
	default:
		mode = int(material.get("blend_mode").within(blendMix, blendMix, blendPremultiplied))
		if material.get("particles_animation").flag(false) {
			sheet = material
		}
	}
	p := pass{pictures: n.pictures(texture)}
	if sheet != nil {
		p.cutSheet(n, sheet)
	}
	if c.history > 0 {
		p.ribbon = readRibbon(n.get("trail_sections"), n.get("trail_section_subdivisions"), 8, 4)
		p.ribbon.width, p.pictures = 1, n.alongTrail(p.pictures)
	}
	p.material = n.newMaterial(p.pictures, mode, n.filtersNearest(texture, p.pictures[0]))
	p.oriented = p.ribbon != nil || c.shearsSprites()
	if p.oriented {
		p.material.Facing = render.FacingScene
	}
	c.passes = []pass{p}
}

func (c *config) shearsSprites() bool {
	turns := c.alignY || c.parameters[angle].isSet() || c.parameters[angularVelocity].isSet()
	t := c.limb.resting.placement
	return c.local && (shears(t, vec{1}) || (turns && (c.limb.stretches || shears(t, vec{1, 1}))))
}

// material returns the one that a 2D node is drawn with.
func (n *node) material() *section {
	own := n.get("material")
	if n.get("use_parent_material").flag(false) && n.visualParent() != nil {
		return n.parent.material()
	}
	return own.resource()
}

// filtersNearest reports whether a 2D node draws its texture's pixels as squares.
func (n *node) filtersNearest(texture *value, p picture) bool {
	if n.version() == 3 {
		return p.imported.get("flags/filter") == "false"
	}
	filter := texture.resource().get("texture_filter").number(0) // a CanvasTexture has its own
	for above := n; above != nil; above = above.visualParent() {
		filter = cmp.Or(filter, above.get("texture_filter").number(0))
	}
	if filter == 0 {
		usual := n.file.settings.get("textures/canvas_textures/default_texture_filter")
		return usual == "0" || usual == "3"
	}
	return math.Mod(filter, 2) == 1
}

func (n *node) newMaterial(pictures []picture, mode int, nearest bool) render.Material {
	// The last two blends take the colours as they are stored, which the editor may have multiplied by alpha.
	asStored := mode >= blendMultiply
	if pictures[0].imported.get("process/premult_alpha") == "true" {
		if !asStored {
			n.unsupported("a texture that is imported with premult_alpha, under a blend that does not expect it")
		}
		asStored = false
	}
	frames := make([]artwork.Picture, len(pictures))
	for i, p := range pictures {
		frames[i].Image = p.Image
	}
	material, err := n.file.finder.Material(frames, blends[mode], render.TextureOptions{Premultiplied: asStored})
	if err != nil {
		n.fail(err)
	}
	material.Clamp = !n.file.linear
	if nearest && pictures[0].Image != nil && pictures[0].Image != whitePixel {
		material.Sampling.Filter = render.FilterNearest
	}
	return material
}

func (p *pass) cutSheet(n *node, material *section) {
	columns := int(material.get("particles_anim_h_frames").within(1, 1, artwork.MostFrames))
	rows := int(material.get("particles_anim_v_frames").within(1, 1, float64(artwork.MostFrames/columns)))
	p.animated, p.loopsFrames = true, material.get("particles_anim_loop").flag(false)
	sheet := p.pictures[0]
	// Several supplied pictures are the frames already.
	if len(p.pictures) > 1 || sheet.Image == nil || sheet.Image == whitePixel || columns*rows == 1 {
		return
	}
	cells, err := input.Cells(sheet.Image, columns, rows)
	if err != nil {
		n.fail(err)
		return
	}
	p.pictures = nil
	scale := sheet.size.Width / float64(sheet.Bounds().Dx())
	for _, cell := range cells {
		size := artwork.Size{Width: float64(cell.Bounds().Dx()) * scale, Height: float64(cell.Bounds().Dy()) * scale}
		p.pictures = append(p.pictures, picture{cell, size, sheet.imported})
	}
}
