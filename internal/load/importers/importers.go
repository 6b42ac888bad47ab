// Package importers holds what the readers of other tools' files share: their contract, and text with positions.
package importers

import (
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/render"
)

// A Foreign reads one other tool's effect files.
type Foreign struct {
	// Recognize judges by content alone. It may claim a file that Read then refuses with a better message.
	Recognize func(data []byte) bool
	// IsEffect, if set, tells the effects among the recognised files from sprite sheets and the like.
	IsEffect func(data []byte) bool
	Read     func(Request) (Imported, error)
}

// A Request is a file to import.
type Request struct {
	Files *input.Files // for the textures that it refers to, and for warnings
	Path  string
	Data  []byte
	// Textures are the paths of images that the user supplies in place of the file's own.
	Textures []string
}

// Imported is another tool's effect.
type Imported struct {
	Layers   []render.Layer
	Emitters []string // the names that its batches carry, in drawing order
}
