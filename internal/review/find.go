package review

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/internal/load/search"
	"github.com/fxbake/fxbake/presets"
)

// sideOf returns a file of the machine's, or a preset.
func sideOf(name string) *side {
	if imagefile.HasExtension(name) {
		return &side{Kind: kindPicture, Path: filepath.ToSlash(name)}
	}
	return &side{Kind: kindEffect, Path: filepath.ToSlash(name)}
}

// pairFolders pairs the effects and pictures in two folders by their paths there. It leaves out the report's folder.
func pairFolders(before, after, reportDir string, o options) (pairs []pair, err error) {
	var sides [2]map[string]*side
	wanted, presetNames := map[string]bool{}, presets.Names()
	for i, dir := range []string{before, after} {
		// One folder may be inside the other.
		names, err := search.Files(dir, reportDir, before, after)
		if err != nil {
			return nil, err
		}
		sides[i] = map[string]*side{}
		for _, name := range names {
			// What is an effect on either side is one on both, so that breaking it is an error and not a removal.
			sides[i][name] = sideOf(filepath.Join(dir, name))
			if imagefile.HasExtension(name) || search.IsEffect(os.DirFS(dir), name, presetNames) {
				wanted[name] = true
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		pairs = append(pairs, pair{Name: name, Before: sides[0][name], After: sides[1][name], options: o}.perSeed()...)
	}
	if len(pairs) == 0 {
		return nil, fmt.Errorf("%s and %s hold no effects, pictures or animations", problem.Printable(before), problem.Printable(after))
	}
	return pairs, nil
}
