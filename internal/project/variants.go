package project

import (
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/render/bake"
)

// bySheet puts together the variants of an asset that write one sheet. Every other entry is alone.
func bySheet(entries []Entry) (groups [][]Entry) {
	type sheet struct {
		asset *keyfile.Node
		files string
	}
	places := map[sheet]int{}
	for _, e := range entries {
		key := sheet{e.asset, fingerprint(fingerprint(e.Outputs...), fingerprint(e.Effects...))}
		i, known := places[key]
		switch {
		case !e.mayShareSheet():
			groups = append(groups, []Entry{e})
		case known:
			groups[i] = append(groups[i], e)
		default:
			places[key], groups = len(groups), append(groups, []Entry{e})
		}
	}
	return groups
}

// mayShareSheet is false of a variant whose path may yet be told from the others', by its seed or by a name that it sets.
func (e *Entry) mayShareSheet() bool {
	if e.Variant == "" || e.Command != job.Sheet || len(e.Outputs) != 1 {
		return false
	}
	renames := slices.ContainsFunc(e.Flags, func(f Flag) bool { return f.Name == "set" && strings.HasPrefix(f.Value, "name=") })
	return !renames && !strings.Contains(e.Outputs[0], "{seed}") && !strings.Contains(e.Outputs[0], "{variant}")
}

// sharedSpec returns what some variants ask for together, and words that change whenever that does.
func sharedSpec(variants []Entry) (shared job.Spec, words []string, err error) {
	for i, e := range variants {
		spec, err := e.Spec()
		if err == nil {
			err = spec.SetOutputs(e.Outputs...)
		}
		if err != nil {
			return shared, nil, err
		}
		words = append(words, spec.CommandLine()...)
		if len(variants) > 1 || len(spec.Lists) > 0 {
			spec.Variant, words = e.Variant, append(words, e.Variant)
		}
		if i == 0 {
			shared = spec
		} else if !slices.Equal(sheetWords(shared), sheetWords(spec)) {
			return shared, nil, problem.New(e.Place, "the variants %s and %s share an output, so they must agree on its layout, format, "+
				"alpha and passes; or put {variant} in its path", problem.Quote(variants[0].Variant), problem.Quote(e.Variant))
		}
		shared.Variants, shared.Policy = append(shared.Variants, spec.Settings), shared.With(spec.Policy)
	}
	return shared, words, nil
}

// sheetWords returns the flags of a spec that hold for a whole sheet.
func sheetWords(spec job.Spec) []string {
	spec.Settings, spec.Policy = bake.Settings{Alpha: spec.Alpha, Passes: spec.Passes, FlipY: spec.FlipY, Bits: spec.Bits}, job.Policy{}
	return spec.CommandLine()
}
