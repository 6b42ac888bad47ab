package obj

import (
	"errors"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/textfile"
)

// library reads the colours of an MTL file. Models are often passed on without theirs, so that is only a warning.
func (r *reader) library(path string) error {
	const mostLibraries = 16
	if r.libraries[path] || !r.colored {
		return nil
	}
	r.libraries[path] = true
	if len(r.libraries) > mostLibraries {
		return limit.Exceeded("material files", mostLibraries+1, mostLibraries)
	}
	data, err := r.files.Read(path, limit.EffectBytes)
	if err != nil {
		r.files.Warn(problem.MissingTexture, r.path, "%v; the model is white", err)
	}
	if err == nil && len(data) == 0 {
		r.files.Warn(problem.Unsupported, path, "the file is empty, so the model is white")
	}
	var name string
	checker := textfile.NewChecker(path, data, &r.files.Warnings)
	for line, words := range statements(data) {
		if strings.ContainsRune(words[0], 0) {
			return atLine(path, line, words, errors.New("this is not a statement of an MTL file"))
		}
		switch words[0] {
		case "newmtl":
			name = strings.Join(words[1:], " ")
			checker.Use(name, func() int { return line })
		case "Kd":
			values, err := numbers(words[1:], 1)
			if err != nil {
				return atLine(path, line, words, err)
			}
			r.materials[name] = colorOf(values)
		case "map_Kd":
			r.files.Warn(problem.Unsupported, path, "a model's textures are not drawn, only its diffuse colours; "+
				"give the image to the emitter's texture")
		}
	}
	return nil
}
