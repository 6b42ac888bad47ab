package cli

import (
	"fmt"
	"strings"

	"github.com/fxbake/fxbake/render/sheet"
)

var sheetBlendAdvice = map[sheet.Blend]string{
	sheet.BlendNormal:        "normal (straight alpha)",
	sheet.BlendPremultiplied: "premultiplied alpha (ONE, ONE_MINUS_SRC_ALPHA)",
	sheet.BlendAdd:           "additive (ONE, ONE)",
}

// grouped puts together the items that have one key, in the order of the first of each.
func grouped[V any](items []V, key func(V) string) (groups [][]V) {
	places := map[string]int{}
	for _, item := range items {
		i, known := places[key(item)]
		if !known {
			i, groups = len(groups), append(groups, nil)
			places[key(item)] = i
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// sheetAdvice says each thing once, of all that it is true of.
func sheetAdvice(sheets []sheet.Baked) string {
	var text strings.Builder
	for _, alike := range grouped(sheets, func(b sheet.Baked) string { return string(b.Blend) }) {
		text.WriteString(drawingAdvice(alike))
	}
	for _, b := range sheets {
		if b.MotionScale > 0 {
			fmt.Fprintf(&text, "The motion_scale of %s is %g.\n", b.Passes["motion"][0], b.MotionScale)
		}
		if b.DistortScale > 0 {
			fmt.Fprintf(&text, "The distort_scale of %s is %g.\n", b.Passes["distort"][0], b.DistortScale)
		}
	}
	return text.String()
}

// drawingAdvice is for sheets of one blend.
func drawingAdvice(sheets []sheet.Baked) string {
	var (
		images     []string
		animations []sheet.Animation
	)
	for _, b := range sheets {
		images = append(images, b.Images[0])
		for _, a := range b.Animations {
			if b.Scale != 1 {
				a.Name += fmt.Sprintf("@%gx", b.Scale)
			}
			animations = append(animations, a)
		}
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\nDraw %s with blend mode %s.\n", strings.Join(images, ", "), sheetBlendAdvice[sheets[0].Blend])
	for _, alike := range grouped(animations, playbackAdvice) {
		var names []string
		for _, a := range alike {
			names = append(names, a.Name)
		}
		fmt.Fprintf(&text, "  %s: %s\n", strings.Join(names, ", "), playbackAdvice(alike[0]))
	}
	return text.String()
}

func playbackAdvice(a sheet.Animation) string {
	plays := "once"
	if a.Loop {
		plays = "looping"
	}
	return fmt.Sprintf("%d frames of %dx%d at %.5g fps, %s. The origin is pixel %d,%d (pivot %.4g,%.4g): offset a centred sprite by %g,%g.",
		a.Frames, a.Width, a.Height, a.FPS, plays, a.Origin[0], a.Origin[1], a.Pivot[0], a.Pivot[1], a.Offset[0], a.Offset[1])
}
