package review

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render/compare"
)

// keys lists what a baseline remembers; or the flags, an effect's keys over those that it extends, and its other files'.
func (s *subject) keys(flags []compare.Key) []compare.Key {
	if s.baseline != nil {
		return s.baseline.Keys
	}
	var (
		keys  []compare.Key
		chain []string
	)
	for file, name := "", s.Path; name != "" && len(chain) < limit.Depth; {
		data, asFile := presets.Text(name), name+".yaml"
		if data == nil {
			file = input.Beside(file, name)
			data, _ = s.read(file) // the effect has loaded, and keys only explain a verdict
			asFile = file
		}
		own := compare.KeysOf("", asFile, data)
		chain, keys, name = append(chain, file), under(keys, own), ""
		if i := slices.IndexFunc(own, func(k compare.Key) bool { return k.Name == "extends" }); i >= 0 {
			name = strings.Trim(own[i].Value, `"`)
		}
	}
	for _, file := range s.effect.Files {
		if data, err := s.read(file); err == nil && !slices.Contains(chain, file) {
			relative, err := filepath.Rel(path.Dir(s.Path), file)
			if err != nil {
				relative = file
			}
			keys = append(keys, compare.KeysOf(filepath.ToSlash(relative), file, data)...)
		}
	}
	return slices.Concat(flags, keys)
}

// under adds the keys of an effect that is extended, but for those that are replaced.
func under(keys, inherited []compare.Key) []compare.Key {
	replaced := map[string]bool{}
	for _, k := range keys {
		replaced[k.Name] = true
	}
	for _, k := range inherited {
		if k.Name == "emitters" && replaced[k.Name] {
			// Emitters merge by name, so their order is the inherited one.
			keys[slices.IndexFunc(keys, func(own compare.Key) bool { return own.Name == k.Name })] = k
		} else if !replaced[k.Name] {
			keys = append(keys, k)
		}
	}
	return keys
}
