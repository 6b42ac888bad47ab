package native

import (
	"fmt"
	"slices"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/input"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/internal/load/obj"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// A modelSpec is a Model whose mesh is not yet loaded.
type modelSpec struct {
	render.Model
	file *kf.Node
}

func newModel(file *kf.Node) modelSpec {
	return modelSpec{render.Model{Tumble: 120, Light: particles.Vec3{X: -0.4, Y: 0.8, Z: 0.6}, Ambient: 0.35}, file}
}

var modelType = kf.Either("file, or [model](#model)", kf.Is(kf.Scalar), kf.Convert(kf.Word, newModel), kf.Object("model", newModel,
	kf.Key("file", kf.Required, "A Wavefront OBJ file, or the built-in `tank`. Faces take their diffuse colours from its MTL file. If it has texture coordinates, the emitter's `texture`, `mask` and `ramp` multiply those.",
		kf.Word, func(m *modelSpec, v *kf.Node) { m.file = v }),
	kf.Key("tumble", "120", "Each particle gets a random attitude and axis, and turns at from half to all of this many degrees a second. 0 keeps them upright.",
		anyNumber, func(m *modelSpec, v float64) { m.Tumble = v }),
	kf.Key("angles", "`[0, 0, 0]`", "Turns the model first, about x, then y, then z.",
		vector, func(m *modelSpec, v particles.Vec3) { m.Angles = v }),
	kf.Key("light", "`[-0.4, 0.8, 0.6]`", "The direction of the light.", axisVector, func(m *modelSpec, v particles.Vec3) { m.Light = v }),
	kf.Key("ambient", "0.35", "The share of the light that reaches faces in shadow.",
		share, func(m *modelSpec, v float64) { m.Ambient = v }),
))

// model loads a model. It returns nil for none, or having recorded a mistake.
func (l *loader) model(spec *modelSpec) *render.Model {
	if spec == nil {
		return nil
	}
	var err error
	name, model := spec.file.Text, spec.Model
	path := input.Beside(spec.file.File.Path, name)
	model.Mesh = l.meshes[path]
	switch {
	case model.Mesh != nil:
	case isPath(name):
		model.Mesh, err = obj.Read(l.files, path)
	case slices.Contains(obj.BuiltinNames, name):
		model.Mesh, err = obj.Builtin(name)
	default:
		err = fmt.Errorf("%s is not a built-in model or the path of an OBJ file%s",
			problem.Quote(name), problem.Suggest(name, obj.BuiltinNames))
	}
	if err != nil {
		l.reader.Errorf(spec.file, "model: %v", err)
		return nil
	}
	l.meshes[path] = model.Mesh
	return &model
}
