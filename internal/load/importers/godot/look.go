package godot

import (
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/render"
)

// The billboard modes.
const (
	notBillboard = iota
	fullBillboard
	uprightBillboard
	particleBillboard
)

// The transparency modes.
const (
	opaque = iota
	blended
	scissored
	dithered
	blendedAfterDepth
)

// A look is a 3D material as it is written, or as it is guessed.
type look struct {
	surface
	texture, glowTexture *value
	albedo               stepped.Color
	uvScale, uvOffset    vec
	cull                 render.Cull
	catchesShadows       bool
	sheet                *section // has the layout of a flipbook
	stopsAtEdge          bool     // the texture does not repeat
	nearest              bool
}

// idleMaterialKey matches the properties that do nothing under even white light with nothing else in the scene,
// and those that only count with a switch that is warned of.
var idleMaterialKey = lazyregexp.New(`^(` + idleEverywhere + `|(metallic_specular|metallic_texture_channel|roughness|` +
	`rim|clearcoat|anisotropy|normal|` +
	`subsurf|backlight|diffuse_mode|specular_mode|disable_(fog|receive_shadows|specular_occlusion)|proximity_fade|distance_fade|emission|` +
	`particles_anim|alpha_(hash|scissor|antialiasing)|uv2|msdf|stencil_(flags|color|outline_thickness|compare|reference)).*|` +
	`point_size|grow_amount|uv1_triplanar_sharpness|(refraction|heightmap|detail|ao)_([^e]|e[^n]).*)$`)

// readPass returns one with a 3D material, and no mesh yet.
func (n *node) readPass(material *section) pass {
	l := look{
		surface: surface{lighting: lighting{linear: n.file.linear, reflects: 1}, versions: 1},
		albedo:  white, uvScale: vec{1, 1}, cull: render.CullBack,
	}
	switch {
	case material == nil: // the engine's own is a dull grey
		l.albedo, l.reflects, l.lit, l.writesDepth = stepped.Color{0.6, 0.6, 0.6, 1}, 0.8, true, true
	case material.isExternal() || !material.is("StandardMaterial3D", "ORMMaterial3D", "ShaderMaterial"):
		n.unsupported("a material that is " + material.describe())
		l.tinted, l.usesAlpha = true, true
	case material.is("ShaderMaterial"):
		l.guess(n.readShader(material, "draws the particles; they get its likeliest texture and colour", 0))
	default:
		l.read(material)
		if material.get("distance_fade_mode").number(0) != 0 {
			n.unsupported("distance_fade_mode")
		}
	}
	// Forward+ ignores this on an unshaded material.
	if l.catchesShadows && (!l.linear || material.get("shading_mode").number(1) != 0) {
		n.unsupported("the shadows in which a material with shadow_to_opacity shows; it is invisible")
		l.albedo[3] = 0
	}
	l.priority = material.get("render_priority").number(0)
	p, known := n.file.surfaces[material]
	if !known {
		p = n.dress(&l, material)
		n.file.surfaces[material] = p
	}
	if material.is("StandardMaterial3D", "ORMMaterial3D") {
		n.warnOfUnused(idleMaterialKey, material)
	}
	return p
}

func (l *look) read(s *section) {
	l.texture, l.albedo = s.get("albedo_texture"), s.get("albedo_color").color()
	l.uvScale, l.uvOffset = s.get("uv1_scale").vector(3, vec{1, 1}).Times(vec{1, 1}), s.get("uv1_offset").vector(3, vec{})
	l.blend = s.get("blend_mode").whole(blendMix, blendMix, blendPremultiplied)
	l.cull = [...]render.Cull{render.CullBack, render.CullFront, render.CullNone}[s.get("cull_mode").whole(0, 0, 2)]
	l.nearest = s.get("texture_filter").whole(3, 0, 5)%2 == 0
	l.billboard = s.get("billboard_mode").whole(0, notBillboard, particleBillboard)
	l.keepsScale = s.get("billboard_keep_scale").flag(false)
	l.tinted, l.tintIsSRGB = s.get("vertex_color_use_as_albedo").flag(false), s.get("vertex_color_is_srgb").flag(false)
	l.takesTrail, l.stopsAtEdge = s.get("use_particle_trails").flag(false), !s.get("texture_repeat").flag(true)
	if l.billboard == particleBillboard {
		l.sheet = s
	}

	transparency := s.get("transparency").within(opaque, opaque, blendedAfterDepth)
	fadesNear, fadesFar := s.get("proximity_fade_enabled").flag(false), s.get("distance_fade_mode").number(0) == 1
	l.catchesShadows = s.get("shadow_to_opacity").flag(false)
	if s.get("use_point_size").flag(false) {
		l.pointSize = s.get("point_size").number(1)
	}
	l.usesAlpha = transparency != opaque || fadesNear || fadesFar || l.catchesShadows
	if transparency == scissored {
		l.cutoff = max(s.get("alpha_scissor_threshold").number(0.5), 1e-6)
	}
	const always, never = 1, 2
	depth, seenThrough := s.get("depth_draw_mode").number(0), s.get("no_depth_test").flag(false)
	isSolid := l.blend == blendMix && (!l.usesAlpha || transparency >= scissored)
	l.writesDepth = !seenThrough && (depth == always || (isSolid && depth != never))

	metallic, unlit := s.get("metallic").number(0), s.get("disable_ambient_light").flag(false)
	if s.get("shading_mode").number(1) == 0 {
		return
	}
	l.lit, l.reflects = true, 1-metallic
	if unlit {
		l.reflects = 0
	}
	if s.get("emission_enabled").flag(false) {
		l.glow, l.glowTexture = black, s.get("emission_texture")
		s.get("emission").tuple(l.glow[:])
		l.energy, l.multiplies = s.get("emission_energy_multiplier").number(1), s.get("emission_operator").number(0) == 1
	}
}

var facesCamera = lazyregexp.New(`MODELVIEW_MATRIX\s*=[^=]`)

func (l *look) guess(s shader) {
	l.texture, l.albedo, l.blend, l.sheet = s.texture, s.color.color(), s.blend(), s.sheet()
	l.tinted, l.usesAlpha, l.keepsScale, l.takesTrail = true, true, true, true
	if s.code == "" || s.hasMode("cull_disabled") {
		l.cull = render.CullNone
	}
	switch {
	case !facesCamera().MatchString(s.code):
	case strings.Contains(s.code, "INSTANCE_CUSTOM.x"):
		l.billboard = particleBillboard
	default:
		l.billboard = fullBillboard
	}
}
