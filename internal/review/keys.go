package review

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/internal/review/keys"
	"github.com/fxbake/fxbake/presets"
)

// keys lists what a baseline remembers; or the flags, an effect's keys over those that it extends, and its other files'.
func (s *subject) keys(flags []keys.Key) []keys.Key {
	if s.baseline != nil {
		return s.baseline.Keys
	}
	var (
		all   []keys.Key
		chain []string
	)
	lister := keys.Lister{Files: s.effect.Files, Read: s.read}
	for file, name := "", s.Path; name != "" && len(chain) < limit.Depth; {
		data, asFile := presets.Text(name), name+".yaml"
		if data == nil {
			file = input.Beside(file, name)
			data, _ = s.read(file) // the effect has loaded, and keys only explain a verdict
			asFile = file
		}
		own := lister.Of("", asFile, data)
		chain, all, name = append(chain, file), under(all, own), ""
		if i := slices.IndexFunc(own, func(k keys.Key) bool { return k.Name == "extends" }); i >= 0 {
			name = strings.Trim(own[i].Value, `"`)
		}
	}
	for _, file := range s.effect.Files {
		if data, err := s.read(file); err == nil && !slices.Contains(chain, file) {
			relative, err := filepath.Rel(path.Dir(s.Path), file)
			if err != nil {
				relative = file
			}
			all = append(all, lister.Of(filepath.ToSlash(relative), file, data)...)
		}
	}
	return slices.Concat(flags, all)
}

// under adds the keys of an effect that is extended, but for those that are replaced.
func under(all, inherited []keys.Key) []keys.Key {
	replaced := map[string]bool{}
	for _, k := range all {
		replaced[k.Name] = true
	}
	for _, k := range inherited {
		if k.Name == "emitters" && replaced[k.Name] {
			// Emitters merge by name, so their order is the inherited one.
			all[slices.IndexFunc(all, func(own keys.Key) bool { return own.Name == k.Name })] = k
		} else if !replaced[k.Name] {
			all = append(all, k)
		}
	}
	return all
}
