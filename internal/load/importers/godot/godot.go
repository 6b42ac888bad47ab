// Package godot reads the 2D particle nodes, on the CPU or the GPU, in the text scenes of Godot 3 and 4.
package godot

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/wording"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/render"
)

// Format reads a .tscn file. It claims Godot's other files too, so as to say what they are.
var Format = importers.Foreign{
	Recognize: func(data []byte) bool {
		return binaryStart().Match(data[:min(len(data), 8)]) || textStart().MatchString(importers.Head(data))
	},
	IsEffect: func(data []byte) bool { return particleNode().MatchString(textfile.Decode(data)) },
	Read:     read,
}

var (
	textStart    = lazyregexp.New(`^(;.*\s+)*\[gd_(scene|resource)\b`)
	binaryStart  = lazyregexp.New(`^(RSRC|RSCC)[\x00-\x04]\x00`)
	particleNode = lazyregexp.New(`\[node .*type="(CPU|GPU)?Particles2D"`)
)

func read(request importers.Request) (importers.Imported, error) {
	var imported importers.Imported
	if binaryStart().Match(request.Data) {
		return imported, errors.New("this is a binary Godot file; save the scene as .tscn")
	}
	l := &loader{Request: request, bytes: len(request.Data), files: map[string]*file{}, pictures: map[*section]artwork.Picture{}, notes: map[string][]string{}}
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
	var err error
	if l.finder, err = artwork.New(request, references); err != nil {
		return imported, err
	}
	l.findProject()
	configs, err := l.emitters(scene)
	if err != nil {
		return imported, err
	}
	sources := make([]*stepped.Source, len(configs))
	for i, c := range configs {
		sources[i] = c.source()
		layer, err := l.finder.Layer(sources[i], c.pictures, c.blend, render.TextureOptions{Premultiplied: c.premultiplied})
		if err != nil {
			return imported, err
		}
		imported.Add(c.name, layer)
	}
	stepped.ShareMemory(sources)
	l.warn()
	return imported, nil
}

// emitters returns the particle nodes that are drawn, in that order.
func (l *loader) emitters(scene *file) ([]*config, error) {
	t := tree{".": newNode(".", nil)}
	t.add(scene, t["."], 0)
	nodes := t["."].walk(nil)
	emitters := slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return !n.isParticles() })
	switch {
	case l.Err != nil:
		return nil, l.Err
	case len(emitters) > limit.Emitters:
		return nil, limit.Exceeded("emitters", float64(len(emitters)), limit.Emitters)
	case len(emitters) == 0:
		return nil, errors.New("this Godot scene has no 2D particle node: no CPUParticles2D, GPUParticles2D or Particles2D")
	}
	names := importers.Names{}
	for _, n := range emitters {
		n.inherit()
		n.name = names.Unique(cmp.Or(n.name, n.class))
	}
	for _, n := range nodes {
		if n.is("CPUParticles3D", "GPUParticles3D", "CPUParticles", "Particles") {
			n.unsupported("3D particles")
		}
	}
	slices.SortStableFunc(emitters, func(a, b *node) int { return cmp.Compare(a.z, b.z) })
	emitters = shown(emitters)
	t.warnOfControl(nodes, emitters)

	var configs []*config
	byPath := map[string]*config{}
	for _, n := range emitters {
		if c := n.readConfig(); c != nil {
			configs, byPath[n.path] = append(configs, c), c
		}
	}
	for _, n := range emitters {
		if c := byPath[n.path]; c != nil && c.subEmitter.path != "" {
			c.feed(byPath[path.Join(n.path, c.subEmitter.path)], n)
		}
	}
	if len(configs) == 0 && l.Err == nil {
		return nil, errors.New("no particle node can be run: " + wording.Listed(slices.Sorted(maps.Keys(l.notes))))
	}
	return configs, l.Err
}

// shown leaves out the nodes that were saved hidden. If all were, the game must reveal them, and so they are shown.
func shown(emitters []*node) []*node {
	some := slices.ContainsFunc(emitters, (*node).shows)
	return slices.DeleteFunc(emitters, func(n *node) bool {
		switch {
		case n.shows():
			return false
		case some:
			n.unsupported("whatever reveals a node that was saved hidden; it is left out")
		default:
			n.unsupported("whatever reveals a node that was saved hidden; it is shown")
		}
		return some
	})
}

func (c *config) source() *stepped.Source {
	s := &stepped.Source{Kind: "godot", Emitter: c.name, New: c.start}
	root := c
	for n := c; n != nil; n = n.feeder {
		root = n
		s.Capacity += float64(n.amount)
		s.LongestLife += n.longestLife()
	}
	if s.WarmsFor, s.EmitsFor = s.LongestLife, math.Inf(1); root.oneShot {
		s.EmitsFor = root.longestLife()
	}
	return s
}

// longestLife is in seconds on our clock. A particle can outlast its life by a step.
func (c *config) longestLife() float64 {
	return c.lifetime/c.speed + float64(2*max(c.fixedStep, stepped.Dt))
}
