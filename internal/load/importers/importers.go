// Package importers holds what the readers of other tools' files share: their contract, and text with positions.
package importers

import (
	"fmt"

	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// A Foreign reads one other tool's effect files.
type Foreign struct {
	// Recognize judges by content alone. It may claim a file that Read then refuses with a better message.
	Recognize func(data []byte) bool
	// IsEffect, if set, tells the effects among the recognised files from sprite sheets and the like.
	// The request's Files is nil where no other file may be read.
	IsEffect func(Request) bool
	Read     func(Request) (Imported, error)
}

// A Request is a file to import.
type Request struct {
	Files *input.Files // for the textures that it refers to, and for warnings
	Path  string
	Data  []byte
	// Textures are the paths of images that the user supplies in place of the file's own.
	Textures []string
	// Animation names the one to play, if the file has it. "" leaves the choice to the reader.
	Animation string
	// Linear says whether the scene will be blended in linear light. nil leaves that to the file's project.
	Linear *bool
}

// BlendsLinear reports whether colours are to be worked out for linear light, given what the file's project asks for.
func (r Request) BlendsLinear(project bool) bool {
	if r.Linear != nil {
		return *r.Linear
	}
	return project
}

// Imported is another tool's effect.
type Imported struct {
	Layers   []render.Layer
	Emitters []string // the names that its batches carry, in drawing order
	// Linear is what [Request.BlendsLinear] gave, for a reader that asked.
	Linear bool
	// Duration, if not 0, is a better length for an endless effect than the default.
	Duration particles.Time
	// Pitch, if not 0, is the camera's by default, in degrees. It is for an effect that is edge-on from the front.
	Pitch      float64
	Animations []string // the names that a Request may give
}

// Add appends an emitter.
func (i *Imported) Add(name string, layer render.Layer) {
	i.Layers, i.Emitters = append(i.Layers, layer), append(i.Emitters, name)
}

// Names makes the names of emitters unique.
type Names map[string]int

// Unique returns a name, with a number after it if it has been given out before.
func (n Names) Unique(name string) string {
	unique := name
	for n[unique] > 0 {
		n[name]++
		unique = fmt.Sprintf("%s-%d", name, n[name])
	}
	n[unique]++
	return unique
}
