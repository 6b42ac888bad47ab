package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/export/output"
	"github.com/fxbake/fxbake/internal/job"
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
