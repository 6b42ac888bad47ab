// Package unity reads the Particle Systems in Unity's text prefabs.
//
// Package asset gives a prefab's game objects. Each one with a Particle System becomes a config, and each config that
// draws becomes a layer, whose family runs it and the systems that feed it. All of that is in Unity's left-handed
// space, where z points away from the viewer. Only showing turns it round.
package unity

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// Format reads a .prefab file. It claims Unity's other files too, so as to say what they are.
var Format = importers.Foreign{
	Recognize: func(data []byte) bool { return asset.IsText(data) || asset.IsBinary(data) },
	Holds:     holdsParticles,
	Read:      read,
}

var (
	nestedPrefab     = lazyregexp.New(`m_SourcePrefab: \{fileID: \d+,\s+guid:\s+(\w+)`)
	particleOverride = lazyregexp.New(`propertyPath: \w+Module\.`)
)

// holdsParticles looks through nested prefabs without parsing any. Where one is out of reach, the overrides decide.
func holdsParticles(files *input.Files, name string, data []byte) bool {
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
			if seen[match[1]] = true; project == nil {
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

func read(request importers.Request) (importers.Imported, error) {
	if err := refuse(request.Data); err != nil {
		return importers.Imported{}, err
	}
	l := newLoader(request)
	configs, err := l.configs()
	if err != nil {
		return importers.Imported{}, err
	}
	if err := l.dress(configs); err != nil {
		return importers.Imported{}, err
	}
	imported := importers.Imported{Linear: l.linear, Duration: particles.Seconds(duration(configs))}
	configs = slices.DeleteFunc(configs, func(c *config) bool { return len(c.renderer.materials) == 0 })
	if len(configs) == 0 {
		return imported, errors.New("none of this prefab's Particle Systems draws anything: their renderers are off or missing")
	}
	if !slices.ContainsFunc(configs, func(c *config) bool { return c.renderer.mode != horizontal }) {
		imported.Pitch = 30
	}
	slices.SortStableFunc(configs, func(a, b *config) int { return slices.Compare(a.renderer.order, b.renderer.order) })
	sources := make([]*stepped.Source, len(configs))
	for i, c := range configs {
		sources[i] = c.source()
		sources[i].Linear = l.linear
		imported.Add(c.name, render.Layer{Source: sources[i], Materials: c.renderer.materials})
	}
	stepped.ShareMemory(sources)
	l.warn()
	return imported, nil
}

// configs returns the prefab's systems that play.
func (l *loader) configs() ([]*config, error) {
	l.prefab = l.reader.Prefab(l.Path, l.Data)
	entities := slices.DeleteFunc(slices.Clone(l.prefab.Entities), func(e *asset.Entity) bool { return e.Component("ParticleSystem") == nil })
	switch {
	case l.reader.Err != nil:
		return nil, l.reader.Err
	case len(entities) > limit.Emitters:
		return nil, limit.Exceeded("emitters", float64(len(entities)), limit.Emitters)
	case len(entities) == 0:
		return nil, l.noParticles()
	}
	l.readProject()
	l.noteSurroundings()
	byEntity, someActive := map[*asset.Entity]*config{}, slices.ContainsFunc(entities, isActive)
	var configs []*config
	for _, e := range entities {
		byEntity[e] = l.readConfig(e)
		if !isActive(e) && someActive {
			byEntity[e].unsupported("whatever activates an object that was saved inactive; it is left out")
			byEntity[e].inactive = true
			continue
		}
		if !isActive(e) {
			byEntity[e].unsupported("whatever activates an object that was saved inactive; it is shown")
		}
		configs = append(configs, byEntity[e])
	}
	for _, e := range entities {
		byEntity[e].link(e.Component("ParticleSystem"), byEntity)
	}
	noteSilence(configs)
	return configs, l.reader.Err
}

func (l *loader) noParticles() error {
	if slices.ContainsFunc(l.prefab.Entities, func(e *asset.Entity) bool { return e.Component("VisualEffect") != nil }) {
		return errors.New("this prefab plays a VFX Graph, which runs on the GPU; only a Particle System can be read")
	}
	if len(l.reader.Absent) > 0 {
		return fmt.Errorf("this prefab has no Particle System, unless one is in %s", l.reader.Absent[0])
	}
	return errors.New("this prefab has no Particle System")
}

// duration returns the seconds that show a whole cycle of an effect that goes on and on, or 0 for one that soon ends.
func duration(configs []*config) float64 {
	const shortest, longest, endless = 2, 10, 60
	ends, telling := 0.0, 0.0
	for _, c := range configs {
		emits, lingers := c.timing()
		ends = max(ends, emits+lingers)
		switch {
		case !math.IsInf(emits, 1):
			telling = max(telling, emits+lingers)
		case len(c.emission.bursts) > 0:
			telling = max(telling, (c.delay.most()+c.cycle)/c.pace)
		case !c.prewarm:
			telling = max(telling, c.delay.most()/c.pace+lingers)
		}
	}
	if ends < endless {
		return 0
	}
	return math.Ceil(fmath.Clamp(telling, shortest, longest))
}
