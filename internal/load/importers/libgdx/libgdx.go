// Package libgdx reads the 2D particle effects of libGDX, in every layout that its editors have saved.
package libgdx

import (
	"cmp"
	"math"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/render"
)

// Format reads a .p file.
var Format = importers.Foreign{Recognize: recognize, Read: read}

var start = lazyregexp.New(`(?i)^(.*\n\s*)?- *Delay *-\s*\n\s*active\s*[:=]`)

func recognize(data []byte) bool { return start().MatchString(importers.Head(data)) }

func read(request importers.Request) (importers.Imported, error) {
	var imported importers.Imported
	configs, err := parse(request.Text())
	if err != nil {
		return imported, err
	}
	var references []string
	for _, c := range configs {
		references = append(references, c.images...)
	}
	finder, err := artwork.New(request, references)
	if err != nil {
		return imported, err
	}
	names := importers.Names{}
	var sources []*stepped.Source
	for _, c := range configs {
		c.name = names.Unique(cmp.Or(c.name, "Untitled"))
		if c.spriteMode == single {
			c.images = c.images[:min(len(c.images), 1)]
		}
		pictures := finder.All(c.images)
		for _, p := range pictures {
			c.sizes = append(c.sizes, p.Size())
		}
		blend := artwork.Normal
		if c.additive {
			blend = artwork.Additive
		}
		source := c.source()
		sources = append(sources, source)
		layer, err := finder.Layer(source, pictures, blend, render.TextureOptions{Premultiplied: c.premultiplied})
		if err != nil {
			return imported, err
		}
		imported.Add(c.name, layer)
	}
	stepped.ShareMemory(sources)
	return imported, nil
}

func (c *config) source() *stepped.Source {
	// The cycle's timer starts at -1 ms, where a curve is extended backwards.
	c.longestLife = c.life.largest(-1 / max(min(c.duration[0], c.duration[1]), 1))
	delay, duration := max(c.delay[0], c.delay[1], 0), max(c.duration[0], c.duration[1], 0)
	s := &stepped.Source{
		Kind: "libgdx", Emitter: c.name, New: c.start, Capacity: float64(c.capacity),
		EmitsFor: (delay + duration) / 1000, LongestLife: c.longestLife / 1000, WarmsFor: (delay + c.longestLife) / 1000,
	}
	if c.continuous {
		s.EmitsFor = math.Inf(1)
	}
	return s
}
