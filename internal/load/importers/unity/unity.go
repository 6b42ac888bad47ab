// Package unity reads the Particle Systems in Unity's text prefabs.
//
// Package asset gives a prefab's game objects. Each one with a Particle System becomes a config, and each config that
// draws becomes a layer, whose family runs it and the systems that feed it. All of that is in Unity's left-handed
// space, where z points away from the viewer. Only showing turns it round.
package unity

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// Format reads a .prefab file. It claims Unity's other files too, so as to say what they are.
var Format = importers.Foreign{
	Recognize: func(data []byte) bool { return asset.IsText(data) || asset.IsBinary(data) },
	IsEffect:  holdsParticles,
	Read:      read,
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
	l.notes.Warn(request)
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
