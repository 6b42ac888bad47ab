// Package naming fills in the paths of outputs, and knows the names of other files.
package naming

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
)

// Fill puts an effect's name, its variant if it has one, and a seed into a path.
func Fill(path, name, variant string, seed uint64) string {
	pairs := []string{"{name}", FileName(name), "{seed}", strconv.FormatUint(seed, 10)}
	if variant != "" {
		pairs = append(pairs, "{variant}", FileName(variant))
	}
	return strings.NewReplacer(pairs...).Replace(path)
}

// FileName makes text safe as one part of a path, on any system. It can never lead to another folder.
func FileName(name string) string {
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`+"\ufffd", r) {
			return '_'
		}
		return r
	}, problem.Printable(name))
	if strings.Trim(name, ". ") == "" {
		return strings.Repeat("_", max(len(name), 1))
	}
	return name
}

// Color is the pass that keeps a plain name.
const Color = "color"

// WithPass puts a pass's name in place of {pass}, or else before the extension.
func WithPass(path, pass string) string {
	if strings.Contains(path, "{pass}") || pass == Color {
		return strings.ReplaceAll(path, "{pass}", pass)
	}
	extension := filepath.Ext(path)
	return strings.TrimSuffix(path, extension) + "_" + pass + extension
}

// Project is the usual name of a project file.
const Project = "fxbake.yaml"

// IsYAML goes by a path's extension.
func IsYAML(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".yaml" || extension == ".yml"
}
