package importers

import (
	"slices"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/base/wording"
)

// Notes gathers what a reader does not reproduce, so that each feature gets one warning, with all the objects that have it.
type Notes map[note][]string

type note struct{ warning, feature string }

// Add notes that an object has a feature. The warning is problem.Unsupported or problem.Script.
func (n Notes) Add(warning, object, feature string) {
	key := note{warning, feature}
	if objects := n[key]; len(objects) == 0 || objects[len(objects)-1] != object {
		n[key] = append(objects, object)
	}
}

// Features lists what has been noted for one warning, in order.
func (n Notes) Features(warning string) (features []string) {
	for key := range n {
		if key.warning == warning {
			features = append(features, key.feature)
		}
	}
	slices.Sort(features)
	return features
}

// Warn gives the warnings of a request's file.
func (n Notes) Warn(r Request) {
	const mostWarnings = 50
	for _, warning := range []string{problem.Unsupported, problem.Script} {
		features := n.Features(warning)
		for _, feature := range features[:min(len(features), mostWarnings)] {
			r.Files.Warn(warning, r.Path, "%s: not reproduced: %.300s", wording.Listed(n[note{warning, feature}]), feature)
		}
		if len(features) > mostWarnings {
			r.Files.Warn(warning, r.Path, "not reproduced either: %s", wording.Listed(features[mostWarnings:]))
		}
	}
}
