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
	for _, b := range baked.Sheets {
		text.WriteString("\n" + sheetAdvice(b))
	}
	return call.printf("%s", text.String())
}

var sheetBlendAdvice = map[sheet.Blend]string{
	sheet.BlendNormal:        "normal (straight alpha)",
	sheet.BlendPremultiplied: "premultiplied alpha (ONE, ONE_MINUS_SRC_ALPHA)",
	sheet.BlendAdd:           "additive (ONE, ONE)",
}

func sheetAdvice(b sheet.Baked) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Draw %s with blend mode %s.\n", b.Images[0], sheetBlendAdvice[b.Blend])
	for _, a := range b.Animations {
		plays := "once"
		if a.Loop {
			plays = "looping"
		}
		fmt.Fprintf(&text, "  %s: %d frames of %dx%d at %.5g fps, %s. The origin is pixel %d,%d (pivot %.4g,%.4g): offset a centred sprite by %g,%g.\n",
			a.Name, a.Frames, a.Width, a.Height, a.FPS, plays, a.Origin[0], a.Origin[1], a.Pivot[0], a.Pivot[1], a.Offset[0], a.Offset[1])
	}
	return text.String()
}
