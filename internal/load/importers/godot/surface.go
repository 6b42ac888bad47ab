package godot

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/fmath"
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

// A surface is a 3D material.
type surface struct {
	lighting
	changes                []*change
	billboard              int
	keepsScale, takesTrail bool
	lit                    bool
	priority               float64
	writesDepth            bool
	pointSize              float64 // pixels, if only the mesh's points are drawn
	blend                  int
	drawn                  []picture // the frames of its texture

	tinted, tintIsSRGB bool // by the particle's colour
	usesAlpha          bool
	// Less alpha than cutoff is cut away. Each frame comes in some versions, for particles that fade more and more.
	cutoff, faintest float64 // of the product, and of the texture's in the first version
	versions, frames int
}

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
	l.blend = int(s.get("blend_mode").within(blendMix, blendMix, blendPremultiplied))
	l.cull = [...]render.Cull{render.CullBack, render.CullFront, render.CullNone}[int(s.get("cull_mode").within(0, 0, 2))]
	l.nearest = int(s.get("texture_filter").within(3, 0, 5))%2 == 0
	l.billboard, l.keepsScale = int(s.get("billboard_mode").within(0, notBillboard, particleBillboard)), s.get("billboard_keep_scale").flag(false)
	l.tinted, l.tintIsSRGB = s.get("vertex_color_use_as_albedo").flag(false), s.get("vertex_color_is_srgb").flag(false)
	l.takesTrail, l.stopsAtEdge = s.get("use_particle_trails").flag(false), !s.get("texture_repeat").flag(true)
	if l.billboard == particleBillboard {
		l.sheet = s
	}

	transparency := s.get("transparency").within(opaque, opaque, blendedAfterDepth)
	fades := []bool{s.get("proximity_fade_enabled").flag(false), s.get("shadow_to_opacity").flag(false), s.get("distance_fade_mode").number(0) == 1}
	l.catchesShadows = s.get("shadow_to_opacity").flag(false)
	if s.get("use_point_size").flag(false) {
		l.pointSize = s.get("point_size").number(1)
	}
	l.usesAlpha = transparency != opaque || slices.Contains(fades, true)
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

// dress makes a material's pictures.
func (n *node) dress(l *look, material *section) pass {
	s := &l.surface
	p := pass{surface: s, albedo: l.albedo, pictures: n.pictures(l.texture)}
	s.changes = n.file.claim(material, p.fields)
	if l.uvScale != (vec{1, 1}) || l.uvOffset != (vec{}) {
		p.pictures = n.repaint(p.pictures, l.tiled)
	}
	var glow image.Image
	if l.glowTexture != nil {
		found, err := n.picture(l.glowTexture, 0)
		if err != nil {
			n.file.finder.Missing(err)
		}
		glow = found.Image
	}
	p.pictures = n.light(&s.lighting, p.pictures, glow, s.working(l.albedo))
	if l.sheet != nil {
		p.cutSheet(n, l.sheet)
	}
	s.drawn = n.withAlpha(s, p.pictures, l.albedo[3])
	p.material = n.newMaterial(s.drawn, l.blend, l.nearest)
	p.material.Cull = l.cull
	return p
}

// tiled repeats a picture as the material's scale and offset do.
func (l *look) tiled(source image.Image) (image.Point, func(x, y int) stepped.Color) {
	const largest = 2048
	from := source.Bounds().Size()
	side := func(pixels, axis int) int {
		return int(fmath.Clamp(math.Ceil(float64(pixels)*math.Abs(l.uvScale[axis])), 1, float64(max(largest, pixels))))
	}
	size := image.Pt(side(from.X, 0), side(from.Y, 1))
	wrapped := func(pixel, of, pixels, axis int) int {
		at := fmath.MulAdd((float64(pixel)+0.5)/float64(of), l.uvScale[axis], l.uvOffset[axis])
		if !l.stopsAtEdge {
			at -= math.Floor(at)
		}
		return int(fmath.Clamp(at*float64(pixels), 0, float64(pixels-1)))
	}
	return size, func(x, y int) stepped.Color {
		return texel(source, wrapped(x, size.X, from.X, 0), wrapped(y, size.Y, from.Y, 1))
	}
}

// withAlpha returns the frames as a material that does not blend shows them: whole, or cut out.
func (n *node) withAlpha(s *surface, pictures []picture, albedoAlpha float64) (frames []picture) {
	solid, ok := pictures[0].Image.(interface{ Opaque() bool })
	if (s.usesAlpha && s.cutoff == 0) || (ok && solid.Opaque() && len(pictures) == 1) {
		return pictures
	}
	const mostVersions, mostPixels = 12, 1 << 23
	if s.cutoff > 0 && s.tinted && pictures[0].Image != nil {
		size := pictures[0].Bounds().Size()
		s.versions = min(max(mostPixels/len(pictures)/size.X/size.Y, 1), mostVersions)
	}
	s.faintest = s.cutoff / max(albedoAlpha, s.cutoff, 1e-9)
	for version := range s.versions {
		least := fmath.Lerp(s.faintest, 1, float64(version)/float64(s.versions))
		frames = append(frames, n.repaint(pictures, func(source image.Image) (image.Point, func(x, y int) stepped.Color) {
			return source.Bounds().Size(), func(x, y int) stepped.Color {
				c := texel(source, x, y)
				if c[3] < least {
					return stepped.Color{}
				}
				return stepped.Color{c[0], c[1], c[2], 1}
			}
		})...)
	}
	s.frames = len(pictures)
	return frames
}

// shade returns the colour and the frame that draw a particle as the material would.
func (s *surface) shade(albedo, particle stepped.Color, frame int) (stepped.Color, int) {
	color := s.working(albedo)
	if s.tinted && s.tintIsSRGB {
		particle = s.working(particle)
	}
	if s.tinted {
		color = color.Times(particle)
	}
	alpha := fmath.Clamp(color[3], 0, 1)
	switch {
	case s.cutoff > alpha:
		alpha = 0
	case s.cutoff > 0:
		version := fmath.MulAdd((s.cutoff/alpha-s.faintest)/(1-s.faintest), float64(s.versions), 0.5)
		alpha, frame = 1, frame+s.frames*int(fmath.Clamp(version, 0, float64(s.versions-1)))
	case !s.usesAlpha:
		alpha = 1
	}
	color = s.tint(color)
	color[3] = alpha
	return color, frame
}

// arrange puts 3D nodes in the order of drawing, as from the front. The renderer has no depth buffer, so where
// one node hides what is behind it, the particles of all are sorted by depth.
func arrange(configs []*config) {
	hides := func(c *config) bool {
		return slices.ContainsFunc(c.passes, func(p pass) bool { return p.surface.writesDepth })
	}
	rank := func(c *config) float64 {
		if hides(c) {
			return math.Inf(-1)
		}
		return c.passes[0].surface.priority
	}
	slices.Reverse(configs) // of two at one place, the engine draws the later first
	slices.SortStableFunc(configs, func(a, b *config) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.nearness, b.nearness))
	})
	someHide := slices.ContainsFunc(configs, hides)
	for _, c := range configs {
		for i := range c.passes {
			c.passes[i].material.DepthSort = someHide || c.drawOrder == byDepth
		}
	}
}
