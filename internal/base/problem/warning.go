package problem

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
)

// WarningNames lists every name.
var WarningNames = []string{
	StrayParticle, NeedsBackground, Clipped, EmptyFrames, LoopSeam, MissingTexture, Unsupported,
	Blank, NoEffect, NotUTF8, FirstFrameOnly,
}
