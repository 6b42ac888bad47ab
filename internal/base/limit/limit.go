// Package limit holds the bounds past which fxbake refuses work.
// docs/commands.md lists them for users.
package limit

import (
	"errors"
	"fmt"
)

// The limits. Sizes of files are in bytes, and of pictures in pixels.
const (
	EffectBytes   = 1 << 20 // a native effect with all that it includes
	EffectValues  = 1_000_000
	ForeignBytes  = 32 << 20 // another tool's effect, or a model
	Depth         = 32       // nesting, extends, include and sub-emitters
	Emitters      = 1024
	Groups        = 64 // of one file
	LiveParticles = 20_000_000
	Births        = 1_000_000_000
	GasSide       = 512 // cells
	GasCells      = 8_000_000
	LoopCopies    = 256
	FrameSide     = 16384
	TextureSide   = 8192
	Repeats       = 1000 // of a texture over a particle
	ProfilePoints = 256
	TexturedFaces = 1 << 16
	ImagePixels   = 1 << 28 // of all of an effect's images: four of the largest textures
	Frames        = 100_000
	Seeds         = 10_000
	Variants      = 1024
	Supersample   = 8
	Seconds       = 3600
	DefaultMemory = int64(4) << 30
	LeastFPS      = 0.001
	MostFPS       = 1000
)

// Exceeded returns the error for work that needs more of something than is allowed.
func Exceeded(what string, need, most float64) error {
	return fmt.Errorf("%s %s is past the limit of %s", grouped(need), what, grouped(most))
}

// ErrMemory is the cause when work does not fit in the memory that it was given.
var ErrMemory = errors.New("past the memory limit")

// CheckLive returns an error if more particles are alive than the limit, or than memory has room for.
func CheckLive(alive, room int) error {
	if alive <= min(room, LiveParticles) {
		return nil
	}
	return Crowded("live particles", float64(alive), room)
}

// Crowded returns the error for more particles, or births, than the limit or than memory has room for.
func Crowded(what string, count float64, room int) error {
	if count <= LiveParticles {
		return fmt.Errorf("%s %s is %w, which has room for %s", grouped(count), what, ErrMemory, grouped(float64(room)))
	}
	return Exceeded(what, count, LiveParticles)
}

// grouped writes a count with commas between thousands.
func grouped(count float64) string {
	if count >= 1e15 {
		return fmt.Sprintf("%.3g", count)
	}
	digits := fmt.Sprintf("%.0f", count)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
