// Package godot reads the particle nodes, on the CPU or the GPU, in Godot's text scenes: 2D in Godot 3, and 2D and 3D in Godot 4.
//
// A loader cuts files into sections, and lays them into a tree of nodes. Each particle node becomes a config, with the
// changes that animations make to it and the passes that draw it. An emitter runs a config.
package godot

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/base/wording"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// Format reads a .tscn file. It claims Godot's other files too, so as to say what they are.
var Format = importers.Foreign{
	Recognize: func(data []byte) bool {
		return binaryStart().Match(data[:min(len(data), 8)]) || textStart().MatchString(importers.Head(data))
	},
	IsEffect: func(r importers.Request) bool { return particleNode().MatchString(textfile.Decode(r.Data)) },
	Read:     read,
}

var (
	textStart    = lazyregexp.New(`^(;.*\s+)*\[gd_(scene|resource)\b`)
	binaryStart  = lazyregexp.New(`^(RSRC|RSCC)[\x00-\x04]\x00`)
	particleNode = lazyregexp.New(`\[node .*type="((CPU|GPU)?Particles2D|(CPU|GPU)Particles3D)"`)
)

func read(request importers.Request) (importers.Imported, error) {
	var imported importers.Imported
	if binaryStart().Match(request.Data) {
		return imported, errors.New("this is a binary Godot file; save the scene as .tscn")
	}
	l := &loader{
		Request: request, bytes: len(request.Data), files: map[string]*file{}, pictures: map[*section]picture{},
		surfaces: map[*section]pass{}, notes: importers.Notes{}, changes: map[*section][]*change{},
	}
	scene := l.parse(request.Text())
	if l.Err != nil {
		return imported, l.Err
	}
	if len(scene.sections) == 0 || scene.sections[0].tag != "gd_scene" {
		return imported, errors.New("this is a Godot resource, not a scene: give the .tscn file whose particle node uses it")
	}
	var references []string
	for _, s := range scene.sections {
		if s.isExternal() && strings.Contains(s.class, "Texture") {
			references = append(references, s.attributes["path"].word())
		}
	}
	finder, err := artwork.New(request, references)
	if err != nil {
		return imported, err
	}
	l.project = findProject(finder)
	configs, err := l.emitters(scene)
	if err != nil {
		return imported, err
	}
	sources := make([]*stepped.Source, len(configs))
	for i, c := range configs {
		var layer render.Layer
		sources[i] = c.source()
		sources[i].Parts, layer.Materials = c.parts()
		layer.Source = sources[i]
		imported.Add(c.name, layer)
		const usualDuration = 2 // seconds
		if math.IsInf(sources[i].EmitsFor, 1) && l.animatedFor > usualDuration {
			imported.Duration = particles.Seconds(l.animatedFor)
		}
	}
	stepped.ShareMemory(sources)
	imported.Linear, imported.Animations = l.linear, l.animations
	l.notes.Warn(request)
	return imported, nil
}

// particleNodes returns those that can be drawn together, with unique names. Where there are both, 2D wins over 3D.
func (l *loader) particleNodes(nodes []*node) ([]*node, error) {
	l.solid = !slices.ContainsFunc(nodes, (*node).isFlatParticles)
	l.linear = l.BlendsLinear(l.blendsLinear(l.solid))
	var emitters []*node
	names := importers.Names{}
	for _, n := range nodes {
		switch {
		case n.is("CPUParticles", "Particles"):
			n.unsupported("Godot 3's 3D particles")
		case n.isParticles() && !n.isFlatParticles() && !l.solid:
			n.unsupported("3D particles in a scene that has 2D ones")
		case n.isParticles():
			n.name, emitters = names.Unique(cmp.Or(n.name, n.class)), append(emitters, n)
		case n.isVolume() && l.solid:
			l.volumes = append(l.volumes, n)
		}
	}
	switch {
	case l.Err != nil:
		return nil, l.Err
	case max(len(emitters), len(l.volumes)) > limit.Emitters:
		return nil, limit.Exceeded("emitters", float64(max(len(emitters), len(l.volumes))), limit.Emitters)
	case len(emitters) == 0:
		return nil, errors.New("this Godot scene has no 2D particle node, and no CPUParticles3D or GPUParticles3D of Godot 4")
	}
	return emitters, nil
}

// emitters returns the particle nodes that are drawn, in that order.
func (l *loader) emitters(scene *file) ([]*config, error) {
	t := tree{".": newNode(".", nil)}
	t["."].file = scene // even if the root's own section is missing
	t.add(scene, t["."], 0)
	nodes := t["."].walk(nil)
	emitters, err := l.particleNodes(nodes)
	if err != nil {
		return nil, err
	}
	matters := map[*node]bool{}
	for _, n := range slices.Concat(emitters, l.volumes) {
		for ; n != nil; n = n.parent {
			matters[n] = true
		}
	}
	l.play(t, nodes, matters)
	if !l.solid {
		slices.SortStableFunc(emitters, func(a, b *node) int { return cmp.Compare(a.zIndex(), b.zIndex()) })
	}
	emitters = shown(emitters)

	var configs []*config
	byNode := map[*node]*config{}
	for _, n := range emitters {
		if c := n.readConfig(); c != nil {
			configs, byNode[n] = append(configs, c), c
		}
	}
	for _, n := range emitters {
		if c := byNode[n]; c != nil && c.subEmitter.path != "" {
			c.feed(byNode[t.find(n, c.subEmitter.path)], n)
		}
	}
	if len(configs) == 0 && l.Err == nil {
		return nil, errors.New("no particle node can be run: " + wording.Listed(l.notes.Features(problem.Unsupported)))
	}
	if l.solid {
		arrange(configs)
	}
	l.warnOfSurroundings(t, emitters, matters)
	return configs, l.Err
}

// shown leaves out the nodes that were saved hidden. If all were, the game must reveal them, and so they are shown.
func shown(emitters []*node) []*node {
	some := slices.ContainsFunc(emitters, func(n *node) bool { return n.limb().shows() })
	return slices.DeleteFunc(emitters, func(n *node) bool {
		switch {
		case n.limb().shows():
			return false
		case some:
			n.unsupported("whatever reveals a node that was saved hidden; it is left out")
		default:
			n.unsupported("whatever reveals a node that was saved hidden; it is shown")
		}
		return some
	})
}
