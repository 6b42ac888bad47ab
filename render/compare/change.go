package compare

import (
	"fmt"
	"image"
	"math"
	"strconv"

	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// A Change is a difference that is not one of pixels.
type Change struct {
	Kind   string `json:"kind"` // framing, size, length or rate
	Before string `json:"before"`
	After  string `json:"after"`
}

// describe adds a change, with the fewest digits that tell its sides apart.
func describe[V any](changes []Change, kind string, before, after V, text func(value V, digits int) string) []Change {
	digits := 3
	for digits < 17 && text(before, digits) == text(after, digits) {
		digits++
	}
	return append(changes, Change{kind, text(before, digits), text(after, digits)})
}

// rounded writes some significant digits, with no exponent.
func rounded(value float64, digits int) string {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return strconv.FormatFloat(value, 'f', -1, 64)
}

func sizeText(size image.Point, _ int) string { return fmt.Sprintf("%dx%d", size.X, size.Y) }
func rateText(fps float64, digits int) string { return rounded(fps, digits) + " fps" }

func lengthText(length particles.Time, digits int) string {
	if length == 0 {
		return "a still"
	}
	return rounded(length.Seconds(), digits) + " s"
}

// Changes lists how two files differ in shape, given the verdict on their pixels.
// Another rate is no change if the same pixels show at all times, as when repeated frames are merged.
func (p Pair) Changes(v Verdict) (changes []Change) {
	a, b := p.Before, p.After
	if a.Size != b.Size {
		changes = describe(changes, "size", a.Size, b.Size, sizeText)
	}
	if off := a.Length - b.Length; max(off, -off) > p.slack() && len(a.Starts)+len(b.Starts) > 2 {
		changes = describe(changes, "length", a.Length, b.Length, lengthText)
	}
	if from, to := a.Rate(), b.Rate(); v.Differing > 0 && from > 0 && to > 0 {
		// A rate is known only as well as the length that it comes from.
		doubt := 2 * p.slack().Seconds() / min(a.Length, b.Length).Seconds()
		if math.Abs(from-to)/max(from, to) > doubt {
			changes = describe(changes, "rate", from, to, rateText)
		}
	}
	return changes
}

// A Staging is how an effect is put on frames: their size, their times, and what they show.
type Staging struct {
	Size     image.Point
	View     render.View
	FPS      float64
	Frames   int
	Duration particles.Time
}

// StagingOf returns a shot's.
func StagingOf(shot *bake.Shot) Staging {
	return Staging{image.Pt(shot.Width, shot.Height), shot.View, shot.FPS, len(shot.Times), shot.Duration}
}

// Shows returns the part of the picture plane that is in the frame.
func (s Staging) Shows() render.Rect { return s.View.Shows(s.Size.X, s.Size.Y) }

// Changes lists how another staging differs. Any tolerance lets the framing move by under half a pixel.
func (s Staging) Changes(after Staging, t Tolerance) (changes []Change) {
	pixels := 1e-6
	if t != (Tolerance{}) {
		pixels = 0.5
	}
	if s.reframed(after, pixels/s.View.Scale) {
		changes = describe(changes, "framing", s, after, Staging.framingText)
	}
	if s.Size != after.Size {
		changes = describe(changes, "size", s.Size, after.Size, sizeText)
	}
	if s.Duration != after.Duration && (s.FPS != after.FPS || s.Frames != after.Frames) {
		changes = describe(changes, "length", s.Duration, after.Duration, lengthText)
	}
	if s.FPS != after.FPS {
		changes = describe(changes, "rate", s.FPS, after.FPS, rateText)
	}
	return changes
}

// reframed reports whether an edge of the view has moved by more than some units.
func (s Staging) reframed(after Staging, units float64) bool {
	moved := func(from, to float64) bool { return math.Abs(from-to) > units }
	a, b := s.Shows(), after.Shows()
	across, up := moved(a.Left, b.Left) || moved(a.Right, b.Right), moved(a.Bottom, b.Bottom) || moved(a.Top, b.Top)
	if s.Size.X*after.Size.Y != s.Size.Y*after.Size.X && across != up {
		return false // a frame of another shape only widens the view
	}
	return across || up || moved(s.View.Distance, after.View.Distance)
}

func (s Staging) framingText(digits int) string {
	r := s.Shows()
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
