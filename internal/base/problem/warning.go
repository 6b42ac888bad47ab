package problem

import (
	"fmt"
	"slices"
)

// A Warning is something doubtful that does not stop the work. Its name is one of those below.
type Warning struct{ Name, Message string }

// The names of warnings, which --allow takes. docs/commands.md explains each.
const (
	StrayParticle   = "stray-particle"
	NeedsBackground = "needs-background"
	Clipped         = "clipped"
	EmptyFrames     = "empty-frames"
	LoopSeam        = "loop-seam"
	MissingTexture  = "missing-texture"
	Unsupported     = "unsupported"
	Blank           = "blank"
	NoEffect        = "no-effect"
	NotUTF8         = "not-utf8"
	FirstFrameOnly  = "first-frame-only"
	Script          = "script"
	CutShort        = "cut-short"
	GasEscapes      = "gas-escapes"
)

// WarningNames lists every name.
var WarningNames = []string{
	StrayParticle, NeedsBackground, Clipped, EmptyFrames, LoopSeam, MissingTexture, Unsupported,
	Blank, NoEffect, NotUTF8, FirstFrameOnly, Script, CutShort, GasEscapes,
}

// Warn adds a warning about a file or an effect to a list, once.
func Warn[W ~struct{ Name, Message string }](list *[]W, name, subject, format string, args ...any) {
	w := W{name, Printable(subject + ": " + fmt.Sprintf(format, args...))}
	if !slices.Contains(*list, w) {
		*list = append(*list, w)
	}
}
