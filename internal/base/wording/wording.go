// Package wording writes numbers and lists for people to read.
package wording

import (
	"fmt"
	"image"
	"strconv"
	"strings"
)

// Counted returns a number with its noun, such as "2 pixels".
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// A Change is something as it was and as it is.
type Change struct{ Kind, Before, After string }

// Contrast writes two values with the fewest digits that tell them apart.
func Contrast[V any](kind string, before, after V, text func(value V, digits int) string) Change {
	digits := 3
	for digits < 17 && text(before, digits) == text(after, digits) {
		digits++
	}
	return Change{kind, text(before, digits), text(after, digits)}
}

// Size writes a size in pixels, for Contrast.
func Size(size image.Point, _ int) string { return fmt.Sprintf("%dx%d", size.X, size.Y) }

// Rate writes frames a second, for Contrast.
func Rate(fps float64, digits int) string { return rounded(fps, digits) + " fps" }

// Length writes how long an animation is, for Contrast.
func Length(seconds float64, digits int) string {
	if seconds == 0 {
		return "a still"
	}
	return rounded(seconds, digits) + " s"
}

// rounded writes some significant digits, with no exponent.
func rounded(value float64, digits int) string {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// Listed joins names for a message, and leaves out those past the first dozen.
func Listed(names []string) string {
	const most = 12
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", Listed(names[:most]), len(names)-most)
	}
	return fmt.Sprintf("%.600s", strings.Join(names, ", "))
}
