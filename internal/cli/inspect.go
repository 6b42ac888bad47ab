package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/fxbake/fxbake/internal/export/starter"
	"github.com/fxbake/fxbake/internal/export/summary"
	"github.com/fxbake/fxbake/internal/load/native"
	"github.com/fxbake/fxbake/presets"
)

type checkJSON struct {
	Effect   string        `json:"effect"`
	Error    string        `json:"error,omitempty"`
	Warnings []warningJSON `json:"warnings"`
}

func check(call *invocation) error {
	var (
		results  []checkJSON
		mistakes []error
	)
	for _, name := range call.Arguments {
		before := len(call.Warnings)
		err := call.Check(call.ctx, name)
		result := checkJSON{Effect: name, Warnings: warningsJSON(call.Warnings[before:])}
		switch {
		case err != nil:
			result.Error, mistakes = err.Error(), append(mistakes, err)
		case len(result.Warnings) == 0 && !call.JSON && !call.Quiet:
			mistakes = append(mistakes, call.printf("%s: ok\n", name))
		}
		results = append(results, result)
	}
	if call.JSON {
		mistakes = append(mistakes, call.printJSON(results))
	}
	if err := errors.Join(mistakes...); err != nil || len(call.Warnings) == 0 {
		return err
	}
	return errFindings
}

func info(call *invocation) error {
	result, err := call.Info(call.ctx)
	switch {
	case err != nil:
		return err
	case call.JSON:
		return call.printJSON(struct {
			*summary.Summary
			Warnings []warningJSON `json:"warnings"`
		}{result, warningsJSON(call.Warnings)})
	}
	return call.printf("%s", result.Text())
}

func list(call *invocation) error {
	var (
		all  []summary.Heading
		text strings.Builder
	)
	for _, name := range presets.Names() {
		e, err := presets.Load(name, presets.Options{})
		if err != nil {
			return err
		}
		all = append(all, summary.HeadingOf(e))
		fmt.Fprintf(&text, "%-14s %s\n", name, e.Description)
	}
	if call.JSON {
		return call.printJSON(all)
	}
	return call.printf("%s", text.String())
}

func schema(call *invocation) error {
	text, err := native.Schema()
	if err != nil {
		return err
	}
	return call.printf("%s\n", text)
}

func newEffect(call *invocation) error {
	path, err := starter.Write(call.Arguments[0], call.From)
	if err != nil {
		return err
	}
	return call.printf("%s\n", path)
}
