package job

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/presets"
)

// A Policy says what becomes of warnings.
type Policy struct {
	Strict  bool     // makes them errors
	Allowed []string // the names of those that pass without a word
	// Lasting is for a result that is shipped or approved, which must hold no stand-in for a texture.
	Lasting bool
}

// Shown returns the warnings that are not allowed.
func (p Policy) Shown(warnings []presets.Warning) []presets.Warning {
	return slices.DeleteFunc(slices.Clone(warnings), func(w presets.Warning) bool {
		// A script is one kind of unsupported feature.
		return slices.Contains(p.Allowed, w.Name) || (w.Name == problem.Script && slices.Contains(p.Allowed, problem.Unsupported))
	})
}

// Judge returns the warnings to show, and an error for those that must fail the work.
// allowing is how the user would let one pass, with %s for its name.
func (p Policy) Judge(warnings []presets.Warning, allowing string) (shown []presets.Warning, err error) {
	for _, w := range p.Shown(warnings) {
		if p.Strict || (p.Lasting && w.Name == problem.MissingTexture) {
			err = errors.Join(err, fmt.Errorf("%s; "+allowing+" lets this pass", w.Message, w.Name))
		} else {
			shown = append(shown, w)
		}
	}
	return shown, err
}

// With returns the policy of a project's entry under that of the command line.
func (p Policy) With(entry Policy) Policy {
	return Policy{p.Strict || entry.Strict, slices.Concat(p.Allowed, entry.Allowed), p.Lasting || entry.Lasting}
}
