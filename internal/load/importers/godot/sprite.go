package godot

import (
	"cmp"
	"math"

	"github.com/fxbake/fxbake/render"
)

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
		mode = material.get("blend_mode").whole(blendMix, blendMix, blendPremultiplied)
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
