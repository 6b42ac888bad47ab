package cli

import (
	"errors"

	"github.com/fxbake/fxbake/internal/export/lint"
	"github.com/fxbake/fxbake/internal/files/glob"
	"github.com/fxbake/fxbake/render/bake"
)

func checkCommand() command {
	o := &options{Settings: bake.Settings{Thorough: true}}
	return command{
		name: "check", arguments: "EFFECT...", least: 1, most: -1,
		usage:       "validate effects, and warn of clipping, empty frames, loop seams and unsupported features",
		description: "It exits 1 if there are warnings, and 2 if an effect has an error.",
		options:     o, flags: o.pictureFlags(), run: checkEffects,
	}
}

type checkJSON struct {
	Effect   string        `json:"effect"`
	Error    string        `json:"error,omitempty"`
	Warnings []warningJSON `json:"warnings"`
}

func checkEffects(call *invocation) error {
	names, err := glob.Expand(call.args)
	if err != nil {
		return err
	}
	var (
		results  []checkJSON
		mistakes []error
	)
	for _, name := range names {
		before := len(call.warnings)
		err := checkEffect(call, name)
		result := checkJSON{Effect: name, Warnings: call.warnings[before:]}
		switch {
		case err != nil:
			result.Error, mistakes = err.Error(), append(mistakes, err)
		case len(result.Warnings) == 0 && !call.json && !call.quiet:
			mistakes = append(mistakes, call.printf("%s: ok\n", name))
		}
		results = append(results, result)
	}
	if call.json {
		mistakes = append(mistakes, call.printJSON(results))
	}
	if err := errors.Join(mistakes...); err != nil || len(call.warnings) == 0 {
		return err
	}
	return errFindings
}

func checkEffect(call *invocation, name string) error {
	e, err := bake.Load(name, call.Settings)
	if err != nil {
		return err
	}
	shots, err := e.Shots(call.ctx)
	if err != nil {
		return err
	}
	bar := call.startProgress(len(shots)*len(shots[0].Times), "frames")
	defer bar.Clear()
	for _, shot := range shots {
		if err := lint.Shot(call.ctx, shot, bar.Step); err != nil {
			return err
		}
	}
	return call.warn(e.Warnings)
}
