package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/export/output"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/render/sheet"
)

// bake runs render, sheet or encode, and names the files. For a sheet, it then says how to draw it.
func bake(call *invocation) error {
	raw := call.Command == job.Render && slices.ContainsFunc(call.Targets, func(t output.Target) bool { return t.Kind == output.Raw })
	switch {
	case raw && call.JSON:
		return errors.New("-o - and --json both want standard output")
	case raw && isTerminal(call.stdout):
		return errors.New("-o - writes raw pixels, which a terminal cannot show: pipe them to a program or a file")
	}
	baked, err := call.Bake(call.ctx)
	switch {
	case err != nil || raw:
		return err
	case call.JSON:
		return call.printJSON(struct {
			job.Baked
			Warnings []warningJSON `json:"warnings"`
		}{baked, warningsJSON(call.Warnings)})
	case call.Quiet:
		return nil
	}
	var text strings.Builder
	for _, result := range baked.Outputs {
		text.WriteString(result.Path + "\n")
	}
	text.WriteString(sheetAdvice(baked.Sheets))
	return call.printf("%s", text.String())
}

var sheetBlendAdvice = map[sheet.Blend]string{
	sheet.BlendNormal:        "normal (straight alpha)",
	sheet.BlendPremultiplied: "premultiplied alpha (ONE, ONE_MINUS_SRC_ALPHA)",
	sheet.BlendAdd:           "additive (ONE, ONE)",
}

// A piece of advice is said once, of all that it is true of.
type advice struct {
	text     string
	subjects []string
}

func advise(all []advice, subject, text string) []advice {
	i := slices.IndexFunc(all, func(a advice) bool { return a.text == text })
	if i < 0 {
		return append(all, advice{text, []string{subject}})
	}
	all[i].subjects = append(all[i].subjects, subject)
	return all
}

func sheetAdvice(sheets []sheet.Baked) string {
	var blends []advice
	animations := map[string][]advice{} // by the advice on blending
	for _, b := range sheets {
		blend := sheetBlendAdvice[b.Blend]
		blends = advise(blends, b.Images[0], blend)
		for _, a := range b.Animations {
			name := a.Name
			if b.Scale != 1 {
				name += fmt.Sprintf("@%gx", b.Scale)
			}
			animations[blend] = advise(animations[blend], name, playbackAdvice(a))
		}
	}
	var text strings.Builder
	for _, blend := range blends {
		fmt.Fprintf(&text, "\nDraw %s with blend mode %s.\n", strings.Join(blend.subjects, ", "), blend.text)
		for _, a := range animations[blend.text] {
			fmt.Fprintf(&text, "  %s: %s\n", strings.Join(a.subjects, ", "), a.text)
		}
	}
	for _, b := range sheets {
		for _, pass := range []struct {
			name  string
			scale float64
		}{{"motion", b.MotionScale}, {"distort", b.DistortScale}} {
			if pass.scale > 0 {
				fmt.Fprintf(&text, "The %s_scale of %s is %g.\n", pass.name, b.Passes[pass.name][0], pass.scale)
			}
		}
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
