package bake

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
)

// Vary returns the settings of a variant for each value of a list, which is written PATH=A,B,… with a path
// that [Settings.Set] takes. Several lists multiply, and the last changes fastest. Each variant is named
// after its values. Load an effect with each, and frame them with [VariantShots].
func (s Settings) Vary(lists ...string) ([]Settings, error) {
	variants := []Settings{s}
	var paths []string
	for _, list := range lists {
		path, values, err := s.splitList(list)
		if err == nil && slices.Contains(paths, path) {
			err = errors.New("its path is varied twice")
		}
		if err != nil {
			return nil, fmt.Errorf("--vary %s: %w", problem.Printable(list), err)
		}
		if count := float64(len(variants)) * float64(len(values)); count > limit.Variants {
			return nil, limit.Exceeded("variants", count, limit.Variants)
		}
		var product []Settings
		for _, before := range variants {
			for _, value := range values {
				v := before
				v.Set = append(slices.Clip(v.Set), path+"="+value)
				v.Variant = strings.TrimPrefix(v.Variant+"_"+variantName(value), "_")
				product = append(product, v)
			}
		}
		variants, paths = product, append(paths, path)
	}
	return variants, nil
}

func (s *Settings) splitList(list string) (path string, values []string, err error) {
	path, text, _ := strings.Cut(list, "=")
	path, values = strings.TrimSpace(path), splitValues(text)
	overridden := map[string]bool{"rotate": s.Rotate != nil, "mirror": s.Mirror != "", "recolor": s.Recolor != "", "start": s.Start != nil}
	switch {
	case path == "" || slices.Contains(values, ""):
		return "", nil, errors.New("write PATH=A,B,…, as in rotate=0,90,180,270")
	case overridden[path]:
		return "", nil, fmt.Errorf("--%s would make its variants all alike", path)
	}
	named := map[string]bool{}
	for _, value := range values {
		if named[variantName(value)] {
			return "", nil, fmt.Errorf("two variants would be called %s", problem.Quote(variantName(value)))
		}
		named[variantName(value)] = true
	}
	return path, values, nil
}

// splitValues cuts at the commas that are outside brackets and quotes.
func splitValues(text string) (values []string) {
	var (
		from, depth int
		quote       rune
	)
	for i, r := range text {
		switch {
		case r == quote:
			quote = 0
		case quote != 0:
		case (r == '"' || r == '\'') && strings.TrimSpace(text[from:i]) == "":
			quote = r
		case strings.ContainsRune("[{(", r):
			depth++
		case strings.ContainsRune("]})", r):
			depth--
		case r == ',' && depth <= 0:
			values, from = append(values, strings.TrimSpace(text[from:i])), i+1
		}
	}
	return append(values, strings.TrimSpace(text[from:]))
}

// variantName is a value without the punctuation that would be awkward in a path or a URL: [0, -50] is 0_-50.
func variantName(value string) string {
	words := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(" \t,:[]{}()\"'#%", r) })
	if len(words) == 0 {
		return "empty"
	}
	return problem.Printable(strings.Join(words, "_"))
}
