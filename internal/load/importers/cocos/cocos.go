// Package cocos reads Particle Designer's files: Cocos .plist and Starling .pex.
// They share their parameters, but each runs by its own engine's rules.
package cocos

import (
	"errors"
	"fmt"
	"math"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/internal/load/input"
)

// Format reads both. It claims any XML, property list or prefab of Creator's, so as to say what the file is instead.
var Format = importers.Foreign{Recognize: recognize, IsEffect: isEffect, Read: read}

const emitterName = "particles"

var xmlStart = lazyregexp.New(`(?i)^<(\?xml|!--|!doctype|plist|dict|particleEmitterConfig)`)

func recognize(data []byte) bool {
	head := importers.Head(data)
	return isBinary(data) || xmlStart().MatchString(head) || prefabStart().MatchString(head)
}

func isEffect(request importers.Request) bool {
	f, _ := parse(importers.Request{Files: new(input.Files), Data: request.Data})
	return f.pex || f.has("maxParticles")
}

func read(request importers.Request) (importers.Imported, error) {
	var imported importers.Imported
	if prefabStart().MatchString(importers.Head(request.Data)) {
		return imported, errPrefab
	}
	f, err := parse(request)
	switch {
	case err != nil:
		return imported, err
	case !f.pex && f.has("frames"):
		return imported, errors.New("this is a sprite sheet's plist, not a particle effect: it has frames, and no maxParticles")
	case !f.has("maxParticles"):
		return imported, fmt.Errorf("this is not a particle effect: it has no maxParticles%s", f.misspelling("maxParticles"))
	}
	c := readConfig(f)
	if f.Err != nil {
		return imported, f.Err
	}
	f.warnOfUnused(request, c)
	finder, err := artwork.New(request, nil)
	if err != nil {
		return imported, err
	}
	pictures := c.pictures(finder)
	for _, p := range pictures {
		c.aspects = append(c.aspects, p.Size().Height/p.Size().Width)
	}
	layer, err := finder.Layer(c.source(f.pex), pictures, c.blend, c.texture)
	imported.Add(emitterName, layer)
	return imported, err
}

func (c *config) source(pex bool) *stepped.Source {
	longest := max(c.life.middle+math.Abs(c.life.spread), 0)
	s := &stepped.Source{
		Kind: "cocos", Emitter: emitterName, New: c.startCocos,
		EmitsFor: c.duration, LongestLife: longest, WarmsFor: longest,
	}
	if pex {
		s.Kind, s.New = "starling", c.startStarling
	}
	if c.duration == endless {
		s.EmitsFor = math.Inf(1)
	}
	return s
}
