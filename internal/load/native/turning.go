package native

import (
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
)

// A turning is the keys rotate and mirror.
type turning struct {
	mirror  particles.Orientation
	degrees float64
}

func (t turning) orientation() particles.Orientation {
	return t.mirror.Then(particles.Orientation{Degrees: t.degrees})
}

var (
	rotateType = kf.Number(-1e5, 1e5)
	mirrorType = kf.Enum(choice("none", particles.Orientation{}),
		choice("x", particles.Orientation{Mirrored: true, Degrees: 180}), choice("y", particles.Orientation{Mirrored: true}))
)
