package unity

import (
	"bytes"
	"errors"
	"path"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
)

var (
	nestedPrefab     = lazyregexp.New(`m_SourcePrefab: \{fileID: \d+,\s+guid:\s+(\w+)`)
	particleOverride = lazyregexp.New(`propertyPath: \w+Module\.`)
)

// holdsParticles looks through nested prefabs without parsing any. Where one is out of reach, the overrides decide.
func holdsParticles(r importers.Request) bool {
	files, name, data := r.Files, r.Path, r.Data
	if extension := strings.ToLower(path.Ext(name)); extension != ".prefab" {
		return extension == ".vfx"
	}
	if asset.IsBinary(data) {
		return bytes.Contains(data, []byte("ParticleSystem"))
	}
	var project *asset.Project
	seen := map[string]bool{}
	for waiting := [][]byte{data}; len(waiting) > 0; waiting = waiting[1:] {
		text := textfile.Decode(waiting[0])
		if strings.Contains(text, "\n--- !u!198 ") || particleOverride().MatchString(text) {
			return true
		}
		for _, match := range nestedPrefab().FindAllStringSubmatch(text, -1) {
			if files == nil || seen[match[1]] {
				continue
			}
			seen[match[1]] = true
			if project == nil {
				project = asset.ProjectOf(files, name)
			}
			if inner, ok := project.Locate(strings.ToLower(match[1]), asset.Prefabs); ok && strings.EqualFold(path.Ext(inner), ".prefab") {
				data, _ := project.Read(inner) // what cannot be read shows no particles
				waiting = append(waiting, data)
			}
		}
	}
	return false
}

// refuse says what a file is, if it is one of Unity's that is no text prefab.
func refuse(data []byte) error {
	if asset.IsBinary(data) {
		return errors.New("this is a binary Unity file; " + asset.SaveAsText)
	}
	text := textfile.Decode(data)
	holds := func(kind string) bool { return strings.Contains(text, "\n"+kind+":") }
	switch {
	case holds("VisualEffectResource"):
		return errors.New("this is a VFX Graph asset, which runs on the GPU; only prefabs with a Particle System can be read")
	case holds("RenderSettings"):
		return errors.New("this is a Unity scene; make a prefab of the effect, and give that")
	case holds("GameObject") || holds("PrefabInstance"):
		return nil
	case holds("Material"):
		return errors.New("this is a Unity material; give a prefab whose Particle System uses it")
	}
	return errors.New("this Unity file is not a prefab: it has no game object")
}
