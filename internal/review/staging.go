package review

import (
	"fmt"
	"image"
	"math"
	"strconv"

	"github.com/fxbake/fxbake/internal/base/wording"
	"github.com/fxbake/fxbake/internal/codec/baseline"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/compare"
)

// A staging is how an effect is put on frames: their size, their times, and what they show.
type staging struct {
	Size     image.Point
	View     render.View
	FPS      float64
	Frames   int
	Duration particles.Time
}

// stagingOf returns a shot's.
func stagingOf(shot *bake.Shot) staging {
	return staging{image.Pt(shot.Width, shot.Height), shot.View, shot.FPS, len(shot.Times), shot.Duration}
}

// stagingIn returns the one that a baseline was drawn with.
func stagingIn(r *baseline.Record) staging {
	s, f := r.Settings, r.Framing
	view := render.View{Scale: f.Scale, OriginX: f.OriginX, OriginY: f.OriginY, Distance: f.Distance}
	return staging{image.Pt(s.Width, s.Height), view, s.FPS, s.Frames, particles.Time(s.Duration)}
}

// shows returns the part of the picture plane that is in the frame.
func (s staging) shows() render.Rect { return s.View.Shows(s.Size.X, s.Size.Y) }

// changes lists how another staging differs. Any tolerance lets the framing move by under half a pixel.
func (s staging) changes(after staging, t compare.Tolerance) (changes []compare.Change) {
	pixels := 1e-6
	if t != (compare.Tolerance{}) {
		pixels = 0.5
	}
	if s.reframed(after, pixels/s.View.Scale) {
		changes = append(changes, compare.Change(wording.Contrast("framing", s, after, staging.framingText)))
	}
	if s.Size != after.Size {
		changes = append(changes, compare.Change(wording.Contrast("size", s.Size, after.Size, wording.Size)))
	}
	if s.Duration != after.Duration && (s.FPS != after.FPS || s.Frames != after.Frames) {
		changes = append(changes, compare.Change(wording.Contrast("length", s.Duration.Seconds(), after.Duration.Seconds(), wording.Length)))
	}
	if s.FPS != after.FPS {
		changes = append(changes, compare.Change(wording.Contrast("rate", s.FPS, after.FPS, wording.Rate)))
	}
	return changes
}

// reframed reports whether an edge of the view has moved by more than some units.
func (s staging) reframed(after staging, units float64) bool {
	moved := func(from, to float64) bool { return math.Abs(from-to) > units }
	a, b := s.shows(), after.shows()
	across, up := moved(a.Left, b.Left) || moved(a.Right, b.Right), moved(a.Bottom, b.Bottom) || moved(a.Top, b.Top)
	if s.Size.X*after.Size.Y != s.Size.Y*after.Size.X && across != up {
		return false // a frame of another shape only widens the view
	}
	return across || up || moved(s.View.Distance, after.View.Distance)
}

func (s staging) framingText(digits int) string {
	r := s.shows()
	width, height := r.Size()
	// The centre gets as many decimals as the sides, so that nearly 0 reads as 0.
	decimals := max(0, digits-len(strconv.FormatFloat(math.Floor(max(width, height)), 'f', 0, 64)))
	units := func(value float64) string {
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'f', decimals, 64), 64)
		if value == 0 {
			return "0" // and not -0
		}
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	text := fmt.Sprintf("%sx%s at (%s, %s)", units(width), units(height), units((r.Left+r.Right)/2), units((r.Bottom+r.Top)/2))
	if s.View.Distance > 0 {
		text += " from " + units(s.View.Distance)
	}
	return text
}
