package godot

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/problem"
)

func (n *node) unsupported(feature string) { n.file.notes.Add(problem.Unsupported, n.name, feature) }

func (n *node) scripted(feature string) { n.file.notes.Add(problem.Script, n.name, feature) }

const idleEverywhere = `__meta__|metadata/.*|editor_.*|resource_.*|_.*|script`

// idleKey matches the properties that do nothing to an emitter that stands alone, or that only count with another that is read.
var idleKey = lazyregexp.New(`^(` + idleEverywhere + `|emitting|visibility_(rect|layer|aabb|range_.*)|light_mask|` +
	`pause_mode|process_(mode|priority)|physics_interpolation_mode|unique_name_in_owner|render_priority|y_sort_enabled|texture_repeat|` +
	`use_fixed_seed|seed|attractor_interaction_enabled|(turbulence|collision|sub_emitter)_.*|` +
	`layers|cast_shadow|gi_.*|lod_bias|extra_cull_margin|custom_aabb|ignore_occlusion_culling|sorting_use_aabb_center|rotation_edit_mode|` +
	`draw_pass_\d|transform_align_channel_filter|trail_(lifetime|sections|section_subdivisions)|` +
	`emission_(sphere|box|rect|ring|point|normal|color).*)$`)

func (n *node) warnOfUnused(idle lazyregexp.Pattern, sections ...*section) {
	for _, s := range sections {
		for _, key := range slices.Sorted(maps.Keys(s.properties)) {
			v := s.properties[key]
			if v.file.spend(v, len(key)+64) && !v.used && v.text != "null" && !idle().MatchString(key) {
				n.unsupported(key)
			}
		}
	}
}

// handedDown matches the properties of a node that change those under it.
var handedDown = lazyregexp.New(`^((global_)?(position|rotation|rotation_degrees|scale|skew|transform)|basis|quaternion|modulate|visible|` +
	`z_index|progress|progress_ratio|unit_offset|[hv]_offset|offset_(left|top)|rect_(position|scale|rotation)|texture_filter)$`)

// affects reports whether a node that is not reproduced would change the particles of its scene.
func (l *loader) affects(t tree, n *node, matters map[*node]bool) bool {
	switch n.class {
	case "DirectionalLight3D", "OmniLight3D", "SpotLight3D":
		return slices.ContainsFunc(slices.Collect(maps.Values(l.surfaces)), func(p pass) bool { return p.surface.lit })
	case "Light2D", "PointLight2D", "DirectionalLight2D", "CanvasModulate":
		return !l.solid
	case "GPUParticlesAttractorVectorField3D", "GPUParticlesCollisionSDF3D", "GPUParticlesCollisionHeightField3D":
		return l.solid
	case "RemoteTransform2D", "RemoteTransform3D":
		return matters[t.find(n, n.get("remote_path").word())]
	case "AnimationTree":
		return len(l.changes) > 0
	}
	return n.is("WorldEnvironment")
}

// warnOfSurroundings names what other nodes do to the particles, and is not reproduced.
func (l *loader) warnOfSurroundings(t tree, emitters []*node, matters map[*node]bool) {
	for _, n := range t["."].walk(nil) {
		if l.affects(t, n, matters) {
			n.unsupported("what this " + n.class + " does to particles")
		}
	}
	for _, emitter := range slices.Concat(emitters, l.volumes) {
		for n := emitter; n != nil; n = n.parent {
			if script := n.get("script").target(); script != nil {
				emitter.scripted("the script " + cmp.Or(script.attributes["path"].word(), "inside "+n.name))
			}
			clips := n.get("clip_children").number(0) != 0 || n.get("clip_contents").flag(false) || n.get("rect_clip_content").flag(false)
			if n != emitter && (clips || n.is("CanvasGroup")) {
				emitter.unsupported("the clipping or grouping of its children by " + n.name)
			}
			emitter.warnOfChanges(n)
		}
	}
}

// warnOfChanges names the tracks on a node, or on one above it, that nothing has claimed.
func (n *node) warnOfChanges(target *node) {
	for _, c := range target.changes {
		isCall := strings.HasSuffix(c.path, "()")
		switch {
		case c.claimed:
		case isCall && (target != n || n.get("script") != nil || c.path == "queue_free()"):
			n.scripted("the animation's call of " + target.name + "." + c.path)
		case target == n || (c.owner == &target.section && handedDown().MatchString(c.property)):
			n.unsupported("the animation of " + target.name + ":" + c.path)
		}
	}
}
