package godot

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/files/textfile"
)

// A shader is what can be guessed of a ShaderMaterial, whose code is not run.
type shader struct {
	texture, color *value
	code           string
	parameters     map[string]*value
}

var (
	mainWords  = lazyregexp.New(`(?i)albedo|main|diffuse|base|sprite|tint|modulate|^(tex|texture|colou?r|color_value)$`)
	otherWords = lazyregexp.New(`(?i)noise|mask|normal|dissolve|distort|flow|gradient|ramp|curve|rough|metal|height|depth|screen|` +
		`outline|edge|rim|shadow|emission|flash|replace`)
	renderModes = lazyregexp.New(`\brender_mode\b[^;]*`)
)

// likeness ranks a parameter by how well its name suits the main texture or colour.
func likeness(name string) int {
	switch {
	case otherWords().MatchString(name):
		return 0
	case mainWords().MatchString(name):
		return 2
	}
	return 1
}

// readShader warns of a ShaderMaterial. A parameter must have at least some likeness to be taken.
func (n *node) readShader(material *section, use string, least int) shader {
	s := shader{parameters: map[string]*value{}}
	for key := range material.properties {
		if prefix, name, _ := strings.Cut(key, "/"); strings.HasPrefix(prefix, "shader_param") && material.get(key) != nil {
			s.parameters[name] = material.get(key)
		}
	}
	// Of two that are as likely, the one that was declared first wins.
	names := slices.SortedFunc(maps.Keys(s.parameters), func(a, b string) int {
		return cmp.Or(likeness(b)-likeness(a), s.parameters[a].offset-s.parameters[b].offset, cmp.Compare(a, b))
	})
	for _, name := range names {
		v := s.parameters[name]
		switch {
		case likeness(name) < least:
		case v.ofType("Color(") != nil:
			s.color = cmp.Or(s.color, v)
		case s.texture == nil && likeness(name) > 0 && reference().MatchString(v.text) && isPicture(v.resource()):
			s.texture = v
		}
	}
	program, name := material.get("shader").resource(), "its shader"
	s.code = program.get("code").word()
	if program.isExternal() {
		name = "the shader " + program.attributes["path"].word()
		if path, ok := n.file.locate(program); ok {
			data, _ := n.file.Files.Read(path, limit.EffectBytes) // the guess can do without
			s.code = textfile.Decode(data)
		}
	}
	n.unsupported(name + ", in a ShaderMaterial that " + use)
	return s
}

func isPicture(s *section) bool {
	return s.isExternal() ||
		s.is("AtlasTexture", "CanvasTexture", "CompressedTexture2D", "StreamTexture", "GradientTexture2D", "ImageTexture")
}

// sheet returns the parameters that a shader keeps if it was converted from a material with a flipbook, or else nil.
func (s *shader) sheet() *section {
	if s.parameters["particles_anim_h_frames"] == nil {
		return nil
	}
	return &section{properties: s.parameters}
}

func (s *shader) hasMode(mode string) bool {
	return strings.Contains(renderModes().FindString(s.code), mode)
}

func (s *shader) blend() int {
	names := [...]string{blendMix: "mix", blendAdd: "add", blendSubtract: "sub", blendMultiply: "mul", blendPremultiplied: "premul"}
	for mode, name := range names {
		if s.hasMode("blend_" + name) {
			return mode
		}
	}
	return blendMix
}

// convertedNames are what the editor calls a process material's keys when it turns one into a shader, where they differ.
var convertedNames = strings.NewReplacer(
	"initial_linear_velocity", "initial_velocity", "initial_angle", "angle", "tangent_accel", "tangential_accel",
	"color_value", "color", "accel_texture", "accel_curve", "damping_texture", "damping_curve", "angle_texture", "angle_curve",
	"scale_texture", "scale_curve", "angular_velocity_texture", "angular_velocity_curve",
)

// standIn returns a process material for a node that a shader moves. Most such shaders were converted from a
// material, and keep its parameters. With any other, the particles stay where they are born.
func (n *node) standIn(material *section) *section {
	s := n.readShader(material, "moves the particles; their motion is a guess", 1)
	process := &section{file: material.file, properties: map[string]*value{}}
	write := func(key, text string) { process.properties[key] = &value{file: material.file, key: key, text: text} }
	write("gravity", "Vector3(0, 0, 0)")
	if !n.file.solid {
		write("particle_flag_disable_z", "true")
	}
	if s.color != nil {
		process.properties["color"] = s.color
	}
	if s.parameters["initial_linear_velocity_min"] != nil || s.parameters["initial_linear_velocity"] != nil {
		for _, name := range slices.Sorted(maps.Keys(s.parameters)) {
			process.properties[convertedNames.Replace(name)] = s.parameters[name]
		}
		for kind, size := range [...]string{shapeSphere: "sphere_radius", shapeBox: "box_extents", shapeRing: "ring_radius"} {
			if s.parameters["emission_"+size] != nil && n.version() == 4 {
				write("emission_shape", strconv.Itoa(kind))
			}
		}
	}
	for _, v := range process.properties {
		v.used = true
	}
	return process
}
