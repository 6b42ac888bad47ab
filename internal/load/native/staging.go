package native

import (
	"strconv"

	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// StartAuto is the Start of an effect that begins at its first visible instant.
const StartAuto particles.Time = -1

var startType = kf.Either("seconds or `auto`", isWord, kf.Enum(choice("auto", StartAuto)), seconds)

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

	clipType = kf.Enum(choice("none", render.ClipNone), choice("back", render.ClipBack), choice("front", render.ClipFront))
	wrapType = kf.Enum(choice("none", [2]bool{}), choice("x", [2]bool{true, false}), choice("y", [2]bool{false, true}), choice("xy", [2]bool{true, true}))

	segmentType = kf.Enum(choice("intro", particles.SegmentIntro), choice("loop", particles.SegmentLoop), choice("outro", particles.SegmentOutro))
	duringType  = kf.Convert(kf.OneOrMore(segmentType, 3), func(named []particles.Segment) (set particles.Segments) {
		for _, segment := range named {
			set = set.With(segment)
		}
		return set
	})
)

// flagSettings returns those of the options that replace a top-level key.
func (o *Options) flagSettings() (settings []setting) {
	rotate := ""
	if o.Rotate != nil {
		rotate = strconv.FormatFloat(*o.Rotate, 'f', -1, 64)
	}
	for _, given := range [][2]string{{"recolor", o.Recolor}, {"rotate", rotate}, {"mirror", o.Mirror}} {
		if key, value := given[0], given[1]; value != "" {
			flag := &kf.Node{File: &kf.File{Name: "--" + key}}
			settings = append(settings, setting{path: flag.Word(key), value: flag.Word(value), topLevel: true})
		}
	}
	return settings
}
